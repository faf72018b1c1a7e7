files:
  wiki/bees/Queen.md: |
    A bee, beside [[Queen]].
  wiki/chess/Queen.md: |
    A piece.
  raw/Hive.md: |
    A source.
  wiki/Hive.md: |
    One [[Queen]] to a [[Hive]].
output: |
  wiki/Hive.md:1:5: warning ambiguous-link `Queen` could be any of wiki/bees/Queen.md, wiki/chess/Queen.md
    1 | One [[Queen]] to a [[Hive]].
      |     ^^^^^^^^^
    help: write the path, like `[[wiki/chess/Queen]]`, or rename one of the files

  vault: wiki topic, 4 documents
    ambiguous-link  1  wiki/Hive.md
  1 finding; 1 warning
  Next:
    1. `kbcheck rule ambiguous-link` explains that rule
exit: 0
