files:
  topic.yaml: |
    slug: bees
  raw/bom.md: "\uFEFF---\ntitle: A\n---\nA.\n"
  raw/blank.md: "\n---\ntitle: B\n---\nB.\n"
  raw/space.md: "---\ntitle: C\n--- \nC.\n"
output: |
  raw/blank.md:1:1: warning hidden-frontmatter a blank line before the opening `---` hides the frontmatter from kb
    help: remove it

  raw/bom.md:1:1: warning hidden-frontmatter a byte order mark hides the frontmatter from kb
    1 | ---
      | ^^^
    help: save the file as UTF-8 without a BOM

  raw/space.md:3:1: warning hidden-frontmatter a space beside the closing `---` hides the frontmatter from kb
    3 | --- 
      | ^^^^
    help: remove it

  vault: kb topic, 3 documents
    hidden-frontmatter  3  raw/blank.md, raw/bom.md, raw/space.md
    unclassified and stale-judgment are off: kb has not been adopted here (`--layout kb` turns them on)
  3 findings; 3 warnings
  Next:
    1. `kbcheck rule hidden-frontmatter` explains that rule
exit: 0
