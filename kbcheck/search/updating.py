"""Bringing a topic's index up to date with the disk. A cold run is the same update, from an empty index."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from kbcheck.pages.record import decode_json, encode_json
from kbcheck.repo.tree import UNKNOWN_ID, Content, DiskFile, blob_id
from kbcheck.search.exclusions import Exclusions, leads_to_withheld
from kbcheck.search.index import Index
from kbcheck.search.segment import Analysis, Built, Header, Segment, SegmentBuilder
from kbcheck.search.segment_store import SegmentStore
from kbcheck.system.files import read_file
from kbcheck.text.decoding import UnreadableError
from kbcheck.topics.catalog import Catalog
from kbcheck.topics.topic import Topic
from kbcheck.vault.session import Session

_SMALLEST_BATCH = 100
_LARGEST_BATCH = 1000
_BATCHES = 8

Analyse = Callable[[str, bytes, bool], Analysis]


class Kind(NamedTuple):
    """One of the indexes that a topic can have."""

    name: str
    analyse: Analyse
    takes: Callable[[Topic, str], bool]


class _Batch(NamedTuple):
    analyse: Analyse
    is_kb: bool
    documents: list[tuple[str, str, Content]]
    """Path, content id and content."""


def updated_index(session: Session, catalog: Catalog, topic: Topic, kind: Kind) -> Index:
    exclusions = Exclusions(catalog.tree, topic)
    hidden = {
        path
        for path in catalog.tree.symlinks
        if catalog.topic_of(path) is topic and leads_to_withheld(catalog, path)
    }
    store = SegmentStore(session, f"{kind.name} {topic.layout} {topic.root}")
    old_shape, old_digest, stored = decode_json(store.header or '["", "", []]')
    headers = [Header(*fields) for fields in stored]
    index = Index(Segment(header, partial(store.read, header.name)) for header in headers)
    shape = repr((topic.fingerprint, exclusions.settings.exclude, topic.config.pack.exclude, sorted(hidden)))
    digest = catalog.listing(topic).digest()
    if (shape, digest) == (old_shape, old_digest):
        return index

    def is_taken(path: str) -> bool:
        return kind.takes(topic, path) and not exclusions.reason(path) and path not in hidden

    listing, indexed = catalog.listing(topic).as_dict(), index.content_ids()
    current = {
        path
        for path, blob in indexed.items()
        if listing.get(path) == blob != UNKNOWN_ID and (shape == old_shape or is_taken(path))
    }
    for path in indexed.keys() - current:
        index.remove(path)
    wanted = sorted([*filter(is_taken, listing.keys() - current), *index.dissolve_wasteful()])
    added = {}
    batches = list(_batches(catalog, topic, kind, wanted))
    for _, segments in session.workers.each(_build, batches.__getitem__, len(batches), len(wanted)):
        for built in segments:
            index.adopt(built)
            added[built.header.name] = built.values
            if UNKNOWN_ID in built.values["ids"].split("\0"):
                digest = ""
    dropped = {header.name for header in headers} - {segment.header.name for segment in index.segments}
    store.save(encode_json([shape, digest, [segment.header for segment in index.segments]]), added, dropped)
    return index


def _batches(catalog: Catalog, topic: Topic, kind: Kind, paths: list[str]) -> Iterator[_Batch]:
    tree = catalog.tree
    size = min(max(-(-len(paths) // _BATCHES), _SMALLEST_BATCH), _LARGEST_BATCH)
    for first in range(0, len(paths), size):
        batch = paths[first : first + size]
        documents = zip(batch, map(tree.files.__getitem__, batch), tree.portable_contents(batch), strict=True)
        yield _Batch(kind.analyse, topic.is_kb, list(documents))


def _build(batch: _Batch) -> list[Built]:
    segments = []
    builder = SegmentBuilder()
    for number, (path, blob, content) in enumerate(batch.documents, 1):
        data = read_file(content.name) if isinstance(content, DiskFile) else content
        if blob not in (UNKNOWN_ID, blob_id(data, len(blob)) if isinstance(data, bytes) else f"!{data}"):
            # It was edited after it was listed, so the next run must read it again.
            blob = UNKNOWN_ID
        try:
            analysis = batch.analyse(path, data, batch.is_kb) if isinstance(data, bytes) else Analysis()
        except UnreadableError:
            analysis = Analysis()
        builder.add(path, blob, analysis)
        if builder.is_full or number == len(batch.documents):
            segments.append(builder.build())
            builder = SegmentBuilder()
    return segments
