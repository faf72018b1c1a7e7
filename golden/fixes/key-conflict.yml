# The file went back to a value that an earlier row has.
files:
  topic.yaml: |
    title: Bees
  wiki/concepts/Smoker.md: |
    # Smoker
  raw/notes.md: |
    ---
    summary: First.
    ---
    Field notes.
judged: [raw/notes.md]
then:
  raw/notes.md: |
    ---
    summary: Second.
    ---
    Field notes.
judged_again: [raw/notes.md]
finally:
  raw/notes.md: |
    ---
    summary: First.
    ---
    Field notes.
changes: |
  +++ .decisions/state.jsonl
  @@ -2,0 +3 @@
  +{"path":"raw/notes.md","body_hash":"886841","contract":"","banks":{"classify":"2026-09-24.2","concept":"2026-09-24.1","quality":"2026-09-24.1","relevance":"2026-09-24.1"},"written":{"summary":"c38267"},"bank_body":{"classify":"886841","concept":"886841","quality":"886841","relevance":"886841"},"bank_contract":{"classify":"","concept":"","quality":"","relevance":""},"written_body":{"summary":"886841"},"updated":"NOW"}
writes:
  unchanged: 1
