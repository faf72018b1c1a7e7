committed:
  topic.yaml: |
    contract:
      purpose: Keeping bees.
      core: [Hives]
  raw/old.md: |
    Notes.
judged:
- raw/old.md
files:
  raw/old.md:
  raw/new.md: |
    Notes.
output: |
  raw/new.md:1:1: notice renamed-document its row is still under raw/old.md, and the next edit would lose it
    help: run `kbcheck --fix` to append the row under the new path

  vault: kb topic, 1 document
    renamed-document  1  raw/new.md
  1 finding; 1 notice; 1 fixable with --fix
  Next:
    1. `kbcheck --fix --select renamed-document raw/new.md` fixes 1 finding in 1 file
    2. `kbcheck rule renamed-document` explains that rule
exit: 0
