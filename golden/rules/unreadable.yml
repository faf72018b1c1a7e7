files:
  wiki/Pointer.md: |
    version https://git-lfs.github.com/spec/v1
    oid sha256:4d7a
    size 120
  wiki/Deep.md: |
    ---
    a: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]
    ---
output: |
  wiki/Deep.md:2:103: error unreadable the frontmatter cannot be read: it nests deeper than the limit of 100
    2 | ...[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]
      |                                                                ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    help: cut the frontmatter down

  wiki/Pointer.md:1:1: error unreadable cannot be read: it is a Git LFS pointer, not the text
    help: keep it out of LFS (`git lfs untrack`), or exclude it

  vault: wiki topic, 2 documents
    unreadable  2  wiki/Deep.md, wiki/Pointer.md
  2 findings; 2 errors
  Next:
    1. `kbcheck rule unreadable` explains that rule
exit: 1
