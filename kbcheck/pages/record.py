"""All that the rules need to know about one document, small enough to cache."""

import json
from functools import lru_cache
from typing import Any, NamedTuple

from kbcheck.text.spans import Span

WIKILINK = "wikilink"
MARKDOWN = "markdown"
PLAIN = "plain"
"""An item of `sources` or a relation list that is a bare name or path."""
UNQUOTED = "unquoted"
"""A `[[link]]` that YAML reads as a list in a list."""

EMBED = 1
IN_TABLE = 2
RAW_PIPE = 4

LOCKED = "locked"
STUB = "stub"
BLANK_BODY = "blank body"
INDEX_PAGE = "index page"
OFF_TOPIC = "off topic"
NO_CRITERION = "no criterion"
RELATED_LIST = "related list"
RELATED_OTHER = "related of another shape"
UNPARSED = "unparsed"
"""The frontmatter, or the whole file, could not be read."""
SKIPPED_BY_KB = "skipped by kb"
HIDDEN_BLOCK = "hidden block"
DRAFT = "draft"
PRIVATE = "private"
KNOWLEDGE = "knowledge"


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


class Term(NamedTuple):
    spelling: str
    key: str
    is_alias: bool
    span: Span


class Problem(NamedTuple):
    """Something wrong that can be seen from the file alone."""

    kind: str
    span: Span
    message: str
    remedy: str = ""
    subject: str | None = None
    reason: str | None = None
    repair: tuple[tuple[Span, str], ...] = ()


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
    terms: list[Term] = []  # noqa: RUF012
    problems: list[Problem] = []  # noqa: RUF012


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


@lru_cache(maxsize=2000)
def decode_record(text: str) -> Record:
    """The result is shared, and must not be changed. JSON has no tuples, and spans must compare with other spans."""
    fields = decode_json(text)
    key_spans, german_tags, anchors, ignores, links, terms, problems = fields[-7:]
    fields[-7:] = (
        {key: tuple(span) for key, span in key_spans.items()},
        german_tags,
        anchors,
        [(entry, tuple(span)) for entry, span in ignores],
        [_new(Link, link) for link in links],
        [Term(spelling, key, is_alias, tuple(span)) for spelling, key, is_alias, span in terms],
        list(map(_decode_problem, problems)),
    )
    return Record._make(fields)


def _decode_problem(fields: list[Any]) -> Problem:
    kind, span, *texts, repair = fields
    problem: Problem = _new(
        Problem, (kind, tuple(span), *texts, tuple((tuple(at), new) for at, new in repair))
    )
    return problem


def decode_scan(text: str) -> Scan:
    return {
        key: [_new(Mention, (written, tuple(span), *flags)) for written, span, *flags in found]
        for key, found in decode_json(text).items()
    }
