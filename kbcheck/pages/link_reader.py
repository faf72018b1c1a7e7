"""The links in a page's body or on a canvas, as a dialect writes them, and the places of their parts."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kbcheck.pages.record import EMBED, IN_TABLE, MARKDOWN, PLAIN, RAW_PIPE, UNQUOTED, WIKILINK, Link
from kbcheck.pages.vocabulary import IMAGE_ENDINGS
from kbcheck.text import links
from kbcheck.text.canvas import cards
from kbcheck.text.chars import SPACES
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import Locator, Range, covers

TARGET_FIRST = "target-first"
"""`[[target#fragment|label]]`"""
LABEL_FIRST = "label-first"
"""`[[label|target#fragment]]`"""
WHOLE_NAME = "whole-name"
"""`|` and `#` are part of the name, and `[label]([[name]])` is a wikilink too."""
NO_WIKILINKS = "none"

IN_HTML = 8
"""A flag of a Markdown link: it is the value of a `src` or `href`."""
DEFINITION = 16
"""A flag of a Markdown link: it is written `[label]: destination`."""
ON_CANVAS = 32
"""A flag of a wikilink: it is a file that is placed on a canvas, written as its bare path from the vault's root."""
BARE_SPACE = 128
"""A flag of a Markdown link: its destination has a space, and no angle brackets around it."""
IN_ADMONITION = 256
"""A flag of any link: it lies in a fence that Obsidian's Admonition plugin shows as a box of Markdown."""


class LinkSyntax(NamedTuple):
    """How a dialect writes links."""

    wikilinks: str = TARGET_FIRST
    definitions_win: bool = False
    """`[[x]]` is no wikilink on a page that has `[x]: destination`: that definition is the link."""
    gollum_tags: bool = False
    """`[[_TOC_]]` and `'[[x]]` are no links, `[[include:x]]` embeds, and an image comes before its options."""
    embed_ranges: bool = False
    """An embed may name a range, `#start,1:#end`, of which the start is the fragment, or many notes, `a.*`."""
    mdx: bool = False
    """`{/* ... */}` is a comment."""
    brackets_in_names: bool = True
    """`[[Plan [v2] notes]]` is a wikilink, which it is not to kb."""
    admonitions: bool = False
    """A fence whose language starts with `ad-` holds Markdown."""
    link_tags: str = ""
    """The site builder whose template tags name pages."""


DEFAULT_SYNTAX = LinkSyntax()


class LinkParts(NamedTuple):
    """Where a link's target and fragment are written. No fragment is the empty range at the target's end."""

    target: Range
    fragment: Range


_Found = tuple[int, int, str, str, str, int]
"""A link's offsets, form, target, fragment and flags."""

_UNESCAPED_PIPE = pattern(r"\|(?<!\\\|)")
_MARKUP_REACH = 300
_IN_URL = pattern(r"://[^\s<>()\[\]]*[=/?&]\Z")
_IN_ATTRIBUTE = pattern(r"""<[a-zA-Z][^<>]*=(?:"[^"<>]*|'[^'<>]*)\Z""")
_SHAPE_FLAGS = {links.WIKI: 0, links.INLINE: 0, links.DEFINED: DEFINITION, links.HTML: IN_HTML}
_GOLLUM_TAG = pattern(r"\s*(?:_TOC_|_\s*\Z)")
_GOLLUM_FILE = pattern(rf"(?i)[^|]*\.(?:{'|'.join(one[1:] for one in IMAGE_ENDINGS)})\s*\\?\|")
_GOLLUM_INCLUDE = "include:"
_RANGE_START = pattern(r"(?:\^begin|\^end|\*)(?=[,:]|\Z)|(.*?)(?:,-?\d+)?(?=:#|\Z)")
_FULL_REFERENCE = pattern(r"\[([^\[\]]{1,200})\]")
_ADMONITION = pattern(r"(?s)[^\n`~]*+(`{3,}+|~{3,}+) ?ad-[^\n]*+\n(.*\n)[ \t>]*+\1[`~]*+\s*+")
_DEEPEST_ADMONITION = 4
_CLOSING_TITLE = pattern(r"""\s(?:"[^"]*"|'[^']*')\s*\)\Z""")


def body_links(
    page: Markdown, locator: Locator, *, wikilinks_only: bool, syntax: LinkSyntax = DEFAULT_SYNTAX
) -> Iterator[Link]:
    found: Iterable[_Found] = _body_links(page, wikilinks_only, syntax)
    if syntax.admonitions and page.code and "ad-" in page.text:
        found = sorted([*found, *_admonition_links(page, wikilinks_only, syntax, _DEEPEST_ADMONITION)])
    for start, end, form, target, fragment, flags in found:
        line, column, _, end_column = locator.span(start, end)
        yield Link(line, column, end_column, form, target, fragment, "", flags)


