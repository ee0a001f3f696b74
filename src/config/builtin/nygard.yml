# Michael Nygard's form, as adr-tools writes it.
path: docs/adr
filename: ["{NNNN}-{slug}"]
title: "{N}. {title}"
metadata: section
require: [status, date]
sections: [Status, Context, Decision, Consequences]
