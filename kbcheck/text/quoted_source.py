"""A source's text, and how much of a quotation it holds."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, islice
from typing import NamedTuple

from kbcheck.text.patterns import pattern
from kbcheck.text.wording import UNSPACED, lines_of_words, runs_of, words_of

_IS_UNSPACED = pattern(f"[{UNSPACED}]")
# Apart, since `re` finds a pattern's first character far faster than one of several.
_DESTINATION = pattern(r"\]\([^()\n]{0,600}\)")
_UNSPOKEN = (
    pattern(r"</?[a-zA-Z][^<>\n]{0,300}>"),
    pattern(r"&#?\w{2,8};"),
    pattern(r"[0-9][0-9]?:[0-9][0-9](?::[0-9][0-9])?(?:[.,][0-9]{3})?"),
)
_OMISSION = pattern(r"\. ?\. ?\.|…|\[[^\[\]]{0,300}\]\]?|【[^【】]{0,300}】")
_SENTENCE = pattern(r"\S(?:[^.!?。！？\n]|[.!?](?=\S)|\n(?=[^\W\dA-Z_]))*[.!?。！？]?")
_RUN, _UNSPACED_RUN = 3, 5
_SEARCHES = 600
"""After so many, an index of the source is cheaper than searching it again."""
_SCRAPS = 6
_PLACES = 8
_SAMPLE = 4000
_AROUND = 400


class ClosestPassage(NamedTuple):
    line: int
    text: str
    shared: int
    """How many of the quotation's words it has."""


class QuotedWords:
    """A quotation's words, in the pieces that ellipses and brackets leave."""

    def __init__(self, text: str) -> None:
        pieces = [words_of(piece) for piece in _OMISSION.split(_spoken(text))]
        unspaced = len(_IS_UNSPACED.findall(text))
        self.run = _UNSPACED_RUN if 2 * unspaced > sum(map(len, pieces)) else _RUN
        self.pieces = [piece for piece in pieces if len(piece) >= self.run]
        self.words = [word for piece in self.pieces for word in piece]
        self.length = len(self.words) - unspaced // 2
        """In words, of which a Chinese or Japanese character is half."""


def _spoken(text: str) -> str:
    """Without link destinations, tags, entities and timestamps."""
    for unspoken in _UNSPOKEN:
        text = unspoken.sub(" ", text)
    return _DESTINATION.sub("]", text)


class _RunIndex:
    """Where each run of so many words stands. A hash table in arrays: a dict would take 25 times the text's size."""

    def __init__(self, joined: str, spaces: "array[int]", length: int) -> None:
        """`spaces` are the offsets of those before and after the words."""
        self._joined, self._spaces = joined, spaces
        first = self._first = array("i", [-1]) * len(spaces)
        following = self._following = array("i", first)
        for word in reversed(range(len(spaces) - length)):
            slot = hash(joined[spaces[word] : spaces[word + length] + 1]) % len(first)
            following[word], first[slot] = first[slot], word

    def places(self, run: str) -> Iterator[int]:
        """In order. The run has a space at either end."""
        word = self._first[hash(run) % len(self._first)]
        while word >= 0:
            if self._joined.startswith(run, self._spaces[word]):
                yield self._spaces[word]
            word = self._following[word]


class QuotedSource:
    def __init__(self, text: str) -> None:
        self.text = text
        self._searches = 0
        self._indexes: dict[int, _RunIndex] = {}

    def has_verbatim(self, text: str) -> bool:
        """A shortcut, which a source that is much quoted does without."""
        self._searches += 1
        return self._searches <= _SEARCHES and text in self.text

    def near(self, text: str) -> "QuotedSource | None":
        """The stretch around a scrap of the text, which is far quicker to compare than the whole."""
        step = max(len(text) // _SCRAPS, 1)
        length = 6 if _IS_UNSPACED.search(text) else 18
        for start in range(0, len(text) - length, step):
            self._searches += 1
            if self._searches <= _SEARCHES and (at := self.text.find(text[start : start + length])) >= 0:
                return QuotedSource(
                    self.text[max(at - 2 * start - 40, 0) : at + 2 * (len(text) - start) + 40]
                )
        return None

    def held(self, quoted: QuotedWords, run: int) -> set[int]:
        """The positions of the quotation's words that lie in a run of so many which the source has too."""
        held: set[int] = set()
        first = 0
        for piece in quoted.pieces:
            for at, words in enumerate(runs_of(piece, run), first):
                if self._places(words, 1):
                    held.update(range(at, at + run))
            first += len(piece)
        return held

    def closest(self, quoted: QuotedWords) -> ClosestPassage:
        """The sentence that has most of the quotation's words, where they lie thickest."""
        short = quoted.run // 2
        runs = {one for length in (quoted.run, short) for one in runs_of(quoted.words, length)}
        places = sorted(
            at for words in runs if len(found := self._places(words, _PLACES)) < _PLACES for at in found
        )
        if not places:
            return ClosestPassage(1, "", 0)
        width = sum(map(len, quoted.words)) + len(quoted.words)
        first = max(range(len(places)), key=lambda at: bisect_left(places, places[at] + width) - at)
        middle = self._offset_in_text(places[(first + bisect_left(places, places[first] + width)) // 2])
        wanted = set(quoted.words)
        sentences = _SENTENCE.finditer(self.text, max(middle - _AROUND, 0), middle + _AROUND)
        scored = [(len(wanted.intersection(words_of(one[0]))), one) for one in sentences]
        if not scored:
            return ClosestPassage(1, "", 0)
        shared, best = max(scored, key=lambda pair: pair[0])
        return ClosestPassage(bisect_right(self._line_starts, best.start()), best[0], shared)

    @cached_property
    def sample(self) -> list[str]:
        """Words from its middle, which tell its language."""
        start = max(len(self._joined) // 2 - _SAMPLE // 2, 0)
        return self._joined[start : start + _SAMPLE].split()

    @cached_property
    def _lines(self) -> list[str]:
        """Each line's words, with a space after each."""
        return [line and f"{line} " for line in lines_of_words(_spoken(self.text))]

    @cached_property
    def _joined(self) -> str:
        return " " + "".join(self._lines)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]

    @cached_property
    def _joined_starts(self) -> list[int]:
        return [0, *accumulate(map(len, self._lines))]

    def _offset_in_text(self, place: int) -> int:
        """Within a line it is an estimate."""
        line = bisect_right(self._joined_starts, place) - 1
        start, end = self._line_starts[line : line + 2]
        return start + (place - self._joined_starts[line]) * (end - start) // len(self._lines[line])

    def _places(self, words: tuple[str, ...], most: int) -> list[int]:
        """The first offsets in `_joined` of the space before these words."""
        self._searches += 1
        at, needle = -1, f" {' '.join(words)} "
        if self._searches > _SEARCHES * len(self._indexes) + _SEARCHES or len(words) in self._indexes:
            return list(islice(self._index(len(words)).places(needle), most))
        places: list[int] = []
        while len(places) < most and (at := self._joined.find(needle, at + 1)) >= 0:
            places.append(at)
        return places

    def _index(self, length: int) -> _RunIndex:
        if length not in self._indexes:
            self._indexes[length] = _RunIndex(self._joined, self._spaces, length)
        return self._indexes[length]

    @cached_property
    def _spaces(self) -> "array[int]":
        widths = (len(word) + 1 for line in self._lines for word in line.split())
        return array("i", accumulate(widths, initial=0))
