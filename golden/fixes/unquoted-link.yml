# A bare link is quoted; as the value of a list key, it becomes a list.
files:
  wiki/Smoker.md: |
    A tin.
  wiki/Hive.md: |
    ---
    up: [[Smoker]]
    related: [[Smoker]]
    ---
    Field notes.
flags: [--unsafe-fixes]
changes: |
  +++ wiki/Hive.md
  @@ -2,2 +2,2 @@
  -up: [[Smoker]]
  -related: [[Smoker]]
  +up: "[[Smoker]]"
  +related: ["[[Smoker]]"]
writes:
  written: 1
