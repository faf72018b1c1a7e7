"""Pages with nearly the same text, found without comparing all pairs."""

from collections import Counter
from functools import lru_cache
from itertools import chain

from kbcheck.pages.marks import CLAUSE
from kbcheck.pages.names import link_name, name_key
from kbcheck.text.decoding import decode, with_lf_breaks
from kbcheck.text.patterns import pattern
from kbcheck.text.wording import shingles_of
from kbcheck.topics.topic import Topic
from kbcheck.vault.vault import Vault

_LINK = pattern(r"\[\[[^\[\]\n]*\]\]|\]\([^()\n]*\)|://\S+")
_CROWD = 4
"""A clause that more pages than these have is a template's."""
_FEWEST_SHARED = 2
_FEWEST_SHINGLES = 40


class NearCopies:
    def __init__(self, vault: Vault, topic: Topic) -> None:
        self._vault, self._topic = vault, topic
        self._shingles = lru_cache(maxsize=32)(self._read_shingles)

    def sharers(self, marks: list[str]) -> list[str]:
        """The pages that have one of these clauses, unless it is a template's."""
        return [path for group in self._groups(marks) if len(group) <= _CROWD for path in group]

    def candidates(self, path: str, marks: list[str]) -> list[str]:
        """The pages that are worth comparing with the one that has these marks."""
        groups = self._groups(marks)
        shared = [group for group in groups if 1 < len(group) <= _CROWD]
        if len(shared) < _FEWEST_SHARED:
            return []
        counts = Counter(chain.from_iterable(shared))
        # Two pages that are mostly a template have little of their own in common.
        fewest = max(_FEWEST_SHARED, sum(len(group) > _CROWD for group in groups))
        symlinks = self._vault.tree.symlinks
        return [
            one for one, count in counts.items() if count >= fewest and one != path and one not in symlinks
        ]

    def are_linked(self, path: str, other: str) -> bool:
        """Whether either has a link with the other's name."""
        return any(
            name in map(link_name, record.links)
            for own, name in ((path, name_key(other)), (other, name_key(path)))
            if name != name_key(own) and (record := self._vault.record(own))
        )

    def likeness(self, path: str, other: str) -> float:
        """Of the runs of words in either body, outside links, the share that both have. It reads the files."""
        own, others = self._shingles(path), self._shingles(other)
        shared = len(own & others)
        return shared / (len(own) + len(others) - shared) if shared >= _FEWEST_SHINGLES else 0

    def _groups(self, marks: list[str]) -> list[list[str]]:
        return [self._vault.pages_marked(self._topic, mark) for mark in marks if mark[0] == CLAUSE]

    def _read_shingles(self, path: str) -> set[tuple[str, ...]]:
        record = self._vault.record(path)
        assert record
        text = with_lf_breaks(decode(self._vault.tree.read_or_empty(path)))
        return shingles_of(_LINK.sub(" ", text.split("\n", record.body_line - 1)[-1]))
