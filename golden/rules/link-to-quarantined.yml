files:
  topic.yaml: |
    slug: bees
  raw/_quarantine/web/advert.md: |
    Buy!
  wiki/concepts/Hive.md: |
    ---
    sources: ['[[raw/web/advert]]']
    ---
    See [[advert]].
output: |
  wiki/concepts/Hive.md:2:12: warning link-to-quarantined `raw/web/advert` is in quarantine, as raw/_quarantine/web/advert.md
    2 | sources: ['[[raw/web/advert]]']
      |            ^^^^^^^^^^^^^^^^^^
    help: remove the link, or look at why with `kb review vault`

  wiki/concepts/Hive.md:4:5: warning link-to-quarantined `advert` is in quarantine, as raw/_quarantine/web/advert.md
    4 | See [[advert]].
      |     ^^^^^^^^^^
    help: remove the link, or look at why with `kb review vault`

  vault: kb topic, 1 document
    link-to-quarantined  2  wiki/concepts/Hive.md
    unclassified and stale-judgment are off: kb has not been adopted here (`--layout kb` turns them on)
  2 findings; 2 warnings
  Next:
    1. `kbcheck rule link-to-quarantined` explains that rule
exit: 0
