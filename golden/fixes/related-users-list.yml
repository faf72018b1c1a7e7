# The user's list keeps its style and comment.
files:
  wiki/Smoker.md: |
    # Smoker
  wiki/Veil.md: |
    # Veil
  wiki/Hive.md: |
    ---
    related:
    - "[[Veil]]" # always
    ---
    Light the Smoker first.
changes: |
  +++ wiki/Hive.md
  @@ -3,0 +4 @@
  +- "[[Smoker]]"
writes:
  written: 1
