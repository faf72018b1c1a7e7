# A value with a colon is quoted.
files:
  wiki/Swarm.md: |
    ---
    title: Swarms: causes and cures
    ---
    Field notes.
flags: [--unsafe-fixes]
reveals: true
changes: |
  +++ wiki/Swarm.md
  @@ -2 +2 @@
  -title: Swarms: causes and cures
  +title: "Swarms: causes and cures"
writes:
  written: 1
