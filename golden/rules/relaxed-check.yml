committed:
  wiki/Hive.md: |
    A box. See [[Smoker]].
  wiki/Smoker.md: |
    A can. See [[Hive]].
files:
  kbcheck.toml: |
    ignore = ["dead-anchor"]
  wiki/Hive.md: |
    A box. See [[Smoker#Lighting it]].
  wiki/Smoker.md: |
    ---
    kbcheck-ignore: [dead-link]
    ---
    A can. See [[Hive]] and [[Bellows]].
arguments: [--staged]
exit: 0
output: |
  kbcheck.toml:1:1: notice relaxed-check `ignore` gains `dead-anchor`, which lets through 1 `dead-anchor` finding that the change brings
    help: wiki/Hive.md:1: wiki/Smoker.md has no heading `Lighting it`; mend that, unless the wiki's owner wants the check relaxed

  wiki/Smoker.md:2:18: notice relaxed-check `kbcheck-ignore` gains `dead-link`, which lets through 1 `dead-link` finding that the change brings
    2 | kbcheck-ignore: [dead-link]
      |                  ^^^^^^^^^
    help: line 4: the link to `Bellows` reaches no file; mend that, unless the wiki's owner wants the check relaxed

  This change: 2 pages edited (5 words gained, 2 lost); 2 checks relaxed
  Read first: kbcheck.toml (`ignore` gains `dead-anchor`), wiki/Smoker.md (`kbcheck-ignore` gains `dead-link`)
  vault: wiki topic, 2 documents, 2 changed
    relaxed-check  2  kbcheck.toml, wiki/Smoker.md
  2 findings, 2 new; 2 notices
  Next:
    1. `kbcheck rule relaxed-check` explains that rule
