"""An index that follows edits: new text goes into a new segment, and the old is struck from the one that held it."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from kbcheck.search.segment import UNITS, Analysis, Built, Segment, SegmentBuilder

_SEGMENTS_OF_A_SIZE = 12
_NEVER_MERGED = 512


class Index:
    def __init__(self, segments: Iterable[Segment] = ()) -> None:
        self.segments = list(segments)

    @property
    def document_count(self) -> int:
        return sum(segment.document_count for segment in self.segments)

    @property
    def unit_count(self) -> int:
        return self.tallies()[UNITS]

    def tallies(self) -> Counter[str]:
        total: Counter[str] = Counter()
        for segment in self.segments:
            total.update(segment.header.tallies)
        return +total

    def content_ids(self) -> dict[str, str]:
        return {name: content_id for name, (_, _, content_id) in self._places.items()}

    def details(self, name: str) -> Any:
        """None for a document that is not there."""
        place = self._places.get(name)
        return place[0].details(place[1]) if place else None

    def add(self, documents: Iterable[tuple[str, Analysis]]) -> None:
        """Each replaces what was there under its name."""
        builder = None
        for name, analysis in documents:
            if not name:
                raise ValueError("a document needs a name")
            builder = builder or SegmentBuilder()
            builder.add(name, "", analysis)
            if builder.is_full:
                self.adopt(builder.build())
                builder = None
        if builder:
            self.adopt(builder.build())

    def adopt(self, built: Built) -> None:
        segment = Segment(built.header, built.values.__getitem__)
        for number, name, content_id in segment.documents():
            self.remove(name)
            self._places[name] = segment, number, content_id
        self.segments.append(segment)

    def remove(self, name: str) -> bool:
        """Whether it was there."""
        place = self._places.pop(name, None)
        if place:
            place[0].remove(place[1])
        return place is not None

    def dissolve_wasteful(self) -> list[str]:
        """Drop the segments that are mostly gone, and crowds of small ones. Their documents must be added again."""

        def size_class(segment: Segment) -> int:
            return (segment.document_count.bit_length() + 2) // 3

        crowds = Counter(size_class(one) for one in self.segments if one.document_count < _NEVER_MERGED)
        wasteful = [
            segment
            for segment in self.segments
            if segment.document_count * 2 < segment.header.size
            or crowds[size_class(segment)] > _SEGMENTS_OF_A_SIZE
        ]
        names = [name for segment in wasteful for _, name, _ in segment.documents()]
        for name in names:
            del self._places[name]
        self.segments = [segment for segment in self.segments if segment not in wasteful]
        return names

    @cached_property
    def _places(self) -> dict[str, tuple[Segment, int, str]]:
        return {
            name: (segment, number, content_id)
            for segment in self.segments
            for number, name, content_id in segment.documents()
        }
