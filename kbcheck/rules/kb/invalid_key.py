"""Keys that kb owns, in a shape that it would not write."""

from collections.abc import Iterator

from kbcheck.kb import schema
from kbcheck.kb.verdicts import conflicts
from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.pages.roles import ARTICLE, SOURCE, SUMMARY, UNLOADED
from kbcheck.rules.base import reads
from kbcheck.rules.base.examples import KB_TOPIC
from kbcheck.rules.base.finding import ERROR, WARNING, Problem
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import KbRule


class InvalidKey(KbRule):
    name = "invalid-key"
    severity = ERROR
    summary = "A key that kb owns has the wrong shape."
    why = (
        "kb's filters and views rely on these shapes. A value that is only too long, or a list with too many or too "
        "few items, is a warning. A key that is in conflict is reported as that instead. In kb topics only."
    )
    bad = {**KB_TOPIC, "raw/notes.md": "---\ngenre: blog\n---\nField notes.\n"}
    good = {"raw/notes.md": "---\ngenre: article_or_essay\n---\nField notes.\n"}
    reads = (reads.FRONTMATTER, reads.ROW)
    roles = (SOURCE, ARTICLE, SUMMARY, UNLOADED)

    def inspect(self, document: Document) -> Iterator[Flaw]:
        for key, kind, message in () if document.hiding_cause else schema.shape_breaches(document.values):
            severity = WARNING if kind == schema.SIZE else ERROR
            yield Flaw(
                document.key_span(key),
                message,
                f"correct the value of `{key}`, or delete the key",
                key,
                severity=severity,
            )

    def check_page(self, page: Page) -> Iterator[Problem]:
        for problem in super().check_page(page):
            if not (page.row and problem.subject in conflicts(page.record.owned, page.row)):
                yield problem
