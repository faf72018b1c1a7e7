"""Every reference that a file holds, whether or not a check reads that file, and where each leads."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from kbcheck.config import Config
from kbcheck.index.link_excerpts import may_name, words_of
from kbcheck.links.dialects import PLAIN, dialect_of
from kbcheck.links.fragments import Anchors
from kbcheck.links.lookup import DEAD, OTHER_FOLDER, Resolution
from kbcheck.links.resolver import Resolver
from kbcheck.links.writer import LinkWriter
from kbcheck.pages.bare_paths import menu_paths
from kbcheck.pages.document import Document, ParseSettings
from kbcheck.pages.names import name_key
from kbcheck.pages.policy import WIKI
from kbcheck.pages.record import MARKDOWN, WIKILINK, Link
from kbcheck.pages.roles import HUB, SOURCE
from kbcheck.system.paths import folder_of, is_markdown
from kbcheck.text.canvas import is_canvas
from kbcheck.text.chars import fold
from kbcheck.text.decoding import decode, with_lf_breaks
from kbcheck.topics.layouts import Layout
from kbcheck.topics.parts import Parts
from kbcheck.topics.tools import Tool
from kbcheck.topics.topic import Topic
from kbcheck.vault.vault import Vault


class Reference(NamedTuple):
    link: Link
    found: Resolution

    @property
    def file(self) -> str | None:
        """The file that it reaches. A URL's is only a guess, and so none."""
        return None if self.found.is_opaque and self.link.form == MARKDOWN else self.found.meant


class References:
    """Those of one tree. A page that lies in no topic is read as on GitHub."""

    def __init__(self, vault: Vault, written_for: "References | None" = None) -> None:
        """`written_for` has the files that the references were written for, if this tree's are others."""
        self.vault, self._written_for = vault, written_for or self
        self._outside = Topic("", "", Layout("wiki", ""), Config(), tool=Tool(PLAIN.name, ""), parts=Parts())
        self._outer_resolver = Resolver(vault.catalog)
        self._known: dict[str, list[Reference]] = {}
        self._anchors: dict[tuple[str, object], Anchors] = {}

    def topic_of(self, path: str) -> Topic:
        return self.vault.catalog.topic_of(path) or self._outside

    def of(self, path: str) -> list[Reference]:
        """The file's references, in the order of the text."""
        if path not in self._known:
            record = self.vault.record(path) if self._is_on_record(path) else None
            links = record.links if record else self.read(path, self.vault.tree.read_or_empty(path))
            self._known[path] = self.resolved(path, self._without_inner_names(path, sorted(links)))
        return self._known[path]

    def read(self, path: str, data: bytes) -> list[Link]:
        """Reads the bytes as a page that an author wrote at this path, whatever its role."""
        if path in self.menus:
            return list(menu_paths(with_lf_breaks(decode(data))))
        if not holds_links(path):
            return []
        topic = self.topic_of(path)
        settings = (
            self.vault.plan(topic).settings
            if topic is not self._outside
            else ParseSettings(syntax=PLAIN.syntax)
        )
        return Document(data, topic.relative(path), HUB, settings._replace(policy=WIKI)).links

    def resolved(self, path: str, links: list[Link]) -> list[Reference]:
        """Where these links would lead if they stood in the file at `path`."""
        topic = self.topic_of(path)
        resolver = self._outer_resolver if topic is self._outside else self.vault.resolver
        found = resolver.resolve_all(topic, path, links)
        if self._role(path) in (None, SOURCE):
            # Such a file is no page of the wiki, so that a page with the link's ending is a stranger.
            found = [DEAD if one.leniency == OTHER_FOLDER else one for one in found]
        return list(map(Reference, links, found))

    def writer_for(self, path: str) -> LinkWriter:
        if self.vault.catalog.topic_of(path):
            return self._writer
        return LinkWriter(self._outer_resolver, lambda page: None, lambda topic: (), self._outside)

    def anchors(self, page: str, path: str) -> Anchors | None:
        """The places of the page at `path`, as a link on `page` names them. None if they are not known."""
        record, style = self.vault.record(path), dialect_of(self.topic_of(page), page).anchors
        if record is None or not is_markdown(path):
            return None
        if (path, style) not in self._anchors:
            self._anchors[path, style] = Anchors(record.anchors, style, record.heading_levels)
        return self._anchors[path, style]

    def has_place(self, page: str, link: Link, path: str) -> bool:
        """False only if the page at `path` is known to lack what the fragment of a link on `page` names."""
        anchors = self.anchors(page, path) if link.fragment else None
        return anchors is None or anchors.has(link.fragment, is_wikilink=link.form != MARKDOWN)

    def naming(self, names: set[str], spelled_out: Collection[str]) -> set[str]:
        """The files that may hold a reference with one of these last segments.

        A file whose references are not all on record is searched instead for the names of the paths `spelled_out`.
        """
        found = self.vault.documents_naming(names) | self.menus
        if spelled_out:
            unlisted = [path for path in self.holders() if not self._is_on_record(path)]
            for path, data in zip(unlisted, self.vault.tree.contents(unlisted), strict=True):
                if isinstance(data, bytes) and may_spell(data, spelled_out):
                    found.add(path)
        return found

    def holders(self) -> Iterator[str]:
        """The files that can hold a reference."""
        yield from self.menus
        yield from filter(holds_links, self.vault.tree.paths)

    @cached_property
    def menus(self) -> set[str]:
        return set(self.vault.catalog.menu_files())

    @cached_property
    def _writer(self) -> LinkWriter:
        return self.vault.link_writer()

    def _without_inner_names(self, path: str, links: list[Link]) -> list[Link]:
        """Logseq's `[[old [[kiln]] parts]]` is the outer link if that page has a file, and else the inner one."""
        dropped = set()
        for outer in (link for link in links if link.form == WIKILINK and "[[" in link.target):
            inner = [
                one
                for one in links
                if one.line == outer.line and outer.column < one.column < outer.end_column
            ]
            dropped.update(inner if self._written_for.resolved(path, [outer])[0].file else [outer])
        return [link for link in links if link not in dropped]

    def _is_on_record(self, path: str) -> bool:
        """A record leaves out what kb does not read, and the links of a source into the site that it came from."""
        topic = self.vault.catalog.topic_of(path)
        return bool(topic and not topic.policy.reads_like_kb and self._role(path) not in (None, SOURCE))

    def _role(self, path: str) -> str | None:
        record = self.vault.record(path)
        return record and record.role


def holds_links(path: str) -> bool:
    return (is_markdown(path) or is_canvas(path)) and "node_modules/" not in folder_of(path)


def may_spell(data: bytes, paths: Collection[str]) -> bool:
    """Whether the text has the words of the last name of one of the paths."""
    text = data.decode(errors="replace")
    folded = fold(f"{text} {unquote(text)}" if "%" in text else text)
    return any(may_name(folded, words_of(name_key(path))) for path in paths)
