committed:
  topic.yaml: |
    contract:
      purpose: Keeping bees.
      core: [Hives]
  raw/a.md: |
    ---
    summary: By kb.
    depth: 2
    ---
    A.
judged:
- raw/a.md
files:
  raw/a.md: |
    ---
    summary: By me.
    depth: 2.0
    genre: paper
    related: ['[[a]]']
    ---
    A.
output: |
  raw/a.md:2:1: warning key-conflict `summary` is not the value that kb last wrote (see .decisions/state.jsonl), so kb will never update it
    2 | summary: By me.
      | ^^^^^^^
    help: delete the key to hand it back to kb, or keep your value with `kbcheck-ignore: ["key-conflict:summary"]`

  raw/a.md:4:1: warning key-conflict `genre` was not written by kb (see .decisions/state.jsonl), so kb will never update it
    4 | genre: paper
      | ^^^^^
    help: delete the key to hand it back to kb, or keep your value with `kbcheck-ignore: ["key-conflict:genre"]`

  vault: kb topic, 1 document
    key-conflict  2  raw/a.md
  2 findings; 2 warnings
  Next:
    1. `kbcheck rule key-conflict` explains that rule
exit: 0
