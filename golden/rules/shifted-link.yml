committed:
  raw/swarms.md: |
    A talk about swarms.
  wiki/swarms.md: |
    Half of the colony leaves with the old queen.
  wiki/Hive.md: |
    Watch for [[swarms]] in May.
files:
  wiki/swarms.md: null
arguments:
- --staged
output: ''
exit: 0
