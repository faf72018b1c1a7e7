committed:
  kbcheck.toml: |
    log = "wiki/log.md"
  wiki/Hive.md: |
    A box.
  wiki/log.md: |
    ## [2026-05-01] ingest | Hive
files:
  raw/talk.md: |
    Smoke calms bees.
  wiki/Smoker.md: |
    A can, says [[talk]].
arguments: [--staged]
exit: 0
output: |
  wiki/log.md:1:1: warning unlogged-change the change adds raw/talk.md, wiki/Smoker.md, and this log gains no line
    help: add an entry, and commit it with the change

  This change: 1 page added (4 words gained); 1 source added and taken up by 1 page
  vault: wiki topic, 4 documents, 2 changed
    unlogged-change  1  wiki/log.md
  1 finding, 1 new; 1 warning
  Next:
    1. `kbcheck rule unlogged-change` explains that rule