def canvas_links(text: str, locator: Locator) -> Iterator[Link]:
    """The files and links on a canvas's cards. Raises `CanvasError` if the text is not JSON."""
    for card in cards(text):
        found = (
            [(0, len(card.content), WIKILINK, card.content, card.fragment, EMBED | ON_CANVAS)]
            if card.is_file
            else _body_links(Markdown(card.content), False, DEFAULT_SYNTAX)
        )
        for start, end, form, target, fragment, flags in found:
            line, column, _, end_column = locator.span(card.offset(start), card.offset(end))
            # JSON would need the backslash of an escaped pipe doubled, so none is asked for.
            yield Link(line, column, end_column, form, target, fragment, "", flags & ~RAW_PIPE)


def _admonition_links(
    page: Markdown, wikilinks_only: bool, syntax: LinkSyntax, depth: int
) -> Iterator[_Found]:
    for block in page.code if depth else ():
        if fence := _ADMONITION.fullmatch(page.text, *block):
            inner, at = Markdown(fence[2]), fence.start(2)
            for start, end, form, target, fragment, flags in (
                *_body_links(inner, wikilinks_only, syntax),
                *_admonition_links(inner, wikilinks_only, syntax, depth - 1),
            ):
                yield at + start, at + end, form, target, fragment, flags | IN_ADMONITION


def _body_links(page: Markdown, wikilinks_only: bool, syntax: LinkSyntax) -> Iterator[_Found]:
    text = page.text
    if wikilinks_only and "[[" not in text:
        return
    found = links.body_links(
        page, has_wikilinks=syntax.wikilinks != NO_WIKILINKS, brackets_in_names=syntax.brackets_in_names
    )
    defined = (
        {links.label_key(link.label) for link in found if link.shape == links.DEFINED}
        if syntax.definitions_win and "]:" in text
        else None
    )
    is_usual, has_html = _is_usual(syntax), "<" in text
    for link in found:
        start, end, shape, is_embed, target, fragment, _, at = link
        if syntax.mdx and covers(page.mdx_comments, start):
            continue
        if syntax.wikilinks == WHOLE_NAME and (named := links.WIKILINK.match(text, at, end)):
            start, end, at, shape = *named.span(), at + 2, links.WIKI
        if shape == links.WIKI:
            if (has_html or text[start - 1 : start] in "=/?&") and _is_in_markup(text, start):
                continue
            if defined and _is_reference(text, link, defined):
                continue
            if not is_usual:
                address = wikilink_address(text[at : end - 2], syntax)
                if not address or (syntax.gollum_tags and _is_escaped_tag(text, start, end)):
                    continue
                target, fragment = address
                is_embed = is_embed or (syntax.gollum_tags and text.startswith(_GOLLUM_INCLUDE, at))
        elif wikilinks_only or not is_local(text, link):
            continue
        elif text.find("\n", start, end) >= 0:
            start, end = _on_one_line(text, link)
        flags = _SHAPE_FLAGS[shape] | (EMBED if is_embed else 0)
        if shape == links.INLINE and (" " in target or " " in fragment) and text[at - 1] != "<":
            flags |= BARE_SPACE
        if page.tables and covers(page.tables, start):
            has_raw_pipe = shape == links.WIKI and _UNESCAPED_PIPE.search(text, start, end)
            flags |= IN_TABLE | (RAW_PIPE if has_raw_pipe else 0)
        yield start, end, WIKILINK if shape == links.WIKI else MARKDOWN, target, fragment, flags


def _on_one_line(text: str, link: links.RawLink) -> Range:
    """Of a link that is wrapped, the part on the line that has its destination."""
    at = link.address_start
    start = max(link.start, text.rfind("\n", link.start, at) + 1)
    rest = text[at : link.end].partition("\n")[0].rstrip()
    return at - len(text[start:at].lstrip(" \t>")), at + len(rest)


def _is_reference(text: str, link: links.RawLink, defined: set[str]) -> bool:
    following = _FULL_REFERENCE.match(text, link.end)
    labels = [text[link.address_start : link.end - 2], link.target, following[1] if following else ""]
    return any(label and links.label_key(label) in defined for label in labels)


def _is_escaped_tag(text: str, start: int, end: int) -> bool:
    """Whether one leading `'` escapes the tag. Between two quotes it is only quoted."""
    return text[start - 1 : start] == "'" and text[end : end + 1] != "'"


def _is_usual(syntax: LinkSyntax) -> bool:
    return syntax.wikilinks == TARGET_FIRST and not syntax.gollum_tags and not syntax.embed_ranges


