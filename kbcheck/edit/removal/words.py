"""What is left of a link in a sentence: the words that a reader saw."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from kbcheck.links.respelling import Edit
from kbcheck.pages.link_reader import DEFINITION, IN_HTML, WHOLE_NAME, LinkSyntax, link_parts
from kbcheck.pages.record import CITATION, EMBED, MARKDOWN, WIKILINK, Link
from kbcheck.system.paths import is_markdown, without_page_ending
from kbcheck.text import links
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import CONTAINERS, pattern
from kbcheck.text.spans import Range, line_end

_LABELLED = pattern(rf"!?\[({links.LABEL})\]")
_USE = pattern(rf"!?\[\[([^\[\]|#\\]+)[^\[\]]*\]\]|!?\[({links.LABEL})\](?:\[([^\[\]]*)\]|(?![(:]))")
_ANCHOR = pattern(r"(?is)<a\s[^<>]*>(.*?)</a>")
_SIZE = pattern(r"\d+(?:x\d+)?")
_LINE_START = pattern(CONTAINERS)
_OPENS_A_BLOCK = pattern(r"\d{1,9}(?=[.)](?:\s|\Z))|(?=[-+*](?:\s|\Z)|#{1,6}\s|>)")


class Markup(NamedTuple):
    """The place of a whole link, and the edits that leave only its words."""

    start: int
    end: int
    edits: list[Edit]


def markup_of(page: Markdown, start: int, end: int, link: Link, syntax: LinkSyntax) -> Markup | None:
    """For the link between these offsets. None if it has no words of its own."""
    text = page.text
    if link.flags & IN_HTML:
        tag = _ANCHOR.match(page.markup, max(text.rfind("<", 0, start), 0))
        return _unwrapped(text, tag.span(), tag.span(1)) if tag and not link.flags & EMBED else None
    if link.flags & (DEFINITION | CITATION) and not link.key:
        return None
    is_logseq = syntax.wikilinks == WHOLE_NAME and link.form == WIKILINK
    if link.form == MARKDOWN or (is_logseq and text.endswith("](", 0, start)):
        # The offsets may give only the part of the link that has its destination.
        around = (one for one in links.body_links(page) if one.start <= start and end <= one.end)
        whole = max((one for one in around if one.shape == links.INLINE), default=None)
        label = whole and _LABELLED.match(page.markup, whole.start, whole.end)
        return _unwrapped(text, whole[:2], label.span(1)) if whole and label else None
    if is_logseq and text.endswith("#", 0, start):
        return _replaced(text, start - 1, end, link.target)
    if link.form != WIKILINK:
        return None
    if (parts := link_parts(text, start, end, link, syntax)) is None:
        return None
    before, after = text[start : parts.target[0]].lstrip("!")[2:], text[parts.fragment[1] : end - 2]
    words = (after.partition("|")[2] or before.rpartition("|")[0].removesuffix("\\")).strip()
    if not words or (link.flags & EMBED and _SIZE.fullmatch(words)):
        words = _name(link.target)
    return _replaced(text, start, end, words)


def uses_of(page: Markdown, start: int, end: int) -> Iterator[Markup]:
    """The links that take their destination from the definition between these offsets."""
    text = page.text
    key = links.label_key(text[start + 1 : text.index("]", start)])
    for use in _USE.finditer(page.markup, page.body_start):
        name = text[slice(*use.span(1 if use[1] else 3 if use[3] else 2))]
        if links.label_key(name) != key or start <= use.start() < line_end(text, end):
            continue
        if use[1]:
            yield _replaced(text, *use.span(), links.flatten(text[slice(*use.span())]))
        else:
            yield _unwrapped(text, use.span(), use.span(2))


def without_echoes(text: str, found: list[Markup]) -> Iterator[Markup]:
    """Some wikis write each link in both forms, `[[a]] ([a](a.md))`. The second goes with its parentheses."""
    echo = None
    for markup, after in zip_longest(found, found[1:]):
        if after and text[markup.end : after.start] == " (" and text.startswith(")", after.end):
            echo = after
            yield Markup(markup.start, after.end + 1, [*markup.edits, (markup.end, after.end + 1, "")])
        elif markup is not echo:
            yield markup


def _name(target: str) -> str:
    """A path shows as the name at its end. `TCP/IP` is no path."""
    is_path = is_markdown(target) or target[:1].islower() or target[:1] in "./_" or target.count("/") > 1
    return without_page_ending(target.rstrip("/").rpartition("/")[2]) if is_path else target


def _replaced(text: str, start: int, end: int, words: str) -> Markup:
    at = _escape_place(text, start, words)
    return Markup(start, end, [(start, end, words if at is None else f"{words[:at]}\\{words[at:]}")])


def _unwrapped(text: str, whole: Range, label: Range) -> Markup:
    """The label is not rewritten, since it may hold an image that is edited too."""
    edits = [(whole[0], label[0], ""), (label[1], whole[1], "")]
    if (at := _escape_place(text, whole[0], text[slice(*label)])) is not None:
        edits.append((label[0] + at, label[0] + at, "\\"))
    return Markup(*whole, edits)


def _escape_place(text: str, start: int, words: str) -> int | None:
    """Where words such as `1. Steps` need a backslash, since they now start a line."""
    starts_line = _LINE_START.fullmatch(text, text.rfind("\n", 0, start) + 1, start)
    return found.end() if starts_line and (found := _OPENS_A_BLOCK.match(words)) else None
