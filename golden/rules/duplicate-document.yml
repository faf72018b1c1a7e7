files:
  raw/a.md: |
    ---
    title: A
    ---
    Same words.
  raw/b.md: |
    Same words.
  wiki/Empty.md: ''
  wiki/Void.md: ''
output: |
  raw/b.md:1:1: notice duplicate-document it has the same body as raw/a.md
    help: keep one, and link to it

  vault: wiki topic, 4 documents
    duplicate-document  1  raw/b.md
  1 finding; 1 notice
  Next:
    1. `kbcheck rule duplicate-document` explains that rule
exit: 0
