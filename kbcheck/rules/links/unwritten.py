"""Links to pages that nobody has written yet, which many wikis make on purpose."""

from collections.abc import Iterator

from kbcheck.pages.link_reader import has_extension
from kbcheck.pages.record import EMBED, WIKILINK, Link
from kbcheck.rules.base.finding import ERROR, WARNING, Cause, Problem
from kbcheck.rules.base.page import Page
from kbcheck.system.paths import is_markdown

UNWRITTEN = "unwritten"

_SETTING = "unwritten-links"
_MANY = "{count} links go to pages that have not been written"
_IF_MEANT = "if this wiki links to pages before it writes them"
_LOWERING = f'{_IF_MEANT}, put `{_SETTING} = "warning"` in kbcheck.toml'
_WAYS_OUT = (
    "write them, or run `kbcheck rm NAME` to remove the links or `kbcheck mv NAME PAGE` to correct them"
)
_AS_ERRORS = Cause(UNWRITTEN, _MANY, f"{_WAYS_OUT}; {_LOWERING}", setting=_SETTING, is_each_a_task=True)
_AS_WARNINGS = Cause(
    UNWRITTEN, _MANY, f'{_WAYS_OUT}; {_IF_MEANT}, `{_SETTING} = "off"` in kbcheck.toml hides them'
)


def names_a_page(page: Page, link: Link) -> bool:
    """Obsidian can be set to write `[Name](Name.md)`, and makes the note when that is followed too."""
    if link.form == WIKILINK:
        return is_markdown(link.target) or not has_extension(link.target)
    return page.dialect.name == "obsidian" and is_markdown(link.target)


def is_unwritten(page: Page, link: Link) -> bool:
    """Whether a dead link is a bare name of a page that the change under check has not taken away."""
    is_bare = not link.flags & EMBED and "/" not in link.target
    return is_bare and names_a_page(page, link) and not (page.was_lost(link) or page.was_sound(link))


def as_unwritten(page: Page, problem: Problem) -> Iterator[Problem]:
    """Such a link's problem, as the setting would have it. A suggestion only changes how it is shown."""
    level = page.topic.config.unwritten_links
    if level == "off":
        return
    problem = problem._replace(
        severity=level or problem.severity,
        habit=None if level else problem.habit or _AS_WARNINGS,
        is_capped=level == WARNING,
        reason=UNWRITTEN,
        is_reason_advice=True,
    )
    if problem.missing_page and level != ERROR and not (problem.cause and problem.cause.setting):
        is_error = problem.severity == ERROR
        advice = f"{problem.help}; {_LOWERING}" if is_error else problem.help
        problem = problem._replace(help=advice, cause=_AS_ERRORS if is_error else _AS_WARNINGS)
    yield problem
