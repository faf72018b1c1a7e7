files:
  raw/talk.md: |
    A talk.
  raw/paper.pdf: |
    %PDF
  wiki/Hive.md: |
    ---
    sources:
      - talk.md
      - paper
      - https://bees.test/
      - A chat at the fair
      - raw/tlak.md
      - '[[lecture]]'
    ---
    A box.
output: |
  wiki/Hive.md:7:5: warning missing-source the source `raw/tlak.md` reaches no file
    7 |   - raw/tlak.md
      |     ^^^^^^^^^^^
    help: did you mean raw/talk.md?

  wiki/Hive.md:8:6: warning missing-source the source `lecture` reaches no file
    8 |   - '[[lecture]]'
      |      ^^^^^^^^^^^
    help: add the source, or correct or remove the entry

  vault: wiki topic, 2 documents
    missing-source  2  wiki/Hive.md
  2 findings; 2 warnings
  Next:
    1. `kbcheck rule missing-source` explains that rule
exit: 0
