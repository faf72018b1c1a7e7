# Flags that a hook cannot do without are in `entry`, because a user's `args` replace the manifest's.
# `always_run`: a commit that only deletes passes no file names, and can still break links.
# `verbose`: warnings pass by default, and the output of a hook that passes is otherwise hidden.

- id: kbcheck
  name: kbcheck
  description: Check what a commit changes in a Markdown knowledge base.
  entry: kbcheck hook pre-commit
  language: python
  stages: [pre-commit, pre-merge-commit, manual]
  pass_filenames: false
  always_run: true
  verbose: true
  minimum_pre_commit_version: 3.2.0

- id: kbcheck-fix
  name: kbcheck (fix)
  description: Check as kbcheck does, and apply the safe fixes to the selected files.
  entry: kbcheck hook pre-commit --fix --named-files
  language: python
  stages: [pre-commit, manual]
  files: (?i)\.md$|(^|/)(topic\.yaml|\.decisions/state\.jsonl)$
  require_serial: true
  always_run: true
  verbose: true
  minimum_pre_commit_version: 3.2.0

- id: kbcheck-push
  name: kbcheck (push)
  description: Check the commits that a push sends.
  entry: kbcheck hook pre-push
  language: python
  stages: [pre-push]
  pass_filenames: false
  always_run: true
  verbose: true
  minimum_pre_commit_version: 3.2.0
