files:
  raw/talk.md: |
    A talk.
  raw/paper.md: |
    A paper.
  raw/book.pdf: |
    A book.
  wiki/Hive.md: |
    A box.^[talk.md:1]
exit: 0
output: |
  raw/book.pdf:1:1: notice uningested-source no page cites this source or links to it
    help: ingest it, and name it in `sources` of the pages that rest on it

  raw/paper.md:1:1: notice uningested-source no page cites this source or links to it
    help: ingest it, and name it in `sources` of the pages that rest on it

  vault: wiki topic, 3 documents
    uningested-source  2  raw/book.pdf, raw/paper.md
  2 findings; 2 notices
  Next:
    1. `kbcheck rule uningested-source` explains that rule
