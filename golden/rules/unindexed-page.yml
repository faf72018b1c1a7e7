files:
  wiki/index.md: |
    - [[Hive]]
    - [[Wax]]
  wiki/Hive.md: |
    A box.
  wiki/Smoker.md: |
    A tin.
  wiki/Wax.md: |
    A fat.
exit: 0
output: |
  wiki/Smoker.md:1:1: warning unindexed-page the index does not list this page
    help: add an entry for it to wiki/index.md

  vault: wiki topic, 4 documents
    unindexed-page  1  wiki/Smoker.md
  1 finding; 1 warning; 1 with an unsafe fix
  Next:
    1. `kbcheck --fix --unsafe-fixes --select unindexed-page wiki/Smoker.md` fixes 1 finding in 1 file; review its edits
    2. `kbcheck rule unindexed-page` explains that rule
