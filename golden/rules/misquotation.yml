files:
  raw/talk.md: |
    # On hives

    Thank you for coming. A hive should stand where the morning sun can reach its entrance.
    Keep it off the ground, since damp kills more colonies than cold does.
  wiki/Hive.md: |
    ---
    sources: [raw/talk.md]
    ---
    > "Keep it off the ground, since damp kills more colonies than cold does."

    > "The entrance of a hive ought to get the sun in the morning."
exit: 0
output: |
  wiki/Hive.md:6:3: notice misquotation this quotation is not the source's words (raw/talk.md)
    6 | > "The entrance of a hive ought to get the sun in the morning."
      |   ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    help: copy the source's words, or do not give it as a quotation; the closest is raw/talk.md:3: "A hive should stand where the morning sun can reach its entrance."

  vault: wiki topic, 2 documents
    misquotation  1  wiki/Hive.md
  1 finding; 1 notice
  Next:
    1. `kbcheck rule misquotation` explains that rule
