"""Which documents a change can give other findings, besides those that it edits.

The definition of a change's findings is two whole runs, compared. This is the shortcut, so it must name every
document whose findings could differ. It follows each thing that a rule says it reads.
"""

from collections.abc import Iterator

from kbcheck.engine.options import Options
from kbcheck.engine.selection import evaluated_rules
from kbcheck.index.postings import BODY, SAYS, term_posting
from kbcheck.index.topic_index import TopicIndex
from kbcheck.kb.review import LABELS_LOG, REVIEW_LOG
from kbcheck.links.url_steps import SITE_MARKS
from kbcheck.pages.marks import counterparts
from kbcheck.pages.names import link_name, name_key, names_reaching
from kbcheck.pages.page_names import quartz_slug
from kbcheck.pages.record import Claim, Record, claim_of, outline_of, standing_of
from kbcheck.pages.roles import HUB
from kbcheck.rules.base import reads
from kbcheck.rules.base.rule import Rule
from kbcheck.system.paths import folder_of
from kbcheck.text.spans import FILE_START
from kbcheck.topics.discovery import paths_under
from kbcheck.topics.topic import Topic
from kbcheck.vault.displaced import displaced_pages
from kbcheck.vault.index_coverage import IndexCoverage
from kbcheck.vault.near_copies import NearCopies
from kbcheck.vault.vault import Vault

_LANDMARKS = ("/.obsidian/", "/raw/", "/_raw/")
"""Folders whose being there changes what any link may mean."""
_OF_THE_PAGE = {
    reads.TEXT,
    reads.FRONTMATTER,
    reads.SETTINGS,
    reads.CHANGE,
    reads.ANY_CHANGE,
    reads.ADVICE,
    reads.FINDINGS,
}
_BY_LINKS = {reads.LINKS, reads.BACKLINKS, reads.SOURCES, reads.INDEX}
_BY_CONTENTS = {reads.TWINS, reads.MARKS, reads.TERMS, reads.MENTIONS}
_FOLLOWED = {*_OF_THE_PAGE, *_BY_LINKS, *_BY_CONTENTS, reads.ROW, reads.LOG, reads.REVIEWS, reads.TOPIC}


