"""Paths that are written with no link's brackets: frontmatter values, a site's link tags, and its menu."""

from collections.abc import Collection, Iterator

from kbcheck.pages.link_reader import has_extension
from kbcheck.pages.record import PATH, SITE_PATH, Link
from kbcheck.text.frontmatter import Frontmatter
from kbcheck.text.links import is_external
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import Locator

_NAMING_KEYS = ("title", "name", "id", "slug", "url", "permalink", "alias", "aliases", "redirect_from")
_WORD_KEYS = ("tags", "tag", "categories", "keywords", "description", "summary", "kbcheck-ignore")
_KEYS_OF_NO_PATH = frozenset(_NAMING_KEYS + _WORD_KEYS)
_LINK_TAGS = {
    "hugo": pattern(r'\{\{[<%]\s*(?:rel)?ref\s+(?:path=)?"([^"#\n]+)'),
    # What stands between `raw` and `endraw` is shown and not run, and matches with no path.
    "jekyll": pattern(
        r"\{%-?\s*(?:raw\s*-?%\}(?s:.*?)(?:\{%-?\s*endraw|\Z)|link\s+/?([^\s%{][^%{\n]*?)\s*-?%\})"
    ),
}
_NAV = pattern(r"(?m)^nav:.*\n(?:(?:[ \t#-].*|\r?)(?:\n|\Z))*+")
# With or without a title: the path of a page, alone at the end of its line.
_NAV_ITEM = pattern(
    r"""(?m)^[ \t]*-[ \t]+(?:[^\n#]*?:[ \t]+)?(["']?)([^\n"'#:]+\.md)(?:#[\w-]+)?\1[ \t]*(?:[ \t]#.*)?\r?$"""
)


def frontmatter_paths(
    text: str, frontmatter: Frontmatter, locator: Locator, links: Collection[Link]
) -> Iterator[Link]:
    """The strings at any depth that look like a file's path, and are none of the `links` already."""
    for key, (_, top) in frontmatter.pairs.items():
        nodes = [] if key.lower() in _KEYS_OF_NO_PATH else [top]
        for node in nodes:
            value = node.value
            if isinstance(value, list | dict) and node.style != "*":
                nodes += node.items or [inner for _, inner in (node.pairs or {}).values()]
            elif isinstance(value, str) and "." in value and _is_path(value):
                start, end = frontmatter.start + node.start, frontmatter.start + node.end
                line, column, _, end_column = locator.span(start, end)
                is_read = any(link.line == line and column <= link.column < end_column for link in links)
                if text[start:end] == f"{node.style}{value}{node.style}" and not is_read:
                    yield Link(line, column, end_column, PATH, value, "", key, 0)


def _is_path(value: str) -> bool:
    return has_extension(value.partition("#")[0]) and "\n" not in value and not is_external(value)


def tag_paths(page: Markdown, locator: Locator, tool: str) -> Iterator[Link]:
    """The paths in Hugo's `ref` and `relref` and in Jekyll's `link`, which the tool runs even inside code."""
    for tag in _LINK_TAGS[tool].finditer(page.text, page.body_start):
        if tag[1]:
            yield _site_path(locator, tag[1], tag.start(1))


def menu_paths(text: str) -> Iterator[Link]:
    """The pages of the `nav` in MkDocs's settings."""
    locator = Locator(text)
    for nav in _NAV.finditer(text):
        for item in _NAV_ITEM.finditer(text, *nav.span()):
            yield _site_path(locator, item[2], item.start(2))


def _site_path(locator: Locator, target: str, start: int) -> Link:
    line, column, _, end_column = locator.span(start, start + len(target))
    return Link(line, column, end_column, SITE_PATH, target, "", "", 0)
