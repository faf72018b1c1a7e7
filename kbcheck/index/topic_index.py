"""One topic at one moment: its records, its mentions and the reverse indexes over them."""

from kbcheck.index.log_index import LogIndex, empty_log
from kbcheck.index.postings import CLAIMS, Postings, term_posting
from kbcheck.index.tables import Table
from kbcheck.pages.record import Record, Scan, decode_record, decode_scan
from kbcheck.repo.listing import Listing

WORTH_SAVING = 4
"""Redoing less work than this many documents' is quicker than writing to the cache."""

_COMMON_TERM_FLOOR = 10


class TopicIndex:
    def __init__(self, fingerprint: str) -> None:
        self.fingerprint = fingerprint
        self.listing = Listing()
        """The id of every file of the topic, documents or not."""
        self.records = Table()
        self.scans = Table()
        self.words = Table()
        """Each scanned page's word signature, to find the pages that may hold a new term."""
        self.has_words = True
        self.postings = Postings(Table())
        self.terms: dict[str, dict[str, int]] = {}
        """By namespace and term: how many pages have it in plain text."""
        self.pages: dict[str, int] = {}
        """By namespace: how many pages are scanned."""
        self.roles: dict[str, int] = {}
        self.log: LogIndex = empty_log()
        self.unsaved_work = 0
        """Roughly how many documents' worth of work another run would save if this were cached."""
        self.is_cacheable = True

    def fork(self) -> "TopicIndex":
        copy = TopicIndex(self.fingerprint)
        copy.listing, copy.log = self.listing, self.log
        copy.records, copy.scans, copy.words = self.records.fork(), self.scans.fork(), self.words.fork()
        copy.postings = self.postings.fork()
        copy.terms = {space: dict(counts) for space, counts in self.terms.items()}
        copy.pages, copy.roles = dict(self.pages), dict(self.roles)
        copy.has_words, copy.unsaved_work, copy.is_cacheable = (
            self.has_words,
            self.unsaved_work,
            self.is_cacheable,
        )
        return copy

    def record(self, path: str) -> Record | None:
        """The document's record, or None for any other path."""
        text = self.records.get(path)
        return decode_record(text) if text else None

    def documents(self) -> list[str]:
        return sorted(path for path, _ in self.records.items())

    def scan(self, path: str) -> Scan:
        text = self.scans.get(path)
        return decode_scan(text) if text else {}

    def claimants(self, space: str, key: str) -> list[str]:
        return self.postings.get(term_posting(CLAIMS, space, key))

    def common_above(self, space: str, *, is_weak: bool = False) -> int:
        """The number of pages above which a term is everyday vocabulary, not a reference to its article."""
        return max(_COMMON_TERM_FLOOR, 0 if is_weak else self.pages.get(space, 0) // 4)
