files:
  raw/short.md: |
    One line.
  wiki/Lines.md: |
    So it is.^[short.md:3-9]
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

  wiki/Lines.md:1:12: warning missing-source it cites lines 3 to 9, but raw/short.md has 1 line
    1 | So it is.^[short.md:3-9]
      |            ^^^^^^^^^^^^
    help: find the passage in the source, and correct the numbers

  wiki/Hive.md:8:6: warning missing-source the source `lecture` reaches no file
    8 |   - '[[lecture]]'
      |      ^^^^^^^^^^^
    help: add the source, or correct or remove the entry

  vault: wiki topic, 4 documents
    missing-source  3  wiki/Hive.md, wiki/Lines.md
  3 findings; 3 warnings
  Next:
    1. `kbcheck rule missing-source` explains that rule
exit: 0
