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
writes: {}
