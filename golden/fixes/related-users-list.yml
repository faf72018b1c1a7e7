# The user's list keeps its style and comment.
files:
  topic.yaml: |
    title: Bees
  wiki/concepts/Bee smoker.md: |
    # Bee smoker
  wiki/concepts/Veil.md: |
    # Veil
  wiki/concepts/Hive.md: |
    ---
    related:
    - "[[Veil]]" # always
    ---
    Light the bee smoker first.
changes: |
  +++ wiki/concepts/Hive.md
  @@ -3,0 +4 @@
  +- "[[Bee smoker]]"
writes:
  written: 1
