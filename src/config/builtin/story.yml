# Records extracted from a plan, listed in a hand-kept table.
path: adr
filename: ["{prefix}-{NNNN}-{slug}"]
title: "{prefix}-{NNNN}: {title}"
metadata: frontmatter
require: [status, date]
keys: [story-ref, deciders]
state-case: title
status-line: "{state} — {date}"
sections: [Status, Context, Decision, Consequences]
create-index: table
