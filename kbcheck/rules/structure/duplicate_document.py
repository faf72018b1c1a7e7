"""Documents that double each other."""

from collections.abc import Iterator

from kbcheck.pages.record import BLANK_BODY, POINTER, STUB, UNPARSED, Outline, Record
from kbcheck.pages.roles import ARTICLE, SOURCE, SUMMARY
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import NOTICE, Problem
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import Rule
from kbcheck.rules.base.topic_view import TopicView


class DuplicateDocument(Rule):
    name = "duplicate-document"
    severity = NOTICE
    summary = "Two documents of a topic have the same body."
    why = (
        "The copies will drift apart, and kb pays to judge each. Every copy but the first by path is reported, with "
        "the first as `subject`. Empty bodies, stubs, symlinks and redirects "
        "do not count."
    )
    bad = {"wiki/Hive.md": "A box for bees.\n", "wiki/Skep.md": "A box for bees.\n"}
    good = {"wiki/Skep.md": None}
    subject_is_path = True
    reads = (reads.FRONTMATTER, reads.TWINS)
    roles = (ARTICLE, SUMMARY, SOURCE)

    def check_page(self, page: Page) -> Iterator[Problem]:
        record = page.record
        if page.is_symlink or not _may_be_duplicate(record) or not page.has_twin():
            return
        original = page.once(_original, record.body_hash)
        if original != page.path:
            yield Problem(
                (record.body_line, 1, record.body_line, 1),
                f"it has the same body as {page.name_of(original)}",
                "keep one, and link to it",
                subject=page.name_of(original),
                other=original,
            )


def _may_be_duplicate(page: Record | Outline) -> bool:
    return page.role in DuplicateDocument.roles and {BLANK_BODY, STUB, POINTER, UNPARSED}.isdisjoint(
        page.traits
    )


def _original(view: TopicView, body_hash: str) -> str:
    return next(path for path, outline in view.twins(body_hash) if _may_be_duplicate(outline))
