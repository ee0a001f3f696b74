# MADR 4. Frontmatter is optional, and may hold any keys and any status.
path: docs/adr
filename: ["{NNNN}-{slug}"]
title: "{title}"
sections: [Context and Problem Statement, Considered Options, Decision Outcome]
