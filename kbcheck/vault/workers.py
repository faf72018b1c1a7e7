"""Parsing and scanning in batches, in worker processes when there is enough work to pay for them."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from kbcheck.text.decoding import UnreadableError
from kbcheck.text.terms import Dictionary, tokens_of
from kbcheck.vault.disk_tree import read_file
from kbcheck.vault.parsing import Dialect, parse_record
from kbcheck.vault.postings import Entry, entry_of
from kbcheck.vault.record import encode_json
from kbcheck.vault.scanning import page_of, scan_page, vocabulary
from kbcheck.vault.tree import UNKNOWN_ID, Content, DiskFile, blob_id

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

BATCH_SIZE = 48
JOBS_VARIABLE = "KBCHECK_JOBS"

_DOCUMENTS_PER_WORKER = 150 if sys.platform == "linux" else 600
_MAX_WORKERS = 8
_FEW_PAGES = 8

Batch = TypeVar("Batch")
Result = TypeVar("Result")
Progress = Callable[[int, int], None]


class ParseBatch(NamedTuple):
    dialect: Dialect
    documents: list[tuple[str, str, Content]]
    """Topic-relative path, role and content."""


class ScanBatch(NamedTuple):
    terms: str
    """The keys, joined by LF."""
    wants_words: bool
    is_whole_job: bool
    documents: list[tuple[int, Content]]
    """The body's first line, and content."""


class Parsed(NamedTuple):
    record: str
    entry: Entry
    is_as_listed: bool


class Scanned(NamedTuple):
    scan: str
    keys: list[str]
    words: str
    is_as_listed: bool


def _load(content: Content) -> tuple[bytes | UnreadableError, bool]:
    """Also whether the file still has the id under which its results would be cached."""
    if not isinstance(content, DiskFile):
        return content, True
    data = read_file(content.name)
    if content.id == UNKNOWN_ID or isinstance(data, UnreadableError):
        return data, content.id in (UNKNOWN_ID, f"!{data}" if isinstance(data, UnreadableError) else "")
    return data, blob_id(data, len(content.id)) == content.id


def parse_batch(batch: ParseBatch) -> list[Parsed]:
    results = []
    for path, role, content in batch.documents:
        data, is_as_listed = _load(content)
        record = parse_record(data, path, role, batch.dialect)
        results.append(Parsed(encode_json(record), entry_of(record), is_as_listed))
    return results


def scan_batch(batch: ScanBatch) -> list[Scanned]:
    loaded = [(*_load(content), body_line) for body_line, content in batch.documents]
    pages = [page_of(data, body_line) for data, _, body_line in loaded]
    few = batch.is_whole_job and len(pages) <= _FEW_PAGES
    words = [vocabulary(page.text) if batch.wants_words or few else "" for page in pages]
    # Building the automaton from thousands of terms would take longer than all the rest of a hook.
    terms = "\n".join(terms_within(" ".join(words), batch.terms.split("\n"))) if few else batch.terms
    dictionary = _dictionary(terms)
    results = []
    for page, page_words, (_, is_as_listed, _) in zip(pages, words, loaded, strict=True):
        scan = scan_page(page, dictionary) if batch.terms else {}
        results.append(Scanned(encode_json(scan), list(scan), page_words, is_as_listed))
    return results


def terms_within(words: str, keys: Iterable[str]) -> Iterator[str]:
    """The terms that a text with this vocabulary may hold."""
    if words.isascii():
        whole = set(words.split(" "))
        keys = [key for key in keys if key.partition(" ")[0] in whole or "\t" in key]
    for key in keys:
        if key and all(token in words or not token.isalnum() for token in tokens_of(key)):
            yield key


@lru_cache(maxsize=4)
def _dictionary(terms: str) -> Dictionary:
    return Dictionary(filter(None, terms.split("\n")))


class Workers:
    def __init__(self, progress: Progress | None = None) -> None:
        self._progress = progress
        self._pool: Executor | None = None
        self._count = 0

    def map(
        self, work: Callable[[Batch], list[Result]], batches: Iterable[Batch], documents: int
    ) -> Iterator[Result]:
        """One result for each document, in order."""
        done = 0
        for results in self._results(work, batches, documents):
            yield from results
            done += len(results)
            if self._progress:
                self._progress(done, documents)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=True, cancel_futures=True)
            self._pool = None

    def _results(
        self, work: Callable[[Batch], list[Result]], batches: Iterable[Batch], documents: int
    ) -> Iterator[list[Result]]:
        pool = self._start(documents)
        if pool is None:
            yield from map(work, batches)
            return
        # Batches are made as they are needed, so that blobs from git do not all sit in memory.
        running: deque[Future[list[Result]]] = deque()
        for batch in batches:
            running.append(pool.submit(work, batch))
            if len(running) > 4 * self._count:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()

    def _start(self, documents: int) -> "Executor | None":
        forced = os.environ.get(JOBS_VARIABLE, "")
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        count = (
            int(forced)
            if forced.isdecimal()
            else min(cores, _MAX_WORKERS, documents // _DOCUMENTS_PER_WORKER)
        )
        if count < 2 or documents == 0:
            return None
        if self._pool is None:
            self._pool, self._count = _process_pool(count), count
        return self._pool


def _process_pool(count: int) -> "Executor | None":
    import multiprocessing
    import threading
    from concurrent.futures import ProcessPoolExecutor

    # Forking is far quicker, but is safe only on Linux, and only while there is one thread.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    try:
        context = multiprocessing.get_context("fork" if can_fork else "spawn")
        return ProcessPoolExecutor(count, context, initializer=_prepare_worker)
    except (OSError, NotImplementedError):
        # Some sandboxes have no semaphores.
        return None


def _prepare_worker() -> None:
    import gc
    import multiprocessing
    import signal
    import threading

    def exit_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
