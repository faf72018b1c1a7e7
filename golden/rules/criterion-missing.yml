files:
  topic.yaml: |
    contract:
      purpose: Keeping bees.
      core: [Hives]
  wiki/concepts/Hive.md: |
    ---
    stage: stub
    ---
output: |
  wiki/concepts/Hive.md:1:1: warning criterion-missing the article has no `criterion`
    help: run `kb classify vault --only-missing`; it needs a model key, and can be left to a maintainer

  vault: kb topic, 1 document
    criterion-missing  1  wiki/concepts/Hive.md
  1 finding; 1 warning
  Next:
    1. `kbcheck rule criterion-missing` explains that rule
exit: 0
