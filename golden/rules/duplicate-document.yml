files:
  raw/a.md: |
    ---
    title: A
    ---
    Same words.
  raw/b.md: |
    Same words.
  wiki/Hive.md: |
    ---
    created: 2026-01-05
    ---
    A hive is a box in which a colony of honey bees is kept. Its frames can be lifted out one at a time,
    so that the keeper sees the brood without tearing the comb. The queen lays in the lowest box, and the
    workers store their honey in the boxes above it. In autumn the upper boxes are taken off and spun.
  wiki/Bee box.md: |
    ---
    created: 2026-03-01
    ---
    A hive is a box in which a colony of honey bees is kept. Its frames can be lifted out one at a time,
    so that the keeper sees the brood without tearing the comb. The queen lays in the lowest box, and the
    workers store their honey in the boxes above it. In September the upper boxes are taken off and spun.
  wiki/Empty.md: ''
  wiki/Void.md: ''
output: |
  raw/b.md:1:1: notice duplicate-document it has the same body as raw/a.md
    help: both must stay as they are: cite and link to raw/a.md alone

  wiki/Bee box.md:4:1: notice duplicate-document it has nearly the same text as wiki/Hive.md
    4 | A hive is a box in which a colony of honey bees is kept. Its frames can be lifted out one at a time,
      | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    help: merge them (`kbcheck mv --merge 'wiki/Bee box.md' wiki/Hive.md`, which removes this page if it is committed), or say in each what sets it apart

  vault: wiki topic, 6 documents
    duplicate-document  2  raw/b.md, wiki/Bee box.md
  2 findings; 2 notices
  Next:
    1. `kbcheck rule duplicate-document` explains that rule
exit: 0
