files:
  wiki/Dues.md: |
    ---
    contact_email: dues@bees,org
    ---
    IBAN DE89 3704 0044 0532 0130 01, by 2026-02-30.

    A sample: `DE89 3704 0044 0532 0130 01`, or IBAN DE00 0000 0000 0000 0000 00.
  raw/letter.md: |
    Phone: +353 1 677 20
output: |
  wiki/Dues.md:2:16: error invalid-fact `dues@bees,org` is not a valid email address: its domain contains a comma
    2 | contact_email: dues@bees,org
      |                ^^^^^^^^^^^^^
    help: correct it from its source; if it is meant as it stands, add `kbcheck-ignore: ["invalid-fact:dues@bees,org"]` to the frontmatter

  wiki/Dues.md:4:6: error invalid-fact `DE89 3704 0044 0532 0130 01` is not a valid IBAN: its check digits do not match
    4 | IBAN DE89 3704 0044 0532 0130 01, by 2026-02-30.
      |      ^^^^^^^^^^^^^^^^^^^^^^^^^^^
    help: correct it from its source; if it is meant as it stands, add `kbcheck-ignore: ["invalid-fact:DE89 3704 0044 0532 0130 01"]` to the frontmatter

  wiki/Dues.md:4:38: error invalid-fact `2026-02-30` is not a valid date: that month has 28 days
    4 | IBAN DE89 3704 0044 0532 0130 01, by 2026-02-30.
      |                                      ^^^^^^^^^^
    help: correct it from its source; if it is meant as it stands, add `kbcheck-ignore: ["invalid-fact:2026-02-30"]` to the frontmatter

  raw/letter.md:1:8: warning invalid-fact `+353 1 677 20` is not a valid phone number: it has too few digits for country code +353
    1 | Phone: +353 1 677 20
      |        ^^^^^^^^^^^^^
    help: the source came so: capture it again, or do not rely on this part; `per-path-ignores` in kbcheck.toml can turn `invalid-fact` off for sources

  vault: wiki topic, 2 documents
    invalid-fact  4  raw/letter.md, wiki/Dues.md
  4 findings; 3 errors, 1 warning
  Next:
    1. `kbcheck rule invalid-fact` explains that rule
exit: 1
