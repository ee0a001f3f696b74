# MADR with a typed relation graph: closed frontmatter, and no relation outside it.
path: docs/adr
filename: ["{prefix}-{NNNN}-{slug}", "{prefix}-{NNNN}{a-m}-{slug}", "{prefix}-{NNNN}.{slug}"]
other-names: warning
subfolders: skip
title: "{title}"
metadata: frontmatter
frontmatter-first: true
closed-keys: true
require: [status, date]
scalars: [status, date]
lists: [tags, supersedes, depends-on, implements]
flat-lists: true
relation-ids: ["ADR-{NNNN}", "ADR-{NNNN}{a-m}", "ODR-{NNNN}", "ODR-{NNNN}{a-m}"]
states: [proposed, accepted, rejected, deprecated, superseded]
state-case: lower
bare-status: true
sections: [Context and Problem Statement]
prose-sections: [Context and Problem Statement]
expected-sections: [Considered Options, Decision Outcome]
rules:
  bad-title: warning
  cross-log-relation: error
  prose-relation: error
