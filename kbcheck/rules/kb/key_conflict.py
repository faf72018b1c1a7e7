"""Owned keys that hold a value which kb did not write."""

from collections.abc import Iterator

from kbcheck.kb.verdicts import conflicts
from kbcheck.pages.roles import ARTICLE, SOURCE
from kbcheck.rules.base import reads
from kbcheck.rules.base.actions import Fix, RestoreEntry
from kbcheck.rules.base.examples import state_log
from kbcheck.rules.base.finding import WARNING, Problem
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import KbRule
from kbcheck.text.spans import FILE_START


class KeyConflict(KbRule):
    name = "key-conflict"
    severity = WARNING
    summary = "A key that kb owns holds a value that kb did not write."
    why = (
        "kb never overwrites such a value, so the key silently stops following the document. Delete the key to hand "
        "it back to kb, or silence the finding to keep it. `subject` is the key. Aliases, and relation lists that are "
        "lists of strings, are shared with kb and never conflict."
    )
    bad = {
        **state_log("raw/notes.md", "Field notes.\n", summary="Notes from the field."),
        "raw/notes.md": "---\nsummary: My own words.\n---\nField notes.\n",
    }
    good = {"raw/notes.md": "Field notes.\n"}
    fix = (
        "Safe, where an earlier row for the path shows that kb wrote this very value, as happens after a merge: "
        "appends a row that restores that entry. The document is not touched."
    )
    reads = (reads.FRONTMATTER, reads.ROW, reads.LOG, reads.ADVICE)
    roles = (SOURCE, ARTICLE)

    def check_page(self, page: Page) -> Iterator[Problem]:
        row = page.row
        if row is None:
            return
        for key in conflicts(page.record.owned, row):
            restore = _restoring(page, row.path, key)
            said = "is not the value that kb last wrote" if key in row.written else "was not written by kb"
            keep = f'`kbcheck-ignore: ["key-conflict:{key}"]`'
            yield Problem(
                page.record.key_spans.get(key, FILE_START),
                f"`{key}` {said} (see .decisions/state.jsonl), so kb will never update it",
                "an earlier row shows that kb wrote this value: run `kbcheck --fix` to restore that entry"
                if restore
                else f"delete the key to hand it back to kb, or keep your value with {keep}",
                subject=key,
                fixes=(Fix(restore, is_safe=True),) if restore else (),
            )


def _restoring(page: Page, row_path: str, key: str) -> RestoreEntry | None:
    value_hash, adviser = page.record.owned[key], page.adviser
    for row in reversed(adviser.earlier_rows(row_path) if adviser else ()):
        if row.written.get(key) == value_hash:
            return RestoreEntry(key, value_hash, row.written_body.get(key, row.body_hash))
    return None
