"""The entries of an index, and among which of them a new page surely belongs."""

from bisect import bisect
from functools import cache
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
        self._lines = with_lf_breaks(text).split("\n")
        headings = [number for number, line in enumerate(self._lines, 1) if line.startswith("#")]
        self._sections: dict[str, dict[int, list[IndexEntry]]] = {}
        for link, found in vault.links(path):
            if found.path and found.is_sound and self._opens_entry(link):
                sections = self._sections.setdefault(folder_of(found.path), {})
                sections.setdefault(bisect(headings, link.line), []).append(IndexEntry(link, found.path))
        self.place_for = cache(self._place_for)

    def _place_for(self, folder: str) -> list[IndexEntry]:
        """The section that has nine in ten of the folder's entries. Empty where they are sorted into several."""
        sections = self._sections.get(folder, {}).values()
        largest = max(sections, key=lambda entries: len({one.path for one in entries}), default=[])
        listed = {entry.path for entries in sections for entry in entries}
        return largest if 10 * len({entry.path for entry in largest}) >= 9 * len(listed) else []

    def _opens_entry(self, link: Link) -> bool:
        if link.key or link.flags & ~(IN_TABLE | RAW_PIPE) or link.fragment or link.line > len(self._lines):
            return False
        before = self._lines[link.line - 1][: link.column - 1]
        return bool((_ROW_LEAD if link.flags & IN_TABLE else _LEAD).fullmatch(before))
