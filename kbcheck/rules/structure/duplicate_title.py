"""Two articles on one subject."""

from collections.abc import Iterator

from kbcheck.pages.marks import NAME, TITLE
from kbcheck.pages.roles import ARTICLE
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import NOTICE, Cause, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import Rule
from kbcheck.rules.base.topic_view import TopicView
from kbcheck.system.paths import folder_of
from kbcheck.text.spans import FILE_START

_COMPARED = 20


class DuplicateTitle(Rule):
    name = "duplicate-title"
    severity = NOTICE
    summary = "Two articles have one title, or names that differ only in case and punctuation."
    why = (
        "The subject's facts and links are then split between them. Each but the first by path is reported, with the "
        "`reason` `title` or `name`. Articles of two languages are not compared, nor are redirects, translations, "
        "or the files of one name in several projects' folders. On a site, only the pages of "
        "one folder are."
    )
    bad = {"wiki/hive.md": "# Hive\n\nA box.\n", "wiki/bee-box.md": "# Hive\n\nA home.\n"}
    good = {"wiki/bee-box.md": None}
    reads = (reads.FRONTMATTER, reads.MARKS)
    roles = (ARTICLE,)

    def check_page(self, page: Page) -> Iterator[Problem]:
        # In a folder of notes, a heading that does not repeat the file's name is often a template's first section.
        is_titled = page.topic.policy.has_page_per_subject or all(
            term.is_declared for term in page.record.terms
        )
        marks = [mark for mark in page.record.marks if mark[0] in (NAME, TITLE)]
        # A title's mark sorts after a name's.
        for mark in () if page.is_symlink else reversed(marks):
            if mark[0] == TITLE and not is_titled and not page.once(_is_pair, mark):
                continue
            for first in page.once(_groups, mark).get(_tree(page, page.path), ()):
                if first == page.path:
                    break
                if _is_double(page, mark, first):
                    yield _problem(page, mark, first)
                    return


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


def _tree(view: TopicView, path: str) -> str:
    """The part of the topic within which titles are compared."""
    return folder_of(path) if view.topic.dialect == "site" else view.topic.space_of(path)


def _are_kinds(view: TopicView, *paths: str) -> bool:
    """The folders right under a wiki's top sort its pages by kind. Deeper ones may each have their own `plan.md`."""
    topic = view.topic
    tops = (*(topic.root + wiki for wiki in topic.wikis), *topic.spaces)
    return topic.policy.has_page_per_subject and all(
        folder in tops or folder_of(folder[:-1]) in tops for folder in map(folder_of, paths)
    )


def _groups(view: TopicView, mark: str) -> dict[str, list[str]]:
    """The first few of each tree are enough to find a page's double."""
    groups: dict[str, list[str]] = {}
    for path in view.marked(mark):
        groups.setdefault(_tree(view, path), []).append(path)
    return {tree: paths[:_COMPARED] for tree, paths in groups.items()}


def _problem(page: Page, mark: str, first: str) -> Problem:
    advice = "merge them (`kbcheck mv --merge`), or say in each what sets it apart"
    if mark[0] == NAME:
        message = f"its name differs from {page.name_of(first)} only in case and punctuation"
        return Problem(FILE_START, message, advice, reason="name", other=first)
    title = shortened(page.record.title)
    span = next((term.span for term in page.record.terms if not term.is_alias), FILE_START)
    many = f"{{count}} more articles have this one's title, `{title}`"
    cause = Cause(first, many, "give each a title of its own, or merge them", (first, FILE_START))
    own, other = (page.name_of(folder_of(path)) or "./" for path in (page.path, first))
    if own != other:
        many = f"{{count}} articles in {own} have the title of one in {other}"
        cause = Cause(f"{own}\0{other}", many, advice)
    message = f"the title `{title}` is also that of {page.name_of(first)}"
    return Problem(span, message, advice, reason="title", other=first, cause=cause)
