"""Which documents a change can give other findings, besides those that it edits.

The definition of a change's findings is two whole runs, compared. This is the shortcut, so it must name every
document whose findings could differ: whatever a rule reads from another file needs a line here.
"""

from collections.abc import Iterator

from kbcheck.index.postings import BODY, SAYS, term_posting
from kbcheck.index.topic_index import TopicIndex
from kbcheck.kb.review import LABELS_LOG, REVIEW_LOG
from kbcheck.pages.names import link_name, name_key, names_of
from kbcheck.pages.record import BLANK_BODY, DRAFT, INDEX_PAGE, KNOWLEDGE, PRIVATE, UNPARSED, Record
from kbcheck.topics.discovery import paths_under
from kbcheck.topics.topic import Topic
from kbcheck.vault.vault import Vault


class Reach:
    def __init__(self, base: Vault, head: Vault, changed: set[str]) -> None:
        self._sides = base, head
        self.paths: set[str] = set()
        self._linked_names: set[str] = set()
        """Links with these names may now reach another file, or one that says something else."""
        self._target_names: set[str] = set()
        """Files with these names may have gained or lost a link."""
        reshaped = set(self._reshaped())
        self.roots = {topic.root for path in changed | reshaped for topic in self._topics_of(path)}
        """The topics that hold a changed file."""
        self._load(self.roots)
        for path in changed | reshaped:
            self._follow_file(path, path in reshaped)
        for root in self.roots:
            if all(root in side.catalog.by_root for side in self._sides):
                self._follow_topic(base.catalog.by_root[root], head.catalog.by_root[root], changed)
        self._linked_names |= set(map(name_key, base.catalog.folders ^ head.catalog.folders))
        for side in self._sides:
            self.paths |= side.documents_naming(self._linked_names)
            self.paths.update(path for name in self._target_names for path in side.catalog.names.get(name))
        self._load({topic.root for path in self.paths for topic in self._topics_of(path)})

    def _topics_of(self, path: str) -> list[Topic]:
        return [
            topic
            for side in self._sides
            if path in side.tree.files and (topic := side.catalog.topic_of(path))
        ]

    def _load(self, roots: set[str]) -> None:
        for side in self._sides:
            side.load(topic for topic in side.catalog.topics if topic.root in roots)

    def _reshaped(self) -> Iterator[str]:
        """The files of each topic that appeared, vanished, or reads its files in another way."""
        base, head = self._sides
        signatures = [
            {
                (
                    topic.root,
                    topic.fingerprint,
                    topic.settings.mode,
                    f"{topic.root}CLAUDE.md" in side.tree.files,
                )
                for topic in side.catalog.topics
            }
            for side in self._sides
        ]
        roots = {signature[0] for signature in signatures[0] ^ signatures[1]}
        landmarks = ("/.obsidian/", "/raw/", "/_raw/")
        has_moved = any(
            f"/{folder}".endswith(landmarks) for folder in base.catalog.folders ^ head.catalog.folders
        )
        if has_moved or base.tree.closed_folders != head.tree.closed_folders:
            roots = {""}
        for side in self._sides:
            for root in roots:
                yield from paths_under(side.tree.paths, root)

    def _follow_file(self, path: str, is_reshaped: bool) -> None:
        base, head = self._sides
        self.paths.add(path)
        old, new = base.record(path), head.record(path)
        came_or_went = is_reshaped or any(
            (path in old_set) != (path in new_set)
            for old_set, new_set in (
                (base.tree.files, head.tree.files),
                (base.tree.symlinks, head.tree.symlinks),
            )
        )
        if came_or_went:
            self._target_names |= names_of(path)
        seen_differently = came_or_went or _outward(old) != _outward(new)
        if seen_differently:
            self._linked_names |= names_of(path)
        links = [
            {(link.form, link.target, link.key): link for link in r.links} if r else {} for r in (old, new)
        ]
        for own, other in (links, links[::-1]):
            self._target_names.update(
                link_name(own[key]) for key in own if seen_differently or key not in other
            )
        claims = _claims(old), _claims(new)
        keys = {key for key, _ in (claims[0] | claims[1] if came_or_went else claims[0] ^ claims[1])}
        for side in self._sides:
            if (topic := side.catalog.topic_of(path)) and topic.root in side.indexes:
                index = side.index(topic)
                row = index.log.row(topic.relative(path))
                self._add_bodies(index, [one.body_hash for one in (old, new, row) if one])
                for space in {topic.space_of(path), ""}:
                    for key in keys:
                        self.paths.update(
                            index.claimants(space, key), index.postings.get(term_posting(SAYS, space, key))
                        )
                if topic.config.pack.out and seen_differently and KNOWLEDGE in _traits(old) + _traits(new):
                    self.paths.update(index.documents())

    def _follow_topic(self, old_topic: Topic, topic: Topic, changed: set[str]) -> None:
        base, head = self._sides
        old, new = base.index(old_topic), head.index(topic)
        states = [
            (one.settings.contract_hash, one.adopted, index.log.is_readable, one.log_path in side.tree.files)
            for one, index, side in ((old_topic, old, base), (topic, new, head))
        ]
        if states[0] != states[1]:
            self.paths.update(old.documents(), new.documents())
            return
        for space, counts in new.terms.items():
            limits, old_counts = (old.common_above(space), new.common_above(space)), old.terms.get(space, {})
            were_common = {key for key, count in old_counts.items() if count > limits[0]}
            are_common = {key for key, count in counts.items() if count > limits[1]}
            for key in were_common ^ are_common:
                self.paths.update(new.postings.get(term_posting(SAYS, space, key)))
        for relative in old.log.paths_that_differ(new.log) if old.log is not new.log else ():
            self.paths.add(topic.root + relative)
            bodies = [row.body_hash for index in (old, new) if (row := index.log.row(relative))]
            self._add_bodies(new, bodies)
        if topic.is_kb and changed & {topic.root + REVIEW_LOG, topic.root + LABELS_LOG}:
            differing = base.reviews(old_topic).rejected_links ^ head.reviews(topic).rejected_links
            self.paths.update(topic.root + subject for subject, _ in differing)

    def _add_bodies(self, index: TopicIndex, body_hashes: list[str]) -> None:
        for body_hash in set(body_hashes):
            self.paths.update(index.postings.get(BODY + body_hash))


def _claims(record: Record | None) -> set[tuple[str, str]]:
    """Each term's key, with all else that decides whether a mention of it is reported."""
    return {(term.key, repr((term[:3], record.german_tags))) for term in record.terms} if record else set()


def _outward(record: Record | None) -> object:
    """What rules read of a document when they check another that links to it, or that it links to."""
    if record is None:
        return None
    traits = {DRAFT, PRIVATE, KNOWLEDGE, BLANK_BODY, UNPARSED, INDEX_PAGE}.intersection(record.traits)
    return record.role, record.anchors, record.scraped, bool(record.body_hash), traits


def _traits(record: Record | None) -> list[str]:
    return record.traits if record else []
