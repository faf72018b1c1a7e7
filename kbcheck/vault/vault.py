"""One tree, understood: what rules and searches ask their questions of."""

from collections.abc import Callable, Container, Iterable, Iterator
from io import BytesIO
from itertools import chain
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar

from kbcheck.index.indexing import Reindexing, run_updates
from kbcheck.index.log_index import index_log
from kbcheck.index.needs import IndexPlan, Needs, plan_for
from kbcheck.index.postings import AFFECTS, BARE_LINK, LINK_KINDS, MARKED, NAMED, SPACED_LINK, keys_of
from kbcheck.index.snapshots import Snapshots
from kbcheck.index.topic_index import WORTH_SAVING, TopicIndex
from kbcheck.kb.log import renamed_from
from kbcheck.kb.review import LABELS_LOG, REVIEW_LOG, Reviews, read_reviews
from kbcheck.kb.rows import Row
from kbcheck.links.lookup import Resolution
from kbcheck.links.resolver import Resolver
from kbcheck.pages.names import link_name, name_key, names_reaching
from kbcheck.pages.parsing import parse_record
from kbcheck.pages.record import (
    WIKILINK,
    Claim,
    Link,
    Record,
    claim_of,
    decode_record,
    encode_json,
    is_loaded_by_kb,
)
from kbcheck.pages.roles import SOURCE, UNLOADED
from kbcheck.pages.vocabulary import FOLDER_PAGES
from kbcheck.repo.listing import Listing
from kbcheck.repo.tree import Tree
from kbcheck.system.files import MAX_LOG_BYTES
from kbcheck.system.paths import folder_of, is_markdown
from kbcheck.system.workers import Workers
from kbcheck.topics.catalog import Catalog
from kbcheck.topics.topic import Topic
from kbcheck.vault.backlinks import Backlinks

if TYPE_CHECKING:
    from kbcheck.links.writer import LinkWriter

_TOO_MANY_FOR_EXCERPTS = 200

Result = TypeVar("Result")


