committed:
  raw/talk.md: |
    # Talk

    Hives need shade.
  raw/other.md: |
    About a hive.
  wiki/Hive.md: |
    ---
    sources: [raw/talk.md, raw/other.md]
    ---
files:
  raw/talk.md: |
    # Talk

    Hives need sun.
  raw/other.md: |
    About a [[Hive|hive]].
arguments:
- --staged
output: |
  raw/talk.md:3:1: warning source-changed this source was edited, but not what cites it: wiki/Hive.md
    3 | Hives need sun.
      | ^^^^^^^^^^^^^^^
    help: check each against the new text and update it in the same change, or restore the source

  This change: 2 sources edited
  Read first: raw/other.md (source edited, 1 word gained, 1 lost), raw/talk.md (source edited, 1 word gained, 1 lost)
  vault: wiki topic, 3 documents, 2 changed
    source-changed  1  raw/talk.md
  1 finding, 1 new; 1 warning
  Next:
    1. `kbcheck rule source-changed` explains that rule
exit: 0
