"""Bringing topic indexes up to date. A cold run is the same update, starting from an empty index."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from kbcheck.text.chars import fold
from kbcheck.text.terms import tokens_of
from kbcheck.vault.index import WORTH_SAVING, TopicIndex
from kbcheck.vault.parsing import Dialect
from kbcheck.vault.postings import CLAIMS, SAYS, Entry, entry_of, term_posting
from kbcheck.vault.topic import ARTICLE, SOURCE, SUMMARY, Topic
from kbcheck.vault.tree import Tree
from kbcheck.vault.workers import BATCH_SIZE, ParseBatch, ScanBatch, Workers, parse_batch, scan_batch

_MANY_NEW_TERMS = 50
_Item = TypeVar("_Item")


def dialect_of(topic: Topic) -> Dialect:
    return Dialect(topic.is_kb, frozenset(map(fold, topic.config.ignore_terms)))


class Update:
    """The work that turns an earlier index of a topic into that of `listing`."""

    def __init__(self, topic: Topic, start: TopicIndex, listing: dict[str, str], changed: set[str]) -> None:
        self.topic = topic
        self.index = start.fork()
        self.index.listing = listing
        self.to_parse: list[tuple[str, str]] = []
        self.to_scan: dict[str, int] = {}
        """Each page, and its body's first line."""
        self._start = start
        self._touched: set[str] = set()
        for path in sorted(changed):
            old = start.record(path)
            if old:
                self._forget(path, entry_of(old))
            if path in listing:
                # A known path keeps its role, which spares a hook the import of pathspec.
                role = (old and old.path_role) if path in start.listing else topic.role_of(path)
                if role:
                    self.to_parse.append((path, role))
        self.index.unsaved_work += len(self.to_parse)

    def remember(self, path: str, record: str, entry: Entry) -> None:
        index = self.index
        index.records.changes[path] = record
        index.postings.add(entry.keys, path)
        if entry.terms:
            index.postings.add(self._claims(path, entry), path)
        index.roles[entry.role] = index.roles.get(entry.role, 0) + 1
        if self._is_scanned(entry):
            space = self.topic.space_of(path)
            index.pages[space] = index.pages.get(space, 0) + 1
            self.to_scan[path] = entry.body_line

    def settle_terms(self, tree: Tree) -> None:
        """Once the records are in: find the pages whose mentions a new or lost term can change."""
        index = self.index
        added: dict[str, list[str]] = {}
        pages = set()
        self._touched = index.postings.commit()
        for posting in self._touched:
            if not posting.startswith(CLAIMS):
                continue
            space, _, key = posting[1:].rpartition("\n")
            counts = index.terms.setdefault(space, {})
            if not index.postings.get(posting):
                del counts[key]
                pages.update(index.postings.get(term_posting(SAYS, space, key)))
            elif key not in counts:
                counts[key] = 0
                added.setdefault(space, []).append(key)
        if added and sum(index.pages.values()) > len(self.to_scan):
            pages.update(self._pages_that_may_say(added, tree))
            index.unsaved_work += WORTH_SAVING
        for path in sorted(pages - self.to_scan.keys()):
            record = index.record(path)
            assert record
            self._forget_scan(path)
            self.to_scan[path] = record.body_line
            index.unsaved_work += 1

    def remember_scan(self, path: str, scan: str, keys: list[str]) -> None:
        self.index.scans.changes[path] = scan
        prefix = term_posting(SAYS, self.topic.space_of(path), "")
        self.index.postings.add([prefix + key for key in keys], path)

    def finish(self) -> TopicIndex:
        index = self.index
        for posting in self._touched | index.postings.commit():
            if posting.startswith(SAYS):
                space, _, key = posting[1:].rpartition("\n")
                if key in index.terms[space]:
                    index.terms[space][key] = len(index.postings.get(posting))
        return index

    def _forget(self, path: str, entry: Entry) -> None:
        index = self.index
        index.records.changes[path] = None
        index.postings.remove([*entry.keys, *self._claims(path, entry)], path)
        index.roles[entry.role] -= 1
        if self._is_scanned(entry):
            index.pages[self.topic.space_of(path)] -= 1
            index.words.changes[path] = None
            self._forget_scan(path)

    def _forget_scan(self, path: str) -> None:
        prefix = term_posting(SAYS, self.topic.space_of(path), "")
        self.index.postings.remove([prefix + key for key in self._start.scan(path)], path)
        self.index.scans.changes[path] = None

    def _claims(self, path: str, entry: Entry) -> list[str]:
        """Pages outside every language tree see the terms of all of them."""
        return [
            term_posting(CLAIMS, space, key)
            for space in {self.topic.space_of(path), ""}
            for key in entry.terms
        ]

    def _is_scanned(self, entry: Entry) -> bool:
        takes_sources = self.topic.is_kb or self.topic.mentions == "all"
        return entry.is_scannable and (
            entry.role in (ARTICLE, SUMMARY) or (entry.role == SOURCE and takes_sources)
        )

    def _pages_that_may_say(self, added: dict[str, list[str]], tree: Tree) -> list[str]:
        index = self.index
        terms = [
            [word for word in tokens_of(key) if word.isalnum()] for keys in added.values() for key in keys
        ]
        if len(terms) > _MANY_NEW_TERMS:
            return [path for path, _ in index.scans.items()]
        if index.has_words:
            pages = [path for path, words in index.words.items() if _holds_any(words, terms)]
        else:
            pages = [path for path, _ in index.scans.items()]
        phrases = ["".join(tokens_of(key)) for keys in added.values() for key in keys]
        kept = []
        for path, content in zip(pages, tree.contents(pages), strict=True):
            text = (
                "".join(fold(content.decode(errors="replace")).split()) if isinstance(content, bytes) else ""
            )
            if any(phrase in text for phrase in phrases):
                kept.append(path)
        return kept


