committed:
  kbcheck.toml: |
    immutable = ["raw/"]
    append-only = ["wiki/log.md"]
  raw/talk.md: |
    A talk.
    Hives need shade.
  wiki/log.md: |
    ## [2026-05-01] ingest | Talk
    ## [2026-05-02] lint | All
files:
  raw/talk.md: |
    A talk.
    Hives need sun.
  wiki/log.md: |
    ## [2026-05-02] lint | All
arguments: [--staged]
exit: 1
output: |
  raw/talk.md:2:1: error protected-file this file is immutable, and the change edited it
    2 | Hives need sun.
      | ^^^^^^^^^^^^^^^
    help: restore it; a correction belongs in a page, or in a new file

  wiki/log.md:1:1: error protected-file this file is append-only, and the change removed or altered the line `## [2026-05-01] ingest | Talk`
    help: restore what was there, and put the correction in a new entry

  This change: 1 page edited (3 words lost); 1 source edited
  Read first: raw/talk.md (source edited, 1 word gained, 1 lost)
  vault: wiki topic, 2 documents, 2 changed
    protected-file  2  raw/talk.md, wiki/log.md
    1 page is not checked (`--show-files` says which and why; the setting `roles` overrides that)
  2 findings, 2 new; 2 errors
  Next:
    1. `kbcheck rule protected-file` explains that rule
