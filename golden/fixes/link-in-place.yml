# A judged body keeps its text, and its judgments are carried.
files:
  topic.yaml: |
    title: Bees
  wiki/concepts/Smoker.md: |
    # Smoker
  raw/notes.md: |
    Light the Smoker first.
judged: [raw/notes.md]
flags: [--unsafe-fixes]
changes: |
  +++ .decisions/state.jsonl
  @@ -1,0 +2 @@
  +{"path":"raw/notes.md","body_hash":"344d3d","contract":"","banks":{"classify":"2026-09-24.2","concept":"2026-09-24.1","quality":"2026-09-24.1","relevance":"2026-09-24.1"},"written":{},"bank_body":{"classify":"344d3d","concept":"344d3d","quality":"344d3d","relevance":"344d3d"},"bank_contract":{"classify":"","concept":"","quality":"","relevance":""},"updated":"NOW"}
  +++ raw/notes.md
  @@ -1 +1 @@
  -Light the Smoker first.
  +Light the [[Smoker]] first.
writes:
  written: 1
