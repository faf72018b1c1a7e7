files:
  wiki/Hive.md: |
    ---
    kbcheck-ignore: ['dead-link:Gone', 'dead-link:Back', orphan, dead-lnk]
    ---
    [[Gone]]
output: |
  wiki/Hive.md:2:36: notice unused-ignore `dead-link:Back` silences nothing
    2 | kbcheck-ignore: ['dead-link:Gone', 'dead-link:Back', orphan, dead-lnk]
      |                                    ^^^^^^^^^^^^^^^^
    help: remove the entry

  wiki/Hive.md:2:62: notice unused-ignore `dead-lnk` names no rule; did you mean `dead-link`?
    2 | kbcheck-ignore: ['dead-link:Gone', 'dead-link:Back', orphan, dead-lnk]
      |                                                              ^^^^^^^^
    help: remove the entry

  vault: wiki topic, 1 document
    unused-ignore  2  wiki/Hive.md
  2 findings; 2 notices
  Next:
    1. `kbcheck rule unused-ignore` explains that rule
exit: 0
