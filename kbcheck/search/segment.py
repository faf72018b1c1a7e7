"""An inverted index of some documents, written once, and afterwards only told which of them are gone.

What is ranked is a unit: a passage, or a whole document. A unit's number, from 1, is held as one character, and
so is a count. A posting list is then a string, which is compact, quick to load, and can be bisected as it is.
"""

import os
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple
from zlib import crc32

from kbcheck.pages.record import decode_json, encode_json

UNITS = "units"

_LARGEST = 0x10FFFF
_BUCKET_CHARACTERS = 3000
_DETAILS_TOGETHER = 16
_FULL_UNITS = 50_000
_FULL_TERMS = 2_000_000


class Unit(NamedTuple):
    terms: list[str]
    lengths: tuple[int, ...]
    """One for each field."""


class Analysis(NamedTuple):
    """What the index keeps of one document."""

    units: list[Unit] = []  # noqa: RUF012
    tallies: dict[str, int] = {}  # noqa: RUF012
    """Counts to be summed over the documents that are in the index."""
    details: Any = None
    """Anything that JSON can hold."""


class Header(NamedTuple):
    name: str
    buckets: int
    size: int
    """How many documents it was built from."""
    tallies: dict[str, int]
    gone: list[tuple[int, int]]
    """For each removed document: its first unit, and the one after its last."""
    removed: list[int]


class Built(NamedTuple):
    header: Header
    values: dict[str, str]


class Postings(NamedTuple):
    units: str
    counts: str


class SegmentBuilder:
    def __init__(self) -> None:
        self._occurrences: defaultdict[str, list[str]] = defaultdict(list)
        self._lengths: list[tuple[int, ...]] = []
        self._names: list[str] = []
        self._ids: list[str] = []
        self._firsts: list[int] = []
        self._details: list[str] = []
        self._tallies: Counter[str] = Counter()
        self._terms = 0

    @property
    def is_full(self) -> bool:
        return len(self._lengths) >= _FULL_UNITS or self._terms >= _FULL_TERMS

    def add(self, name: str, content_id: str, analysis: Analysis) -> None:
        tallies = {**analysis.tallies, UNITS: len(analysis.units)}
        self._names.append(name)
        self._ids.append(content_id)
        self._firsts.append(len(self._lengths) + 1)
        self._details.append(encode_json([tallies, analysis.details]))
        self._tallies.update(tallies)
        for terms, lengths in analysis.units:
            self._lengths.append(lengths)
            self._terms += len(terms)
            # One append for each word of the vault, so the loop is left to C.
            lists = map(self._occurrences.__getitem__, terms)
            deque(map(list.append, lists, repeat(chr(len(self._lengths)))), 0)

    def build(self) -> Built:
        entries = {term: _encoded(units) for term, units in self._occurrences.items()}
        size = sum(map(len, entries)) + sum(map(len, entries.values()))
        buckets: list[list[str]] = [[] for _ in range(size // _BUCKET_CHARACTERS + 1)]
        for term, postings in entries.items():
            buckets[_bucket_of(term, len(buckets))].append(f"\0{term}\1{postings}")
        values = {f"terms {number}": "".join([*bucket, "\0"]) for number, bucket in enumerate(buckets)}
        for field, lengths in enumerate(zip(*self._lengths, strict=True)):
            values[f"lengths {field}"] = "\0" + "".join([chr(min(length, _LARGEST)) for length in lengths])
        for first in range(0, len(self._details), _DETAILS_TOGETHER):
            values[f"details {first}"] = "\n".join(self._details[first : first + _DETAILS_TOGETHER])
        values["names"], values["ids"] = "\0".join(self._names), "\0".join(self._ids)
        values["firsts"] = "".join(map(chr, [*self._firsts, len(self._lengths) + 1]))
        header = Header(os.urandom(8).hex(), len(buckets), len(self._names), dict(self._tallies), [], [])
        return Built(header, values)


def _encoded(occurrences: list[str]) -> str:
    if len(occurrences) == 1:
        return occurrences[0] + "\1"
    counts = Counter(occurrences)
    capped = counts.values() if len(occurrences) <= _LARGEST else map(min, counts.values(), repeat(_LARGEST))
    return "".join(counts) + "".join(map(chr, capped))


def _bucket_of(term: str, buckets: int) -> int:
    """A word's terms differ in what stands before a space, or in their endings, and are looked up together."""
    return crc32(term.rpartition(" ")[2][:5].encode()) % buckets


class Segment:
    def __init__(self, header: Header, read: Callable[[str], str]) -> None:
        self.header = header
        self._read = read
        self._last_bucket = -1, ""

    @property
    def document_count(self) -> int:
        return self.header.size - len(self.header.removed)

    def documents(self) -> Iterator[tuple[int, str, str]]:
        """The number, name and content id of each that has not been removed."""
        found = zip(range(self.header.size), self._names, self._read("ids").split("\0"), strict=True)
        removed = set(self.header.removed)
        return (document for document in found if document[0] not in removed) if removed else found

    def remove(self, number: int) -> None:
        header = self.header
        for key, count in self._entry(number)[0].items():
            header.tallies[key] -= count
        header.removed.append(number)
        header.gone.append((ord(self._firsts[number]), ord(self._firsts[number + 1])))

    def postings(self, term: str) -> Postings:
        number = _bucket_of(term, self.header.buckets)
        if number != self._last_bucket[0]:
            self._last_bucket = number, self._read(f"terms {number}")
        bucket = self._last_bucket[1]
        at = bucket.find(f"\0{term}\1")
        both = bucket[at + len(term) + 2 : bucket.index("\0", at + 1)] if at >= 0 else ""
        units, counts = both[: len(both) // 2], both[len(both) // 2 :]
        for first, end in self.header.gone if both else ():
            start, stop = bisect_left(units, chr(first)), bisect_left(units, chr(end))
            if start < stop:
                units, counts = units[:start] + units[stop:], counts[:start] + counts[stop:]
        return Postings(units, counts)

    def lengths(self, field: int) -> str:
        """By unit number."""
        return self._read(f"lengths {field}")

    def locate(self, unit: str) -> tuple[str, int, int]:
        """The name of a unit's document, its position in that document, and the document's number."""
        number = bisect_right(self._firsts, unit) - 1
        return self._names[number], ord(unit) - ord(self._firsts[number]), number

    def details(self, number: int) -> Any:
        return self._entry(number)[1]

    def _entry(self, number: int) -> Any:
        position = number % _DETAILS_TOGETHER
        return decode_json(self._read(f"details {number - position}").split("\n")[position])

    @cached_property
    def _names(self) -> list[str]:
        return self._read("names").split("\0")

    @cached_property
    def _firsts(self) -> str:
        return self._read("firsts")
