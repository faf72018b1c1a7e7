# An entry of `sources` follows a rename.
files:
  raw/talk.md: |
    A talk.
  wiki/Hive.md: |
    ---
    sources: [raw/talk.md]
    ---
    Field notes.
then:
  raw/talk.md:
  raw/2026/talk.md: |
    A talk.
flags: [--unsafe-fixes]
changes: |
  +++ wiki/Hive.md
  @@ -2 +2 @@
  -sources: [raw/talk.md]
  +sources: [raw/2026/talk.md]
writes:
  written: 1
