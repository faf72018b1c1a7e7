files:
  wiki/Queen excluder.md: |
    ---
    aliases: [grid]
    ---
    # Queen excluder

    A queen excluder keeps her below.
  wiki/Hive.md: |
    ---
    related: []
    ---
    ## The queen excluder

    `queen excluder`, "queen excluder", and then a queen
    excluder.
  wiki/Super.md: |
    It sits on the grid.
  wiki/Frame.md: |
    A queen excluder, see [[Queen excluder]].
output: |
  wiki/Hive.md:6:48: notice unlinked-mention `queen excluder` mentions wiki/Queen excluder.md, which this page does not link to
    6 | `queen excluder`, "queen excluder", and then a queen
      |                                                ^^^^^
    help: link it here, or add `kbcheck-ignore: ["unlinked-mention:wiki/Queen excluder.md"]`

  wiki/Super.md:1:16: notice unlinked-mention `grid` mentions wiki/Queen excluder.md, which this page does not link to
    1 | It sits on the grid.
      |                ^^^^
    help: link it here, or add `kbcheck-ignore: ["unlinked-mention:wiki/Queen excluder.md"]`

  vault: wiki topic, 4 documents
    unlinked-mention  2  wiki/Hive.md, wiki/Super.md
  2 findings; 2 notices; 2 with an unsafe fix
  Next:
    1. `kbcheck --diff --unsafe-fixes --select unlinked-mention wiki/Hive.md wiki/Super.md` shows the edits that would clear 2 findings in 2 files
    2. `kbcheck rule unlinked-mention` explains that rule
exit: 0
