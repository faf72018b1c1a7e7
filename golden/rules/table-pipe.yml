files:
  wiki/Hive.md: |
    | Part | Use |
    |---|---|
    | [[Hive|box]] | [[Hive\|home]] |

    Outside a table, [[Hive|box]] is fine.
output: |
  wiki/Hive.md:3:3: warning table-pipe the `|` in the link to `Hive` ends the table cell
    3 | | [[Hive|box]] | [[Hive\|home]] |
      |   ^^^^^^^^^^^^
    help: write `\|`

  vault: wiki topic, 1 document
    table-pipe  1  wiki/Hive.md
  1 finding; 1 warning; 1 with an unsafe fix
  Next:
    1. `kbcheck --fix --unsafe-fixes --select table-pipe wiki/Hive.md` fixes 1 finding in 1 file; review its edits
    2. `kbcheck rule table-pipe` explains that rule
exit: 0
