"""Links that reach their file only for a lenient reader, or with a `link-spelling` that is not set."""

from kbcheck.links import lookup
from kbcheck.links.lookup import Resolution
from kbcheck.pages.link_reader import BARE_SPACE
from kbcheck.pages.record import Link
from kbcheck.rules.base.finding import WARNING, Cause, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.links.repair import advice_on, fixes_for, respelling, suggestion_for
from kbcheck.vault.suggestions import RENAME, SAME_NAME, Suggestion

FOLLOWED_BY_OBSIDIAN = (lookup.WRONG_CASE, lookup.OTHER_FOLDER, lookup.NO_EXTENSION)

_WORDS = {
    lookup.WRONG_CASE: (
        "only if case is ignored",
        "spell the path as the file does: GitHub and most servers tell capitals from small letters",
    ),
    lookup.OTHER_FOLDER: ("only from another folder", "write the path from this page"),
    lookup.NO_EXTENSION: ("only on a site", "write the file's name with its ending, which GitHub needs"),
    lookup.OTHER_VAULT: ("only by leaving the vault", "move the file into the vault, or use a Markdown link"),
    lookup.NOT_SERVED: (
        "only before the book is built",
        "link to `index.html`, as which mdBook serves a README",
    ),
}
_CURED_BY_RESPELLING = (lookup.WRONG_CASE, lookup.OTHER_FOLDER, lookup.NOT_SERVED)
_HABITS = {
    "hyphens": "have a space where their file has a hyphen, or the reverse",
    "titles": "name a page by its title, not its file",
    "aliases": "name a page by an alias, not its file",
    "root": "start at the wiki's folder, not at their page's",
}


def is_tolerated(page: Page, found: Resolution) -> bool:
    """Whether Obsidian shows the topic too, and follows the link."""
    return found.leniency == lookup.OTHER_FOLDER and page.is_in_obsidian_vault()


def is_broken_by_the_change(page: Page, link: Link, found: Resolution) -> bool:
    """Whether it worked until its file was moved or deleted, and what is found is that file or a namesake."""
    is_stray = (found.is_far_fetched or found.leniency == lookup.WRONG_CASE) and page.was_lost(link)
    return is_stray and (page.lost_file(link) is not None or page.was_sound(link))


def lenient_link(page: Page, link: Link, found: Resolution) -> Problem:
    assert found.path
    how, advice = _WORDS[found.leniency]
    if found.leniency == lookup.OTHER_FOLDER and "relative" not in page.dialect.markdown_ways:
        how, advice = "only by the end of its path", "write the whole path from the top of the site's content"
    cause = Cause(
        found.leniency, f"{{count}} links reach their files {how}", advice + _other_dialect(page, found)
    )
    is_clear = found.leniency in _CURED_BY_RESPELLING and not found.is_ranked
    meant = Suggestion(found.path, SAME_NAME) if is_clear else None
    if found.cure:
        cause = spelling_cause(page, found)
        advice = f"{advice}, or add `{found.cure.spelling}` to `link-spelling`"
    elif found.is_far_fetched:
        # History may show that the link once reached another file than the one which has its name.
        meant = suggestion_for(page, link)
        if meant and meant.basis == RENAME:
            advice = advice_on(page, meant)
        elif meant != Suggestion(found.path, SAME_NAME):
            meant = None
    return Problem(
        link.span,
        f"the link to `{shortened(link.target)}` reaches {page.name_of(found.path)} {how}",
        advice,
        subject=link.target,
        reason=found.leniency,
        severity=WARNING,
        fixes=fixes_for(page, link, meant, may_drop=False) if meant else (),
        cause=cause,
        habit=cause,
    )


def is_shown_as_text(page: Page, link: Link) -> bool:
    return bool(link.flags & BARE_SPACE) and not page.dialect.takes_bare_spaces


def link_with_a_space(page: Page, link: Link) -> Problem:
    advice = "write each space as `%20`"
    address = f"{link.target}#{link.fragment}".removesuffix("#")
    return Problem(
        link.span,
        f"the link to `{shortened(address)}` has a bare space, so readers see it as text",
        advice,
        subject=address,
        reason="bare-space",
        severity=WARNING,
        fixes=respelling(page, link),
        cause=Cause("bare-space", "{count} links have a bare space, so readers see them as text", advice),
    )


def _other_dialect(page: Page, found: Resolution) -> str:
    """The end of the advice, where another tool would follow the link."""
    if page.topic.dialect == "plain" and found.leniency in FOLLOWED_BY_OBSIDIAN:
        condition = (
            "a site is built from this"
            if found.leniency == lookup.NO_EXTENSION
            else "this is an Obsidian vault"
        )
    elif page.dialect.name == "quartz" and found.leniency == lookup.WRONG_CASE:
        condition = "this site ignores case"
    else:
        return ""
    dialect = "site" if found.leniency == lookup.NO_EXTENSION else "obsidian"
    return f'; or if {condition}, put `dialect = "{dialect}"` in kbcheck.toml'


def spelling_cause(page: Page, found: Resolution) -> Cause:
    assert found.cure
    spelling = found.cure.spelling
    values = ", ".join(f'"{one}"' for one in (*page.topic.link_spelling, spelling))
    return Cause(
        spelling,
        f"{{count}} links {_HABITS[spelling]}, which needs the setting `link-spelling`",
        f"if that is how this wiki writes links, put `link-spelling = [{values}]` in kbcheck.toml",
        setting="link-spelling",
    )
