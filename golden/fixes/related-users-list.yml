# The user's list keeps its style and comment.
files:
  wiki/Bee smoker.md: |
    # Bee smoker
  wiki/Veil.md: |
    # Veil
  wiki/Hive.md: |
    ---
    related:
    - "[[Veil]]" # always
    ---
    Light the bee smoker first.
changes: |
  +++ wiki/Hive.md
  @@ -3,0 +4 @@
  +- "[[Bee smoker]]"
writes:
  written: 1
