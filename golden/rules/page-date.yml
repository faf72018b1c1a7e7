files:
  wiki/Hive.md: |
    ---
    created: 2026-05-22
    updated: 2026-04-22
    ---
    A box.
output: |
  wiki/Hive.md:3:10: warning page-date updated on 2026-04-22, before it was created on 2026-05-22
    3 | updated: 2026-04-22
      |          ^^^^^^^^^^
    help: correct the date that is wrong; `git log` shows both

  vault: wiki topic, 1 document
    page-date  1  wiki/Hive.md
  1 finding; 1 warning
  Next:
    1. `kbcheck rule page-date` explains that rule
exit: 0
