files:
  kbcheck.toml: |
    [pack]
    out = "pack"
  wiki/Hive.md: |
    A box.
output: |
  pack/.llms/manifest.json:1:1: warning stale-pack the pack has not been built
    help: run `kbcheck pack`, and commit pack/

  vault: wiki topic, 1 document
    stale-pack  1  pack/.llms/manifest.json
  1 finding; 1 warning
  Next:
    1. `kbcheck rule stale-pack` explains that rule
exit: 0
