"""The keys, values, dates and naming that a set of pages follows, as far as the wiki's instructions agree."""

from collections import Counter
from collections.abc import Iterator, Sequence
from posixpath import basename
from typing import NamedTuple
from unicodedata import normalize

from kbcheck.pages.document import Document
from kbcheck.pages.frontmatter_links import IGNORE_KEY
from kbcheck.rules.conventions.entries import near_miss
from kbcheck.rules.conventions.page_shape import fits_name
from kbcheck.setup.inferring.instructions import Instructions
from kbcheck.text.dates import EDIT_KEYS, is_iso_date
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import text_of

REQUIRED, VALUES, DATES, FILE_NAME = "required", "values", "dates", "file-name"

_OWN_DATES = ("created", "created_at", "createdAt", "modified", *EDIT_KEYS)
_KEYS_OF_ANY_PAGE = ("title", "type", "tags", *_OWN_DATES)
_OPTIONAL_KEYS = ("aliases", "cssclasses", "slug")
_STYLES = (
    ({"kebab"}, "kebab-case", pattern("-")),
    ({"snake"}, "snake_case", pattern("_")),
    ({"title", "pascal"}, "TitleCase", pattern("[a-z][A-Z]")),
)
"""What instructions call each, its name here, and what joins its words."""


class Sample(NamedTuple):
    """What inference reads of one page."""

    path: str
    items: dict[str, list[str | None]]
    """By key, the text of each item that is not empty; None for a collection."""
    filled: frozenset[str]
    """The keys that `required` would be content with."""


class Convention(NamedTuple):
    part: str
    """The key of `[[pages]]` that says it."""
    name: str
    """A key of the frontmatter, or a style of naming."""
    breaches: frozenset[str]
    values: tuple[str, ...] = ()


def sample_of(path: str, document: Document) -> Sample:
    items = {
        key: [
            node.written and normalize("NFC", node.written)
            for node in document.items(key)
            if text_of(node.value)
        ]
        for key in document.values
        if key != IGNORE_KEY and key.isprintable()
    }
    return Sample(path, items, frozenset(key for key in items if text_of(document.values[key])))


def conventions_of(
    folder: str, pages: Sequence[Sample], topic_pages: Sequence[Sample], instructions: Instructions
) -> list[Convention]:
    """Those that nine in ten of the folder's pages follow."""
    counts = Counter(key for page in pages for key in page.items if key in page.filled)
    keys = [key for key, count in counts.items() if 2 * count >= len(pages)]
    # Where all pages lie in one folder, a page of any type may come to lie there.
    types = {item for page in pages for item in page.items.get("type", ()) if item}
    own_types = types if len(pages) < len(topic_pages) else set()
    candidates = [
        *(_required(key, pages) for key in keys if _may_require(key, own_types, instructions)),
        *(found for key in keys for found in _values(key, pages, topic_pages, instructions)),
        *(_dates(key, pages) for key in keys if _holds_a_day(key, instructions)),
        *_naming(folder, pages, topic_pages, instructions),
    ]
    return [one for one in candidates if 10 * len(one.breaches) <= len(pages)]


def _may_require(key: str, types: set[str], instructions: Instructions) -> bool:
    """Whether any page can have the key or the instructions name it, and nothing makes it optional."""
    is_asked_for = key in _KEYS_OF_ANY_PAGE or instructions.keys.names(key)
    return is_asked_for and key not in _OPTIONAL_KEYS and not instructions.keys.is_optional(key, types)


def _required(key: str, pages: Sequence[Sample]) -> Convention:
    return Convention(REQUIRED, key, frozenset(page.path for page in pages if key not in page.filled))


def _values(
    key: str, pages: Sequence[Sample], topic_pages: Sequence[Sample], instructions: Instructions
) -> Iterator[Convention]:
    """The values that the instructions list, unless any page has another that is no slip for one of them."""
    values = instructions.keys.values(key)
    if not values:
        return
    others = {item for page in topic_pages for item in page.items.get(key, ())} - set(values)
    if all(other and (miss := near_miss(other, values)) and miss.is_sure for other in others):
        breaches = (page.path for page in pages if not others.isdisjoint(page.items.get(key, ())))
        yield Convention(VALUES, key, frozenset(breaches), values)


def _holds_a_day(key: str, instructions: Instructions) -> bool:
    """Whether the instructions say so, or else whether the date is the page's own, whose day is always known."""
    stated = instructions.keys.holds_a_day(key)
    return key in _OWN_DATES if stated is None else stated


def _dates(key: str, pages: Sequence[Sample]) -> Convention:
    breaches = (page.path for page in pages if not all(map(is_iso_date, page.items.get(key, ()))))
    return Convention(DATES, key, frozenset(breaches))


def _naming(
    folder: str, pages: Sequence[Sample], topic_pages: Sequence[Sample], instructions: Instructions
) -> Iterator[Convention]:
    """The style that the instructions alone name, or if they name none, that every page of the topic has."""
    stated = instructions.name_styles(folder)
    for words, style, joint in _STYLES:
        # Only names of several words show a style.
        if 3 * sum(bool(joint.search(basename(page.path))) for page in pages) < len(pages):
            continue
        if stated <= words if stated else all(fits_name(style, basename(one.path)) for one in topic_pages):
            breaches = (page.path for page in pages if not fits_name(style, basename(page.path)))
            yield Convention(FILE_NAME, style, frozenset(breaches))
