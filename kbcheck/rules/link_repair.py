"""The advice and the fixes for a link that reaches nothing."""

from kbcheck.kb.keys import LINK_LISTS
from kbcheck.kb.verdicts import kb_wrote
from kbcheck.links.link_style import can_be_linked
from kbcheck.pages.names import link_path
from kbcheck.pages.record import IN_TABLE, MARKDOWN, PLAIN, Link
from kbcheck.rules import suggestions
from kbcheck.rules.base.actions import Fix, ReplaceItem, Retarget
from kbcheck.rules.base.page import Page
from kbcheck.rules.suggestions import Suggestion
from kbcheck.system.paths import folder_of, joined

_ADVICE = {
    suggestions.RENAME: "it was renamed to {}",
    suggestions.POSSIBLE_RENAME: "was it renamed to {}?",
    suggestions.ALIAS: "did you mean {}, which has that alias?",
    suggestions.TITLE: "did you mean {}, which has that title?",
    suggestions.MOVE: "did you mean {}?",
    suggestions.SPELLING: "did you mean {}?",
}
_FOLLOWED = (suggestions.RENAME, suggestions.ALIAS, suggestions.TITLE)


def suggestion_for(page: Page, link: Link) -> Suggestion | None:
    if not page.context.advises:
        return None
    fate = page.context.renames.fate(page.topic, page.path, link)
    if fate.successor:
        return Suggestion(
            fate.successor, suggestions.RENAME if fate.is_proven else suggestions.POSSIBLE_RENAME
        )
    space = page.topic.space_of(page.path)
    written = link_path(link.form, link.target)
    if link.form == MARKDOWN:
        written = joined(folder_of(page.path), written) or written
    found = page.context.once(suggestions.suggest, page.topic, space, written)
    return found if found and found.path != page.path else None


def advice_on(page: Page, suggestion: Suggestion) -> str:
    return _ADVICE[suggestion.basis].format(page.name_of(suggestion.path))


def fixes_for(page: Page, link: Link, suggestion: Suggestion | None, *, may_drop: bool) -> tuple[Fix, ...]:
    followed = (
        suggestion
        if suggestion and suggestion.basis in _FOLLOWED and can_be_linked(suggestion.path)
        else None
    )
    is_proven = suggestion is not None and suggestion.basis == suggestions.RENAME
    if link.key in LINK_LISTS and kb_wrote(page.record.owned, page.row, link.key):
        fixes = []
        if link.key == "concepts" and may_drop and _is_gone_for_good(page, link):
            fixes.append(Fix(ReplaceItem(link.key, link.target, None), is_safe=True))
        if followed:
            fixes.append(Fix(ReplaceItem(link.key, link.target, followed.path), is_safe=is_proven))
        return tuple(fixes)
    if not followed or not _can_be_rewritten(page, link):
        return ()
    return (
        Fix(Retarget(link.span, followed.path, bool(link.flags & IN_TABLE), not link.key), is_safe=False),
    )


def _is_gone_for_good(page: Page, link: Link) -> bool:
    fate = page.context.renames.fate(page.topic, page.path, link) if page.context.advises else None
    return fate is not None and fate.is_proven and fate.successor is None


def why_no_fix(page: Page, link: Link) -> str:
    """The end of the help for an item that a proof would let `--fix` mend."""
    if not (
        page.context.advises and link.key in LINK_LISTS and kb_wrote(page.record.owned, page.row, link.key)
    ):
        return ""
    doubt = page.context.renames.fate(page.topic, page.path, link).doubt
    return f" (no safe fix: {doubt})" if doubt else ""


def _can_be_rewritten(page: Page, link: Link) -> bool:
    if link.form == PLAIN:
        # The whole item is replaced, so it must hold nothing but the name: no other file, no place in the file.
        is_alone = link.end_column - link.column <= len(link.target) + len('""')
        return is_alone and link_path(PLAIN, link.target) == link.target
    # kb carries its judgments over a change of wikilink markup, and over nothing else.
    return link.form != MARKDOWN or not (page.row or link.key)
