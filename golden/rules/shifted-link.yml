committed:
  raw/swarms.md: |
    A talk about swarms.
  wiki/swarms.md: |
    Half of the colony leaves with the old queen.
  wiki/Hive.md: |
    Watch for [[swarms]] in May.
files:
  wiki/swarms.md:
arguments:
- --staged
output: |
  wiki/Hive.md:1:11: warning shifted-link the link to `swarms` reached wiki/swarms.md, and now reaches raw/swarms.md
    1 | Watch for [[swarms]] in May.
      |           ^^^^^^^^^^
    help: wiki/swarms.md is gone: link to what took its place, or remove the link

  This change: 1 page removed (9 words lost)
  Read first: wiki/swarms.md (removed, 9 words)
  vault: wiki topic, 2 documents, 1 changed
    shifted-link  1  wiki/Hive.md
  1 finding, 1 new; 1 warning
  Next:
    1. `kbcheck rule shifted-link` explains that rule
exit: 0
