committed:
  wiki/Hive.md: |
    [[Old name]], [[Puffer]], [[Smokr]]
  wiki/Old name.md: |
    # Old name
    A page that is renamed.
files:
  wiki/Old name.md:
  wiki/New name.md: |
    # Old name
    A page that is renamed.
  wiki/Smoker.md: |
    ---
    aliases: [Puffer]
    ---
    A tin.
  wiki/Hive.md: |
    ---
    see: '[[Nowhere]]'
    ---
    [[Old name]], [[Puffer]], [[Smokr]], ![[hive.png]], [plan](../plans/big plan.md), [ok](Smoker.md).
  wiki/log.md: |
    Deleted [[Old name]].
output: |
  wiki/Hive.md:2:7: error dead-link the link to `Nowhere` reaches no file
    2 | see: '[[Nowhere]]'
      |       ^^^^^^^^^^^
    help: create the page, or correct or remove the link; if this wiki links to pages before it writes them, put `unwritten-links = "warning"` in kbcheck.toml

  wiki/Hive.md:4:1: error dead-link the link to `Old name` reaches no file
    4 | [[Old name]], [[Puffer]], [[Smokr]], ![[hive.png]], [plan](../plans/big plan.md), [ok](Smoker.md).
      | ^^^^^^^^^^^^
    help: it was renamed to wiki/New name.md

  wiki/Hive.md:4:15: error dead-link the link to `Puffer` reaches no file
    4 | [[Old name]], [[Puffer]], [[Smokr]], ![[hive.png]], [plan](../plans/big plan.md), [ok](Smoker.md).
      |               ^^^^^^^^^^
    help: did you mean wiki/Smoker.md, which has that alias?

  wiki/Hive.md:4:27: error dead-link the link to `Smokr` reaches no file
    4 | [[Old name]], [[Puffer]], [[Smokr]], ![[hive.png]], [plan](../plans/big plan.md), [ok](Smoker.md).
      |                           ^^^^^^^^^
    help: did you mean wiki/Smoker.md?

  wiki/Hive.md:4:38: error dead-link the link to `hive.png` reaches no file
    4 | [[Old name]], [[Puffer]], [[Smokr]], ![[hive.png]], [plan](../plans/big plan.md), [ok](Smoker.md).
      |                                      ^^^^^^^^^^^^^
    help: add the file, or correct or remove the link

  wiki/Hive.md:4:53: error dead-link the link to `../plans/big plan.md` reaches no file
    4 | [[Old name]], [[Puffer]], [[Smokr]], ![[hive.png]], [plan](../plans/big plan.md), [ok](Smoker.md).
      |                                                     ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
    help: create the page, or correct or remove the link

  vault: wiki topic, 4 documents
    dead-link  6  wiki/Hive.md
    1 page is not checked (`--show-files` says which and why; the setting `roles` overrides that)
  Most wanted pages: `Nowhere` (1 link)
  6 findings; 6 errors; 2 with an unsafe fix
  Next:
    1. `kbcheck --fix --unsafe-fixes --select dead-link wiki/Hive.md` fixes 2 findings in 1 file; review its edits
    2. `kbcheck rule dead-link` explains that rule
exit: 1
