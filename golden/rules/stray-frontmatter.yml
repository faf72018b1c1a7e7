files:
  wiki/Hive.md: |
    ---
    title: Hive
    ---
    ---
    title: Bee box
    sources: [https://bees.test/]
    ---
    A box.
  wiki/Smoker.md: |
    ```markdown
    ---
    title: Smoker
    ---
    A tin.
    ```
  wiki/Swarm.md: |
    Here is the page:

    ---
    title: Swarm
    ---
    Bees on the move.
output: |
  wiki/Hive.md:4:1: warning stray-frontmatter this second block of frontmatter shows as text, so the page lacks its `sources`
    4 | ---
      | ^^^
    help: merge it into the first block; they differ in `title`

  wiki/Smoker.md:1:1: warning stray-frontmatter a code fence hides the frontmatter, so every key is ignored
    1 | ```markdown
      | ^^^^^^^^^^^
    help: delete the fence at both its ends, and all before it

  wiki/Swarm.md:3:1: warning stray-frontmatter this frontmatter does not start the page with `---`, so every key is ignored
    3 | ---
      | ^^^
    help: make `---` and its keys the page's first lines

  vault: wiki topic, 3 documents
    stray-frontmatter  3  wiki/Hive.md, wiki/Smoker.md, wiki/Swarm.md
  3 findings; 3 warnings; 2 with an unsafe fix
  Next:
    1. `kbcheck --fix --unsafe-fixes --select stray-frontmatter wiki/Smoker.md wiki/Swarm.md` fixes 2 findings in 2 files; review its edits
    2. `kbcheck rule stray-frontmatter` explains that rule
exit: 0
