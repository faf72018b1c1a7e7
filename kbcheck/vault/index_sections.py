"""The entries of an index, and among which of them a new page surely belongs."""

from bisect import bisect
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from kbcheck.pages.record import IN_TABLE, RAW_PIPE, Link
from kbcheck.system.paths import folder_of
from kbcheck.text.decoding import with_lf_breaks
from kbcheck.text.patterns import pattern
from kbcheck.vault.vault import Vault

_LEAD = pattern(r"[ \t]*(?:[-*+] +|\d+[.)] +)?[*_]{0,3}")
# After a cell with words, a link is a remark on those, and the row is no entry for its page.
_ROW_LEAD = pattern(r"[ \t]*\|(?:[^\w\[\]]|[\d_])*")


class IndexEntry(NamedTuple):
    link: Link
    path: str


class IndexEntries:
    def __init__(self, vault: Vault, path: str, text: str) -> None:
        self._vault, self._path = vault, path
        self._lines = with_lf_breaks(text).split("\n")
        self._headings = [number for number, line in enumerate(self._lines, 1) if line.startswith("#")]
        record = vault.record(path)
        self._links = record.links if record else []
        self.place_for = cache(self._place_for)
        self.has_place_for = cache(self._has_place_for)

    def _has_place_for(self, folder: str) -> bool:
        """In an index of one section any entry settles it, and thousands of others need not be resolved."""
        if self._is_one_section:
            return any(folder_of(entry.path) == folder for entry in self._entries())
        return bool(self.place_for(folder))

    def _place_for(self, folder: str) -> list[IndexEntry]:
        """The section that has nine in ten of the folder's entries. Empty where they are sorted into several."""
        sections = self._sections.get(folder, {}).values()
        largest = max(sections, key=lambda entries: len({one.path for one in entries}), default=[])
        listed = {entry.path for entries in sections for entry in entries}
        return largest if 10 * len({entry.path for entry in largest}) >= 9 * len(listed) else []

    @cached_property
    def _is_one_section(self) -> bool:
        return len({bisect(self._headings, link.line) for link in self._links if not link.key}) == 1

    @cached_property
    def _sections(self) -> dict[str, dict[int, list[IndexEntry]]]:
        by_folder: dict[str, dict[int, list[IndexEntry]]] = {}
        for entry in self._entries():
            sections = by_folder.setdefault(folder_of(entry.path), {})
            sections.setdefault(bisect(self._headings, entry.link.line), []).append(entry)
        return by_folder

    def _entries(self) -> Iterator[IndexEntry]:
        topic = self._vault.catalog.topic_of(self._path)
        for link in filter(self._opens_entry, self._links):
            assert topic
            (found,) = self._vault.resolver.resolve_all(topic, self._path, [link])
            if found.path and found.is_sound:
                yield IndexEntry(link, found.path)

    def _opens_entry(self, link: Link) -> bool:
        if link.key or link.flags & ~(IN_TABLE | RAW_PIPE) or link.fragment or link.line > len(self._lines):
            return False
        before = self._lines[link.line - 1][: link.column - 1]
        return bool((_ROW_LEAD if link.flags & IN_TABLE else _LEAD).fullmatch(before))
