"""Bringing topic indexes up to date. A cold run is the same update, starting from an empty index."""

import re
from collections.abc import Callable

from kbcheck.index.batches import Batch, Job, JobResult, read_batch
from kbcheck.index.needs import IndexPlan
from kbcheck.index.postings import CLAIMS, SAYS, RecordKeys, keys_of, term_posting
from kbcheck.index.topic_index import WORTH_SAVING, TopicIndex
from kbcheck.pages.roles import ARTICLE
from kbcheck.pages.scanning import word_signature
from kbcheck.repo.listing import Listing
from kbcheck.repo.tree import Tree
from kbcheck.system.workers import BATCH_SIZE, Workers
from kbcheck.text.chars import fold
from kbcheck.text.decoding import decode
from kbcheck.text.terms import tokens_of
from kbcheck.topics.topic import Topic

_MANY_NEW_TERMS = 50


class Reindexing:
    """The work that turns an earlier index of a topic into that of `listing`."""

    def __init__(
        self, topic: Topic, plan: IndexPlan, start: TopicIndex, listing: Listing, changed: set[str]
    ) -> None:
        self.topic = topic
        self.index = start.fork()
        self.index.listing = listing
        self.plan = plan
        self.to_parse: list[Job] = []
        self.to_scan: dict[str, Job] = {}
        self._start = start
        self._touched: set[str] = set()
        for path in sorted(changed):
            old = start.record(path)
            if old:
                self._forget(path, keys_of(old))
            if path in listing:
                # A known path keeps its role, which spares a hook the import of pathspec.
                role = (old and old.path_role) if path in start.listing else topic.role_of(path)
                if role:
                    self.to_parse.append(Job(path, role))
        self.index.unsaved_work += len(self.to_parse)

    def remember(self, path: str, result: JobResult) -> None:
        index, entry = self.index, result.entry
        space = self.topic.space_of(path)
        index.is_cacheable &= result.is_as_listed
        if entry:
            index.records.changes[path] = result.record
            index.postings.add([*entry.keys, *self._claims(path, entry)] if entry.terms else entry.keys, path)
            index.roles[entry.role] = index.roles.get(entry.role, 0) + 1
            if self._is_scanned(entry):
                index.pages[space] = index.pages.get(space, 0) + 1
                if result.scan is None:
                    self.to_scan[path] = Job(path, "", entry.body_line)
        if result.scan is not None:
            index.scans.changes[path] = result.scan
            if result.words is not None:
                index.words.changes[path] = result.words
            prefix = term_posting(SAYS, space, "")
            index.postings.add([prefix + key for key in result.terms], path)

    def settle_terms(self, tree: Tree) -> None:
        """Once the articles are in: find the pages whose mentions a new or lost term can change."""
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
        if added and self.plan.scanned_roles and sum(index.pages.values()) > len(self.to_scan):
            pages.update(self._pages_that_may_say(added, tree))
            index.unsaved_work += WORTH_SAVING
        for path in sorted(pages - self.to_scan.keys()):
            record = index.record(path)
            assert record
            self._forget_scan(path)
            self.to_scan[path] = Job(path, "", record.body_line, is_rescan=True)
            index.unsaved_work += 1

    def finish(self) -> TopicIndex:
        index = self.index
        for posting in self._touched | index.postings.commit():
            if posting.startswith(SAYS):
                space, _, key = posting[1:].rpartition("\n")
                if key in index.terms[space]:
                    index.terms[space][key] = len(index.postings.get(posting))
        return index

    def _forget(self, path: str, entry: RecordKeys) -> None:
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

    def _claims(self, path: str, entry: RecordKeys) -> list[str]:
        """The postings for a page's terms: in its own tree, and for the pages outside every tree."""
        return [
            term_posting(CLAIMS, space, key)
            for space in {self.topic.space_of(path), ""}
            for key in entry.terms
        ]

    def _is_scanned(self, entry: RecordKeys) -> bool:
        return entry.is_scannable and entry.role in self.plan.scanned_roles

    def _pages_that_may_say(self, added: dict[str, list[str]], tree: Tree) -> list[str]:
        index = self.index
        terms = [word_signature(" ".join(tokens_of(key))) for keys in added.values() for key in keys]
        if len(terms) > _MANY_NEW_TERMS:
            return [path for path, _ in index.scans.items()]
        if index.has_words:
            pages = [path for path, words in index.words.items() if _holds_any(words, terms)]
        else:
            pages = [path for path, _ in index.scans.items()]
        keys = [key for new in added.values() for key in new]
        # Many pages only seem to fit, and reading one is far cheaper than scanning it.
        phrase = re.compile("|".join(r"\s*".join(map(re.escape, tokens_of(key))) for key in keys))
        contents = zip(pages, tree.contents(pages), strict=True)
        return [
            path for path, data in contents if isinstance(data, bytes) and phrase.search(fold(decode(data)))
        ]


def _holds_any(words: str, terms: list[str]) -> bool:
    for term in terms:
        for word in term:
            if word not in words:
                break
        else:
            return True
    return False


def run_updates(
    updates: list[Reindexing],
    tree: Tree,
    workers: Workers,
    *,
    keep_words: bool,
    meanwhile: Callable[[], None],
) -> list[TopicIndex]:
    """Parses and scans what the updates need, and returns the new indexes.

    All topics go through each step together, so that many small ones still keep the workers busy.
    """
    # Articles are parsed first, since their terms are needed to scan anything; the rest is read only once.
    articles = [(update, [job for job in update.to_parse if job.role == ARTICLE]) for update in updates]
    _read(articles, tree, workers, scans=False, keep_words=False, meanwhile=meanwhile)
    rest = []
    for update in updates:
        update.settle_terms(tree)
        update.index.has_words &= keep_words
        jobs = [job for job in update.to_parse if job.role != ARTICLE]
        rest.append((update, [*jobs, *update.to_scan.values()]))
    _read(rest, tree, workers, scans=True, keep_words=keep_words, meanwhile=lambda: None)
    return [update.finish() for update in updates]


def _read(
    work: list[tuple[Reindexing, list[Job]]],
    tree: Tree,
    workers: Workers,
    *,
    scans: bool,
    keep_words: bool,
    meanwhile: Callable[[], None],
) -> None:
    planned: list[tuple[Reindexing, Batch]] = []
    for update, jobs in work:
        topic = update.topic
        by_space: dict[str, list[Job]] = {}
        for job in jobs:
            by_space.setdefault(topic.space_of(job.path), []).append(job)
        for space, group in by_space.items():
            terms = "\n".join(update.index.terms.get(space, ())) if scans else ""
            roles = update.plan.scanned_roles if scans else ()
            blank = Batch(update.plan.settings, roles, terms, keep_words, len(group) <= BATCH_SIZE, [], [])
            planned += [
                (update, blank._replace(jobs=group[first : first + BATCH_SIZE]))
                for first in range(0, len(group), BATCH_SIZE)
            ]

    def with_contents(number: int) -> Batch:
        batch = planned[number][1]
        return batch._replace(contents=list(tree.portable_contents([job.path for job in batch.jobs])))

    documents = sum(len(jobs) for _, jobs in work)
    for number, results in workers.each(
        read_batch, with_contents, len(planned), documents, meanwhile=meanwhile
    ):
        update, batch = planned[number]
        for job, result in zip(batch.jobs, results, strict=True):
            update.remember(job.path, result)
