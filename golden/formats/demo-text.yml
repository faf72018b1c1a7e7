arguments: []
output: |
  raw/honey-harvest.md:1:1: warning unclassified no state record: kb has never seen this document
    help: run `kb classify vault`; it needs a model key, and can be left to a maintainer

  raw/spring-inspection.md:1:1: warning stale-judgment body changed since kb judged it
    help: run `kb classify vault`; it needs a model key, and can be left to a maintainer

  raw/supplier-letter.md:15:49: warning invalid-fact `DE89 3704 0044 0532 0130 01` is not a valid IBAN: its check digits do not match
    15 | Forty frames ship on Monday. Please pay to IBAN DE89 3704 0044 0532 0130 01.
       |                                                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^
    help: do not rely on it; if it is meant as it stands, add `kbcheck-ignore: ["invalid-fact:DE89 3704 0044 0532 0130 01"]` to the frontmatter

  wiki/concepts/Swarming.md:11:1: warning key-conflict `summary` is not the value that kb last wrote (see .decisions/state.jsonl), so kb will never update it
    11 | summary: Why bees leave, in my own words.
       | ^^^^^^^
    help: delete the key to hand it back to kb, or keep your value with `kbcheck-ignore: ["key-conflict:summary"]`

  wiki/concepts/Swarming.md:16:69: notice unlinked-mention `queen grid` mentions wiki/concepts/Queen excluder.md, which this page does not link to
    16 | A crowded colony raises a new queen and half of it leaves. Lift the queen grid to give it room.
       |                                                                     ^^^^^^^^^^
    help: add "[[Queen excluder]]" to `related`, or add `kbcheck-ignore: ["unlinked-mention:wiki/concepts/Queen excluder.md"]`

  vault: kb topic, 5 documents
    invalid-fact      1  raw/supplier-letter.md
    key-conflict      1  wiki/concepts/Swarming.md
    stale-judgment    1  raw/spring-inspection.md
    unclassified      1  raw/honey-harvest.md
    unlinked-mention  1  wiki/concepts/Swarming.md
  5 findings; 4 warnings, 1 notice; 1 fixable with --fix
  Next:
    1. `kbcheck --fix --select unlinked-mention wiki/concepts/Swarming.md` fixes 1 finding in 1 file
    2. `kbcheck rule invalid-fact` explains that rule
exit: 0
