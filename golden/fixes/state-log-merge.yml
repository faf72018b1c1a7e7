# Both sides' rows stay, the newest last.
files:
  topic.yaml: |
    title: Bees
  wiki/concepts/Smoker.md: |
    # Smoker
  .decisions/state.jsonl: |
    <<<<<<< HEAD
    {"path":"raw/a.md","updated":"2026-05-05T11:00:00Z"}
    =======
    {"path":"raw/a.md","updated":"2026-05-05T10:00:00Z"}
    >>>>>>> other
reveals: true
changes: |
  +++ .decisions/state.jsonl
  @@ -1 +1 @@
  -<<<<<<< HEAD
  +{"path":"raw/a.md","updated":"2026-05-05T10:00:00Z"}
  @@ -3,3 +2,0 @@
  -=======
  -{"path":"raw/a.md","updated":"2026-05-05T10:00:00Z"}
  ->>>>>>> other
writes:
  written: 1
