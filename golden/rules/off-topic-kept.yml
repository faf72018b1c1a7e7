files:
  topic.yaml: |
    slug: bees
  raw/wasps.md: |
    ---
    relevance: off_topic
    ---
    Wasps.
  raw/ants.md: |
    ---
    relevance: off_topic
    triage: quarantined
    ---
    Ants.
output: |
  raw/wasps.md:2:1: warning off-topic-kept judged off topic, but not quarantined
    2 | relevance: off_topic
      | ^^^^^^^^^
    help: quarantine or delete it, or widen the contract

  vault: kb topic, 2 documents
    off-topic-kept  1  raw/wasps.md
    unclassified and stale-judgment are off: kb has not been adopted here (`--layout kb` turns them on)
  1 finding; 1 warning
  Next:
    1. `kbcheck rule off-topic-kept` explains that rule
exit: 0
