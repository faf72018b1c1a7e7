# A locked file is counted and left.
files:
  topic.yaml: |
    title: Bees
  wiki/concepts/Smoker.md: |
    # Smoker
  raw/notes.md: |
    ---
    locked: true
    ---
    Light the Smoker first.
judged: [raw/notes.md]
flags: [--unsafe-fixes]
changes: ''
writes:
  skipped:locked: 1
