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
    unclassified and stale-judgment are off: kb has not been adopted here (`--layout kb` turns them on)
  2 findings; 1 fixable with --fix, 1 more with --fix --unsafe-fixes
exit: 0
