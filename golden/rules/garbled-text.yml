files:
  wiki/Hive.md: |
    Ein Kasten fÃ¼r Bienen.

    A box â€” with a lid.
  wiki/log.md: "Ingested the caf� talk.\n"
  wiki/Smoker.md: "It burns for $\frac{1}{2}$ hour.\n"
  wiki/Encodings.md: |
    `Ã¼` stands for ü.
output: |
  wiki/Hive.md:1:12: warning garbled-text this is `für`, read in the wrong encoding, here and in 1 more line
    1 | Ein Kasten fÃ¼r Bienen.
      |            ^^^^
    help: correct the text, and have tools read and write it as UTF-8

  wiki/Smoker.md:1:15: warning garbled-text a control byte (U+000C) is no text
    1 | It burns for $\x0crac{1}{2}$ hour.
      |               ^^^^
    help: restore the text from git or from its source

  wiki/log.md:1:17: warning garbled-text a character was lost
    1 | Ingested the caf� talk.
      |                 ^
    help: restore the text from git or from its source

  vault: wiki topic, 4 documents
    garbled-text  3  wiki/Hive.md, wiki/Smoker.md, wiki/log.md
    1 page is not checked (`--show-files` says which and why; the setting `roles` overrides that)
  3 findings; 3 warnings; 1 with an unsafe fix
  Next:
    1. `kbcheck --fix --unsafe-fixes --select garbled-text wiki/Hive.md` fixes 1 finding in 1 file; review its edits
    2. `kbcheck rule garbled-text` explains that rule
exit: 0
