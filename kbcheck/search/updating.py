"""Keeping an index of some topics up to date with the disk. A cold run is the same update, from an empty index."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from typing import NamedTuple

from kbcheck.pages.policy import Policy
from kbcheck.repo.tree import UNKNOWN_ID, Content, DiskFile, blob_id
from kbcheck.search.exclusions import Exclusions, leads_to_withheld
from kbcheck.search.index import Analysis, Index, database_in_memory
from kbcheck.system.cache import CacheError, remove_database
from kbcheck.system.files import read_file
from kbcheck.text.decoding import UnreadableError
from kbcheck.topics.catalog import Catalog
from kbcheck.topics.topic import Topic
from kbcheck.vault.session import Session

_BATCH = 100

Analyse = Callable[[str, bytes, Policy], Analysis]


class Kind(NamedTuple):
    """One of the indexes that topics can have."""

    name: str
    analyse: Analyse
    takes: Callable[[Topic, str], bool]


class _File(NamedTuple):
    path: str
    content_id: str
    content: Content
    policy: Policy


@contextmanager
def updated_index(session: Session, catalog: Catalog, topics: Sequence[Topic], kind: Kind) -> Iterator[Index]:
    """Topics that are searched together have one index, so that a score depends on them and on nothing else."""
    withheld = {path for path in catalog.tree.symlinks if leads_to_withheld(catalog, path)}
    exclusions = {topic: Exclusions(catalog.tree, topic) for topic in topics}
    listings = {topic: catalog.listing(topic) for topic in topics}
    settings = [(topic.fingerprint, exclusions[topic].settings.exclude) for topic in topics]
    state = ascii((settings, sorted(withheld), [listing.digest() for listing in listings.values()]))
    label = ascii((kind.name, [(topic.root, topic.layout) for topic in topics]))
    with _database(session.cache.file_beside(label) if session.cache else None, state) as database:
        index = Index(database)
        if index.state() != state:
            wanted = {
                path: topic
                for topic, listing in listings.items()
                for path in listing.paths
                if kind.takes(topic, path) and not exclusions[topic].reason(path) and path not in withheld
            }
            is_settled = _update(index, session, catalog, wanted, kind.analyse)
            index.finish(state if is_settled else "unsettled")
        yield index


def _update(
    index: Index, session: Session, catalog: Catalog, wanted: dict[str, Topic], analyse: Analyse
) -> bool:
    """Whether every file held what the listing says."""
    tree = catalog.tree
    if not index.state() or index.is_mostly_dead():
        index.clear()
    missing = dict(wanted)
    for path, content_id in index.content_ids().items():
        if path in wanted and tree.files[path] == content_id != UNKNOWN_ID:
            del missing[path]
        else:
            index.remove(path)
    paths = list(missing)

    def batch(number: int) -> list[_File]:
        part = paths[number * _BATCH : (number + 1) * _BATCH]
        contents = zip(part, tree.portable_contents(part), strict=True)
        return [_File(path, tree.files[path], content, wanted[path].policy) for path, content in contents]

    is_settled = True
    batches = -(-len(paths) // _BATCH)
    for _, pages in session.workers.each(partial(_analysed, analyse), batch, batches, len(paths)):
        for path, content_id, analysis in pages:
            index.add(path, content_id, analysis)
            is_settled = is_settled and content_id != UNKNOWN_ID
    return is_settled


def _analysed(analyse: Analyse, files: list[_File]) -> list[tuple[str, str, Analysis]]:
    pages = []
    for path, blob, content, policy in files:
        data = read_file(content.name) if isinstance(content, DiskFile) else content
        if blob not in (UNKNOWN_ID, blob_id(data, len(blob)) if isinstance(data, bytes) else f"!{data}"):
            # It was edited after it was listed, so the next run must read it again.
            blob = UNKNOWN_ID
        try:
            analysis = analyse(path, data, policy) if isinstance(data, bytes) else Analysis()
        except UnreadableError:
            analysis = Analysis()
        pages.append((path, blob, analysis))
    return pages


@contextmanager
def _database(file: str | None, state: str) -> Iterator[sqlite3.Connection]:
    """One transaction, so that no other run changes the index between its update and its use."""
    if file is None:
        with database_in_memory() as database:
            yield database
        return
    try:
        with closing(sqlite3.connect(file, timeout=0.25, isolation_level=None)) as database:
            if not _begin(database, state):
                with database_in_memory() as private:
                    yield private
                return
            with database:
                yield database
        with suppress(OSError):
            os.utime(file)
    except (sqlite3.Error, ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        # A damaged row can be of any shape. A fault that is not the file's comes again in the run without it.
        remove_database(file)
        raise CacheError(error) from None


def _begin(database: sqlite3.Connection, state: str) -> bool:
    """False if the index needs an update while another run is writing it."""
    try:
        # The rows have no checksums, so a power cut must not be able to tear them.
        database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; BEGIN")
        if Index(database).state() != state:
            database.executescript("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True