class Reach:
    def __init__(self, base: Vault, head: Vault, changed: set[str], options: Options) -> None:
        self._sides = base, head
        rules = {topic.root: evaluated_rules(topic, options) for topic in head.catalog.topics}
        of_pages = {
            root: {what for rule in listed if rule.checks_pages for what in _followed(rule)}
            for root, listed in rules.items()
        }
        self._reads = set[str]().union(*of_pages.values())
        self._linked_names: set[str] = set()
        """Links with these names may now reach another file, or one that says something else."""
        self._target_names: set[str] = set()
        """Files with these names may have gained or lost a link."""
        self._targets: set[str | None] = set()
        reshaped = set(self._reshaped(changed))
        self.paths = changed | reshaped
        self.roots = {topic.root for path in self.paths for topic in self._topics_of(path)}
        """The topics that hold a changed file, or have a rule that reads those of others."""
        self.roots |= {
            root
            for root, listed in rules.items()
            if any(reads.REPOSITORY in _followed(rule) for rule in listed)
        }
        self._load(self.roots)
        replaced = reshaped | displaced_pages(base, head, changed).keys()
        for path in changed | reshaped:
            self._follow_file(path, path in replaced)
        for root in self.roots:
            if all(root in side.catalog.by_root for side in self._sides):
                self._follow_topic(
                    base.catalog.by_root[root], head.catalog.by_root[root], changed, of_pages[root]
                )
        self._follow_names()
        for root in self.roots & base.catalog.by_root.keys() & head.catalog.by_root.keys():
            if reads.INDEX in of_pages[root]:
                self._follow_index(root, changed)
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

    def _reshaped(self, changed: set[str]) -> Iterator[str]:
        """The files of each topic that appeared, vanished, or reads its files in another way."""
        base, head = self._sides
        signatures = [
            {
                (topic.root, side.plan(topic).fingerprint, f"{topic.root}CLAUDE.md" in side.tree.files)
                for topic in side.catalog.topics
            }
            for side in self._sides
        ]
        roots = {signature[0] for signature in signatures[0] ^ signatures[1]}
        has_moved = any(
            f"/{folder}".endswith(_LANDMARKS) for folder in base.catalog.folders ^ head.catalog.folders
        )
        came_or_went = (path for path in changed if (path in base.tree.files) != (path in head.tree.files))
        for path in (*came_or_went, *(base.catalog.folders ^ head.catalog.folders)):
            if path.endswith(SITE_MARKS):
                roots.add(folder_of(path.rstrip("/")))
        if has_moved or base.tree.closed_folders != head.tree.closed_folders:
            roots = {""}
        for side in self._sides:
            for root in roots:
                yield from paths_under(side.tree.paths, root)

    def _follow_file(self, path: str, is_replaced: bool) -> None:
        base, head = self._sides
        old, new = base.record(path), head.record(path)
        came_or_went = (
            is_replaced
            or (path in base.tree.files) != (path in head.tree.files)
            or (path in base.tree.symlinks) != (path in head.tree.symlinks)
        )
        self._follow_links(path, old, new, came_or_went)
        if reads.TOPIC in self._reads or (reads.SOURCES in self._reads and head.is_source(path)):
            self._linked_names |= base.names_reaching(path) | head.names_reaching(path)
        held = [set(record.marks if record else ()) for record in (old, new)]
        stands_apart = came_or_went or (old and standing_of(old)) != (new and standing_of(new))
        marks = held[0] | held[1] if stands_apart else held[0] ^ held[1]
        claims = _claims(path, old), _claims(path, new)
        keys = {key for key, _ in (claims[0] | claims[1] if came_or_went else claims[0] ^ claims[1])}
        for side in self._sides:
            if (topic := side.catalog.topic_of(path)) and topic.root in side.indexes:
                index = side.index(topic)
                if reads.MARKS in self._reads:
                    for mark in {other for own in marks for other in counterparts(own)}:
                        self.paths.update(side.pages_marked(topic, mark))
                    self.paths.update(side.derived(NearCopies, topic).sharers([*held[0], *held[1]]))
                # A row can be found by its body, so twins decide whose it is.
                if self._reads & {reads.TWINS, reads.ROW}:
                    row = index.log.row(topic.relative(path))
                    self._add_bodies(index, [one.body_hash for one in (old, new, row) if one])
                for space in (
                    {topic.space_of(path), ""} if self._reads & {reads.TERMS, reads.MENTIONS} else ()
                ):
                    for key in keys:
                        self.paths.update(
                            index.claimants(space, key), index.postings.get(term_posting(SAYS, space, key))
                        )

    def _follow_links(self, path: str, old: Record | None, new: Record | None, came_or_went: bool) -> None:
        seen_differently = came_or_went or (old and outline_of(old)) != (new and outline_of(new))
        own_names = [set(record.names if record else ()) for record in (old, new)]
        differing = own_names[0] | own_names[1] if seen_differently else own_names[0] ^ own_names[1]
        names = {name_key(name) for _, name in differing}
        self._linked_names |= names | (names_reaching(path) if seen_differently else set())
        self._target_names |= names | (names_reaching(path) if came_or_went else set())
        links = [
            {(link.form, link.target, link.key): link for link in r.links} if r else {} for r in (old, new)
        ]
        for side, own, other in zip(self._sides, links, links[::-1], strict=True):
            changed = [own[key] for key in own if seen_differently or key not in other]
            self._target_names.update(map(link_name, changed))
            if topic := side.catalog.topic_of(path):
                # A link to a folder reaches a page of another name.
                self._targets.update(found.meant for found in side.resolver.resolve_all(topic, path, changed))

    def _follow_names(self) -> None:
        base, head = self._sides
        for folder in base.catalog.folders ^ head.catalog.folders:
            self._linked_names |= {name_key(folder), name_key(quartz_slug(folder))}
        for side in self._sides:
            if self._reads & {reads.LINKS, reads.SOURCES, reads.TOPIC}:
                self.paths |= side.documents_naming(self._linked_names)
            if reads.BACKLINKS in self._reads:
                topics = [topic for topic in side.catalog.topics if topic.root in self.roots]
                self.paths.update(filter(None, self._targets))
                for name in self._target_names:
                    self.paths.update(
                        side.catalog.names.get(name), *(side.pages_named(one, name) for one in topics)
                    )

    def _follow_topic(self, old_topic: Topic, topic: Topic, changed: set[str], read_here: set[str]) -> None:
        base, head = self._sides
        old, new = base.index(old_topic), head.index(topic)
        logs = [
            (side.index(topic).log.is_readable, topic.log_path in side.tree.files) for side in self._sides
        ]
        if read_here & {reads.TOPIC, reads.REPOSITORY} or (
            read_here & {reads.ROW, reads.LOG} and logs[0] != logs[1]
        ):
            self.paths.update(old.documents(), new.documents())
            return
        if reads.BACKLINKS in read_here and topic.tool:
            menus = base.catalog.navigation(old_topic), head.catalog.navigation(topic)
            if menus[0] != menus[1]:
                self.paths.update(
                    path for path in new.documents() if menus[0].lists(path) != menus[1].lists(path)
                )
        if reads.MENTIONS in read_here:
            self._follow_common_terms(old, new)
        for relative in (
            old.log.paths_that_differ(new.log) if reads.ROW in read_here and old.log is not new.log else ()
        ):
            self.paths.add(topic.root + relative)
            self._add_bodies(new, [row.body_hash for index in (old, new) if (row := index.log.row(relative))])
        if (
            reads.REVIEWS in read_here
            and topic.policy.keeps_state_log
            and changed & {topic.root + REVIEW_LOG, topic.root + LABELS_LOG}
        ):
            differing = base.reviews(old_topic).rejected_links ^ head.reviews(topic).rejected_links
            self.paths.update(topic.root + subject for subject, _ in differing)

    def _follow_index(self, root: str, changed: set[str]) -> None:
        """Add the pages under each hub that the index has gained or lost."""
        base, head = self._sides
        old, new = (side.derived(IndexCoverage, side.catalog.by_root[root]) for side in self._sides)
        if (old.roots, old.is_named) != (new.roots, new.is_named):
            self.paths.update(head.index(head.catalog.by_root[root]).documents())
        elif any(_as_listing(base, path, old) != _as_listing(head, path, new) for path in changed):
            for side in self._sides:
                for hub in old.reached_hubs ^ new.reached_hubs:
                    for link, found in side.links(hub):
                        self.paths.update([found.meant or hub], side.catalog.names.get(link_name(link)))

    def _follow_common_terms(self, old: TopicIndex, new: TopicIndex) -> None:
        for space, counts in new.terms.items():
            limits, old_counts = (old.common_above(space), new.common_above(space)), old.terms.get(space, {})
            were_common = {key for key, count in old_counts.items() if count > limits[0]}
            are_common = {key for key, count in counts.items() if count > limits[1]}
            changed = were_common ^ are_common
            # Only a single word can be a weak term.
            floor = new.common_above(space, is_weak=True)
            were_common = {key for key, count in old_counts.items() if count > floor}
            are_common = {key for key, count in counts.items() if count > floor}
            for key in changed.union(filter(str.isalpha, were_common ^ are_common)):
                self.paths.update(new.postings.get(term_posting(SAYS, space, key)))

    def _add_bodies(self, index: TopicIndex, body_hashes: list[str]) -> None:
        for body_hash in set(body_hashes):
            self.paths.update(index.postings.get(BODY + body_hash))


def _followed(rule: Rule) -> set[str]:
    """What the rule reads, with the whole repository in place of anything that is not followed here."""
    return {what if what in _FOLLOWED else reads.REPOSITORY for what in rule.reads}


def _as_listing(vault: Vault, path: str, coverage: IndexCoverage) -> tuple[object, ...] | None:
    """All about a file that can decide which hubs the index reaches."""
    record = vault.record(path)
    if record is None:
        return None
    is_hub = record.role == HUB or path in coverage.roots
    return record.names, is_hub and {(link.form, link.target) for link in record.links}


def _claims(path: str, record: Record | None) -> set[tuple[str, Claim]]:
    """By the term's key. Where in the article a term stands decides no finding elsewhere."""
    if record is None:
        return set()
    placeless = record._replace(terms=[term._replace(span=FILE_START) for term in record.terms])
    return {(term.key, claim_of(path, placeless, term.key, is_symlink=False)) for term in record.terms}
