"""The links in a page's frontmatter."""

from collections.abc import Iterator

from kbcheck.kb.keys import MERGED_LISTS
from kbcheck.pages.link_reader import DEFAULT_SYNTAX, LinkSyntax, is_local, wikilink_address
from kbcheck.pages.record import CITATION, MARKDOWN, PLAIN, UNQUOTED, WIKILINK, Link
from kbcheck.pages.vocabulary import CITING_KEYS
from kbcheck.text import links
from kbcheck.text.chars import trim
from kbcheck.text.frontmatter import Frontmatter
from kbcheck.text.markdown import Markdown
from kbcheck.text.nodes import Node
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import Locator, line_end

IGNORE_KEY = "kbcheck-ignore"

_KB_NAMING_KEYS = ("sources", *MERGED_LISTS)
_NAMING_KEYS = (*_KB_NAMING_KEYS, *CITING_KEYS)
_FILE_KEYS = ("file", "path")
_PLACE_KEYS = frozenset(("url", "repo", "repository"))
_FILE_LIST = pattern(r"[^,]+\.[a-z]{2,4}(?:, [^,]+\.[a-z]{2,4})+")
_COMMA_IN_BRACKETS = pattern(r"\([^(),]*,")
_NUMBERS = pattern(r"[-+\d.,eE\s]*")

_Found = tuple[int, int, str, str, str]
"""Start, end, form, target and fragment."""


def frontmatter_links(
    text: str, frontmatter: Frontmatter, locator: Locator, *, as_kb: bool, syntax: LinkSyntax = DEFAULT_SYNTAX
) -> Iterator[Link]:
    """The links in the frontmatter; with `as_kb`, only the wikilinks in top-level strings and lists."""
    offset = frontmatter.start
    yaml = text[offset : frontmatter.body_start]
    may_hold_links = "[[" in yaml or "](" in yaml or "\\" in yaml
    naming_keys = _KB_NAMING_KEYS if as_kb else _NAMING_KEYS
    for key, (_, node) in frontmatter.pairs.items():
        flags = CITATION if key in CITING_KEYS and not as_kb else 0
        if key not in naming_keys and (not may_hold_links or key == IGNORE_KEY):
            continue
        items = [node] if node.items is None or _is_unquoted_link(text, offset, node) else node.items
        for item in items:
            if key not in naming_keys and isinstance(item.value, str) and "]" not in item.value:
                continue
            for start, end, form, target, fragment in _links_in(text, offset, item, key, as_kb, syntax):
                if "\n" in text[start:end]:
                    end = line_end(text, start)
                line, column, _, end_column = locator.span(start, end)
                yield Link(line, column, end_column, form, target, fragment, key, flags)


def _links_in(
    text: str, offset: int, node: Node, key: str, as_kb: bool, syntax: LinkSyntax
) -> Iterator[_Found]:
    """The links in one value. `key` is empty below the top level, where a bare name is no link."""
    start, end = offset + node.start, offset + node.end
    if isinstance(node.value, str):
        if "[[" in node.value:
            yield from _wikilinks(text, start, end, node.value, as_kb, syntax)
        elif "](" in node.value:
            yield from () if as_kb else _markdown_links(text, start, end, node.value)
        elif key in _NAMING_KEYS and not links.is_external(name := trim(node.value)):
            is_list = _FILE_LIST.fullmatch(name) and not _COMMA_IN_BRACKETS.search(name)
            names = name.split(", ") if is_list else [name] if name else []
            yield from ((start, end, PLAIN, one, "") for one in names)
    elif node.items is not None:
        inner = node.items[0] if len(node.items) == 1 and text.startswith("[[[", start) else node
        if _is_unquoted_link(text, offset, inner):
            start, end = offset + inner.start, offset + inner.end
            if address := wikilink_address(text[start + 2 : end - 2], syntax):
                yield start, end, UNQUOTED, *address
            return
    if not as_kb and node.written is None and node.style != "*":
        cited = _cited_file(node) if key == "sources" else None
        for child in node.items or [value for _, value in (node.pairs or {}).values()]:
            yield from _links_in(text, offset, child, key if child is cited else "", as_kb, syntax)


def _cited_file(entry: Node) -> Node | None:
    """In an entry of `sources` that is a mapping: the value that names a file, unless one says where else it lies."""
    pairs = entry.pairs or {}
    found = next((pairs[key][1] for key in _FILE_KEYS if key in pairs), None)
    return found if found and isinstance(found.value, str) and _PLACE_KEYS.isdisjoint(pairs) else None


def _wikilinks(
    text: str, start: int, end: int, value: str, as_kb: bool, syntax: LinkSyntax
) -> Iterator[_Found]:
    shape = links.WIKILINK if as_kb else links.BRACKETED_WIKILINK
    written = shape.finditer(text, start, end)
    for found in shape.finditer(value):
        place, inner = next(written, None), found[1]
        if "[" in inner and not links.is_bracketed_name(inner, ""):
            yield from _wikilinks(text, *(place.span() if place else (start, end)), found[0], True, syntax)
        elif (address := wikilink_address(inner, syntax)) and address[0]:
            yield *(place.span() if place else (start, end)), WIKILINK, *address


def _markdown_links(text: str, start: int, end: int, value: str) -> Iterator[_Found]:
    shift = text.find(value, start, end)
    for link in links.body_links(Markdown(value)):
        if link.target and link.shape == links.INLINE and is_local(value, link):
            place = (start, end) if shift < 0 else (shift + link.start, shift + link.end)
            yield *place, MARKDOWN, link.target, link.fragment


def _is_unquoted_link(text: str, offset: int, node: Node) -> bool:
    """Whether YAML took a wikilink for a list in a list, which `[[1, 2]]` and `[["a", "b"]]` really are."""
    found = node.style == "[" and links.WIKILINK.fullmatch(text, offset + node.start, offset + node.end)
    if not found or not found[1].strip() or found[1].lstrip()[0] in "\"'":
        return False
    return not (_NUMBERS.fullmatch(found[1]) and "-" not in found[1][1:])
