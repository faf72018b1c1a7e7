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
    help: add a `criterion`: one sentence that says which documents belong under the article

  vault: kb topic, 1 document
    criterion-missing  1  wiki/concepts/Hive.md
  1 finding
exit: 0
