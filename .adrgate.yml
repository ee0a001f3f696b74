# yaml-language-server: $schema=adrgate.schema.json
logs:
  - path: docs/adr
    profile: nygard
    frozen: amend
citations:
  # These cite the records of made-up logs.
  exclude: [src, tests, benches, .fuzz, .ci, README.md, "docs/*.md"]
