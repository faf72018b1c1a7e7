"""Documents that double each other.

Text that five pages share is taken for a template's. A numbered series, pages on people and those of a site are
never similar. Empty bodies, stubs, symlinks and redirects do not count.
"""

from collections.abc import Iterator

from kbcheck.pages.marks import TITLE
from kbcheck.pages.record import BLANK_BODY, POINTER, STUB, UNPARSED, Outline, Record
from kbcheck.pages.roles import ARTICLE, SOURCE, SUMMARY
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import Cause, Problem
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.silencing import silencing
from kbcheck.rules.base.topic_view import TopicView
from kbcheck.rules.structure.doubles import MERGE_EACH, ON_THE_NEWER, DoubleRule, age, merge_advice, tree_of
from kbcheck.system.paths import folder_of
from kbcheck.text.patterns import pattern

_NEAR = 0.55
_NUMBER = pattern(r"\d+")


class DuplicateDocument(DoubleRule):
    name = "duplicate-document"
    summary = "Two documents of a topic have the same body, or nearly."
    why = (
        f"The copies will drift apart. {ON_THE_NEWER} `subject` is the other page, and `reason` is `similar` where "
        "two articles or summaries share over half of their wording. Pages that link to each other are never taken "
        "for similar."
    )
    bad = {"wiki/Hive.md": "A box for bees.\n", "wiki/Skep.md": "A box for bees.\n"}
    good = {"wiki/Skep.md": None}
    subject_is_path = True
    reads = (*DoubleRule.reads, reads.TWINS)
    roles = (ARTICLE, SUMMARY, SOURCE)

    def check_page(self, page: Page) -> Iterator[Problem]:
        record = page.record
        if page.is_symlink or not _may_be_duplicate(record):
            return
        if page.has_twin() and (original := page.once(_original, record.body_hash)) != page.path:
            yield self.problem(page, original, None)
        elif older := _near_original(page):
            yield self.problem(page, older, "similar")

    def problem(self, page: Page, older: str, reason: str | None) -> Problem:
        line, name = page.record.body_line, page.name_of(older)
        likeness = "nearly the same text" if reason else "the same body"
        is_source = page.record.role == SOURCE
        return Problem(
            (line, 1, line, 1),
            f"it has {likeness} as {name}",
            merge_advice(page, older),
            subject=name,
            reason=reason,
            other=older,
            cause=Cause(
                f"{reason} {is_source and _home(page)}",
                f"{{count}} {'sources' if is_source else 'pages'} have {likeness} as an older one",
                _source_advice(page) if is_source else MERGE_EACH,
            ),
            is_reason_advice=True,
        )


def _home(page: Page) -> str:
    folders = (folder for folder in page.topic.source_folders if page.path.startswith(folder))
    return next(folders, folder_of(page.path))


def _source_advice(page: Page) -> str:
    keeping = silencing(page, _home(page), DuplicateDocument.name)
    return f"cite the older ones alone, and `kbcheck rm` the copies; to keep both, {keeping}"


def _may_be_duplicate(page: Record | Outline) -> bool:
    return page.role in DuplicateDocument.roles and {BLANK_BODY, STUB, POINTER, UNPARSED}.isdisjoint(
        page.traits
    )


def _age(view: TopicView, path: str) -> tuple[object, ...]:
    return age(view, DuplicateDocument.name, path)


def _original(view: TopicView, body_hash: str) -> str:
    paths = (path for path, outline in view.twins(body_hash) if _may_be_duplicate(outline))
    return min(paths, key=lambda path: _age(view, path))


def _near_original(page: Page) -> str | None:
    """The oldest page that this one nearly repeats. One with its title is left to `duplicate-title`."""
    copies, marks = page.near_copies, page.record.marks
    if not (candidates := copies.candidates(page.path, marks)):
        return None
    namesakes = {path for mark in marks if mark[0] == TITLE for path in page.marked(mark)}
    for other in sorted([page.path, *candidates], key=lambda path: _age(page, path)):
        if other == page.path:
            break
        if other not in namesakes and _are_rivals(page, other) and copies.likeness(page.path, other) >= _NEAR:
            return other
    return None


def _are_rivals(page: Page, other: str) -> bool:
    """Whoever numbers two pages as a series, or links one to the other, knows that there are two."""
    is_peer = page.standing(other).role == page.record.role and tree_of(page, other) == tree_of(
        page, page.path
    )
    is_series = _NUMBER.sub("0", other) == _NUMBER.sub("0", page.path)
    return is_peer and not is_series and not page.near_copies.are_linked(page.path, other)
