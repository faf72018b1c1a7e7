files:
  wiki/Hive.md: |
    ---
    aliases: [Bee box, Skep]
    ---
    Wood.
  wiki/Nuc.md: |
    ---
    aliases: [bee box]
    ---
    Card.
  wiki/Skep.md: |
    Straw.
output: |
  wiki/Hive.md:2:20: notice alias-collision the alias `Skep` also names wiki/Skep.md
    2 | aliases: [Bee box, Skep]
      |                    ^^^^
    help: remove it from one of them, or merge the articles

  wiki/Nuc.md:2:11: notice alias-collision the alias `bee box` also names wiki/Hive.md
    2 | aliases: [bee box]
      |           ^^^^^^^
    help: remove it from one of them, or merge the articles

  vault: wiki topic, 3 documents
    alias-collision  2  wiki/Hive.md, wiki/Nuc.md
  2 findings; 2 notices
  Next:
    1. `kbcheck rule alias-collision` explains that rule
exit: 0
