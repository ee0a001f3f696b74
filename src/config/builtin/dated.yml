# Short dated records, filed by status and frozen once settled.
path: docs/adr
filename: ["{date}-{slug}"]
other-names: exempt-numbered
title: "{title}"
metadata: section
closed-keys: true
require: [status, date]
states: [proposed, accepted, rejected, deprecated, superseded]
bare-status: true
sections: [Status, Context, Decision, Consequences, Compliance, Notes]
changelog: true
folders: {proposed: proposed, accepted: ., retired: retired}
frozen: strict
people-only: true
create-index: by-status
rules:
  unresolved-inference: error
  record-shape: warning
