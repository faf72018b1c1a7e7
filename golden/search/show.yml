commands:
- show
- show raw --format json
- show wiki/concepts/Swarm#signs
- show wiki/concepts/Swarm.md --lines 19-
- show raw/notes.md --max-tokens 60 --term mite
- show raw/notes.md#May --format json
- show raw/notes.md#Mai
- show raw/notes.md --lines 90-91
- show raw/notes.md --lines 9-2
- show topic.yaml
- show Swarm#Signs
- show swarm --links
- show swarm --links --format json
- show Swarn
output: |
  $ kbcheck show
  raw/notes.md: Field notes  (18 lines)
    ## March  (8-10)
    ## May  (12-14)
    ## August  (16-18)
  wiki/concepts/Hive sites.md: Hive sites  (5 lines)
  wiki/concepts/Swarm.md: Swarm  (23 lines)
    > Why a colony splits, and whom to call.
    # Swarm  (6-23)
    ## Signs  (10-16)
    ### In spring  (14-16)
    ## Collecting  (18-23)
  3 documents
  $ kbcheck show raw --format json
  {"version": 1,
   "documents": [
    {"path": "raw/notes.md", "title": "Field notes", "summary": "", "lines": 18, "knowledge": false, "sections": [{"heading": "March", "level": 2, "anchor": "raw/notes.md#March", "line": 8, "end_line": 10}, {"heading": "May", "level": 2, "anchor": "raw/notes.md#May", "line": 12, "end_line": 14}, {"heading": "August", "level": 2, "anchor": "raw/notes.md#August", "line": 16, "end_line": 18}]}]}
  $ kbcheck show wiki/concepts/Swarm#signs
  ## Signs

  Queen cells hang from the bottom of the frames, and the hive is crowded.

  ### In spring

  Inspect every seven days from April.
  $ kbcheck show wiki/concepts/Swarm.md --lines 19-

  Swarms are collected free of charge. Phone before noon.

  - Day: +44 20 7946 0958
  - [Night desk](tel:+442079460953)
  $ kbcheck show raw/notes.md --max-tokens 60 --term mite
  title: Field notes
  path: raw/notes.md
  source_kind: article
  source_host: example.org
  lines: 6-18, in part
  tokens: 42 (cap 60)

  Notes from one season.

  ## March

  The colony came through the winter with three frames of stores and a laying queen, so it was not fed.

  [... 2 sections omitted ...]
  $ kbcheck show raw/notes.md#May --format json
  {"version": 1,
   "path": "raw/notes.md",
   "title": "Field notes",
   "anchor": "raw/notes.md#May",
   "line": 12,
   "end_line": 14,
   "tokens": 27,
   "excerpt": false,
   "provenance": {"path": "raw/notes.md", "source_kind": "article", "source_host": "example.org"},
   "text": "## May\n\nIt swarmed on a warm afternoon, settled in the pear tree, and was shaken into a skep before dusk."}
  $ kbcheck show raw/notes.md#Mai
  kbcheck: raw/notes.md: it has no heading `Mai`; did you mean `may`?
  [exit 2]
  $ kbcheck show raw/notes.md --lines 90-91
  kbcheck: raw/notes.md: there is no line 90; the last is 18
  [exit 2]
  $ kbcheck show raw/notes.md --lines 9-2
  kbcheck: argument --lines: `9-2` is not a range of lines like 12-40 (see `kbcheck show --help`)
  [exit 2]
  $ kbcheck show topic.yaml
  kbcheck: topic.yaml: cannot be shown: it is not a Markdown page, or is excluded or git-ignored
  [exit 2]
  $ kbcheck show Swarm#Signs
  ## Signs

  Queen cells hang from the bottom of the frames, and the hive is crowded.

  ### In spring

  Inspect every seven days from April.
  $ kbcheck show swarm --links
  wiki/concepts/Swarm.md

  Links out: none

  Links in: none
  $ kbcheck show swarm --links --format json
  {"version": 1,
   "path": "wiki/concepts/Swarm.md",
   "anchor": "wiki/concepts/Swarm.md",
   "links_out": [],
   "links_in": []}
  $ kbcheck show Swarn
  kbcheck: Swarn: no such file, and no page has that name, title or alias; did you mean `Swarm`?
  [exit 2]