def wikilink_address(inner: str, syntax: LinkSyntax) -> tuple[str, str] | None:
    """Target and fragment, unless what stands between the brackets names no page."""
    if _is_usual(syntax):
        return links.split_wikilink(inner)[:2]
    if syntax.wikilinks == NO_WIKILINKS or (syntax.gollum_tags and _GOLLUM_TAG.match(inner)):
        return None
    target, fragment = (inner[start:end] for start, end in _wikilink_parts(inner, 0, len(inner), syntax))
    is_url = syntax.gollum_tags and ("://" in target or target.startswith("mailto:"))
    if is_url or (syntax.embed_ranges and target.endswith("*")) or not (target or fragment):
        return None
    return target, fragment


def _wikilink_parts(text: str, start: int, end: int, syntax: LinkSyntax) -> LinkParts:
    """Locates the parts of a wikilink. `start` and `end` lie inside the brackets."""
    mark = -1
    if syntax.wikilinks != WHOLE_NAME:
        pipe = text.find("|", start, end)
        is_file_first = syntax.gollum_tags and _GOLLUM_FILE.match(text, start, end)
        if pipe >= 0 and syntax.wikilinks == LABEL_FIRST and not is_file_first:
            start, pipe = pipe + 1, text.find("|", pipe + 1, end)
        if pipe >= 0:
            end = pipe - 1 if text.endswith("\\", start, pipe) else pipe
        if syntax.gollum_tags and text.startswith(_GOLLUM_INCLUDE, start, end):
            start += len(_GOLLUM_INCLUDE)
        mark = text.find("#", start, end)
    target = _trimmed(text, start, end if mark < 0 else mark)
    if mark < 0:
        return LinkParts(target, (target[1], target[1]))
    start, end = _trimmed(text, mark + 1, end)
    if syntax.embed_ranges and (first := _RANGE_START.match(text, start, end)):
        end = max(start, first.end(1))
    return LinkParts(target, (start, end))


def _trimmed(text: str, start: int, end: int) -> Range:
    start = end - len(text[start:end].lstrip(SPACES))
    return start, start + len(text[start:end].rstrip(SPACES))


def link_parts(
    text: str, start: int, end: int, link: Link, syntax: LinkSyntax = DEFAULT_SYNTAX
) -> LinkParts | None:
    """Locates the parts of a link in the text.

    `start` and `end` are the offsets of the link's span. None if quoting or wrapping disguises the link.
    """
    if link.form in (WIKILINK, UNQUOTED) and not link.flags & ON_CANVAS:
        opening = start + 1 if text.startswith("!", start) else start
        if not (text.startswith("[[", opening) and text.endswith("]]", opening, end)):
            return None
        parts = _wikilink_parts(text, opening + 2, end - 2, syntax)
        is_as_read = [text[slice(*part)] for part in parts] == [link.target, link.fragment]
        return parts if is_as_read else None
    fragment = f"#{link.fragment}" if link.fragment and not link.flags & ON_CANVAS else ""
    address = re.escape(link.target + fragment)
    if link.form == PLAIN:
        shape = rf"""(?:\A["']?|, )\s*({address})(?=\s*["']?\Z|, )"""
    elif link.flags & (IN_HTML | ON_CANVAS):
        shape = rf"\A({address})#?\Z"
    else:
        shape = rf"(?:\A|\][(:])\s*<?({address})#?(?=[\s)>]|\Z)"
    # An image in the label may have the same destination, and so may the title.
    places = list(re.finditer(shape, _CLOSING_TITLE.sub("", text[start:end])))
    if not places:
        return None
    at, address_end = (start + offset for offset in places[-1].span(1))
    target_end = at + len(link.target)
    return LinkParts((at, target_end), (min(target_end + 1, address_end), address_end))


def _is_in_markup(text: str, start: int) -> bool:
    """Whether the offset lies in a URL or an HTML attribute, where brackets are only characters."""
    before = text[max(0, start - _MARKUP_REACH) : start].rpartition("\n")[2]
    return bool(
        ("://" in before and _IN_URL.search(before)) or ("<" in before and _IN_ATTRIBUTE.search(before))
    )


def is_local(text: str, link: links.RawLink) -> bool:
    target = link.target
    if not (target or link.fragment) or links.is_external(target) or any(char in target for char in "{<$"):
        return False
    # `items[i](x)` is a call and `[a](b c)` an aside, unless the destination names a file.
    is_aside = " " in target and text[link.address_start - 1] != "<"
    looks_like_prose = is_aside or text[link.start - 1 : link.start].isalnum()
    return not looks_like_prose or has_extension(target) or not target


def has_extension(target: str) -> bool:
    stem, dot, ending = target.rpartition("/")[2].rpartition(".")
    return (
        bool(stem and dot)
        and 1 < len(ending) <= 10
        and ending.isascii()
        and ending.isalnum()
        and not ending.isdigit()
    )