def _holds_any(words: str, terms: list[list[str]]) -> bool:
    for term in terms:
        for word in term:
            if word not in words:
                break
        else:
            return True
    return False


def _batches(items: Sequence[_Item]) -> Iterator[Sequence[_Item]]:
    return (items[first : first + BATCH_SIZE] for first in range(0, len(items), BATCH_SIZE))


def run_updates(updates: list[Update], tree: Tree, workers: Workers, *, keep_words: bool) -> list[TopicIndex]:
    """All topics go through each phase together, so that many small ones still keep the workers busy."""
    _parse(updates, tree, workers)
    for update in updates:
        update.settle_terms(tree)
    _scan(updates, tree, workers, keep_words)
    return [update.finish() for update in updates]


def _parse(updates: list[Update], tree: Tree, workers: Workers) -> None:
    def batches() -> Iterator[ParseBatch]:
        for update in updates:
            for batch in _batches(update.to_parse):
                contents = tree.portable_contents([path for path, _ in batch])
                documents = zip(batch, contents, strict=True)
                relative = update.topic.relative
                yield ParseBatch(
                    dialect_of(update.topic), [(relative(p), role, c) for (p, role), c in documents]
                )

    wanted = [(update, path) for update in updates for path, _ in update.to_parse]
    for (update, path), parsed in zip(wanted, workers.map(parse_batch, batches(), len(wanted)), strict=True):
        update.remember(path, parsed.record, parsed.entry)
        update.index.is_cacheable &= parsed.is_as_listed


def _scan(updates: list[Update], tree: Tree, workers: Workers, keep_words: bool) -> None:
    groups = []
    for update in updates:
        by_space: dict[str, list[str]] = {}
        for path in update.to_scan:
            by_space.setdefault(update.topic.space_of(path), []).append(path)
        groups += [(update, space, paths) for space, paths in by_space.items()]
        update.index.has_words &= keep_words

    def batches() -> Iterator[ScanBatch]:
        for update, space, paths in groups:
            terms = "\n".join(update.index.terms.get(space, ()))
            for batch in _batches(paths):
                documents = list(
                    zip(map(update.to_scan.__getitem__, batch), tree.portable_contents(batch), strict=True)
                )
                yield ScanBatch(terms, keep_words, len(batch) == len(paths), documents)

    wanted = [(update, path) for update, _, paths in groups for path in paths]
    for (update, path), scanned in zip(wanted, workers.map(scan_batch, batches(), len(wanted)), strict=True):
        update.remember_scan(path, scanned.scan, scanned.keys)
        update.index.is_cacheable &= scanned.is_as_listed
        if keep_words:
            update.index.words.changes[path] = scanned.words
