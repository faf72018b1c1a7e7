# The byte order mark is dropped.
files:
  topic.yaml: |
    title: Bees
  wiki/concepts/Smoker.md: |
    # Smoker
  .decisions/state.jsonl: "\uFEFF{\"path\":\"raw/a.md\",\"updated\":\"2026-05-05T10:00:00Z\"\
    }\n"
reveals: true
changes: |
  +++ .decisions/state.jsonl
  @@ -1 +1 @@
  -﻿{"path":"raw/a.md","updated":"2026-05-05T10:00:00Z"}
  +{"path":"raw/a.md","updated":"2026-05-05T10:00:00Z"}
writes:
  written: 1
