files:
  wiki/Smoker.md: |
    A tin.
  wiki/Hive.md: |
    ---
    up: [[Smoker]]
    related:
      - [[Nowhere]]
    grid: [[1, 2]]
    ---
output: |
  wiki/Hive.md:2:5: warning unquoted-link `[[Smoker]]` in `up` is a list in a list to YAML, not a link
    2 | up: [[Smoker]]
      |     ^^^^^^^^^^
    help: put it in quotes

  wiki/Hive.md:4:5: warning unquoted-link `[[Nowhere]]` in `related` is a list in a list to YAML, not a link
    4 |   - [[Nowhere]]
      |     ^^^^^^^^^^^
    help: put it in quotes, and correct it: it reaches no file

  vault: wiki topic, 2 documents
    unquoted-link  2  wiki/Hive.md
  2 findings; 2 warnings; 1 with an unsafe fix
  Next:
    1. `kbcheck --fix --unsafe-fixes --select unquoted-link wiki/Hive.md` fixes 1 finding in 1 file; review its edits
    2. `kbcheck rule unquoted-link` explains that rule
exit: 0
