files:
  wiki/index.md: |
    - [Hive](Hive.md)
  wiki/Hive.md: |
    A box.
  wiki/Smoker.md: |
    A [[Smoker]] is a tin.
  raw/talk.md: |
    A talk.
output: |
  wiki/Smoker.md:1:1: notice orphan no other page links here
    help: link to it from the index or from a related page

  vault: wiki topic, 4 documents
    orphan  1  wiki/Smoker.md
  1 finding; 1 notice
  Next:
    1. `kbcheck rule orphan` explains that rule
exit: 0
