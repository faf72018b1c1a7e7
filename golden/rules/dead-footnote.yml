files:
  wiki/Hive.md: |
    Hives need shade[^talk] and water.[^book] Match [^a-z] for the rest.

    [^book]: Chapter 3.
output: |
  wiki/Hive.md:1:17: warning dead-footnote the footnote `[^talk]` is not defined
    1 | Hives need shade[^talk] and water.[^book] Match [^a-z] for the rest.
      |                 ^^^^^^^
    help: define it on a line that starts with its label and a colon, or delete the mark

  vault: wiki topic, 1 document
    dead-footnote  1  wiki/Hive.md
  1 finding; 1 warning
  Next:
    1. `kbcheck rule dead-footnote` explains that rule
exit: 0
