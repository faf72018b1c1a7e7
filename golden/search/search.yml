commands:
- search swarming --limit 4
- search queen --documents
- search inspection --format json
- search zebra
- search qeen sels
- search queen --where tag=bees
- search queen --where tags
- search
- search swarm --limit x
- search swarm --topic nowhere
- search swarm --pack raw
output: |
  $ kbcheck search swarming --limit 4
  wiki/concepts/Swarm.md#Swarm  (lines 6-8, 18 tokens, score 0.77)
      A colony swarms when its queen leaves with half of the workers.

  wiki/concepts/Swarm.md#Collecting  (lines 18-23, 33 tokens, score 0.54)
      Swarms are collected free of charge. Phone before noon.

  wiki/concepts/Swarm.md#In spring  (lines 14-16, 13 tokens, score 0.52)
      Inspect every seven days from April.

  wiki/concepts/Hive sites.md  (line 5, 14 tokens, score 0.47)
      The two hives stand behind the barn. One swarmed in May.
  $ kbcheck search queen --documents
  wiki/concepts/Swarm.md  (lines 1-23, 85 tokens, score 0.27)
      A colony swarms when its queen leaves with half of the workers.

  raw/notes.md  (lines 1-18, 88 tokens, score 0.19)
      The colony came through the winter with three frames of stores and a laying queen, so it was not fed.
  $ kbcheck search inspection --format json
  {"version": 1,
   "hits": [
    {"path": "wiki/concepts/Swarm.md", "line": 14, "end_line": 16, "anchor": "wiki/concepts/Swarm.md#In spring", "score": 2.3055907950287744, "tokens": 13, "text": "### In spring\n\nInspect every seven days from April.", "title": "Swarm", "trail": ["Swarm", "Signs", "In spring"]}],
   "facts": []}
  $ kbcheck search zebra
  No match. Try fewer words, or other ones.
  $ kbcheck search qeen sels
  No match. Did you mean `queen sels`?
  $ kbcheck search queen --where tag=bees
  No match. No page has the key `tag`; did you mean `tags`?
  $ kbcheck search queen --where tags
  kbcheck: argument --where: `tags` is not KEY=VALUE, like type=person (see `kbcheck search --help`)
  [exit 2]
  $ kbcheck search
  kbcheck: the QUERY is missing (see `kbcheck search --help`)
  [exit 2]
  $ kbcheck search swarm --limit x
  kbcheck: argument --limit: `x` is not a whole number of 0 or more (see `kbcheck search --help`)
  [exit 2]
  $ kbcheck search swarm --topic nowhere
  kbcheck: nowhere: no such file or folder
  [exit 2]
  $ kbcheck search swarm --pack raw
  kbcheck: raw: this is not a pack, since it has no .llms/manifest.json
  [exit 2]
