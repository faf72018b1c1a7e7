files:
  wiki/concepts/hive.md: |
    # Hive
  wiki/entities/bee-box.md: |
    ---
    title: hive
    ---
  wiki/entities/bee_box.md: |
    # A box for bees
exit: 0
output: |
  wiki/entities/bee-box.md:2:8: notice duplicate-title the title `hive` is also that of wiki/concepts/hive.md
    2 | title: hive
      |        ^^^^
    help: merge them (`kbcheck mv --merge`), or say in each what sets it apart

  wiki/entities/bee_box.md:1:1: notice duplicate-title its name differs from wiki/entities/bee-box.md only in case and punctuation
    help: merge them (`kbcheck mv --merge`), or say in each what sets it apart

  vault: wiki topic, 3 documents
    duplicate-title  2  wiki/entities/bee-box.md, wiki/entities/bee_box.md
  2 findings; 2 notices
  Next:
    1. `kbcheck rule duplicate-title` explains that rule
