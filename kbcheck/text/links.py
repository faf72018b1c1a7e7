"""Wikilinks, Markdown links, their definitions and links in HTML, as they are written."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kbcheck.text.chars import SPACES
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import BLOCK_START, CONTAINERS, pattern
from kbcheck.text.spans import BLANK, covers, line_end

WIKI, INLINE, DEFINED, HTML = range(4)
"""The shapes of a link."""

WIKILINK = pattern(r"\[\[([^\[\]\n]*)\]\]")
"""As kb knows it, with no bracket inside."""
SCHEME = pattern(r"[a-zA-Z][a-zA-Z0-9+.-]*:")

_WRAP = rf"\n(?!{BLOCK_START})"
_UNBRACKETED = rf"[^\[\]\n]++|{_WRAP}"
LABEL = rf"(?:{_UNBRACKETED}|\[(?:{_UNBRACKETED}|\[(?:{_UNBRACKETED})*+\])*+\])*+"
"""What a Markdown link has between its brackets, which hard wrapping may break."""

_GAP = rf"[ \t\r]*+(?:{_WRAP}[ \t>]*+)?"
_DESTINATION = r"<([^<>\n]*+)>|(?!<)((?:[^ \t\r\n()]++|\((?:[^ \t\r\n()]++|\([^ \t\r\n()]*+\))*+\))*+)"
_TITLE = rf"""(?<=[\s>])(?:"(?:[^"\\\n]++|\\.|{_WRAP})*+"|'(?:[^'\\\n]++|\\.|{_WRAP})*+'|\([^()\n]*+\))"""
# CommonMark allows no space in a bare destination, but some wikis are written so throughout.
_LOOSE_DESTINATION = r"((?:[^()\n]{1,2000}+|\([^()\n]{0,200}+\)){0,20})"
_MARKDOWN = rf"({LABEL})\]\((?:{_GAP}(?:{_DESTINATION}){_GAP}(?:{_TITLE}{_GAP})?|{_LOOSE_DESTINATION})\)"
_LABEL, _IN_ANGLES, _BARE, _LOOSE = 2, 3, 4, 5
_NAME = r"(?:[^\[\]\n]++|\[[^\[\]\n]*+\](?![(\[]))"
WITH_LONE_BRACKET = r"[^\[\]|\n]*+\|(?:[^\[\]\n]++|\[(?!\[)|\](?![\](]))*+"
"""What a wikilink has between its brackets if its label has one of its own, as `[[range|(0, 1] rule]]` does."""
BRACKETED_WIKILINK = pattern(rf"\[\[({_NAME}*+)\]\]")
# A wikilink before `(https://...)` is the label of a citation, as in `[[1]](https://a.test)`.
# In scripts without spaces an aside follows at once, and its slash is an "or".
_ASIDE = r"(?:(?![().:#\s])[\0-\x7f]){0,200}+[^\0-\x7f][^().:#\s]{0,200}+\)"
_NO_CITATION = rf"(?!\((?!{_ASIDE})[^()\s]{{0,200}}(?:[/#]|\.md\)))"
_LINK = pattern(rf"\[(?:\[({_NAME}*+|{WITH_LONE_BRACKET})\]\]{_NO_CITATION}|{_MARKDOWN})")
_KB_LINK = pattern(rf"\[(?:\[([^\[\]\n]*+)\]\]{_NO_CITATION}|{_MARKDOWN})")
# For a page with no Markdown link. It compiles in a tenth of the time, which a hook waits for.
_ONLY_WIKILINK = pattern(rf"\[\[({_NAME}*+|{WITH_LONE_BRACKET})\]\]")
_MARKDOWN_LINK = pattern(rf"\[(){_MARKDOWN}")
_INNER_BRACKETS = pattern(r"\[[^\[\]]*\]")
_LIST_OF_VALUES = pattern(r"""\A\s*["']|,\s*\[|\]\s*,""")
_LETTER = pattern(r"[^\W\d]")
_LOOSE_TITLE = pattern(r"""\s(?:"[^"]*"|'[^']*'|=\d*x\d*)\Z""")
_DEFINITION = pattern(
    rf"\n{CONTAINERS}(\[(?!\^)([^\[\]]{{1,200}}+)\]:{_GAP}(?:<([^<>\n]*+)>|([^\s<]\S*+)))"
    r"(?:[ \t]++[\"'(].*)?[ \t\r]*+(?=\n|\Z)"
)
_REFERENCE = pattern(r"\[([^\[\]]{1,200}+)\](?![(:])")
_PATH_LIKE = pattern(r"\A(?:\.\.?/|#)|\.[a-zA-Z]{2,4}(?:#|\Z)")
_PAGE_NAME = pattern(r"[\w./%#~&;()\\-]+")
_HTML_TAGS = "a|img|video|audio|source|track|iframe|embed"
# A tag in mixed case is a component, which reads its attributes in its own way.
_HTML_TAG = pattern(rf"""<(?:{_HTML_TAGS}|{_HTML_TAGS.upper()})(\s(?:[^<>"']++|"[^"<]*+"|'[^'<]*+')*+)>""")
_ATTRIBUTE = pattern(r"""\s([^\s=]++)\s*+=\s*+(?:"\s*+([^"]*)"|'\s*+([^']*)'|([^\s"']*[^\s"'/]))""")
# One of a `srcset`: an address, which may hold commas, and then its width or density.
_CANDIDATE = pattern(r"([^\s,](?:,*+[^\s,])*+)(?:\s[^,]*+)?")
_ENTITY = pattern(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")
_FRAGMENT_MARK = pattern(r"(?<!&)#|#(?!\d{1,7};|[xX][0-9a-fA-F]{1,6};)")
_WEB_ADDRESS = pattern(
    r"(?i)(?:[\w-]+\.)+(?:com|org|net|io|dev|edu|gov|ai|co|info|de|uk|fr|ru|cn|br)(?:/.*)?|10\.\d+/.*"
)
BAD_ESCAPE = pattern(r"%(?![0-9a-fA-F]{2})")
_PERCENT_RUN = pattern(r"(?:%[0-9a-fA-F]{2})+")
_BACKSLASHED = pattern(r"\\([^\w\s])|\\(_)")
_FLATTENED = pattern(r"!?\[\[([^\[\]\n]*)\]\]")


class RawLink(NamedTuple):
    start: int
    end: int
    shape: int
    is_embed: bool
    target: str
    """Trimmed, and otherwise as written. Empty for a link within the page."""
    fragment: str
    label: str
    address_start: int
    """Where the destination begins, or what a wikilink has between its brackets."""

    @property
    def is_wikilink(self) -> bool:
        return self.shape == WIKI


def split_wikilink(inner: str) -> tuple[str, str, str]:
    """Target, fragment and label. The backslash of a table's `\\|` belongs to none of them."""
    if "|" not in inner and "#" not in inner:
        return inner.strip(SPACES), "", ""
    address, pipe, label = inner.partition("|")
    target, _, fragment = (address.removesuffix("\\") if pipe else address).partition("#")
    return target.strip(SPACES), fragment.strip(SPACES), label.strip(SPACES)


def split_destination(destination: str) -> tuple[str, str]:
    """Target and fragment. The `#` of a numeric entity starts none."""
    mark = _FRAGMENT_MARK.search(destination) if "#" in destination else None
    return (destination[: mark.start()], destination[mark.end() :]) if mark else (destination, "")


def body_links(
    page: Markdown, *, has_wikilinks: bool = True, brackets_in_names: bool = False
) -> list[RawLink]:
    """Every link outside code, comments and math, in page order; those to the web too."""
    if "](" in page.markup:
        with_wikilinks = _LINK if brackets_in_names else _KB_LINK
    else:
        with_wikilinks = _ONLY_WIKILINK if brackets_in_names else WIKILINK
    shapes = with_wikilinks if has_wikilinks else _MARKDOWN_LINK
    links = list(_inline_links(page, shapes, page.body_start, len(page.text)))
    if page.markup.find("]:", page.body_start) >= 0:
        definitions = list(_definitions(page))
        titles = [(link.end, line_end(page.text, link.end)) for link in definitions]
        links = [link for link in links if link.is_wikilink or not covers(titles, link.start)] + definitions
    if "<" in page.markup:
        links += _html_links(page)
    return sorted(links)


def _inline_links(page: Markdown, shapes: re.Pattern[str], position: int, limit: int) -> Iterator[RawLink]:
    text, markup = page.text, page.markup
    for found in shapes.finditer(markup, position, limit):
        start, end = found.span()
        is_embed = markup[start - 1 : start] == "!"
        if found.lastindex == 1:
            inner = text[start + 2 : end - 2]
            if "[" in found[1] and not is_bracketed_name(found[1], text[start - 1 : start]):
                # Such as a wikilink in brackets, `[[[a]]]`.
                yield from _inline_links(page, shapes, start + 1, end - 1)
                continue
            target, fragment, label = split_wikilink(inner)
            # Code or a comment inside the brackets can hide a line break from the pattern.
            if (target or fragment) and "\n" not in inner:
                yield RawLink(start - is_embed, end, WIKI, is_embed, target, fragment, label, start + 2)
            continue
        label_end = found.end(_LABEL)
        within = list(_inline_links(page, shapes, start + 1, label_end)) if "[" in found[_LABEL] else []
        # Of two links the inner one stands, but an image may be a link's label.
        if not is_embed and any(link.shape == INLINE and not link.is_embed for link in within):
            within += _inline_links(page, shapes, label_end, end)
        else:
            at, address_end = _destination_range(found)
            if markup.find(BLANK, at, address_end) < 0:
                target, fragment = split_destination(text[at:address_end])
                label = text[start + 1 : label_end]
                yield RawLink(start - is_embed, end, INLINE, is_embed, target, fragment, label, at)
        yield from (link for link in within if link.shape == WIKI or not is_embed)


def is_bracketed_name(inner: str, before: str) -> bool:
    """Whether what has brackets of its own between `[[` and `]]` is a name, not a nested list or an index."""
    if (before.isascii() and before.isalnum()) or _LIST_OF_VALUES.search(inner.partition("|")[0]):
        return False
    return bool(_LETTER.search(_INNER_BRACKETS.sub("", inner)))


def _destination_range(link: re.Match[str]) -> tuple[int, int]:
    if link[_LOOSE] is None:
        return link.span(_BARE if link[_IN_ANGLES] is None else _IN_ANGLES)
    written = link[_LOOSE].strip()
    start = link.end(_LOOSE) - len(link[_LOOSE].lstrip())
    if written.startswith("<") and ">" in written:
        return start + 1, start + written.index(">")
    return start, start + len(_LOOSE_TITLE.sub("", written).rstrip())


def label_key(label: str) -> str:
    """The form in which a reference is compared with a definition."""
    return " ".join(label.split()).casefold()


def _definitions(page: Markdown) -> Iterator[RawLink]:
    """The link definitions that are referred to or plainly name a file. `[Source]: Wikipedia` is prose."""
    text = page.text
    referred_to: set[str] | None = None
    for found in _DEFINITION.finditer("\n" + page.markup, page.body_start):
        group = 4 if found[3] is None else 3
        if BLANK in found[group] or "[" in found[group]:
            continue
        address, label = (text[found.start(part) - 1 : found.end(part) - 1] for part in (group, 2))
        is_path = _PATH_LIKE.search(address) or is_external(address)
        if not is_path or "\n" in found[1]:
            if referred_to is None:
                references = _REFERENCE.finditer(page.markup, page.body_start)
                referred_to = {label_key(text[slice(*one.span(1))]) for one in references}
            if label_key(label) not in referred_to or not (
                is_path or found[3] or _PAGE_NAME.fullmatch(address)
            ):
                continue
        start, end = found.span(1)
        yield RawLink(
            start - 1, end - 1, DEFINED, False, *split_destination(address), label, found.start(group) - 1
        )


def _html_links(page: Markdown) -> Iterator[RawLink]:
    """The links in HTML attributes, each with the span of its address."""
    for tag in _HTML_TAG.finditer(page.markup, page.body_start):
        for attribute in _ATTRIBUTE.finditer(page.markup, *tag.span(1)):
            name, group = attribute[1].lower(), attribute.lastindex or 0
            value = attribute[group].rstrip()
            first, places = attribute.start(group), []
            if name == "srcset":
                places = [one.span(1) for one in _CANDIDATE.finditer(value)]
            elif name in ("href", "src", "poster") and "\n" not in value:
                places = [(0, len(value))]
            for start, end in ((first + start, first + end) for start, end in places if BLANK not in value):
                yield RawLink(
                    start, end, HTML, name != "href", *split_destination(page.text[start:end]), "", start
                )


def is_external(destination: str) -> bool:
    return destination.startswith(("//", "www.")) or bool(":" in destination and SCHEME.match(destination))


def is_web_address(text: str) -> bool:
    """Whether the text is a web address that lacks its scheme, or a DOI."""
    return bool(_WEB_ADDRESS.fullmatch(text))


def percent_decoded(text: str) -> str:
    """Decodes `%` escapes. If any is bad the text is left alone, as kb leaves it."""
    if "%" not in text or BAD_ESCAPE.search(text):
        return text
    return _PERCENT_RUN.sub(lambda run: bytes.fromhex(run[0].replace("%", "")).decode(errors="replace"), text)


def entities_decoded(text: str) -> str:
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    from html import entities, unescape

    return unescape(entity[0]) if entity[0][1] == "#" else entities.html5.get(entity[0][1:], entity[0])


def destination_path(destination: str) -> str:
    """The file that a Markdown link's destination spells."""
    if "\\" in destination:
        destination = _BACKSLASHED.sub(lambda found: found[1] or found[2], destination)
    return percent_decoded(entities_decoded(destination)).replace("\\", "/")


def flatten(text: str) -> str:
    """The text with each wikilink replaced by what a reader sees."""
    return _FLATTENED.sub(_shown, text)


def _shown(link: re.Match[str]) -> str:
    address, _, label = link[1].partition("|")
    if label.strip(SPACES):
        return label
    address = address.strip(SPACES)
    return address.partition("#")[0].strip(SPACES) or address
