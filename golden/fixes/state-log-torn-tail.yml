# The unfinished line is cut.
files:
  topic.yaml: |
    title: Bees
  wiki/concepts/Smoker.md: |
    # Smoker
  .decisions/state.jsonl: "{\"path\":\"raw/a.md\",\"updated\":\"2026-05-05T10:00:00Z\"\
    }\n{\"path\":\"ra"
changes: |
  +++ .decisions/state.jsonl
  @@ -2 +1,0 @@
  -{"path":"ra
  \ No newline
writes:
  written: 1
