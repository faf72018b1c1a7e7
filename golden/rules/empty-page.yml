files:
  wiki/Hive.md: |
    # Hive

    ## Upkeep

    TODO
  wiki/Smoker.md: |
    # {{title}}

    A tin.
output: |
  wiki/Hive.md:1:1: notice empty-page this page has no text under its headings
    help: write it, restore its text from git, or remove it with `kbcheck rm`

  wiki/Smoker.md:1:3: notice empty-page the template's blank `{{title}}` was never filled in
    1 | # {{title}}
      |   ^^^^^^^^^
    help: fill it in

  vault: wiki topic, 2 documents
    empty-page  2  wiki/Hive.md, wiki/Smoker.md
  2 findings; 2 notices
  Next:
    1. `kbcheck rule empty-page` explains that rule
exit: 0
