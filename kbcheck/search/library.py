"""What a search runs over, be it topics or packs, and the hits that it gives."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cache
from itertools import islice
from typing import NamedTuple, Protocol, TypeVar
from zlib import crc32

from kbcheck.kb.retrieval import estimate_tokens, tokens_for
from kbcheck.search.conditions import Condition, pages_meeting, why_unmet
from kbcheck.search.index import Index
from kbcheck.search.passages import Passage, anchor_of
from kbcheck.search.ranking import Match, PassageRanking
from kbcheck.text.decoding import read_text

# Far enough down the ranking to fill any budget with passages that still have to do with the question.
_MOST_TRIED = 1000

Item = TypeVar("Item")


class HitOrigin(NamedTuple):
    path: str
    """As it is shown."""
    phone_region: str = ""
    pack: str = ""
    is_unreviewed: bool = False
    is_source: bool = False
    is_report: bool = False
    """A log or a report, which mentions everything and explains nothing."""


class Library(Protocol):
    def passage_index(self) -> AbstractContextManager[Index]: ...

    def read(self, name: str) -> bytes:
        """Empty if it cannot be read."""

    def origin(self, name: str) -> HitOrigin: ...


class Hit(NamedTuple):
    origin: HitOrigin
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


class NoMatch(NamedTuple):
    """For a query that matches nothing."""

    suggestion: str = ""
    """The query in a spelling that does."""
    note: str = ""
    """Why no page meets the conditions."""


class Answer(NamedTuple):
    hits: list[Hit]
    dropped: int = 0
    """How many matches were passed over because they would overrun the budget."""
    advice: NoMatch = NoMatch()


def search(library: Library, query: str, limit: int, where: Sequence[Condition] = ()) -> Answer:
    """A limit of 0 gives all."""
    return _find(library, query, where, _Selection(library, limit, 0), limit // 2)


def answer(
    library: Library, question: str, limit: int, budget: int, where: Sequence[Condition] = ()
) -> Answer:
    """The best passages that fit whole. A limit or budget of 0 is none."""
    most_named = max(limit - 1, 1) if limit else _MOST_TRIED
    return _find(library, question, where, _Selection(library, limit, budget), most_named)


def reports_last(items: Iterable[Item], is_report: Callable[[Item], bool]) -> Iterator[Item]:
    reports = []
    for item in items:
        if is_report(item):
            reports.append(item)
        else:
            yield item
    yield from reports


def advise(
    library: Library,
    index: Index,
    query: str,
    where: Sequence[Condition],
    terms_for: Callable[[str], Iterable[str]],
) -> NoMatch:
    from kbcheck.search.spelling import respelled

    pages = pages_meeting(index, where)
    if where and not pages:
        return NoMatch(note=why_unmet(index, where))
    return NoMatch(suggestion=respelled(index, query, pages, terms_for, library.read))


class _Selection:
    def __init__(self, library: Library, limit: int, budget: int) -> None:
        self._library = library
        self._limit = limit
        self._budget = budget
        self._spent = 0
        self._file = cache(self._read)
        self.hits: dict[tuple[str, int], Hit] = {}
        self.dropped: set[tuple[str, int]] = set()

    @property
    def is_full(self) -> bool:
        is_spent = 0 < self._budget <= self._spent or len(self.dropped) >= _MOST_TRIED
        return is_spent or 0 < self._limit <= len(self.hits)

    def offer(self, match: Match) -> bool:
        """Whether it is now among the hits. A passage whose file has changed since it was indexed is not."""
        name, score, title, checksum, passage = match
        key = name, passage.start
        if key in self.hits or self.is_full:
            return key in self.hits
        if self._budget and self._spent + tokens_for(passage.end - passage.start) > self._budget:
            self.dropped.add(key)
            return False
        data, text = self._file(name, checksum)
        if text:
            hit = Hit(
                self._library.origin(name), title, score, passage, text[passage.start : passage.end], data
            )
            self.hits[key] = hit
            self._spent += hit.tokens
        return bool(text)

    def _read(self, name: str, checksum: int) -> tuple[bytes, str]:
        data = self._library.read(name)
        return data, read_text(data) if crc32(data) == checksum else ""


def _find(
    library: Library, query: str, where: Sequence[Condition], selection: _Selection, most_named: int
) -> Answer:
    """The pages that the query names have first claim on the limit and the budget, and no better rank for it."""
    origin = cache(library.origin)
    with library.passage_index() as index:
        ranking = PassageRanking(index, query, pages_meeting(index, where))
        named = (
            [match for match in matches if not origin(match.name).is_report] for matches in ranking.named()
        )
        for matches in islice(filter(None, named), min(most_named, _MOST_TRIED)):
            for match in sorted(matches, key=lambda match: origin(match.name).is_source):
                if selection.offer(match):
                    break
        for match in reports_last(ranking.matches(), lambda match: origin(match.name).is_report):
            selection.offer(match)
            if selection.is_full:
                break
        if not (selection.hits or selection.dropped):
            return Answer([], 0, advise(library, index, query, where, ranking.terms_for))
    ranked = sorted(
        selection.hits.items(), key=lambda item: (item[1].origin.is_report, -item[1].score, item[0])
    )
    return Answer([hit for _, hit in ranked], len(selection.dropped))
