"""A document's links to other files, from its frontmatter and its body."""

from collections.abc import Iterator

from kbcheck.kb.keys import MERGED_LISTS
from kbcheck.text import links
from kbcheck.text.chars import trim
from kbcheck.text.frontmatter import Frontmatter
from kbcheck.text.markdown import Markdown
from kbcheck.text.nodes import Node
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import Locator, covers, line_end
from kbcheck.vault.record import EMBED, IN_TABLE, MARKDOWN, PLAIN, RAW_PIPE, UNQUOTED, WIKILINK, Link

IGNORE_KEY = "kbcheck-ignore"

_NAMING_KEYS = ("sources", *MERGED_LISTS)
_UNESCAPED_PIPE = pattern(r"\|(?<!\\\|)")
_NUMBERS = pattern(r"[-+\d.,eE\s]*")


def frontmatter_links(text: str, frontmatter: Frontmatter, locator: Locator) -> Iterator[Link]:
    offset = frontmatter.start
    if (
        text.find("[[", offset, frontmatter.body_start) < 0
        and "\\" not in text[offset : frontmatter.body_start]
    ):
        keys = [key for key in frontmatter.pairs if key in _NAMING_KEYS]
    else:
        keys = [key for key in frontmatter.pairs if key != IGNORE_KEY]
    for key in keys:
        node = frontmatter.pairs[key][1]
        items = [node] if node.items is None or _is_unquoted_link(text, offset, node) else node.items
        for item in items:
            for start, end, form, target, fragment in _links_in(text, offset, item, key):
                if "\n" in text[start:end]:
                    end = line_end(text, start)
                line, column, _, end_column = locator.span(start, end)
                yield Link(line, column, end_column, form, target, fragment, key, 0)


def _links_in(text: str, offset: int, node: Node, key: str) -> Iterator[tuple[int, int, str, str, str]]:
    start, end = offset + node.start, offset + node.end
    if isinstance(node.value, str):
        if "[[" in node.value:
            written = links.WIKILINK.finditer(text, start, end)
            for found in links.WIKILINK.finditer(node.value):
                target, fragment, _ = links.split_wikilink(found[1])
                place = next(written, None)
                if target:
                    yield *(place.span() if place else (start, end)), WIKILINK, target, fragment
        elif key in _NAMING_KEYS and (name := trim(node.value)) and not links.is_external(name):
            yield start, end, PLAIN, name, ""
    elif node.items is not None:
        inner = node.items[0] if len(node.items) == 1 and text.startswith("[[[", start) else node
        if _is_unquoted_link(text, offset, inner):
            start, end = offset + inner.start, offset + inner.end
            target, fragment, _ = links.split_wikilink(text[start + 2 : end - 2])
            yield start, end, UNQUOTED, target, fragment


def _is_unquoted_link(text: str, offset: int, node: Node) -> bool:
    """Not for a real list in a list, such as `[[1, 2]]` or `[["a", "b"]]`."""
    found = node.style == "[" and links.WIKILINK.fullmatch(text, offset + node.start, offset + node.end)
    if not found or not found[1].strip() or found[1].lstrip()[0] in "\"'":
        return False
    return not (_NUMBERS.fullmatch(found[1]) and "-" not in found[1][1:])


def body_links(page: Markdown, locator: Locator, *, wikilinks_only: bool) -> Iterator[Link]:
    text = page.text
    tables = page.tables
    for start, end, is_wikilink, is_embed, target, fragment, _ in links.body_links(page):
        if not is_wikilink and (wikilinks_only or not _is_local(text, start, target, fragment)):
            continue
        flags = EMBED * is_embed
        if tables and covers(tables, start):
            flags |= IN_TABLE | RAW_PIPE * bool(is_wikilink and _UNESCAPED_PIPE.search(text, start, end))
        line, column, _, end_column = locator.span(start, end)
        yield Link(
            line, column, end_column, WIKILINK if is_wikilink else MARKDOWN, target, fragment, "", flags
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
