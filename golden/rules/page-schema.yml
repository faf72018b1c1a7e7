files:
  kbcheck.toml: |
    [[pages]]
    paths = ["wiki/concepts/"]
    required = ["title", "type", "updated"]
    values = { type = ["concept"], tags = ["bees", "tools"] }
    dates = ["created"]
    schema = "concept.json"
  concept.json: |
    {"properties": {"confidence": {"type": "number", "maximum": 1}}}
  wiki/concepts/hive.md: |
    ---
    titel: Hive
    type: banana
    tags: [bee, tools]
    created: 4 May 2026
    confidence: 3
    ---
    A box.
exit: 1
output: |
  wiki/concepts/hive.md:1:1: error page-schema the required key `updated` is missing
    help: add `updated` to the frontmatter

  wiki/concepts/hive.md:2:1: error page-schema the required key `title` is missing
    2 | titel: Hive
      | ^^^^^
    help: did you mean `title` for `titel`?

  wiki/concepts/hive.md:3:7: error page-schema `banana` is not an allowed value of `type`
    3 | type: banana
      |       ^^^^^^
    help: use one of: concept

  wiki/concepts/hive.md:4:8: error page-schema `bee` is not an allowed value of `tags`
    4 | tags: [bee, tools]
      |        ^^^
    help: did you mean `bees`? Or use one of: bees, tools

  wiki/concepts/hive.md:5:10: error page-schema `created` must be a date as YYYY-MM-DD, not `4 May 2026`
    5 | created: 4 May 2026
      |          ^^^^^^^^^^
    help: did you mean `2026-05-04`?

  wiki/concepts/hive.md:6:13: error page-schema `confidence` must be smaller than or equal to 1
    6 | confidence: 3
      |             ^
    help: see `maximum` in concept.json

  vault: wiki topic, 1 document
    page-schema  6  wiki/concepts/hive.md
  6 findings; 6 errors; 3 with an unsafe fix
  Next:
    1. `kbcheck --fix --unsafe-fixes --select page-schema wiki/concepts/hive.md` fixes 3 findings in 1 file; review its edits
    2. `kbcheck rule page-schema` explains that rule
