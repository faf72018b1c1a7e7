files:
  wiki/Hive.md: |
    <<<<<<< HEAD
    Ten frames.
    =======
    Eight frames.
    >>>>>>> spring

    One entrance.
    >>>>>>> origin/main

    ```
    <<<<<<< an example
    ```
output: |
  wiki/Hive.md:1:1: warning conflict-marker a merge was left unfinished from here to line 5
    1 | <<<<<<< HEAD
      | ^^^^^^^^^^^^
    help: keep the text that is right, and delete the markers

  wiki/Hive.md:8:1: warning conflict-marker this marker is left from a merge
    8 | >>>>>>> origin/main
      | ^^^^^^^^^^^^^^^^^^^
    help: check the text around it, and delete it

  vault: wiki topic, 1 document
    conflict-marker  2  wiki/Hive.md
  2 findings; 2 warnings
  Next:
    1. `kbcheck rule conflict-marker` explains that rule
exit: 0
