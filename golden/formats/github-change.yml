# A change, checked from a subfolder: the new finding comes first, and paths start at the repository's root.
committed:
  kb/wiki/Frame.md: "Wood and wax.\n"
  kb/wiki/Hive, 100%.md: "It holds a [[Frame]].\n"
  kb/wiki/Debt.md: "See [[Nowhere]].\n"
files:
  kb/wiki/Frame.md:
  kb/wiki/Debt.md: "---\nup: [[Hive, 100%]]\n---\nSee [[Nowhere]].\n"
cwd: kb
arguments: [--staged, --select, 'dead-link,unquoted-link']
summary: |
  ## kbcheck failed

  **3 findings, 2 new; 2 errors (1 new), 1 warning (1 new); 1 with an unsafe fix**

  ### What this change does

  1 page edited, 1 removed (3 words lost).

  **Read first**

  - `kb/wiki/Frame.md`: removed, 3 words

  | Page | Change | Words gained | Words lost |
  |---|---|--:|--:|
  | `kb/wiki/Frame.md` | removed | 0 | 3 |
  | [`kb/wiki/Debt.md`](https://github.com/owner/notes/blob/abc123/kb/wiki/Debt.md) | edited | 0 | 0 |

  ### `kb`: wiki topic, 2 documents, 2 changed

  | Rule | Severity | Findings | Files |
  |---|---|--:|---|
  | `dead-link` | error | 2 (1 new) | [`wiki/Debt.md`](https://github.com/owner/notes/blob/abc123/kb/wiki/Debt.md), [`wiki/Hive, 100%.md`](https://github.com/owner/notes/blob/abc123/kb/wiki/Hive%2C%20100%25.md) |
  | `unquoted-link` | warning | 1 | [`wiki/Debt.md`](https://github.com/owner/notes/blob/abc123/kb/wiki/Debt.md) |

  ### What to run next

  - `kbcheck` shows these findings in your clone.
  - `kbcheck --changed --fix --unsafe-fixes --select unquoted-link kb/wiki/Debt.md` fixes 1 finding in 1 file; review its edits.
  - `kbcheck rule dead-link` explains that rule, with an example.

  <details open><summary>Every finding</summary>

  | Where | Rule | Finding | What to do |
  |---|---|---|---|
  | [`kb/wiki/Hive, 100%.md:1`](https://github.com/owner/notes/blob/abc123/kb/wiki/Hive%2C%20100%25.md?plain=1#L1) | error `dead-link` | the link to `Frame` reaches no file | create the page, or correct or remove the link; if it is gone for good, `kbcheck rm kb/wiki/Frame.md` takes its links out |
  | [`kb/wiki/Debt.md:2`](https://github.com/owner/notes/blob/abc123/kb/wiki/Debt.md?plain=1#L2) | warning `unquoted-link` | `[[Hive, 100%]]` in `up` is a list in a list to YAML, not a link | put it in quotes |
  | [`kb/wiki/Debt.md:4`](https://github.com/owner/notes/blob/abc123/kb/wiki/Debt.md?plain=1#L4) | error `dead-link` (not new) | the link to `Nowhere` reaches no file | create the page, or correct or remove the link; if this wiki links to pages before it writes them, put `unwritten-links = "warning"` in `kbcheck.toml` |

  </details>
output: |
  ::group::Annotations
  ::error file=kb/wiki/Hive%2C 100%25.md,line=1,endLine=1,col=12,endColumn=21,title=kbcheck (dead-link)::the link to `Frame` reaches no file%0Ahelp: create the page, or correct or remove the link; if it is gone for good, `kbcheck rm kb/wiki/Frame.md` takes its links out
  ::warning file=kb/wiki/Debt.md,line=2,endLine=2,col=5,endColumn=19,title=kbcheck (unquoted-link)::`[[Hive, 100%25]]` in `up` is a list in a list to YAML, not a link%0Ahelp: put it in quotes
  ::error file=kb/wiki/Debt.md,line=4,endLine=4,col=5,endColumn=16,title=kbcheck (dead-link%2C not new)::the link to `Nowhere` reaches no file%0Ahelp: create the page, or correct or remove the link; if this wiki links to pages before it writes them, put `unwritten-links = "warning"` in kbcheck.toml
  ::endgroup::
  kb/wiki/Hive, 100%.md:1:12: error dead-link the link to `Frame` reaches no file
    1 | It holds a [[Frame]].
      |            ^^^^^^^^^
    help: create the page, or correct or remove the link; if it is gone for good, `kbcheck rm kb/wiki/Frame.md` takes its links out

  kb/wiki/Debt.md:2:5: warning unquoted-link `[[Hive, 100%]]` in `up` is a list in a list to YAML, not a link
    2 | up: [[Hive, 100%]]
      |     ^^^^^^^^^^^^^^
    help: put it in quotes

  kb/wiki/Debt.md:4:5: error dead-link the link to `Nowhere` reaches no file (not new)
    4 | See [[Nowhere]].
      |     ^^^^^^^^^^^
    help: create the page, or correct or remove the link; if this wiki links to pages before it writes them, put `unwritten-links = "warning"` in kbcheck.toml

  This change: 1 page edited, 1 removed (3 words lost)
  Read first: kb/wiki/Frame.md (removed, 3 words)
  kb: wiki topic, 2 documents, 2 changed
    dead-link      2  wiki/Debt.md, wiki/Hive, 100%.md
    unquoted-link  1  wiki/Debt.md
  Most wanted pages: `Frame` (1 link), `Nowhere` (1 link)
  3 findings, 2 new; 2 errors (1 new), 1 warning (1 new); 1 with an unsafe fix
  Next:
    1. `kbcheck --changed --fix --unsafe-fixes --select unquoted-link kb/wiki/Debt.md` fixes 1 finding in 1 file; review its edits
    2. `kbcheck rule dead-link` explains that rule
