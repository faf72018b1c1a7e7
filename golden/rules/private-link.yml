files:
  kbcheck.toml: |
    [pack]
    out = "pack"
  wiki/Plans.md: |
    ---
    draft: true
    ---
    Secret.
  wiki/Hive.md: |
    See [[Plans]].
output: |
  wiki/Hive.md:1:5: warning private-link this page is packed, and links to wiki/Plans.md, which is not: it is a draft
    1 | See [[Plans]].
      |     ^^^^^^^^^
    help: remove the link, or make that page visible

  vault: wiki topic, 2 documents
    private-link  1  wiki/Hive.md
  1 finding; 1 warning
  Next:
    1. `kbcheck rule private-link` explains that rule
exit: 0
