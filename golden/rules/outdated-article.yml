files:
  topic.yaml: |
    slug: bees
  raw/cited.md: |
    ---
    scraped: 2026-06-01
    ---
    A.
  raw/news.md: |
    ---
    scraped: 2026-06-02
    affects: ['[[Hive]]']
    ---
    B.
  raw/same-day.md: |
    ---
    scraped: 2026-05-04
    ---
    C.
  wiki/concepts/Hive.md: |
    ---
    updated: 2026-05-04
    sources: ['[[cited]]', '[[same-day]]']
    ---
output: |
  wiki/concepts/Hive.md:2:1: warning outdated-article updated on 2026-05-04, but it cites raw/cited.md, captured on 2026-06-01
    2 | updated: 2026-05-04
      | ^^^^^^^
    help: bring the article up to date with the source, and set this date

  wiki/concepts/Hive.md:2:1: warning outdated-article updated on 2026-05-04, but it is affected by raw/news.md, captured on 2026-06-02
    2 | updated: 2026-05-04
      | ^^^^^^^
    help: bring the article up to date with the source, and set this date

  vault: kb topic, 4 documents
    outdated-article  2  wiki/concepts/Hive.md
    unclassified and stale-judgment are off: kb has not been adopted here (`--layout kb` turns them on)
  2 findings; 2 warnings
  Next:
    1. `kbcheck rule outdated-article` explains that rule
exit: 0
