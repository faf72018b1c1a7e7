files:
  raw/a.md: |
    A.
  .decisions/review.jsonl: |
    {"id":"rv-1","queue":"gate","status":"pending"}
    {"id":"rv-2","queue":"remove","status":"pending"}
    {"id":"rv-3","queue":"contradiction","subject":"raw/a.md","target":"wiki/concepts/Hive.md","status":"pending"}
    {"id":"rv-1","queue":"gate","status":"accepted"}
output: |
  .decisions/review.jsonl:3:1: warning pending-review raw/a.md may contradict wiki/concepts/Hive.md
    3 | {"id":"rv-3","queue":"contradiction","subject":"raw/a.md","target":"wiki/concepts/Hive.md","status":"pending"}
      | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    help: list them with `kb review vault`, and decide with `kb review accept|reject ID --topic vault`

  .decisions/review.jsonl:2:1: notice pending-review 1 item waiting in the `remove` queue
    2 | {"id":"rv-2","queue":"remove","status":"pending"}
      | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    help: list them with `kb review vault`, and decide with `kb review accept|reject ID --topic vault`

  vault: kb topic, 1 document
    pending-review  2  .decisions/review.jsonl
  2 findings; 1 warning, 1 notice
  Next:
    1. `kbcheck rule pending-review` explains that rule
exit: 0
