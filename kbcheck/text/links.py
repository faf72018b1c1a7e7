"""Wikilinks and Markdown links, as they are written."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kbcheck.text.chars import SPACES
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import BLANK

WIKILINK = pattern(r"\[\[([^\[\]\n]*)\]\]")
SCHEME = pattern(r"[a-zA-Z][a-zA-Z0-9+.-]*:")

LABEL = r"(?:[^\[\]\n]++|\[[^\[\]\n]*+\]|\n(?=[ \t]{0,20}[^\s|#*+-])){0,9}"
"""What a Markdown link has between its brackets, which hard wrapping may break."""

_PARENTHESISED = r"\(((?:[^()\n]{1,2000}+|\([^()\n]{0,200}+\)){0,20})\)"
# A wikilink before `(https://...)` is the label of a citation, as in `[[1]](https://a.test)`.
_LINK = pattern(
    r"\[(?:\[([^\[\]\n]*+)\]\](?!\([^()\s]{0,200}(?:[/#]|\.md\)))"
    rf"|({LABEL})\]{_PARENTHESISED})"
)
_DEFINITION = pattern(
    r"\n {0,3}(\[(?!\^)([^\[\]\n]{1,200})\]:[ \t]*(<[^<>\n]*>|\S+))(?:[ \t]+[\"'(].*)?[ \t\r]*(?=\n|\Z)"
)
_PATH_LIKE = pattern(r"\A<?(?:\.\.?/|#)|\.[a-zA-Z]{2,4}(?:[#>]|\Z)")
_WEB_ADDRESS = pattern(
    r"(?i)(?:[\w-]+\.)+(?:com|org|net|io|dev|edu|gov|ai|co|info|de|uk|fr|ru|cn|br)(?:/.*)?|10\.\d+/.*"
)
_TITLE = pattern(r"""\s(?:"[^"]*"|'[^']*'|=\d*x\d*)\Z""")
BAD_ESCAPE = pattern(r"%(?![0-9a-fA-F]{2})")
_PERCENT_RUN = pattern(r"(?:%[0-9a-fA-F]{2})+")
_BACKSLASHED = pattern(r"\\([^\w\s])|\\(_)")
_FLATTENED = pattern(r"!?\[\[([^\[\]\n]*)\]\]")


class RawLink(NamedTuple):
    start: int
    end: int
    is_wikilink: bool
    is_embed: bool
    target: str
    """Trimmed, and otherwise as written. Empty for a link within the page."""
    fragment: str
    label: str


def split_wikilink(inner: str) -> tuple[str, str, str]:
    """Target, fragment and label. The backslash of a table's `\\|` belongs to none of them."""
    if "|" not in inner and "#" not in inner:
        return inner.strip(SPACES), "", ""
    address, pipe, label = inner.partition("|")
    target, _, fragment = (address.removesuffix("\\") if pipe else address).partition("#")
    return target.strip(SPACES), fragment.strip(SPACES), label.strip(SPACES)


def body_links(page: Markdown) -> list[RawLink]:
    """Every link outside code, comments and math, in page order; those to the web too."""
    links = list(_inline_links(page, page.body_start, len(page.text)))
    if page.visible.find("]:", page.body_start) >= 0:
        for found in _DEFINITION.finditer("\n" + page.visible, page.body_start):
            target, _, fragment = found[3].strip("<>").partition("#")
            if BLANK not in found[3] and "[" not in found[3] and _PATH_LIKE.search(found[3]):
                links.append(
                    RawLink(found.start(1) - 1, found.end(1) - 1, False, False, target, fragment, "")
                )
        links.sort()
    return links


def _inline_links(page: Markdown, position: int, limit: int) -> Iterator[RawLink]:
    text = page.text
    for found in _LINK.finditer(page.visible, position, limit):
        start, end = found.span()
        before = text[start - 1 : start]
        if before == "\\" and text[start - 2 : start] != "\\\\":
            continue
        is_embed = before == "!"
        if found.lastindex == 1:
            target, fragment, label = split_wikilink(text[start + 2 : end - 2])
            # Code or a comment inside the brackets can hide a line break from the pattern.
            if (target or fragment) and text.find("\n", start, end) < 0:
                yield RawLink(start - is_embed, end, True, is_embed, target, fragment, label)
        elif BLANK not in found[3]:
            target, _, fragment = _destination(found[3]).partition("#")
            label = text[start + 1 : found.end(2)]
            yield RawLink(start - is_embed, end, False, is_embed, target, fragment, label)
            if "![" in label:
                yield from _inline_links(page, start + 1, found.end(2))


def _destination(parenthesised: str) -> str:
    written = parenthesised.strip()
    if written.startswith("<") and ">" in written:
        return written[1 : written.index(">")]
    return _TITLE.sub("", written).rstrip() if " " in written else written


def is_external(destination: str) -> bool:
    return destination.startswith(("//", "www.")) or bool(":" in destination and SCHEME.match(destination))


def is_web_address(text: str) -> bool:
    """One that lacks its scheme, or a DOI."""
    return bool(_WEB_ADDRESS.fullmatch(text))


def percent_decoded(text: str) -> str:
    """Left alone if any escape is bad, as kb leaves it."""
    if "%" not in text or BAD_ESCAPE.search(text):
        return text
    return _PERCENT_RUN.sub(lambda run: bytes.fromhex(run[0].replace("%", "")).decode(errors="replace"), text)


def destination_path(destination: str) -> str:
    """The file that a Markdown link's destination spells."""
    if "\\" in destination:
        destination = _BACKSLASHED.sub(lambda found: found[1] or found[2], destination)
    return percent_decoded(destination.replace("&amp;", "&")).replace("\\", "/")


def flatten(text: str) -> str:
    """The text with each wikilink replaced by what a reader sees."""
    return _FLATTENED.sub(_shown, text)


def _shown(link: re.Match[str]) -> str:
    address, _, label = link[1].partition("|")
    if label.strip(SPACES):
        return label
    address = address.strip(SPACES)
    return address.partition("#")[0].strip(SPACES) or address
