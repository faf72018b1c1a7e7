arguments: [--format, concise, --fail-on, warning]
output: |
  raw/honey-harvest.md:1:1: warning unclassified no state record: kb has never seen this document
  raw/spring-inspection.md:1:1: warning stale-judgment body changed since kb judged it
  raw/supplier-letter.md:15:49: warning invalid-fact `DE89 3704 0044 0532 0130 01` is not a valid IBAN: its check digits do not match
  wiki/concepts/Swarming.md:11:1: warning key-conflict `summary` is not the value that kb last wrote (see .decisions/state.jsonl), so kb will never update it
  wiki/concepts/Swarming.md:16:69: notice unlinked-mention `queen grid` mentions wiki/concepts/Queen excluder.md, which this page does not link to
  vault: kb topic, 5 documents
    invalid-fact      1  raw/supplier-letter.md
    key-conflict      1  wiki/concepts/Swarming.md
    stale-judgment    1  raw/spring-inspection.md
    unclassified      1  raw/honey-harvest.md
    unlinked-mention  1  wiki/concepts/Swarming.md
  5 findings; 4 warnings, 1 notice; 1 fixable with --fix
  Next:
    1. `kbcheck --fix --select unlinked-mention wiki/concepts/Swarming.md` fixes 1 finding in 1 file
exit: 1