class Vault:
    def __init__(
        self,
        catalog: Catalog,
        workers: Workers,
        snapshots: Snapshots | None = None,
        needs: Callable[[Topic], Needs] | None = None,
        earlier: "Vault | None" = None,
    ) -> None:
        """`earlier` is another side of a change, whose indexes this one starts from where it can."""
        self.catalog = catalog
        self.tree = catalog.tree
        self.resolver = Resolver(catalog, self.pages_named, self._names_of_page)
        self.indexes: dict[str, TopicIndex] = {}
        self.workers = workers
        self._snapshots = snapshots
        self._needs = needs
        self._plans: dict[str, IndexPlan] = {}
        self._starts: dict[str, TopicIndex] = {**earlier._starts, **earlier.indexes} if earlier else {}
        self._shared_indexes = earlier.indexes if earlier else {}
        self._excerpts: dict[tuple[str, str], str] = earlier._excerpts if earlier else {}
        self._excerpted_files: dict[str, list[tuple[str, str]]] = {}
        self._excerpt_postings: dict[tuple[str, frozenset[str]], list[tuple[str, str]]] = {}
        self._unindexed_records: dict[str, Record | None] = {}
        self._links_by_name: dict[str, dict[str, list[Link]]] = {}
        self._backlinks_by_key: dict[tuple[str, str], Backlinks] = {}
        self._reviews: dict[str, Reviews] = {}
        self._last_log = "", b""
        self._derived: dict[tuple[object, str], Any] = {}

    def with_tree(self, tree: Tree) -> "Vault":
        return Vault(self.catalog.of(tree), self.workers, self._snapshots, self._needs, self)

    def plan(self, topic: Topic) -> IndexPlan:
        if topic.root not in self._plans:
            self._plans[topic.root] = plan_for(
                topic, self._needs(topic) if self._needs else Needs(), self.tree
            )
        return self._plans[topic.root]

    def derived(self, compute: Callable[["Vault", Topic], Result], topic: Topic) -> Result:
        """Computes something once for the topic, whichever part of a run asks."""
        if (compute, topic.root) not in self._derived:
            self._derived[compute, topic.root] = compute(self, topic)
        result: Result = self._derived[compute, topic.root]
        return result

    def link_writer(self) -> "LinkWriter":
        from kbcheck.links.writer import LinkWriter

        return LinkWriter(self.resolver, self.record, lambda topic: self.index(topic).documents())

    def load(self, topics: Iterable[Topic]) -> None:
        """Index these topics together. Asking for them one at a time gives the same, more slowly."""
        updates = []
        known: dict[str, list[TopicIndex]] = {}
        for topic in {topic.root: topic for topic in topics if topic.root not in self.indexes}.values():
            listing, plan = self.catalog.listing(topic), self.plan(topic)
            known[topic.root] = list(self._known_indexes(topic, listing))
            start, changed = _nearest(
                [one for one in known[topic.root] if one.fingerprint == plan.fingerprint], listing, plan
            )
            updates.append(Reindexing(topic, plan, start, listing, changed))

        def index_logs() -> None:
            for update in updates:
                topic, index = update.topic, update.index
                if topic.policy.keeps_state_log:
                    log = index_log(self.tree, topic.log_path, [one.log for one in known[topic.root]])
                    if log.header != index.log.header:
                        index.unsaved_work += WORTH_SAVING
                    index.log = log

        if updates:
            keep_words = self._snapshots is not None
            built = run_updates(updates, self.tree, self.workers, keep_words=keep_words, meanwhile=index_logs)
            self.indexes |= {update.topic.root: index for update, index in zip(updates, built, strict=True)}

    def index(self, topic: Topic) -> TopicIndex:
        if topic.root not in self.indexes:
            self.load([topic])
        return self.indexes[topic.root]

    def record(self, path: str) -> Record | None:
        """The document's record, or None for any other path. Does not index a topic for the sake of one file."""
        topic = self.catalog.topic_of(path)
        if topic is None or path not in self.tree.files:
            return None
        if topic.root in self.indexes:
            return self.indexes[topic.root].record(path)
        if path not in self._unindexed_records:
            role = topic.role_of(path)
            parsed = role and parse_record(
                next(self.tree.contents([path])), topic.relative(path), role, self.plan(topic).settings
            )
            self._unindexed_records[path] = decode_record(encode_json(parsed)) if parsed else None
        return self._unindexed_records[path]

    def links(self, path: str) -> list[tuple[Link, Resolution]]:
        """A document's links, each with where it leads."""
        topic, record = self.catalog.topic_of(path), self.record(path)
        if topic is None or record is None:
            return []
        return list(zip(record.links, self.resolver.resolve_all(topic, path, record.links), strict=True))

    def is_source(self, path: str) -> bool:
        """Whether the file is captured text, or no document at all."""
        record = self.record(path)
        return record is None or record.role in (SOURCE, UNLOADED)

    def claims(self, topic: Topic, space: str, key: str) -> list[Claim]:
        index = self.index(topic)
        records = ((path, index.record(path)) for path in index.claimants(space, key))
        return [
            claim_of(path, record, key, is_symlink=path in self.tree.symlinks)
            for path, record in records
            if record
        ]

    def row(self, topic: Topic, path: str, record: Record) -> Row | None:
        """The document's own row, or that of the path which it was renamed from."""
        if not (topic.policy.keeps_state_log and is_loaded_by_kb(record)):
            return None
        log = self.index(topic).log
        if found := log.row(topic.relative(path)):
            return found
        old_path = renamed_from(
            log.paths_with_body(record.body_hash), lambda old: not self._kb_loads(topic, old)
        )
        return log.row(old_path) if old_path else None

    def earlier_rows(self, topic: Topic, row_path: str) -> list[Row]:
        def open_log() -> BinaryIO:
            if name := self.tree.name_on_disk(topic.log_path):
                return open(name, "rb")
            if self._last_log[0] != topic.log_path:
                self._last_log = topic.log_path, self.tree.read_or_empty(topic.log_path, MAX_LOG_BYTES)
            return BytesIO(self._last_log[1])

        return self.index(topic).log.earlier_rows(row_path, open_log)

    def reviews(self, topic: Topic) -> Reviews:
        if topic.root not in self._reviews:
            logs = (
                self.tree.read_or_empty(topic.root + name, MAX_LOG_BYTES) for name in (REVIEW_LOG, LABELS_LOG)
            )
            self._reviews[topic.root] = read_reviews(*logs)
        return self._reviews[topic.root]

    def documents_naming(self, names: set[str]) -> set[str]:
        """The documents of every topic that have a link whose last segment is one of these."""
        if len(names) > _TOO_MANY_FOR_EXCERPTS:
            self.load(self.catalog.topics)
        keys = [kind + name for name in names for kind in LINK_KINDS]
        return {path for topic in self.catalog.topics if keys for _, path in self._postings(topic, keys)}

    def pages_named(self, topic: Topic, name: str) -> list[str]:
        """The topic's pages that go by a name with this key, besides that of their file."""
        return self.index(topic).postings.get(NAMED + name)

    def pages_marked(self, topic: Topic, mark: str) -> list[str]:
        return self.index(topic).postings.get(MARKED + mark)

    def listers_of(self, topic: Topic, path: str, hubs: Container[str]) -> Iterator[str]:
        """Those of the hubs that link to the path. A bare name, or one that no other file has, may mean it."""
        for name in sorted(self.names_reaching(path)):
            is_sole = list(self.catalog.names.get(name)) == [path]
            for key, origin in self._postings(topic, [kind + name for kind in LINK_KINDS]):
                if origin not in hubs:
                    continue
                is_bare = (
                    key[0] in (BARE_LINK, SPACED_LINK) and name == name_key(path) and name not in FOLDER_PAGES
                )
                is_meant = is_sole or (is_bare and topic.space_of(origin) == topic.space_of(path))
                if is_meant or path in self._reached(topic, origin, key):
                    yield origin

    def names_reaching(self, path: str) -> set[str]:
        """The last segments that a link to the path can have."""
        return names_reaching(path) | {name_key(name) for _, name in self._names_of_page(path)}

    def pages_linking_to(self, path: str) -> Iterator[str]:
        """Other documents with a link that reaches the path; those of its own topic first."""
        own = self.catalog.topic_of(path)
        for topic in chain(
            [own] if own else [], (topic for topic in self.catalog.topics if topic is not own)
        ):
            # Only the links of its own topic can use the names in a page's record.
            names = self.names_reaching(path) if topic is own else names_reaching(path)
            for key in (kind + name for kind in LINK_KINDS for name in sorted(names)):
                yield from (origin for origin in self._backlinks(topic, key).to(path) if origin != path)

    def sources_affecting(self, topic: Topic, path: str) -> list[str]:
        """The topic's documents whose `affects` reaches the path."""
        keys = (AFFECTS + name for name in self.names_reaching(path))
        return sorted({origin for key in keys for origin in self._backlinks(topic, key).to(path)})

    def _names_of_page(self, path: str) -> list[tuple[str, str]]:
        record = self.record(path)
        return record.names if record else []

    def _backlinks(self, topic: Topic, key: str) -> Backlinks:
        if known := self._backlinks_by_key.get((topic.root, key)):
            return known
        origins = [origin for _, origin in self._postings(topic, [key])]
        backlinks = Backlinks(origins, lambda origin: self._reached(topic, origin, key))
        # Only the files that share a name ask about it again.
        if origins and len(self.catalog.names.get(key[1:])) != 1:
            self._backlinks_by_key[topic.root, key] = backlinks
        return backlinks

    def _reached(self, topic: Topic, origin: str, key: str) -> set[str | None]:
        """The files that the document's links under one posting lead to, or would if they were not ambiguous."""
        kind, name = key[0], key[1:]
        if kind in (BARE_LINK, SPACED_LINK) and len(self.catalog.names.get(name)) == 1:
            written = name if kind == BARE_LINK else name.replace("-", " ")
            return {self.resolver.resolve(topic, folder_of(origin), WIKILINK, written).meant}
        if origin not in self._links_by_name:
            if len(self._links_by_name) > 2000:
                self._links_by_name = {
                    page: links for page, links in self._links_by_name.items() if len(links) > 200
                }
            record = self.record(origin)
            by_name = self._links_by_name[origin] = {}
            for link in record.links if record else ():
                by_name.setdefault(link_name(link), []).append(link)
        links = [
            link
            for link in self._links_by_name[origin].get(name, ())
            if kind != AFFECTS or link.key == "affects"
        ]
        resolutions = self.resolver.resolve_all(topic, origin, links)
        return {path for found in resolutions for path in (found.meant, *found.rivals)}

    def _postings(self, topic: Topic, keys: list[str]) -> Iterator[tuple[str, str]]:
        if self.is_indexed(topic):
            postings = self.index(topic).postings
            return ((key, path) for key in keys for path in postings.get(key))

        question = topic.root, frozenset(key[1:] for key in keys)
        if question not in self._excerpt_postings:
            self._excerpt_postings[question] = sorted(self._postings_by_excerpt(topic, question[1]))
        wanted = set(keys)
        return (posting for posting in self._excerpt_postings[question] if posting[0] in wanted)

    def _postings_by_excerpt(self, topic: Topic, names: frozenset[str]) -> Iterator[tuple[str, str]]:
        from kbcheck.index import link_excerpts

        # A link that ends in `.` stays in its own folder, and so in its own topic.
        needles = [link_excerpts.words_of(name) or [name] for name in names - {"."}]
        for path, excerpt in self._excerpts_in(topic):
            if any(link_excerpts.may_name(excerpt, words) for words in needles) and (
                record := self.record(path)
            ):
                yield from ((key, path) for key in keys_of(record).keys if key[1:] in names)

    def _excerpts_in(self, topic: Topic) -> list[tuple[str, str]]:
        """The topic's files that have link excerpts, each with its id."""
        # Whoever asks about one topic that is not indexed will ask about the others, so all are read at once.
        from kbcheck.index import link_excerpts

        if topic.root not in self._excerpted_files:
            topics = [
                one
                for one in self.catalog.topics
                if not self.is_indexed(one) and one.root not in self._excerpted_files
            ]
            for one in topics:
                self._excerpted_files[one.root] = [
                    file
                    for file in self.catalog.listing(one).as_dict().items()
                    if is_markdown(file[0]) or file[0].endswith(".canvas")
                ]
            files = [
                file
                for one in topics
                for file in self._excerpted_files[one.root]
                if file not in self._excerpts
            ]
            self._excerpts.update(link_excerpts.excerpts_of(self.tree, files, self.workers))
        return [(file[0], self._excerpts[file]) for file in self._excerpted_files[topic.root]]

    def is_indexed(self, topic: Topic) -> bool:
        """Whether the topic has an index here, on the other side of the change, or in the cache."""
        is_known = topic.root in self.indexes or topic.root in self._shared_indexes
        return is_known or (self._snapshots is not None and self._snapshots.has(topic.root))

    def _known_indexes(self, topic: Topic, listing: Listing) -> Iterator[TopicIndex]:
        if self._snapshots and (stored := self._snapshots.load(topic.root, listing)):
            yield stored
        if other := self._shared_indexes.get(topic.root) or self._starts.get(topic.root):
            yield other

    def _kb_loads(self, topic: Topic, relative: str) -> bool:
        record = self.index(topic).record(topic.root + relative)
        return record is not None and is_loaded_by_kb(record)


def _nearest(indexes: list[TopicIndex], listing: Listing, plan: IndexPlan) -> tuple[TopicIndex, set[str]]:
    """The index that needs the fewest files read again, and those files."""
    starts = [(index, index.listing.differences(listing)) for index in indexes]
    return (
        min(starts, key=lambda start: len(start[1]))
        if starts
        else (TopicIndex(plan.fingerprint), set(listing.paths))
    )
