files:
  wiki/concepts/hive.md: |
    # Hive
  wiki/entities/bee-box.md: |
    ---
    title: hive
    ---
  wiki/entities/bee_box.md: |
    # A box for bees
  wiki/concepts/hives.md: |
    # Hives
exit: 0
output: |
  wiki/concepts/hives.md:1:1: notice duplicate-title its name differs from wiki/concepts/hive.md only in a plural
    help: merge them (`kbcheck mv --merge wiki/concepts/hives.md wiki/concepts/hive.md`, which removes this page if it is committed), or say in each what sets it apart

  wiki/entities/bee-box.md:2:8: notice duplicate-title the title `hive` is also that of wiki/concepts/hive.md
    2 | title: hive
      |        ^^^^
    help: merge them (`kbcheck mv --merge wiki/entities/bee-box.md wiki/concepts/hive.md`, which removes this page if it is committed), or say in each what sets it apart

  wiki/entities/bee_box.md:1:1: notice duplicate-title its name differs from wiki/entities/bee-box.md only in case and punctuation
    help: merge them (`kbcheck mv --merge wiki/entities/bee_box.md wiki/entities/bee-box.md`, which removes this page if it is committed), or say in each what sets it apart

  vault: wiki topic, 4 documents
    duplicate-title  3  wiki/concepts/hives.md, wiki/entities/bee-box.md, wiki/entities/bee_box.md
  3 findings; 3 notices
  Next:
    1. `kbcheck rule duplicate-title` explains that rule
