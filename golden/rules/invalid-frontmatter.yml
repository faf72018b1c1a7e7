files:
  wiki/Colon.md: |
    ---
    title: Swarms: causes
    ---
  wiki/Twice.md: |
    ---
    tags: [a]
    tags: [b]
    ---
  wiki/Open.md: |
    ---
    title: Open

    Text.
  wiki/Rule.md: |
    ---

    A rule, not a block.

    ---
  wiki/Url.md: |
    ---
    sources: [https://bees.test/watch?v=1]
    ---
output: |
  wiki/Colon.md:2:14: error invalid-frontmatter the frontmatter does not parse: mapping values are not allowed in this context
    2 | title: Swarms: causes
      |              ^^^^^^^^
    help: put the value in quotes

  wiki/Open.md:1:1: error invalid-frontmatter the frontmatter does not parse: the block has no closing `---`
    1 | ---
      | ^^^
    help: correct the YAML; until then every key is ignored

  wiki/Twice.md:3:1: error invalid-frontmatter the frontmatter does not parse: the key `tags` is repeated
    3 | tags: [b]
      | ^^^^^^^^^
    help: correct the YAML; until then every key is ignored

  vault: wiki topic, 5 documents
    invalid-frontmatter  3  wiki/Colon.md, wiki/Open.md, wiki/Twice.md
  3 findings; 3 errors; 1 with an unsafe fix
  Next:
    1. `kbcheck --fix --unsafe-fixes --select invalid-frontmatter wiki/Colon.md` fixes 1 finding in 1 file; review its edits
    2. `kbcheck rule invalid-frontmatter` explains that rule
exit: 1
