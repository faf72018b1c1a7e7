# Only `concepts` loses the item of a deleted article.
files:
  topic.yaml: |
    title: Bees
  wiki/concepts/Smoker.md: |
    # Smoker
  wiki/concepts/Gone.md: |
    # Gone
  raw/notes.md: |
    ---
    concepts:
        - '[[Gone]]'
        - '[[Smoker]]'
    related:
        - '[[Gone]]'
    ---
    Field notes.
flags: [--unsafe-fixes]
judged: [raw/notes.md]
then:
  wiki/concepts/Gone.md:
changes: |
  +++ .decisions/state.jsonl
  @@ -1,0 +2 @@
  +{"path":"raw/notes.md","body_hash":"886841","contract":"","banks":{"classify":"2026-09-24.2","concept":"2026-09-24.1","quality":"2026-09-24.1","relevance":"2026-09-24.1"},"written":{"concepts":"0dd892","related":"ec273d"},"bank_body":{"classify":"886841","concept":"886841","quality":"886841","relevance":"886841"},"bank_contract":{"classify":"","concept":"","quality":"","relevance":""},"written_body":{"concepts":"886841","related":"886841"},"updated":"NOW"}
  +++ raw/notes.md
  @@ -3 +2,0 @@
  -    - '[[Gone]]'
writes:
  written: 1
