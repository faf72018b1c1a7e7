files:
  kbcheck.toml: |
    [[pages]]
    paths = ["wiki/"]
    sections = ["Summary", "Sources"]
    file-name = "kebab-case"
    min-links = 2
    max-lines = 2
  wiki/Bee Hive.md: |
    ## Sumary

    A box, and a [[smoker]].
exit: 1
output: |
  wiki/Bee Hive.md:1:1: error page-shape it links to 1 other page, and must link to at least 2
    help: link to related pages

  wiki/Bee Hive.md:1:1: error page-shape the file's name is not in kebab-case
    help: rename it to bee-hive.md; `kbcheck mv` keeps the links to it

  wiki/Bee Hive.md:1:1: error page-shape the section `Sources` is missing
    help: add the heading `## Sources`

  wiki/Bee Hive.md:1:4: error page-shape the section `Summary` is missing
    1 | ## Sumary
      |    ^^^^^^
    help: did you mean `Summary` for `Sumary`?

  wiki/Bee Hive.md:3:1: error page-shape it has 3 lines, and may have at most 2
    3 | A box, and a [[smoker]].
      | ^^^^^^^^^^^^^^^^^^^^^^^^
    help: split it into pages that link to each other

  vault: wiki topic, 1 document
    page-shape  5  wiki/Bee Hive.md
  5 findings; 5 errors; 1 with an unsafe fix
  Next:
    1. `kbcheck --fix --unsafe-fixes --select page-shape 'wiki/Bee Hive.md'` fixes 1 finding in 1 file; review its edits
    2. `kbcheck rule page-shape` explains that rule
