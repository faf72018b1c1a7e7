files:
  .decisions/state.jsonl: |
    {"path":"raw/a.md"}
    {"path":"raw/b.md","banks":[]}
  raw/a.md: |
    A.
output: |
  .decisions/state.jsonl:2:1: error state-log kb cannot read the log: `banks` must be an object of strings
    2 | {"path":"raw/b.md","banks":[]}
      | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    help: correct it, or restore the log from git

  vault: kb topic, 1 document
    state-log  1  .decisions/state.jsonl
    the state rules are off until .decisions/state.jsonl can be read
  1 finding; 1 error
  Next:
    1. `kbcheck rule state-log` explains that rule
exit: 1
