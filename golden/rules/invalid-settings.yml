files:
  topic.yaml: |
    contract:
      purpose: Keeping bees.
      core: [Hives]
    decisions:
      exclude: [./raw/private/**]
  raw/a.md: |
    A.
output: |
  topic.yaml:5:1: error invalid-settings kb cannot use this file: `./raw/private/**` is not a valid glob (write it like `raw/private/**`)
    5 |   exclude: [./raw/private/**]
      | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    help: correct it; until then the topic has no contract and no excludes

  vault: kb topic, 1 document
    invalid-settings  1  topic.yaml
    unclassified and stale-judgment are off: kb has not been adopted here (`--layout kb` turns them on)
  1 finding; 1 error
  Next:
    1. `kbcheck rule invalid-settings` explains that rule
exit: 1
