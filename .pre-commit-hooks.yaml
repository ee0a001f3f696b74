# always_run: the framework never passes deleted files, and would skip a commit that only deletes.
# verbose: it hides the output of a hook that passes, and the warnings with it.
- id: adrgate
  name: adrgate
  description: Check the decision logs. Builds adrgate from source, which needs Rust 1.95 or later.
  entry: adrgate hook pre-commit
  language: rust
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push]
  minimum_pre_commit_version: 3.2.0

- id: adrgate-system
  name: adrgate
  description: Check the decision logs with the adrgate on PATH.
  entry: adrgate hook pre-commit
  language: system
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push]
  minimum_pre_commit_version: 3.2.0

- id: adrgate-fix
  name: adrgate --fix
  description: Make each repair that has one right answer, then check. Builds adrgate from source.
  entry: adrgate hook pre-commit --fix
  language: rust
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
