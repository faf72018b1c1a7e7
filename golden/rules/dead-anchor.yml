files:
  wiki/Hive.md: |
    ## Frames & foundation

    Wax. ^wax

    [[#Frames & foundation]] [ok](#frames--foundation) [[Hive#^wax]] [[#Frames]] [[Hive#^comb]]
output: |
  wiki/Hive.md:5:66: warning dead-anchor this page has no heading `Frames`
    5 | [[#Frames & foundation]] [ok](#frames--foundation) [[Hive#^wax]] [[#Frames]] [[Hive#^comb]]
      |                                                                  ^^^^^^^^^^^
    help: did you mean `#Frames & foundation`?

  wiki/Hive.md:5:78: warning dead-anchor this page has no block `^comb`
    5 | [[#Frames & foundation]] [ok](#frames--foundation) [[Hive#^wax]] [[#Frames]] [[Hive#^comb]]
      |                                                                              ^^^^^^^^^^^^^^
    help: correct the fragment, or remove it

  vault: wiki topic, 1 document
    dead-anchor  2  wiki/Hive.md
  2 findings; 2 warnings
  Next:
    1. `kbcheck rule dead-anchor` explains that rule
exit: 0
