"""What a search runs over, be it topics or packs, and the hits that it gives."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import islice
from typing import NamedTuple, Protocol
from zlib import crc32

from kbcheck.kb.retrieval import estimate_tokens, tokens_for
from kbcheck.search.index import Index
from kbcheck.search.passage_index import Match, rank_passages
from kbcheck.search.passages import Passage, anchor_of
from kbcheck.text.decoding import read_text

# Far enough down the ranking to fill any budget with passages that still have to do with the question.
_MOST_TRIED = 1000


class Origin(NamedTuple):
    path: str
    """As it is shown."""
    phone_region: str = ""
    pack: str = ""
    is_unreviewed: bool = False


class Library(Protocol):
    def passage_index(self) -> AbstractContextManager[Index]: ...

    def read(self, name: str) -> bytes:
        """Empty if it cannot be read."""

    def origin(self, name: str) -> Origin: ...


class Hit(NamedTuple):
    origin: Origin
    title: str
    score: float
    passage: Passage
    text: str
    data: bytes
    """The whole file."""

    @property
    def path(self) -> str:
        return self.origin.path

    @property
    def anchor(self) -> str:
        return anchor_of(self.path, self.passage.fragment)

    @property
    def tokens(self) -> int:
        return estimate_tokens(self.text)


class Answer(NamedTuple):
    hits: list[Hit]
    dropped: int
    """How many matches were passed over because they would overrun the budget."""


def search(library: Library, query: str, limit: int) -> list[Hit]:
    """A limit of 0 gives all."""
    with library.passage_index() as index:
        return list(islice(_hits(library, rank_passages(index, query)), min(limit, sys.maxsize) or None))


def answer(library: Library, question: str, limit: int, budget: int) -> Answer:
    """The best passages that fit whole. A limit or budget of 0 is none."""
    hits: list[Hit] = []
    dropped = spent = 0
    with library.passage_index() as index:
        for match in rank_passages(index, question):
            if budget and spent + tokens_for(match.passage.end - match.passage.start) > budget:
                dropped += 1
            else:
                for hit in _hits(library, [match]):
                    hits.append(hit)
                    spent += hit.tokens
            if 0 < limit <= len(hits) or 0 < budget <= spent or dropped >= _MOST_TRIED:
                break
    return Answer(hits, dropped)


def _hits(library: Library, matches: Iterable[Match]) -> Iterator[Hit]:
    """Skips a passage whose file has changed or gone since it was indexed."""
    files: dict[str, tuple[bytes, str]] = {}
    for name, score, title, checksum, passage in matches:
        if name not in files:
            data = library.read(name)
            files[name] = data, read_text(data)[0] if crc32(data) == checksum else ""
        data, text = files[name]
        if text:
            yield Hit(library.origin(name), title, score, passage, text[passage.start : passage.end], data)
