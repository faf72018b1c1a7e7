# kb's list follows a rename.
files:
  topic.yaml: |
    title: Bees
  wiki/concepts/Smoker.md: |
    # Smoker
  raw/notes.md: |
    ---
    extends:
        - '[[Smoker]]'
    ---
    Field notes.
judged: [raw/notes.md]
then:
  wiki/concepts/Smoker.md:
  wiki/concepts/Puffer.md: |
    # Smoker
changes: |
  +++ .decisions/state.jsonl
  @@ -1,0 +2 @@
  +{"path":"raw/notes.md","body_hash":"886841","contract":"","banks":{"classify":"2026-09-24.2","concept":"2026-09-24.1","quality":"2026-09-24.1","relevance":"2026-09-24.1"},"written":{"extends":"6120a1"},"bank_body":{"classify":"886841","concept":"886841","quality":"886841","relevance":"886841"},"bank_contract":{"classify":"","concept":"","quality":"","relevance":""},"written_body":{"extends":"886841"},"updated":"NOW"}
  +++ raw/notes.md
  @@ -3 +3 @@
  -    - '[[Smoker]]'
  +    - '[[Puffer]]'
writes:
  written: 1
