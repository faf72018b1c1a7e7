"""Reverse indexes: from a name, body, or term to the documents that have it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from kbcheck.index.tables import Table
from kbcheck.pages.names import dotted_folder, link_name, link_path, name_key
from kbcheck.pages.record import MARKDOWN, UNPARSED, WIKILINK, Record, decode_json, encode_json
from kbcheck.text.chars import fold

BARE_LINK = "b"
"""By name: a wikilink that is only that name, so that it can be resolved without reading the document."""
SPACED_LINK = "w"
"""The same, with spaces for all the name's hyphens."""
OTHER_LINK = "l"
LINK_KINDS = BARE_LINK, SPACED_LINK, OTHER_LINK
NAMED = "n"
"""By name: the pages whose records have it among their own names."""
MARKED = "m"
AFFECTS = "a"
BODY = "h"
CLAIMS = "c"
"""By namespace and term: the articles that have it as a title or alias."""
SAYS = "s"
"""By namespace and term: the pages that have it in plain text."""
ROW_BODY = "r"


class RecordKeys(NamedTuple):
    """What the index needs from a record."""

    role: str
    is_scannable: bool
    body_line: int
    keys: list[str]
    terms: list[str]


@lru_cache(maxsize=50_000)
def _link_posting(form: str, target: str, cites_source: bool) -> str:
    path = link_path(form, target)
    name = name_key(path)
    if form != WIKILINK or cites_source:
        return OTHER_LINK + name
    written = fold(path)
    if written == name:
        return BARE_LINK + name
    return (SPACED_LINK if written == name.replace("-", " ") else OTHER_LINK) + name


def keys_of(record: Record) -> RecordKeys:
    keys = {BODY + record.body_hash} if record.body_hash else set()
    for link in record.links:
        if link.target:
            keys.add(_link_posting(link.form, link.target, link.cites_source))
            if link.key == "affects":
                keys.add(AFFECTS + link_name(link))
            # Whether it is a link or a web address depends on the files of that name too.
            if link.form == MARKDOWN and (first := dotted_folder(link.target)):
                keys.add(OTHER_LINK + name_key(first))
    keys.update(NAMED + name_key(name) for _, name in record.names)
    keys.update(MARKED + mark for mark in record.marks)
    terms = list({term.key for term in record.terms})
    return RecordKeys(record.role, UNPARSED not in record.traits, record.body_line, list(keys), terms)


def term_posting(kind: str, space: str, key: str) -> str:
    return f"{kind}{space}\n{key}"


class Postings:
    """Sorted lists of paths. Changes are gathered, and take effect on `commit`."""

    def __init__(self, table: Table, lists: dict[str, list[str]] | None = None) -> None:
        self._table = table
        self._lists = dict(lists or {})
        self._added: defaultdict[str, list[str]] = defaultdict(list)
        self._removed: defaultdict[str, set[str]] = defaultdict(set)

    def fork(self) -> "Postings":
        return Postings(self._table, self._lists)

    def get(self, key: str) -> list[str]:
        if key in self._lists:
            return self._lists[key]
        stored = self._table.get(key)
        paths: list[str] = decode_json(stored) if stored else []
        return paths

    def __iter__(self) -> Iterator[str]:
        """The keys that have paths."""
        return (key for key, _ in self.as_table().items())

    def add(self, keys: Iterable[str], path: str) -> None:
        added = self._added
        for key in keys:
            added[key].append(path)

    def remove(self, keys: Iterable[str], path: str) -> None:
        for key in keys:
            self._removed[key].add(path)

    def commit(self) -> set[str]:
        """Applies the additions and removals, and returns the keys that may have changed."""
        touched = self._added.keys() | self._removed.keys()
        for key in touched:
            removed, added = self._removed.get(key), self._added.get(key, [])
            kept = self.get(key)
            self._lists[key] = sorted(
                ([path for path in kept if path not in removed] if removed else kept) + added
            )
        self._added.clear()
        self._removed.clear()
        return touched

    def as_table(self) -> Table:
        changes = {key: encode_json(paths) if paths else None for key, paths in self._lists.items()}
        return Table(self._table.stored, changes)
