"""What a rule may ask about one document. Each question names what the rule must say that it reads."""

import re
from collections.abc import Callable, Container, Iterator
from functools import cached_property
from typing import Any

from kbcheck.index.postings import BODY
from kbcheck.kb.rows import Row
from kbcheck.links.dialects import Dialect, dialect_of
from kbcheck.links.lookup import Resolution
from kbcheck.links.namesakes import Namesakes
from kbcheck.links.path_steps import spelled_among
from kbcheck.links.url_steps import unlisted_sites
from kbcheck.pages.names import dotted_folder, link_name, link_path
from kbcheck.pages.record import PATH, SITE_PATH, Link, Record, Scan
from kbcheck.pages.roles import SOURCE, UNLOADED
from kbcheck.rules.base import reads
from kbcheck.rules.base.adviser import Adviser
from kbcheck.rules.base.context import Context
from kbcheck.rules.base.topic_view import Result, TopicView
from kbcheck.system.paths import folder_of
from kbcheck.text.decoding import decode
from kbcheck.topics.topic import Topic


class Page(TopicView):
    def __init__(self, context: Context, topic: Topic, path: str, record: Record) -> None:
        super().__init__(context, topic)
        self.path = path
        self.record = record
        self._links: list[tuple[Link, Resolution]] | None = None
        self._counts: dict[object, int] = {}
        self._derived: dict[object, Any] = {}

    @property
    def space(self) -> str:
        """The language tree that holds the page."""
        return self.topic.space_of(self.path)

    @property
    def is_symlink(self) -> bool:
        return self.path in self._vault.tree.symlinks

    @property
    def is_kept_as_captured(self) -> bool:
        """Outside kb topics nobody edits a source, not even its frontmatter."""
        return self.record.role == SOURCE and not self.topic.policy.edits_sources

    def is_captured(self, line: int) -> bool:
        """Whether the line is captured text, which is not the user's to correct."""
        captured = self.record.role == SOURCE or (
            self.record.role == UNLOADED and self.path.startswith("raw/", len(self.topic.root))
        )
        return captured and line >= self.record.body_line

    @property
    def links(self) -> list[tuple[Link, Resolution]]:
        self._context.require(reads.LINKS)
        if self._links is None:
            links = self.record.links
            resolutions = self._vault.resolver.resolve_all(self.topic, self.path, links)
            self._links = list(zip(links, resolutions, strict=True))
        return self._links

    @property
    def dialect(self) -> Dialect:
        return dialect_of(self.topic, self.path)

    def count_links(self, fits: Callable[[Link, Resolution], bool]) -> int:
        """Counted once for the page, however many of its links ask."""
        if fits not in self._counts:
            self._counts[fits] = sum(fits(link, found) for link, found in self.links)
        return self._counts[fits]

    def derived(self, compute: Callable[["Page"], Result]) -> Result:
        """Worked out once for the page, however many of its links ask."""
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        result: Result = self._derived[compute]
        return result

    def text(self) -> str:
        """Read anew, so only for what is about to be reported."""
        self._context.require(reads.TEXT)
        return decode(self._vault.tree.read_or_empty(self.path))

    def starts_with_a_file(self, link: Link) -> bool:
        """Whether the link's first segment, which has a dot, is a file or folder here and so no host's name."""
        self._context.require(reads.LINKS)
        first, resolver = dotted_folder(link.target), self._vault.resolver
        places = (base + first for base in resolver.bases(self.topic, folder_of(self.path), first, link.form))
        return any(
            one in self._vault.tree.files or f"{one}/" in self._vault.catalog.folders for one in places
        )

    def has_folder(self, folder: str) -> bool:
        """One that a link of the page names."""
        self._context.require(reads.LINKS)
        return folder in self._vault.catalog.folders

    def is_beyond_git(self, link: Link) -> bool:
        self._context.require(reads.LINKS)
        return self._context.beyond_git.holds(self.topic, self.path, link)

    def hiding_place(self, link: Link) -> str:
        self._context.require(reads.LINKS)
        return self._context.beyond_git.hiding_place(self.topic, link)

    def is_in_obsidian_vault(self) -> bool:
        """For a kb topic, which Obsidian may show too. Any other has that as its dialect."""
        self._context.require(reads.LINKS)
        return self.topic.policy.reads_like_kb and self._context.beyond_git.is_obsidian_vault(self.topic)

    def is_on_unlisted_site(self) -> bool:
        """Whether VuePress or Docsify publishes the page, which has no dialect of theirs."""
        self._context.require(reads.LINKS)
        return bool(unlisted_sites(self._vault.catalog, folder_of(self.path)))

    def was_lost(self, link: Link) -> bool:
        """Whether the change under check deletes or moves a file of the link's name."""
        self._context.require(reads.LINKS)
        return link_name(link) in self._context.history.lost_names

    def lost_file(self, link: Link) -> str | None:
        """The file that the change under check deletes or moves, and that the link would surely reach."""
        if not self.was_lost(link):
            return None
        lost, path = self._context.history.lost_names[link_name(link)], link_path(link.form, link.target)
        folder = folder_of(self.path)
        if link.form in (PATH, SITE_PATH):
            return spelled_among(lost, self.topic, folder, link.form, path)
        namesakes = set(self._vault.catalog.names.get(link_name(link))) - self._context.history.arrived
        before = Namesakes(sorted(namesakes.union(lost)))
        found = self._vault.resolver.among(before, self.topic, folder, link.form, path, link.cites_source)
        return found.path if found.is_sound and found.path in lost else None

    def would_reach(self, link: Link) -> bool:
        """Whether another spelling of one of the page's links surely reaches a file."""
        self._context.require(reads.LINKS)
        return self._vault.resolver.resolve(self.topic, folder_of(self.path), link.form, link.target).is_sound

    def was_sound(self, link: Link) -> bool:
        """Whether the page had the link before the change under check, and it then reached a file."""
        self._context.require(reads.LINKS)
        return (link.form, link.target) in self._once_sound

    @cached_property
    def _once_sound(self) -> set[tuple[str, str]]:
        return {
            (link.form, link.target)
            for change in self._context.changes
            if (old_path := change.old_path(self.path))
            for link, found in change.old_links(old_path)
            if found.is_sound
        }

    def backlinks(self) -> Iterator[str]:
        """The other documents with a link that reaches this one."""
        self._context.require(reads.BACKLINKS)
        return self._vault.pages_linking_to(self.path)

    def is_in_navigation(self) -> bool:
        """Whether a site's menus, or the tool's own lists, lead here."""
        self._context.require(reads.BACKLINKS)
        if (listed := self.dialect.listed_pages) and re.search(listed, self.path):
            return True
        return self._vault.catalog.navigation(self.topic).lists(self.path)

    def affecting_sources(self) -> list[str]:
        """The topic's documents whose `affects` reaches this one."""
        self._context.require(reads.BACKLINKS)
        has_sources = self._vault.index(self.topic).roles.get(SOURCE)
        return self._vault.sources_affecting(self.topic, self.path) if has_sources else []

    def has_twin(self) -> bool:
        self._context.require(reads.TWINS)
        return len(self._vault.index(self.topic).postings.get(BODY + self.record.body_hash)) > 1

    @property
    def mentions(self) -> Scan:
        self._context.require(reads.MENTIONS)
        return self._vault.index(self.topic).scan(self.path)

    @property
    def rejected_links(self) -> Container[tuple[str, str]]:
        """Pairs of a page and an article, relative to the topic, that a person turned down in kb's review."""
        self._context.require(reads.REVIEWS)
        return self._vault.reviews(self.topic).rejected_links

    @property
    def row(self) -> Row | None:
        self._context.require(reads.ROW)
        return self._row

    @cached_property
    def _row(self) -> Row | None:
        return self._vault.row(self.topic, self.path, self.record)

    @property
    def adviser(self) -> Adviser | None:
        """None where help and fixes are not wanted."""
        return Adviser(self._context, self.topic, self.path, lambda: self._row) if self.advises else None

    def _require_file(self, path: str) -> None:
        """A file that the page links to may lie in any topic, since a change to it is followed back along the link."""
        declared = self._context.declared
        is_covered = reads.TOPIC in declared or (reads.SOURCES in declared and self._vault.is_source(path))
        if not (is_covered and path in self._linked_files):
            super()._require_file(path)

    @cached_property
    def _linked_files(self) -> set[str | None]:
        return {found.path for _, found in self._vault.links(self.path)}
