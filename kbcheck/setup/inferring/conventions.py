"""The keys, values, dates and naming that a set of pages follows."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from posixpath import basename
from typing import NamedTuple
from unicodedata import normalize

from kbcheck.pages.document import Document
from kbcheck.pages.frontmatter_links import IGNORE_KEY
from kbcheck.pages.record import POINTER, Record
from kbcheck.rules.conventions.entries import near_miss
from kbcheck.rules.conventions.page_shape import fits_name
from kbcheck.system.paths import folder_of, without_page_ending
from kbcheck.text.chars import fold
from kbcheck.text.dates import EDIT_KEYS, day_of, is_iso_date
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import text_of

REQUIRED, VALUES, DATES, FILE_NAME = "required", "values", "dates", "file-name"


_ENOUGH_USES = 10
_MOST_VALUES = 8
_PAGES_FOR_EACH_VALUE = 3
_LEAST_OF_A_KIND = 3
_OWN_DATES = ("created", "created_at", "createdAt", "modified", *EDIT_KEYS)
_TYPE_KEYS = ("type", "kind", "page_type", "page-type", "typ", "tipo", "тип", "类型", "유형")
# Tags, authors and domains also look closed in a young wiki, so a key must be known to grade or sort pages.
_CLOSED_KEY = pattern(
    r"(?:.*[-_])?(?:status|state|stage|confidence|maturity|priority|visibility|difficulty|lifecycle"
    r"|estado|stato|statut|статус|状态|상태)|category"
)
# What a page is about may have no author, date or address that anyone knows.
_OUTSIDE_FACT = pattern(r"(?:.*[-_])?(?:published|publisher|authors?|year|url|doi|isbn|venue)(?:[-_].*)?")
_COMPUTED = pattern(r".*[-_](?:count|score|hash|refs)")
_OPTIONAL_KEYS = (
    "aliases",
    "alias",
    "synonyms",
    "cssclasses",
    "cssclass",
    "slug",
    "sidebar_label",
    "sidebar_position",
)
KEYS_OF_ANY_PAGE = ("title", "tags", *_OWN_DATES, *_TYPE_KEYS)
_SCALES = (("high", "medium", "low"), ("High", "Medium", "Low"))
_LABEL = pattern(r"[^\W\d_][\w /-]{0,29}")
_ACRONYM = pattern(r"(?<![^\W_])[A-Z][A-Z\d]+s?(?![^\W_])")
_LETTERED = pattern(r".*[-_ ]\w")


class Sample(NamedTuple):
    """What inference reads of one page."""

    path: str
    items: dict[str, list[str | None]]
    """By key, the text of each item that is not empty; None for a collection."""
    empty: frozenset[str]
    is_pointer: bool


class Convention(NamedTuple):
    part: str
    """The key of `[[pages]]` that says it."""
    name: str
    """A key of the frontmatter, or a style of naming."""
    breaches: frozenset[str]
    values: tuple[str, ...] = ()


def sample_of(path: str, document: Document, record: Record) -> Sample:
    items = {
        key: [
            node.written and normalize("NFC", node.written)
            for node in document.items(key)
            if text_of(node.value)
        ]
        for key in document.values
        if key != IGNORE_KEY and key.isprintable()
    }
    empty = frozenset(key for key in items if not text_of(document.values[key]))
    return Sample(path, items, empty, POINTER in record.traits)


def conventions_of(pages: Sequence[Sample], topic_pages: Sequence[Sample]) -> list[Convention]:
    """Those that nine pages in ten follow, and that the rest do not break for a reason."""
    counts = Counter(key for page in pages for key in page.items)
    keys = [key for key, count in counts.items() if 2 * count >= len(pages)]
    candidates = [
        *(found for key in keys for found in _required(key, pages)),
        *(found for key in keys for found in _values(key, pages, topic_pages)),
        *(found for key in keys for found in _dates(key, pages)),
        *_naming(pages),
    ]
    kinds = _kinds(pages)
    return [
        one
        for one in candidates
        if _are_few(len(one.breaches), len(pages))
        and (one.part == VALUES or not any(2 * len(kind & one.breaches) > len(kind) for kind in kinds))
    ]


def _are_few(count: int, total: int) -> bool:
    return 10 * count <= total


def _kinds(pages: Sequence[Sample]) -> list[set[str]]:
    """Pages that may have rules of their own: those of one subfolder or type, and redirects."""
    groups: dict[tuple[str | None, ...], set[str]] = defaultdict(set)
    for page in pages:
        groups["folder", folder_of(page.path)].add(page.path)
        for key in _TYPE_KEYS:
            if page.items.get(key):
                groups[key, *page.items[key]].add(page.path)
    kinds = [paths for paths in groups.values() if len(paths) >= _LEAST_OF_A_KIND]
    return [*kinds, {page.path for page in pages if page.is_pointer}]


def _required(key: str, pages: Sequence[Sample]) -> Iterator[Convention]:
    """A key that is left empty more than once is a blank to fill in when there is something to say."""
    lacking = [page for page in pages if key not in page.items or key in page.empty]
    is_not_the_authors = _OUTSIDE_FACT.fullmatch(fold(key)) or _COMPUTED.fullmatch(fold(key))
    if fold(key) in _OPTIONAL_KEYS or (lacking and is_not_the_authors):
        return
    if key not in KEYS_OF_ANY_PAGE and _are_of_other_types(key, lacking, pages):
        return
    if sum(key in page.empty for page in pages) <= 1 and not _have_own_template(key, lacking, pages):
        yield Convention(REQUIRED, key, frozenset(page.path for page in lacking))


def _are_of_other_types(key: str, lacking: list[Sample], pages: Sequence[Sample]) -> bool:
    """Whether most of the pages that lack the key are of types that never have it."""
    having = {_type_of(page) for page in pages if key in page.items}
    names = [name for kind in having for name in kind]
    others = [
        kind
        for kind in map(_type_of, lacking)
        if kind and kind not in having and not _is_near_miss(kind[0], names)
    ]
    return 2 * len(others) > len(lacking)


def _type_of(page: Sample) -> tuple[str, ...]:
    return tuple(item for key in _TYPE_KEYS for item in page.items.get(key, ()) if item)


def _have_own_template(key: str, lacking: list[Sample], pages: Sequence[Sample]) -> bool:
    """Whether several of the pages that lack the key have one that is mostly theirs, and no misspelling of it."""
    theirs = Counter(other for page in lacking for other in page.items)
    return any(
        count >= _LEAST_OF_A_KIND
        and 2 * count > sum(other in page.items for page in pages)
        and not near_miss(other, [key])
        for other, count in theirs.items()
    )


def _values(key: str, pages: Sequence[Sample], topic_pages: Sequence[Sample]) -> Iterator[Convention]:
    """A folder has its own types. A status that any page of the topic has may come to be that of these."""
    is_type = key in _TYPE_KEYS
    if not (is_type or _CLOSED_KEY.fullmatch(fold(key))):
        return
    counts = Counter(item for page in (pages if is_type else topic_pages) for item in page.items.get(key, ()))
    labels = Counter({item: count for item, count in counts.items() if item and _LABEL.fullmatch(item)})
    if len(labels) < len(counts) or labels.total() < min(_ENOUGH_USES, len(pages)):
        return
    allowed: list[str] = []
    for label, count in labels.most_common():
        if not _is_near_miss(label, [other for other in allowed if labels[other] > count]):
            allowed.append(label)
    # Many values that occur once foretell more, and one status alone is where the pages stand today.
    is_open = sum(labels[label] == 1 for label in allowed) > 2
    is_small = len(allowed) <= min(_MOST_VALUES, labels.total() / _PAGES_FOR_EACH_VALUE)
    if is_open or not is_small or (len(allowed) == 1 and not is_type):
        return
    values = next((scale for scale in _SCALES if set(allowed) <= set(scale)), tuple(allowed))
    others = (page.path for page in pages if not set(page.items.get(key, ())) <= set(values))
    yield Convention(VALUES, key, frozenset(others), values)


def _is_near_miss(label: str, commoner: list[str]) -> bool:
    """`tier-b` is one letter from `tier-a`, and no slip."""
    word = fold(label)
    if any(word in (one, f"{one[:-1]}ies", f"{one[:-2]}es") for one in map(fold, commoner)):
        return True
    miss = near_miss(label, commoner)
    return bool(miss and miss.is_sure and not _LETTERED.fullmatch(label))


def _dates(key: str, pages: Sequence[Sample]) -> Iterator[Convention]:
    """A page knows the day on which it was written. Of anything else, a year or `unknown` may be all there is."""
    filled = [(page.path, item) for page in pages for item in page.items.get(key, ())]
    others = [(path, item) for path, item in filled if not is_iso_date(item)]
    are_slips = key in _OWN_DATES or all(day_of(item) for _, item in others)
    if len(filled) >= min(_ENOUGH_USES - 1, len(pages)) and _are_few(len(others), len(filled)) and are_slips:
        yield Convention(DATES, key, frozenset(path for path, _ in others))


def _naming(pages: Sequence[Sample]) -> Iterator[Convention]:
    """Only names of several words, in a script that has capitals, show a style."""
    for style, separator in (("kebab-case", "-"), ("snake_case", "_")):
        others = frozenset(page.path for page in pages if not fits_name(style, basename(page.path)))
        stems = (without_page_ending(basename(page.path)) for page in pages if page.path not in others)
        # Such a name keeps an acronym, or a program made it of a title. One with a dot is a product's.
        nearly = sum(separator in basename(path) for path in others)
        if (
            nearly <= 1
            and not any("." in without_page_ending(basename(path)) for path in others)
            and 3 * sum(separator in stem and stem.islower() for stem in stems) >= len(pages)
        ):
            yield Convention(FILE_NAME, style, others)


def keeps_an_acronym(style: str, path: str) -> bool:
    """Of a name that breaks the style: whether it does so only as `AES.md` or `MAC-address.md` does."""
    return fits_name(style, _ACRONYM.sub(lambda found: found[0].lower(), basename(path)))


def is_named_freely(style: str, pages: Sequence[Sample], topic_pages: Sequence[Sample]) -> bool:
    """Whether more pages than these lie in other folders that mix the style with other names."""
    own = {page.path for page in pages}
    fitting = defaultdict(list)
    for page in topic_pages:
        if page.path not in own:
            fitting[folder_of(page.path)].append(fits_name(style, basename(page.path)))
    mixed = (
        len(fits)
        for fits in fitting.values()
        if not _are_few(fits.count(True), len(fits)) and not _are_few(fits.count(False), len(fits))
    )
    return sum(mixed) > len(pages)
