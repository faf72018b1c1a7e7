files:
  wiki/Hive.md: |
    Avoid **[[Robbing|robbing]** in autumn.

    See [[Smoker]]] and [[[[Smoker]]]], or [[Hive [[Smoker]] care]].

    A [[Smoker|tin with
    bellows]] helps.

    Fine: [[1, 2], [3, 4]], [[1]](https://bees.test/), `[[code]` and $M[[i]$.
  raw/clip.md: |
    Captured [[text] stays as it is.
output: |
  wiki/Hive.md:1:9: warning malformed-link `[[Robbing|robbing]` has a `[` that nothing closes
    1 | Avoid **[[Robbing|robbing]** in autumn.
      |         ^^^^^^^^^^^^^^^^^^
    help: close the link with `]]`, or remove the stray `[`

  wiki/Hive.md:3:5: warning malformed-link `[[Smoker]]]` has a `]` that nothing opens
    3 | See [[Smoker]]] and [[[[Smoker]]]], or [[Hive [[Smoker]] care]].
      |     ^^^^^^^^^^^
    help: remove the stray `]`, or open the link with `[[`

  wiki/Hive.md:3:21: warning malformed-link `[[[[Smoker]]]]` has its brackets twice
    3 | See [[Smoker]]] and [[[[Smoker]]]], or [[Hive [[Smoker]] care]].
      |                     ^^^^^^^^^^^^^^
    help: keep one `[[` and one `]]`

  wiki/Hive.md:3:40: warning malformed-link `[[Hive [[Smoker]] care]]` has a link inside a link
    3 | See [[Smoker]]] and [[[[Smoker]]]], or [[Hive [[Smoker]] care]].
      |                                        ^^^^^^^^^^^^^^^^^^^^^^^^
    help: keep one of the two

  wiki/Hive.md:5:3: warning malformed-link `[[Smoker|tin with bellows]]` is broken across lines
    5 | A [[Smoker|tin with
      |   ^^^^^^^^^^^^^^^^^
    help: put the link on one line

  vault: wiki topic, 2 documents
    malformed-link  5  wiki/Hive.md
  5 findings; 5 warnings
  Next:
    1. `kbcheck rule malformed-link` explains that rule
exit: 0
