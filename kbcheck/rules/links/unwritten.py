"""Links to pages that nobody has written yet, which many wikis make on purpose."""

from collections.abc import Iterator

from kbcheck.pages.link_reader import has_extension
from kbcheck.pages.record import EMBED, WIKILINK, Link
from kbcheck.rules.base.finding import ERROR, WARNING, Cause, Problem
from kbcheck.rules.base.page import Page
from kbcheck.system.paths import is_markdown

UNWRITTEN = "unwritten"

_SETTING = "unwritten-links"
_CURE = f'if this wiki links to pages before it writes them, put `{_SETTING} = "warning"` (or "off") in kbcheck.toml'
_HIDING = f'`{_SETTING} = "off"` in kbcheck.toml hides them'


def names_a_page(page: Page, link: Link) -> bool:
    """Obsidian can be set to write `[Name](Name.md)`, and makes the note when that is followed too."""
    if link.form == WIKILINK:
        return is_markdown(link.target) or not has_extension(link.target)
    return page.dialect.name == "obsidian" and is_markdown(link.target)


def is_unwritten(page: Page, link: Link) -> bool:
    """History has no say, so that every clone agrees."""
    adviser = page.adviser
    if not adviser or link.flags & EMBED or "/" in link.target:
        return False
    was_there = page.was_lost(link) or page.was_sound(link)
    return names_a_page(page, link) and not was_there and adviser.suggestion(link) is None


def as_unwritten(page: Page, link: Link, problem: Problem) -> Iterator[Problem]:
    """A dead link's problem, as the setting would have it."""
    if not is_unwritten(page, link):
        yield problem
        return
    level = page.topic.config.unwritten_links
    problem = problem._replace(reason=UNWRITTEN, is_reason_advice=True)
    # One that history shows to be a rename has better advice.
    if problem.missing_page and level != ERROR:
        message = "{count} links go to pages that have not been written"
        advice = f"write them or remove the links; {_HIDING if level else _CURE}"
        cause = Cause(
            page.path,
            link.span,
            message,
            advice,
            fold_from=10,
            key=f"{page.topic.root}\0",
            setting="" if level else _SETTING,
            is_digest_only=True,
        )
        problem = problem._replace(cause=cause)
        if problem.severity == ERROR and not level:
            problem = problem._replace(help=f"{problem.help}; {_CURE}")
    if level != "off":
        yield problem._replace(severity=level or problem.severity, is_capped=level == WARNING)
