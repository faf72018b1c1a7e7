"""Fixes as data. A rule says what should change; the engine works out the bytes and writes them."""

from collections.abc import Sequence
from typing import NamedTuple

from kbcheck.text.spans import Span


class Replace(NamedTuple):
    """Literal text for each span."""

    edits: Sequence[tuple[Span, str]]


class EscapePipes(NamedTuple):
    span: Span


class QuoteLink(NamedTuple):
    span: Span
    key: str


class LinkInPlace(NamedTuple):
    span: Span
    article: str
    in_table: bool


class Retarget(NamedTuple):
    """Point the link at another file, and keep the words that the reader sees."""

    span: Span
    path: str
    in_table: bool
    is_rename: bool


class Respell(NamedTuple):
    """Write a Markdown link's destination so that its tool follows it: spaces escaped, and any new fragment."""

    span: Span
    fragment: str | None = None


class AddRelated(NamedTuple):
    article: str


class AddEntry(NamedTuple):
    """It edits the index, and not the page that has the finding."""

    hub: str
    page: str


class ReplaceItem(NamedTuple):
    """In a list that kb wrote. With no `path`, the item is dropped."""

    key: str
    target: str
    path: str | None


class RestoreEntry(NamedTuple):
    key: str
    value_hash: str
    written_body: str


class AdoptRow(NamedTuple):
    old_path: str


class CarryJudgments(NamedTuple):
    judged_body: str


class RepairLog(NamedTuple):
    topic_root: str


TextAction = Replace | EscapePipes | QuoteLink | LinkInPlace | Retarget | Respell
Action = (
    TextAction | AddRelated | AddEntry | ReplaceItem | RestoreEntry | AdoptRow | CarryJudgments | RepairLog
)


class Fix(NamedTuple):
    action: Action
    is_safe: bool
