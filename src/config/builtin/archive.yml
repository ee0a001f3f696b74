# Numbered records with a `_superseded/` folder, and an index kept between markers.
path: docs/adr
filename: ["{NNNN}-{slug}"]
title: "{prefix} {NNNN}: {title}"
index: generated
create-index: list
unindexed: ["0000-*"]
