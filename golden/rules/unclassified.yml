files:
  topic.yaml: |
    contract:
      purpose: Keeping bees.
      core: [Hives]
  raw/new.md: |
    Fresh.
  raw/kept.md: |
    ---
    locked: true
    ---
    Mine.
  wiki/concepts/Stub.md: |
    ---
    stage: stub
    ---
  raw/_quarantine/junk.md: |
    Junk.
output: |
  raw/new.md:1:1: warning unclassified no state record: kb has never seen this document
    help: run `kb classify vault`; it needs a model key, and can be left to a maintainer

  raw/kept.md:1:1: notice unclassified no state record: kb has never seen this document, and skips it because it is locked
    help: to have it judged, remove `locked` and run `kb classify vault`; it needs a model key, and can be left to a maintainer

  vault: kb topic, 3 documents
    unclassified  2  raw/kept.md, raw/new.md
  2 findings; 1 warning, 1 notice
  Next:
    1. `kbcheck rule unclassified` explains that rule
exit: 0
