# Records that constrain code generation: a bold header, and fixed sections in a fixed order.
path: docs/specs/shared/adr
filename: ["{NNN}-{slug}"]
title: "{prefix}-{NNN}: {title}"
metadata: bold
require: [status, version, date]
states: [proposed, accepted, rejected, deprecated, superseded]
state-case: title
sections: [Context, Decision, Rationale, Constraints, Quality Attributes, Bounded Contexts Impacted, Consequences]
filler: TBD
frozen: off
rules:
  section-order: error
---
# Where such logs are found when none is named.
path: docs/specs/**/adr
