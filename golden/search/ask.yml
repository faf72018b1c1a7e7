commands:
- ask which phone number collects a swarm --limit 1
- ask queen cells --max-tokens 45
- ask queen --max-tokens 5
- ask phone --format json
- ask zebra
output: |
  $ kbcheck ask which phone number collects a swarm --limit 1
  Facts
    Swarm > Collecting > Day: +44 20 7946 0958  (wiki/concepts/Swarm.md:22)
    Swarm > Collecting > Night desk: +442079460953  (wiki/concepts/Swarm.md:23)

  [1] wiki/concepts/Swarm.md#Collecting  (lines 18-23, 33 tokens)
      ## Collecting

      Swarms are collected free of charge. Phone before noon.

      - Day: +44 20 7946 0958
      - [Night desk](tel:+442079460953)

  1 passage, 33 tokens (cap 3,000)
  $ kbcheck ask queen cells --max-tokens 45
  [1] wiki/concepts/Swarm.md#Signs  (lines 10-12, 21 tokens)
      ## Signs

      Queen cells hang from the bottom of the frames, and the hive is crowded.

  [2] wiki/concepts/Swarm.md#Swarm  (lines 6-8, 18 tokens)
      # Swarm

      A colony swarms when its queen leaves with half of the workers.

  2 passages, 39 tokens (cap 45)
  $ kbcheck ask queen --max-tokens 5
  0 passages, 0 tokens (cap 5); 3 did not fit: raise --max-tokens
  $ kbcheck ask phone --format json
  {"version": 1,
   "hits": [
    {"path": "wiki/concepts/Swarm.md", "line": 18, "end_line": 23, "anchor": "wiki/concepts/Swarm.md#Collecting", "score": 1.6616154350379788, "tokens": 33, "text": "## Collecting\n\nSwarms are collected free of charge. Phone before noon.\n\n- Day: +44 20 7946 0958\n- [Night desk](tel:+442079460953)", "title": "Swarm", "trail": ["Swarm", "Collecting"]}],
   "facts": [
    {"kind": "phone", "span": "+44 20 7946 0958", "label": "Day", "title": "Swarm", "path": "wiki/concepts/Swarm.md", "line": 22, "trail": "Swarm > Collecting"},
    {"kind": "phone", "span": "+442079460953", "label": "Night desk", "title": "Swarm", "path": "wiki/concepts/Swarm.md", "line": 23, "trail": "Swarm > Collecting"}],
   "tokens": 33,
   "max_tokens": 3000,
   "dropped": 0}
  $ kbcheck ask zebra
  No match. Try fewer words, or other ones.
