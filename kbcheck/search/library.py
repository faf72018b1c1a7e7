"""What a search runs over, be it topics or packs, and the hits that it gives."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cache
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple, Protocol, TypeVar
from zlib import crc32

from kbcheck.kb.retrieval import estimate_tokens, tokens_for
from kbcheck.pages.roles import ARTICLE, SUMMARY
from kbcheck.search.conditions import Condition, pages_meeting, why_unmet
from kbcheck.search.index import Index
from kbcheck.search.passages import Passage, anchor_of
from kbcheck.search.ranking import Match, PassageRanking
from kbcheck.text.decoding import read_text

# Far enough down the ranking to fill any budget with passages that still have to do with the question.
_MOST_TRIED = 1000
# What a passage's score counts for in an answer. An index names everything, and so outscores the page that explains it.
_WEIGHT_BESIDE_ARTICLES = 0.6
_WEIGHT_OF_SIGNPOSTS = 0.15
_LEAST_SHARE_OF_BEST = 0.35
_NEARLY_ALL = 0.97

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

    def role(self, name: str) -> str: ...

    def is_signpost(self, name: str) -> bool:
        """An index, an instruction file, a template or a log: it leads to answers, and seldom holds one."""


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


class Query(NamedTuple):
    words: str
    where: Sequence[Condition] = ()
    roles: Sequence[str] = ()
    """With none, every page is searched."""

    def takes(self, library: Library, name: str) -> bool:
        return not self.roles or library.role(name) in self.roles


def search(library: Library, query: Query, limit: int) -> Answer:
    """A limit of 0 gives all."""
    origin = cache(library.origin)

    def in_order(matches: Iterator[Match]) -> Iterator[Match]:
        return reports_last(matches, lambda match: origin(match.name).is_report)

    return _find(library, query, _Selection(library, limit, 0), limit // 2, lambda _: 1, in_order)


def answer(library: Library, query: Query, limit: int | None, budget: int) -> Answer:
    """The best passages that fit whole. A limit or budget of 0 is none.

    Passages that score far below the best are left out: with a `limit`, only those of signposts, and with 0 none.
    """

    selection = _Selection(library, limit or 0, budget)

    @cache
    def weight(name: str) -> float:
        if query.roles:
            return 1
        if library.is_signpost(name):
            return _WEIGHT_OF_SIGNPOSTS
        return 1 if library.role(name) in (ARTICLE, SUMMARY) else _WEIGHT_BESIDE_ARTICLES

    def in_order(matches: Iterator[Match]) -> Iterator[Match]:
        floor = 0.0
        for score, match in _reweighed(matches, weight):
            floor = floor or (score - match.name_gain * weight(match.name)) * _LEAST_SHARE_OF_BEST
            if limit is None and (score < floor or selection.is_nearly_spent):
                return
            if limit == 0 or score >= floor or weight(match.name) > _WEIGHT_OF_SIGNPOSTS:
                yield match

    most_named = max(limit - 1, 1) if limit else _MOST_TRIED
    return _find(library, query, selection, most_named, weight, in_order)


def _reweighed(matches: Iterator[Match], weight: Callable[[str], float]) -> Iterator[tuple[float, Match]]:
    """The best first. No weight is above 1, so a match waits only until those that are left score less than it."""
    waiting: list[tuple[float, int, Match]] = []
    for number, match in enumerate(matches):
        while waiting and -waiting[0][0] >= match.score:
            score, _, best = heappop(waiting)
            yield -score, best
        heappush(waiting, (-match.score * weight(match.name), number, match))
    yield from ((-score, match) for score, _, match in sorted(waiting))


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
    query: Query,
    terms_for: Callable[[str], Iterable[str]],
    *,
    is_narrowed: bool,
) -> NoMatch:
    """`is_narrowed` says that pages of other roles match."""
    from kbcheck.search.spelling import respelled

    if is_narrowed:
        return NoMatch(note=f"No page that matches has the role {' or '.join(query.roles)}.")
    pages = pages_meeting(index, query.where)
    if query.where and not pages:
        return NoMatch(note=why_unmet(index, query.where))
    return NoMatch(suggestion=respelled(index, query.words, pages, terms_for, library.read))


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

    @property
    def is_nearly_spent(self) -> bool:
        """All that would still fit is scraps, and looking for them takes longest."""
        return 0 < self._budget * _NEARLY_ALL <= self._spent

    def offer(self, match: Match) -> bool:
        """Whether it is now among the hits. A passage whose file has changed since it was indexed is not."""
        name, score, title, checksum, passage, _ = match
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
    library: Library,
    query: Query,
    selection: _Selection,
    most_named: int,
    weight: Callable[[str], float],
    in_order: Callable[[Iterator[Match]], Iterator[Match]],
) -> Answer:
    """The pages that the query names have first claim on the limit and the budget, and no better rank for it."""
    origin = cache(library.origin)

    def may_claim(name: str) -> bool:
        return (
            query.takes(library, name) and not origin(name).is_report and weight(name) > _WEIGHT_OF_SIGNPOSTS
        )

    with library.passage_index() as index:
        ranking = PassageRanking(index, query.words, pages_meeting(index, query.where))
        named = ([match for match in matches if may_claim(match.name)] for matches in ranking.named())
        for matches in islice(filter(None, named), min(most_named, _MOST_TRIED)):
            for match in sorted(matches, key=lambda match: origin(match.name).is_source):
                if selection.offer(match):
                    break
        for match in in_order(match for match in ranking.matches() if query.takes(library, match.name)):
            selection.offer(match)
            if selection.is_full:
                break
        if not (selection.hits or selection.dropped):
            is_narrowed = bool(query.roles) and any(ranking.matches())
            return Answer([], 0, advise(library, index, query, ranking.terms_for, is_narrowed=is_narrowed))

    def rank(key: tuple[str, int]) -> tuple[bool, float, tuple[str, int]]:
        hit = selection.hits[key]
        return hit.origin.is_report, -hit.score * weight(key[0]), key

    return Answer([selection.hits[key] for key in sorted(selection.hits, key=rank)], len(selection.dropped))
