"""Rows that a rename has left behind."""

from collections.abc import Iterator

from kbcheck.pages.roles import ARTICLE, SOURCE
from kbcheck.rules.base import reads
from kbcheck.rules.base.actions import AdoptRow, Fix
from kbcheck.rules.base.examples import state_log
from kbcheck.rules.base.finding import NOTICE, Problem
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import KbRule
from kbcheck.text.spans import FILE_START


class RenamedDocument(KbRule):
    name = "renamed-document"
    severity = NOTICE
    summary = "A renamed document's row is still under its old path."
    why = (
        "kb finds the row by the body's hash, so the next edit would lose it, and with it the record of which keys "
        "are kb's."
    )
    bad = {**state_log("raw/notes.md", "Field notes.\n"), "raw/spring.md": "Field notes.\n"}
    good = state_log("raw/spring.md", "Field notes.\n")
    fix = "Safe: appends the row under the new path."
    reads = (reads.FRONTMATTER, reads.ROW, reads.LOG)
    roles = (SOURCE, ARTICLE)

    def check_page(self, page: Page) -> Iterator[Problem]:
        row = page.row
        if row and row.path != page.topic.relative(page.path):
            yield Problem(
                FILE_START,
                f"its row is still under {row.path}, and the next edit would lose it",
                "run `kbcheck --fix` to append the row under the new path",
                fixes=(Fix(AdoptRow(row.path), is_safe=True),),
            )
