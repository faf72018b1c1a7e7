# A new list is written as kb writes it, and enters the row.
files:
  topic.yaml: |
    title: Bees
  wiki/concepts/Smoker.md: |
    # Smoker
  raw/notes.md: |
    ---
    title: Notes
    ---
    Light the Smoker first.
judged: [raw/notes.md]
changes: |
  +++ .decisions/state.jsonl
  @@ -1,0 +2 @@
  +{"path":"raw/notes.md","body_hash":"ce3481","contract":"","banks":{"classify":"2026-09-24.2","concept":"2026-09-24.1","quality":"2026-09-24.1","relevance":"2026-09-24.1"},"written":{"related":"0dd892"},"bank_body":{"classify":"ce3481","concept":"ce3481","quality":"ce3481","relevance":"ce3481"},"bank_contract":{"classify":"","concept":"","quality":"","relevance":""},"written_body":{"related":"ce3481"},"updated":"NOW"}
  +++ raw/notes.md
  @@ -2,0 +3,2 @@
  +related:
  +    - '[[Smoker]]'
writes:
  written: 1
