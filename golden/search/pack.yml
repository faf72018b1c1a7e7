commands:
- pack
- pack --out dist --check
- pack --out dist
- pack --out dist --check --format json
- show --pack dist
- ask swarm phone --pack dist --limit 1
- search barn --pack dist
output: |
  $ kbcheck pack
  kbcheck: say where the pack goes: --out DIR, or `out = "DIR"` under `[pack]` in kbcheck.toml
  [exit 2]
  $ kbcheck pack --out dist --check
  dist: vault 0.0.0, 1 document, 4 chunks, 128 tokens; 2 pages left out
    1 left out: it is a source
    1 left out: a key or tag keeps it private
    out of date: package.json, .llms/chunks/swarm-1095a33bb211.md, .llms/chunks/swarm-signs-11a22c736d58.md (+4 more)
    to build it again, run this command without --check
  [exit 1]
  $ kbcheck pack --out dist
  dist: vault 0.0.0, 1 document, 4 chunks, 128 tokens; 2 pages left out
    1 left out: it is a source
    1 left out: a key or tag keeps it private
    wrote 7 files, removed 0
  $ kbcheck pack --out dist --check --format json
  {"version": 1,
   "packs": [
    {"path": "dist", "name": "vault", "version": "0.0.0", "documents": 1, "withheld": 2, "chunks": 4, "tokens": 128, "written": [], "removed": [], "left_out": {"it is a source": 1, "a key or tag keeps it private": 1}, "current": true}]}
  $ kbcheck show --pack dist
  vault 0.0.0  (1 document, 4 chunks)  dist
  $ kbcheck ask swarm phone --pack dist --limit 1
  Facts
    Swarm > Collecting > Day: +44 20 7946 0958  (dist/.llms/chunks/swarm-collecting-51366d5c310c.md:7)
    Swarm > Collecting > Night desk: +442079460953  (dist/.llms/chunks/swarm-collecting-51366d5c310c.md:8)

  [1] dist/.llms/chunks/swarm-collecting-51366d5c310c.md  (lines 1-8, 44 tokens, vault@0.0.0)
      Swarm > Collecting (wiki/concepts/Swarm.md)

      ## Collecting

      Swarms are collected free of charge. Phone before noon.

      - Day: +44 20 7946 0958
      - [Night desk](tel:+442079460953)

  1 passage, 44 tokens (cap 3,000)
  $ kbcheck search barn --pack dist
  No match. Try fewer words, or other ones.
