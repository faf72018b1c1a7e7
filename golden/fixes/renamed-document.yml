# The row is appended under the new path.
files:
  topic.yaml: |
    title: Bees
  wiki/concepts/Smoker.md: |
    # Smoker
  raw/notes.md: |
    Field notes.
judged: [raw/notes.md]
then:
  raw/notes.md:
  raw/spring.md: |
    Field notes.
changes: |
  +++ .decisions/state.jsonl
  @@ -1,0 +2 @@
  +{"path":"raw/spring.md","body_hash":"886841","contract":"","banks":{"classify":"2026-09-24.2","concept":"2026-09-24.1","quality":"2026-09-24.1","relevance":"2026-09-24.1"},"written":{},"bank_body":{"classify":"886841","concept":"886841","quality":"886841","relevance":"886841"},"bank_contract":{"classify":"","concept":"","quality":"","relevance":""},"updated":"NOW"}
writes:
  unchanged: 1
