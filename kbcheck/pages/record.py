"""All that the rules need to know about one document, small enough to cache."""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from kbcheck.pages.roles import ARTICLE, SOURCE
from kbcheck.text.spans import Span

WIKILINK = "wikilink"
MARKDOWN = "markdown"
PLAIN = "plain"
"""An item of `sources` or a relation list that is a bare name or path."""
UNQUOTED = "unquoted"
"""A `[[link]]` that YAML reads as a list in a list."""
PATH = "path"
"""A frontmatter value that may be a file's path, as under `cover`."""
SITE_PATH = "site path"
"""A page's path in a site's link tag or menu."""

EMBED = 1
IN_TABLE = 2
RAW_PIPE = 4
CITATION = 64
"""It names a source inline, or under a key such as `source_file`."""

LOCKED = "locked"
"""Its author means it to be left alone, however that is spelled."""
LOCKED_FOR_KB = "locked for kb"
"""kb takes fewer spellings for a lock."""
STUB = "stub"
POINTER = "pointer"
"""Its frontmatter says that it only leads to another page."""
VERBATIM = "verbatim"
"""A translation or transcript."""
BLANK_BODY = "blank body"
INDEX_PAGE = "index page"
RELATED_LIST = "related list"
RELATED_OTHER = "related of another shape"
UNPARSED = "unparsed"
"""The frontmatter, or the whole file, could not be read."""
SKIPPED_BY_KB = "skipped by kb"
HIDDEN_BLOCK = "hidden block"
DRAFT = "draft"
PRIVATE = "private"
KNOWLEDGE = "knowledge"
FROM_THE_WEB = "from the web"


class Link(NamedTuple):
    line: int
    column: int
    end_column: int
    form: str
    target: str
    fragment: str
    key: str
    """The frontmatter key that holds it; empty in the body."""
    flags: int

    @property
    def span(self) -> Span:
        return self.line, self.column, self.line, self.end_column

    @property
    def cites_source(self) -> bool:
        return self.key == "sources" or bool(self.flags & CITATION)


class Term(NamedTuple):
    spelling: str
    key: str
    is_alias: bool
    is_declared: bool
    """By the frontmatter or the file's name, and not by a heading alone."""
    span: Span


class Flaw(NamedTuple):
    """Something wrong that a rule can see from the file alone."""

    span: Span
    message: str
    help: str = ""
    subject: str | None = None
    reason: str | None = None
    repair: tuple[tuple[Span, str], ...] = ()
    """New text for each span, as an unsafe fix."""
    severity: str = ""
    """Empty for the rule's own."""


class Record(NamedTuple):
    path_role: str
    role: str
    """The path's role, unless the contents say otherwise."""
    traits: list[str]
    title: str = ""
    checksum: int = 0
    """Of the whole file, so that a fix can tell that it has the bytes which were checked."""
    body_hash: str = ""
    body_line: int = 1
    updated: str = ""
    scraped: str = ""
    owned: dict[str, str] = {}  # noqa: RUF012
    key_spans: dict[str, Span] = {}  # noqa: RUF012
    german_tags: list[str] = []  # noqa: RUF012
    """The page's tags, if it is in German: there they tell a term from its everyday homonym."""
    anchors: list[str] = []  # noqa: RUF012
    ignores: list[tuple[str, Span]] = []  # noqa: RUF012
    links: list[Link] = []  # noqa: RUF012
    names: list[tuple[str, str]] = []  # noqa: RUF012
    """What a link may call the page besides its file's name, each after its kind in `page_names`."""
    terms: list[Term] = []  # noqa: RUF012
    marks: list[str] = []  # noqa: RUF012
    """See `marks.py`."""
    flaws: dict[str, list[Flaw]] = {}  # noqa: RUF012
    """By the name of the rule that found them."""
    heading_levels: str = ""
    """A digit for each of the first `anchors`: the headings that divide the page."""
    created: str = ""

    @property
    def is_read(self) -> bool:
        return bool(self.body_hash)


class Outline(NamedTuple):
    """All that a rule learns of a page at the other end of a link, and so all that a change must compare."""

    role: str
    traits: list[str]
    is_read: bool
    anchors: list[str]
    scraped: str
    heading_levels: str


def is_loaded_by_kb(record: Record) -> bool:
    return record.role in (SOURCE, ARTICLE) and SKIPPED_BY_KB not in record.traits


def outline_of(record: Record) -> Outline:
    return Outline._make(getattr(record, field) for field in Outline._fields)


class Standing(NamedTuple):
    """All that a rule learns of a page that doubles another, besides its marks and its text."""

    role: str
    traits: list[str]
    day: str
    """On which it says that it was created or captured."""
    ignores: list[str]


def standing_of(record: Record) -> Standing:
    ignores = [entry for entry, _ in record.ignores]
    return Standing(record.role, record.traits, record.created or record.scraped, ignores)


class Claim(NamedTuple):
    """One article's hold on a term. It is all that a rule learns of the article by that term."""

    article: str
    terms: tuple[Term, ...]
    german_tags: tuple[str, ...]
    is_symlink: bool


def claim_of(path: str, record: Record, key: str, *, is_symlink: bool) -> Claim:
    return Claim(
        path, tuple(term for term in record.terms if term.key == key), tuple(record.german_tags), is_symlink
    )


class Mention(NamedTuple):
    """The first place where a page spells a term in one way."""

    text: str
    span: Span
    is_plain: bool
    can_link: bool
    in_table: bool


Scan = dict[str, list[Mention]]

encode_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, check_circular=False).encode
decode_json = json.JSONDecoder().decode
_new: Any = tuple.__new__


def _decode_flaw(fields: list[Any]) -> Flaw:
    flaw = Flaw._make(fields)
    return flaw._replace(
        span=tuple(fields[0]), repair=tuple((_new(tuple, at), new) for at, new in flaw.repair)
    )


# JSON has no tuples, and spans must compare with other spans. A field of plain JSON needs no line here.
_DECODERS: dict[str, Callable[[Any], Any]] = {
    "key_spans": lambda spans: {key: tuple(span) for key, span in spans.items()},
    "ignores": lambda entries: [(entry, tuple(span)) for entry, span in entries],
    "links": lambda links: [_new(Link, link) for link in links],
    "names": lambda names: list(map(tuple, names)),
    "terms": lambda terms: [_new(Term, (*names, tuple(span))) for *names, span in terms],
    "flaws": lambda flaws: {rule: list(map(_decode_flaw, found)) for rule, found in flaws.items()},
}
_DECODERS_BY_POSITION = [(Record._fields.index(field), decoder) for field, decoder in _DECODERS.items()]


@lru_cache(maxsize=2000)
def decode_record(text: str) -> Record:
    """Reads a record from its stored form. The result is shared, and must not be changed."""
    fields = decode_json(text)
    for position, decoder in _DECODERS_BY_POSITION:
        if fields[position]:
            fields[position] = decoder(fields[position])
    return Record._make(fields)


def decode_scan(text: str) -> Scan:
    return {
        key: [_new(Mention, (written, tuple(span), *flags)) for written, span, *flags in found]
        for key, found in decode_json(text).items()
    }
