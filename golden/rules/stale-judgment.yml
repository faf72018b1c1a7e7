committed:
  topic.yaml: |
    contract:
      purpose: Keeping bees.
      core: [Hives]
  raw/edited.md: |
    One.
  raw/a.md: |
    A.
  raw/b.md: |
    B.
  raw/c.md: |
    C.
  wiki/concepts/Hive.md: |
    A box.
judged:
- raw/edited.md
- raw/a.md
- raw/b.md
- raw/c.md
- wiki/concepts/Hive.md
files:
  topic.yaml: |
    contract:
      purpose: Keeping bees.
      core: [Hives, Honey]
  raw/edited.md: |
    Two.
output: |
  topic.yaml:1:1: warning stale-judgment contract changed since kb judged 3 documents
    1 | contract:
      | ^^^^^^^^
    in: raw/a.md, raw/b.md, raw/c.md
    help: run `kb classify vault`; it needs a model key, and can be left to a maintainer

  raw/edited.md:1:1: warning stale-judgment body changed since kb judged it
    help: run `kb classify vault`; it needs a model key, and can be left to a maintainer

  wiki/concepts/Hive.md:1:1: notice stale-judgment contract changed since kb judged it; a plain `kb classify` skips articles for that
    help: only `kb classify vault --all` clears it, which pays to judge every document again; it needs a model key, and can be left to a maintainer

  vault: kb topic, 5 documents
    stale-judgment  5  raw/a.md, raw/b.md, raw/c.md, raw/edited.md, wiki/concepts/Hive.md
  5 findings; 4 warnings, 1 notice
  Next:
    1. `kbcheck rule stale-judgment` explains that rule
exit: 0
