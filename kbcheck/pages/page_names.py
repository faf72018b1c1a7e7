"""The names that a page goes by besides its file's. The index holds them, so that links can find the page."""

from collections.abc import Iterator, Mapping

from kbcheck.pages.names import hyphenated
from kbcheck.system.paths import without_page_ending
from kbcheck.text.chars import trim
from kbcheck.text.links import percent_decoded
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import Value, text_of

TITLE = "title"
ALIAS = "alias"
TAG = "tag"
ID = "id"
"""What other pages may give in `sources` or `related`."""
ADDRESS = "address"
"""A name or path under which the dialect's own tool finds the page."""

PageName = tuple[str, str]
"""One of those kinds, and the name."""

_PROPERTIES = pattern(r"\s*+((?:(?:- |[ \t]*+)[\w-]++::.*+\n?)+)")
_PROPERTY = pattern(r"(?im)^[- \t]*+(title|alias)::(.*)")
_LISTED_PAGE = pattern(r"\[\[(.+?)\]\]|([^,，\[\]]+)")
_INLINE_TAG = pattern(r"(?<!\S)#([\w-]++(?:/[\w-]++)*+)")
_NUMBER_PREFIX = pattern(r"\A\d+\s*[-_.]+\s*")
_LANGUAGE_SUFFIX = pattern(r"\.[a-z]{2}(?:[-_][A-Za-z]{2,4})?\Z")


def quartz_slug(path: str) -> str:
    slug = hyphenated(path).replace("&", "-and-").replace("%", "-percent").replace("?", "").replace("#", "")
    return slug.removesuffix("_index") + "index" if f"/{slug}".endswith("/_index") else slug


def page_names(
    dialect: str, path: str, title: str, values: Mapping[str, Value], page: Markdown
) -> list[PageName]:
    stem = without_page_ending(path.rpartition("/")[2])
    aliases = _strings(values, "aliases", "alias")
    names = [(ALIAS, alias) for alias in aliases]
    names += [(ID, one) for one in _strings(values, "id", "citekey")]
    if title != stem:
        names.append((TITLE, title))
    if dialect in _READERS:
        names += _READERS[dialect](path, stem, values, page)
    return [(kind, name) for kind, name in dict.fromkeys(names) if name]


def _strings(values: Mapping[str, Value], *keys: str) -> list[str]:
    lists = (value if isinstance(value, list) else [value] for value in map(values.get, keys) if value)
    return [trim(text_of(item)) for items in lists for item in items]


def _split(texts: list[str]) -> list[str]:
    return [trim(part) for text in texts for part in text.split(",")]


def _logseq(path: str, stem: str, values: Mapping[str, Value], page: Markdown) -> Iterator[PageName]:
    block = _PROPERTIES.match(page.text, page.body_start)
    said = {key.lower(): trim(value) for key, value in _PROPERTY.findall(block[1])} if block else {}
    title = said.get("title") or trim(text_of(values.get("title")))
    yield ADDRESS, title or percent_decoded(stem.replace("___", "/"))
    if not title and "." in stem:
        # Graphs of the older file name format. In the newer, such a link is no less sound for missing.
        yield ADDRESS, percent_decoded(stem.replace(".", "/"))
    for aliases in (said.get("alias", ""), *_strings(values, "alias")):
        yield from ((ADDRESS, trim(linked or bare)) for linked, bare in _LISTED_PAGE.findall(aliases))


def _quartz(path: str, stem: str, values: Mapping[str, Value], page: Markdown) -> Iterator[PageName]:
    aliases = _strings(values, "aliases", "alias")
    for redirect in (*aliases, *_split(aliases), *_strings(values, "permalink")):
        yield ADDRESS, redirect
        yield ADDRESS, quartz_slug(redirect)
    if quartz_slug(written := without_page_ending(path)) != hyphenated(written):
        yield ADDRESS, quartz_slug(written)
    for tag in _split(_strings(values, "tags", "tag")) + _INLINE_TAG.findall(page.visible, page.body_start):
        parts = quartz_slug(tag).split("/")
        yield from ((TAG, "/".join(parts[: last + 1])) for last in range(min(len(parts), 9)))


def _dendron(path: str, stem: str, values: Mapping[str, Value], page: Markdown) -> Iterator[PageName]:
    if "." in stem:
        yield ADDRESS, stem.replace(".", "/")


def _site(path: str, stem: str, values: Mapping[str, Value], page: Markdown) -> Iterator[PageName]:
    yield from ((ADDRESS, name) for name in _strings(values, "slug", "id"))
    if _NUMBER_PREFIX.match(stem):
        yield ADDRESS, _NUMBER_PREFIX.sub("", stem)
    if _LANGUAGE_SUFFIX.search(stem):
        yield ADDRESS, _LANGUAGE_SUFFIX.sub(".md", stem)


_READERS = {"logseq": _logseq, "quartz": _quartz, "dendron": _dendron, "site": _site}
