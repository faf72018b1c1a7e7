files:
  wiki/Hive.md: |
    ```sh
    weigh --all

    ## Upkeep
  wiki/Smoker.md: |
    - A list item ends its own fence:
      ```sh
      puff
    - So this is prose.
  raw/clip.md: |
    ```
    Captured text stays as it is.
output: |
  wiki/Hive.md:1:1: warning unclosed-fence this fence is never closed, so the page ends inside code
    1 | ```sh
      | ^^^^^
    help: close it on a line of its own; if it was meant to close a block, the fault is in a fence above

  vault: wiki topic, 3 documents
    unclosed-fence  1  wiki/Hive.md
  1 finding; 1 warning
  Next:
    1. `kbcheck rule unclosed-fence` explains that rule
exit: 0
