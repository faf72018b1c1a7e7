files:
  wiki/index.md: |
    1|# Index
    2|
    3|- [[Hive]]
  wiki/Hive.md: |
    Hives need shade【4:0†source】.

    [... rest of the page unchanged ...]
    </content>
    </invoke>
  wiki/Smoker.md: |
    File unchanged since last read.
  wiki/Agents at work.md: |
    A call ends in `</invoke>`.
output: |
  wiki/Hive.md:1:17: warning tool-residue a chat's citation mark leads nowhere
    1 | Hives need shade【4:0†source】.
      |                 ^^^^^^^^^^^^^^
    help: cite the source itself, or delete it

  wiki/Smoker.md:1:1: warning tool-residue a tool's message stands in place of the text
    1 | File unchanged since last read.
      | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    help: restore the text that it stands for from git, and delete this line

  wiki/index.md:1:1: warning tool-residue 3 lines start with the number that a tool showed beside them
    1 | 1|# Index
      | ^^
    help: strip the numbers; the tool may also have shown only part of the page

  wiki/Hive.md:3:1: warning tool-residue this line stands for text that was left out
    3 | [... rest of the page unchanged ...]
      | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    help: restore the text that it stands for from git, and delete this line

  wiki/Hive.md:4:1: warning tool-residue `</content>` is left from a tool call, here and in 1 more place
    4 | </content>
      | ^^^^^^^^^^
    help: delete it, and check that the page is whole

  vault: wiki topic, 4 documents
    tool-residue  5  wiki/Hive.md, wiki/Smoker.md, wiki/index.md
  5 findings; 5 warnings; 3 with an unsafe fix
  Next:
    1. `kbcheck --fix --unsafe-fixes --select tool-residue wiki/Hive.md wiki/index.md` fixes 3 findings in 2 files; review its edits
    2. `kbcheck rule tool-residue` explains that rule
exit: 0
