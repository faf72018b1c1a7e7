# The pipe is escaped.
files:
  wiki/Hive.md: |
    | Part | Use |
    |---|---|
    | [[Hive|box]] | Shelter |
flags: [--unsafe-fixes]
changes: |
  +++ wiki/Hive.md
  @@ -3 +3 @@
  -| [[Hive|box]] | Shelter |
  +| [[Hive\|box]] | Shelter |
writes:
  written: 1
