"""Two articles on one subject.

Articles of two languages are not compared, nor are the files of one name in several projects' folders. On a site,
only the pages of one folder are, and not for a plural.
"""

from collections.abc import Iterator

from kbcheck.pages.marks import NAME, PLURAL, TITLE
from kbcheck.pages.roles import ARTICLE, SUMMARY
from kbcheck.rules.base.finding import Cause, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.topic_view import TopicView
from kbcheck.rules.structure.doubles import MERGE_EACH, ON_THE_NEWER, DoubleRule, age, merge_advice, tree_of
from kbcheck.system.paths import folder_of
from kbcheck.text.spans import FILE_START

_COMPARED = 20


class DuplicateTitle(DoubleRule):
    name = "duplicate-title"
    summary = "Two pages have one title, or names that differ only in case, punctuation or a plural."
    why = (
        f"The subject's facts and links are then split between them. {ON_THE_NEWER} `reason` is `title`, `name`, or "
        "`similar` for a plural. Translations and redirects do not count, and a summary is compared only with "
        "summaries."
    )
    bad = {"wiki/hive.md": "# Hive\n\nA box.\n", "wiki/skep.md": "# Hive\n\nA home.\n"}
    good = {"wiki/skep.md": None}
    roles = (ARTICLE, SUMMARY)

    def check_page(self, page: Page) -> Iterator[Problem]:
        # In a folder of notes, a heading that does not repeat the file's name is often a template's first section.
        is_titled = page.topic.policy.has_page_per_subject or all(
            term.is_declared for term in page.record.terms
        )
        for mark, others, reason in () if page.is_symlink else _likenesses(page.record.marks):
            if not (groups := page.once(_groups, others) if _is_shared(page, others) else None):
                continue
            if mark[0] == TITLE and not is_titled and (reason != "title" or not page.once(_is_pair, mark)):
                continue
            own = age(page, self.name, page.path)
            for first in groups.get(tree_of(page, page.path), ()):
                if age(page, self.name, first) >= own:
                    break
                if _is_double(page, mark, first) and not (
                    reason == "similar" and page.topic.dialect == "site"
                ):
                    yield self.problem(page, first, reason)
                    return

    def problem(self, page: Page, older: str, reason: str | None) -> Problem:
        advice, name = merge_advice(page, older), page.name_of(older)
        if reason != "title":
            difference = "case and punctuation" if reason == "name" else "a plural"
            many = f"{{count}} articles differ in name from an older one only in {difference}"
            message = f"its name differs from {name} only in {difference}"
            cause = Cause(difference, many, MERGE_EACH)
            return Problem(FILE_START, message, advice, reason=reason, other=older, cause=cause)
        title = shortened(page.record.title)
        span = next((term.span for term in page.record.terms if not term.is_alias), FILE_START)
        many = f"{{count}} more articles have this one's title, `{title}`"
        cause = Cause(older, many, "give each a title of its own, or merge them", (older, FILE_START))
        own, other = (page.name_of(folder_of(path)) or "./" for path in (page.path, older))
        if own != other:
            many = f"{{count}} articles in {own} have the title of one in {other}"
            cause = Cause(f"{own}\0{other}", many, MERGE_EACH)
        message = f"the title `{title}` is also that of {name}"
        return Problem(span, message, advice, reason=reason, other=older, cause=cause)


def _likenesses(marks: list[str]) -> list[tuple[str, str, str]]:
    """The mark of a title or name, that of the pages to compare with, and the reason. The surest come first."""
    # A title's mark sorts after a name's.
    own = [mark for mark in reversed(marks) if mark[0] in (NAME, TITLE)]
    return [
        *((mark, mark, "title" if mark[0] == TITLE else "name") for mark in own),
        *((mark, PLURAL + mark, "similar") for mark in own),
        *((mark[1:], mark[1:], "similar") for mark in marks if mark[0] == PLURAL),
    ]


def _is_shared(page: Page, mark: str) -> bool:
    return page.marked(mark) not in ([], [page.path])


def _is_double(page: Page, mark: str, other: str) -> bool:
    if _name(other) == _name(page.path):
        return mark[0] == TITLE and _are_kinds(page, other, page.path)
    # In a folder of notes, `Go/Variables` and `Rust/variables` are two subjects.
    is_in_context = not page.topic.policy.has_page_per_subject and " " not in page.record.title
    return folder_of(other) == folder_of(page.path) or not is_in_context


def _is_pair(view: TopicView, mark: str) -> bool:
    """A template's heading would be on more pages than two of one folder."""
    paths = view.marked(mark)
    return len(paths) == 2 and folder_of(paths[0]) == folder_of(paths[1])


def _name(path: str) -> str:
    return path.rpartition("/")[2]


def _are_kinds(view: TopicView, *paths: str) -> bool:
    """The folders right under a wiki's top sort its pages by kind. Deeper ones may each have their own `plan.md`."""
    topic = view.topic
    tops = (*(topic.root + wiki for wiki in topic.wikis), *topic.spaces)
    return topic.policy.has_page_per_subject and all(
        folder in tops or folder_of(folder[:-1]) in tops for folder in map(folder_of, paths)
    )


def _groups(view: TopicView, mark: str) -> dict[str, list[str]]:
    """The oldest few of each tree are enough to find a page's double."""
    groups: dict[str, list[str]] = {}
    for path in sorted(view.marked(mark), key=lambda path: age(view, DuplicateTitle.name, path)):
        groups.setdefault(tree_of(view, path), []).append(path)
    return {tree: paths[:_COMPARED] for tree, paths in groups.items()}
