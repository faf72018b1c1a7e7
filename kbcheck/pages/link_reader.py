"""A document's links to other files, from its frontmatter and its body."""

from collections.abc import Iterator
from typing import NamedTuple

from kbcheck.kb.keys import MERGED_LISTS
from kbcheck.pages.record import EMBED, IN_TABLE, MARKDOWN, PLAIN, RAW_PIPE, UNQUOTED, WIKILINK, Link
from kbcheck.text import links
from kbcheck.text.chars import trim
from kbcheck.text.frontmatter import Frontmatter
from kbcheck.text.markdown import Markdown
from kbcheck.text.nodes import Node
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import Locator, covers, line_end

IGNORE_KEY = "kbcheck-ignore"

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


class LinkSyntax(NamedTuple):
    """How a dialect writes links. The defaults are Obsidian's."""

    wikilinks: str = TARGET_FIRST
    definitions_win: bool = False
    """`[[x]]` is no wikilink on a page that has `[x]: destination`: that definition is the link."""
    gollum_tags: bool = False
    """`[[_TOC_]]` and `'[[x]]` are no links, `[[include:x]]` embeds, and an image comes before its options."""
    embed_ranges: bool = False
    """An embed may name a range, `#start,1:#end`, of which the start is the fragment, or many notes, `a.*`."""
    mdx: bool = False
    """`{/* ... */}` is a comment."""


DEFAULT_SYNTAX = LinkSyntax()

_NAMING_KEYS = ("sources", *MERGED_LISTS)
_UNESCAPED_PIPE = pattern(r"\|(?<!\\\|)")
_FILE_LIST = pattern(r"[^,]+\.[a-z]{2,4}(?:, [^,]+\.[a-z]{2,4})+")
_MARKUP_REACH = 300
_IN_URL = pattern(r"://[^\s<>()\[\]]*[=/?&]\Z")
_IN_ATTRIBUTE = pattern(r"""<[a-zA-Z][^<>]*=(?:"[^"<>]*|'[^'<>]*)\Z""")
_NUMBERS = pattern(r"[-+\d.,eE\s]*")


_Found = tuple[int, int, str, str, str]
"""Start, end, form, target and fragment."""


def frontmatter_links(
    text: str, frontmatter: Frontmatter, locator: Locator, *, as_kb: bool, syntax: LinkSyntax = DEFAULT_SYNTAX
) -> Iterator[Link]:
    """kb sees only the wikilinks in top-level strings and lists."""
    offset = frontmatter.start
    yaml = text[offset : frontmatter.body_start]
    may_hold_links = "[[" in yaml or "](" in yaml or "\\" in yaml
    for key, (_, node) in frontmatter.pairs.items():
        if key not in _NAMING_KEYS and (not may_hold_links or key == IGNORE_KEY):
            continue
        items = [node] if node.items is None or _is_unquoted_link(text, offset, node) else node.items
        for item in items:
            if key not in _NAMING_KEYS and isinstance(item.value, str) and "]" not in item.value:
                continue
            for start, end, form, target, fragment in _links_in(text, offset, item, key, as_kb):
                if "\n" in text[start:end]:
                    end = line_end(text, start)
                line, column, _, end_column = locator.span(start, end)
                yield Link(line, column, end_column, form, target, fragment, key, 0)


def _links_in(text: str, offset: int, node: Node, key: str, as_kb: bool) -> Iterator[_Found]:
    """`key` is empty below the top level, where a bare name is no link."""
    start, end = offset + node.start, offset + node.end
    if isinstance(node.value, str):
        if "[[" in node.value:
            yield from _wikilinks(text, start, end, node.value)
        elif "](" in node.value:
            yield from () if as_kb else _markdown_links(text, start, end, node.value)
        elif key in _NAMING_KEYS and not links.is_external(name := trim(node.value)):
            names = name.split(", ") if _FILE_LIST.fullmatch(name) else [name] if name else []
            yield from ((start, end, PLAIN, one, "") for one in names)
    elif node.items is not None:
        inner = node.items[0] if len(node.items) == 1 and text.startswith("[[[", start) else node
        if _is_unquoted_link(text, offset, inner):
            start, end = offset + inner.start, offset + inner.end
            target, fragment, _ = links.split_wikilink(text[start + 2 : end - 2])
            yield start, end, UNQUOTED, target, fragment
            return
    if not as_kb and node.written is None and node.style != "*":
        for child in node.items or [value for _, value in (node.pairs or {}).values()]:
            yield from _links_in(text, offset, child, "", as_kb)


def _wikilinks(text: str, start: int, end: int, value: str) -> Iterator[_Found]:
    written = links.WIKILINK.finditer(text, start, end)
    for found in links.WIKILINK.finditer(value):
        target, fragment, _ = links.split_wikilink(found[1])
        place = next(written, None)
        if target:
            yield *(place.span() if place else (start, end)), WIKILINK, target, fragment


def _markdown_links(text: str, start: int, end: int, value: str) -> Iterator[_Found]:
    shift = text.find(value, start, end)
    for link in links.body_links(Markdown(value)):
        if link.target and _is_local(value, link.start, link.target, link.fragment):
            place = (start, end) if shift < 0 else (shift + link.start, shift + link.end)
            yield *place, MARKDOWN, link.target, link.fragment


def _is_unquoted_link(text: str, offset: int, node: Node) -> bool:
    """Not for a real list in a list, such as `[[1, 2]]` or `[["a", "b"]]`."""
    found = node.style == "[" and links.WIKILINK.fullmatch(text, offset + node.start, offset + node.end)
    if not found or not found[1].strip() or found[1].lstrip()[0] in "\"'":
        return False
    return not (_NUMBERS.fullmatch(found[1]) and "-" not in found[1][1:])


def body_links(
    page: Markdown, locator: Locator, *, wikilinks_only: bool, syntax: LinkSyntax = DEFAULT_SYNTAX
) -> Iterator[Link]:
    text = page.text
    tables, has_html = page.tables, "<" in text
    for start, end, is_wikilink, is_embed, target, fragment, _ in links.body_links(page):
        if not is_wikilink and (wikilinks_only or not _is_local(text, start, target, fragment)):
            continue
        if is_wikilink and (has_html or text[start - 1 : start] in "=/?&") and _is_in_markup(text, start):
            continue
        flags = EMBED * is_embed
        if tables and covers(tables, start):
            flags |= IN_TABLE | RAW_PIPE * bool(is_wikilink and _UNESCAPED_PIPE.search(text, start, end))
        # A link lies on one line: of one that is wrapped, the line that has its destination.
        line, column, _, end_column = locator.span(max(start, text.rfind("\n", start, end) + 1), end)
        yield Link(
            line, column, end_column, WIKILINK if is_wikilink else MARKDOWN, target, fragment, "", flags
        )


def _is_in_markup(text: str, start: int) -> bool:
    """In a URL or in the value of an HTML attribute, brackets are only characters."""
    before = text[max(0, start - _MARKUP_REACH) : start].rpartition("\n")[2]
    return bool(
        ("://" in before and _IN_URL.search(before)) or ("<" in before and _IN_ATTRIBUTE.search(before))
    )


def _is_local(text: str, start: int, target: str, fragment: str) -> bool:
    if not (target or fragment) or links.is_external(target) or any(char in target for char in "{<$"):
        return False
    # `items[i](x)` is a call and `[a](b c)` an aside, unless the destination names a file.
    looks_like_prose = " " in target or text[start - 1 : start].isalnum()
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
