files:
  topic.yaml: |
    slug: bees
  raw/a.md: |
    ---
    title: A
    type: note
    stage: raw
    domain: bees
    scraped: last week
    ---
    A.
output: |
  raw/a.md:1:1: warning missing-key `source_kind` is required under raw/
    help: add it to the frontmatter

  raw/a.md:1:1: warning missing-key `tags` is required under raw/
    help: add it to the frontmatter

  raw/a.md:3:1: warning missing-key `type` must be `source` under raw/
    3 | type: note
      | ^^^^
    help: correct the value

  raw/a.md:6:1: warning missing-key `scraped` must be a date, like 2026-03-04
    6 | scraped: last week
      | ^^^^^^^
    help: correct the value

  vault: kb topic, 1 document
    missing-key  4  raw/a.md
    unclassified and stale-judgment are off: kb has not been adopted here (`--layout kb` turns them on)
  4 findings; 4 warnings
  Next:
    1. `kbcheck rule missing-key` explains that rule
exit: 0
