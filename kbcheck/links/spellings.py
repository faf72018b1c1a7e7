"""The values of `link-spelling`: a wiki's own ways to write a link, which its dialect lacks."""

from collections.abc import Callable

from kbcheck.links import steps
from kbcheck.links.lookup import NO_EXTENSION, Cure, Lookup, Resolution, Step, by_slug
from kbcheck.links.url_steps import exactly
from kbcheck.pages.page_names import ALIAS, TITLE
from kbcheck.pages.record import MARKDOWN

Spelling = Callable[[Lookup, tuple[Step, ...]], Resolution | None]
"""Takes the dialect's steps for the link too."""


def _hyphens(lookup: Lookup, usual: tuple[Step, ...]) -> Resolution | None:
    is_possible = lookup.files.paths and (" " in lookup.path or "-" in lookup.path)
    return by_slug(steps.configured_prefix, *usual)(lookup) if is_possible else None


def _root(lookup: Lookup, usual: tuple[Step, ...]) -> Resolution | None:
    if lookup.form != MARKDOWN or lookup.path.startswith("../"):
        return None
    found = exactly(lookup, steps.wiki_roots(lookup.topic, lookup.folder))
    return found._replace(leniency="") if found and found.leniency == NO_EXTENSION else found


def _by_name(kind: str) -> Spelling:
    def find(lookup: Lookup, usual: tuple[Step, ...]) -> Resolution | None:
        if lookup.form == MARKDOWN:
            return None
        return steps.best_of(lookup, steps.pages_called(lookup, kind, lookup.path), steps.in_vault, kind)

    return find


_SPELLINGS: dict[str, Spelling] = {
    "root": _root,
    "hyphens": _hyphens,
    "titles": _by_name(TITLE),
    "aliases": _by_name(ALIAS),
}


def with_spellings(
    lookup: Lookup, usual: tuple[Step, ...], found: Resolution, *, proposes: bool
) -> Resolution:
    """`found` is what the dialect makes of the link, and is not sound."""
    chosen = lookup.topic.link_spelling
    for name in sorted(_SPELLINGS, key=lambda name: name not in chosen):
        other = _SPELLINGS[name](lookup, usual) if proposes or name in chosen else None
        if other and other.path and other.is_sound:
            return other if name in chosen else found._replace(cure=Cure(name, other.path))
    return found
