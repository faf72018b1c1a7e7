"""The advice and the fixes for a link that reaches nothing."""

from kbcheck.kb.keys import LINK_LISTS
from kbcheck.kb.verdicts import kb_wrote
from kbcheck.links.link_style import can_be_linked
from kbcheck.pages.names import link_path
from kbcheck.pages.record import IN_TABLE, MARKDOWN, PLAIN, WIKILINK, Link
from kbcheck.rules.base.actions import Fix, ReplaceItem, Respell, Retarget
from kbcheck.rules.base.adviser import Adviser
from kbcheck.rules.base.finding import FOLD_FROM
from kbcheck.rules.base.page import Page
from kbcheck.system.paths import without_page_ending
from kbcheck.vault import suggestions
from kbcheck.vault.suggestions import Suggestion

_ADVICE = {
    suggestions.RENAME: "it was renamed to {}",
    suggestions.POSSIBLE_RENAME: "was it renamed to {}?",
    suggestions.ALIAS: "did you mean {}, which has that alias?",
    suggestions.TITLE: "did you mean {}, which has that title?",
    suggestions.OWN_TITLE: "that is this page's own title: remove the brackets, or write the page that was meant",
    suggestions.SAME_NAME: "did you mean {}?",
    suggestions.NAMESAKE: "did you mean {}?",
    suggestions.SPELLING: "did you mean {}?",
}
_BY_NAME = (suggestions.TITLE, suggestions.SAME_NAME)
_RENAMES = (suggestions.RENAME, suggestions.POSSIBLE_RENAME)
_FOLLOWED = (suggestions.RENAME, suggestions.ALIAS, *_BY_NAME)


def suggestion_for(page: Page, link: Link) -> Suggestion | None:
    adviser = page.adviser
    if adviser is None:
        return None
    fate = adviser.fate(link)
    if fate.successor:
        return Suggestion(
            fate.successor, suggestions.RENAME if fate.is_proven else suggestions.POSSIBLE_RENAME
        )
    found = adviser.suggestion(link)
    # The file that the link did reach is gone, so one that only has its name is a stranger.
    if found and found.basis == suggestions.SAME_NAME and page.was_lost(link):
        return found._replace(basis=suggestions.NAMESAKE)
    return found


def advice_on(page: Page, suggestion: Suggestion) -> str:
    return _ADVICE[suggestion.basis].format(page.name_of(suggestion.path))


def command_for(page: Page, link: Link, suggestion: Suggestion | None) -> str:
    """The end of the help, where one command mends this link and its like."""
    adviser, basis = page.adviser, suggestion and suggestion.basis
    if adviser is None or basis == suggestions.OWN_TITLE:
        return ""
    if basis not in _RENAMES and (lost := page.lost_file(link)):
        return f"if it is gone for good, `{command('rm', lost)}` takes its links out"
    if suggestion and link.form == WIKILINK and (bare := _without_end_space(suggestion.path)):
        return (
            f"No wikilink can spell the space at its end: `{command('mv', suggestion.path, bare)}` drops it"
        )
    if suggestion and can_be_linked(suggestion.path) and adviser.count_alike(link) >= FOLD_FROM:
        wrong = page.lost_file(link) or adviser.missing_path(link, suggestion.path)
        if wrong and "#" not in wrong and ".html" not in wrong:
            return f"`{command('mv', wrong, suggestion.path)}` sends all such links there"
    return ""


def _without_end_space(path: str) -> str:
    """Empty unless it is a page whose name ends in a space."""
    stem = without_page_ending(path)
    return stem.rstrip(" ") + path[len(stem) :] if stem.endswith(" ") else ""


def command(name: str, *paths: str) -> str:
    """As a shell takes it. No path is shortened."""
    import shlex

    return shlex.join(["kbcheck", name, *(f"./{path}" if path.startswith("-") else path for path in paths)])


def fixes_for(page: Page, link: Link, suggestion: Suggestion | None, *, may_drop: bool) -> tuple[Fix, ...]:
    adviser = page.adviser
    if adviser is None or _may_start_at_the_site(page, link):
        return ()
    if not suggestion:
        # No history can prove that an article has no successor, so the drop is never safe.
        is_dropped = may_drop and link.key == "concepts" and _is_in_kbs_list(page, adviser, link)
        return (Fix(ReplaceItem(link.key, link.target, None), is_safe=False),) if is_dropped else ()
    if not (suggestion.basis in _FOLLOWED and can_be_linked(suggestion.path)):
        return ()
    if suggestion.basis in _BY_NAME and adviser.fate(link).distrusts_name:
        return ()
    is_rename = suggestion.basis == suggestions.RENAME
    if _is_in_kbs_list(page, adviser, link):
        return (Fix(ReplaceItem(link.key, link.target, suggestion.path), is_safe=is_rename),)
    if not (_can_be_rewritten(adviser, link) and adviser.can_point(link, suggestion.path)):
        return ()
    return (Fix(Retarget(link.span, suggestion.path, bool(link.flags & IN_TABLE), is_rename), is_safe=False),)


def respelling(page: Page, link: Link, fragment: str | None = None) -> tuple[Fix, ...]:
    """The fix for a Markdown link that names the right place in a wrong way."""
    is_fixable = page.adviser and _can_be_rewritten(page.adviser, link)
    return (Fix(Respell(link.span, fragment), is_safe=False),) if is_fixable else ()


def why_no_fix(page: Page, link: Link) -> str:
    """The end of the help for an item that a proof would let `--fix` mend."""
    adviser = page.adviser
    doubt = adviser.fate(link).doubt if adviser and _is_in_kbs_list(page, adviser, link) else ""
    return f" (no safe fix: {doubt})" if doubt else ""


def _may_start_at_the_site(page: Page, link: Link) -> bool:
    is_beside_a_site = page.topic.is_published and page.dialect.name == "plain"
    names_the_content = link.target.startswith(tuple(f"/{root}" for root in page.topic.content_roots))
    return (
        is_beside_a_site and link.form == MARKDOWN and link.target.startswith("/") and not names_the_content
    )


def _is_in_kbs_list(page: Page, adviser: Adviser, link: Link) -> bool:
    return link.key in LINK_LISTS and kb_wrote(page.record.owned, adviser.row(), link.key)


def _can_be_rewritten(adviser: Adviser, link: Link) -> bool:
    if link.form == PLAIN:
        # The whole item is replaced, so it must hold nothing but the name: no other file, no place in the file.
        is_alone = link.end_column - link.column <= len(link.target) + len('""')
        return is_alone and link_path(PLAIN, link.target) == link.target
    # kb carries its judgments over a change of wikilink markup, and over nothing else.
    return link.form != MARKDOWN or not (adviser.row() or link.key)
