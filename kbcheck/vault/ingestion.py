"""Which of a topic's sources its pages rest on."""

from functools import cache, cached_property
from heapq import nsmallest
from itertools import chain
from zlib import crc32

from kbcheck.pages.folder_names import bare_name, is_archived
from kbcheck.pages.marks import (
    IS_SUMMARY,
    IS_UNSOURCED_SUMMARY,
    KNOWN_AS,
    REFERS_TO,
    SOURCE_ENDINGS,
    UNREAD_ENDINGS,
    source_names,
)
from kbcheck.pages.names import FOLDER_PAGES, name_key
from kbcheck.pages.roles import SOURCE, TOP_INDEXES, is_period
from kbcheck.system.paths import folder_of, is_markdown
from kbcheck.text.decoding import encode
from kbcheck.text.patterns import pattern
from kbcheck.topics.discovery import paths_under
from kbcheck.topics.topic import Topic
from kbcheck.vault.vault import Vault

_SAMPLE_SIZE = 100
_MANY = 10
_LIST_NAMES = (*FOLDER_PAGES, *TOP_INDEXES, "summary", "agents", "claude", "log")
_WORK_LISTS = ("todo", "to-do", "todos", "tasks", "backlog", "reading-list", "queue", "待办", "待办事项")
_ASSET_SIGNS = (
    "/assets/",
    "/attachments/",
    "/images/",
    "/figures/",
    "/figs/",
    "/code/",
    "/.",
    ".excalidraw.",
)
_READING_FOLDER = pattern(
    r"(?:inbox|new|pending|unprocessed|article|paper|book|clip|clipping|web|webpage|post|blog|video|podcast"
    r"|transcript|note|doc|document|source|pdf|文章|论文|\d{4})s?"
)


class Ingestion:
    def __init__(self, vault: Vault, topic: Topic) -> None:
        self._vault, self._topic = vault, topic
        self.is_only_kept = cache(self._is_only_kept)

    @cached_property
    def files(self) -> list[str]:
        """Those that may be sources."""
        return [path for path in self._placed_as_sources if path.endswith(SOURCE_ENDINGS)]

    def unread_files(self) -> list[str]:
        """Those of `files` that are no documents."""
        return [path for path in self._placed_as_sources if path.endswith(UNREAD_ENDINGS)]

    @cached_property
    def _placed_as_sources(self) -> list[str]:
        topic, paths = self._topic, list(self._vault.index(self._topic).listing.paths)
        if patterns := topic.config.roles.get("sources"):
            return [
                path
                for path in paths
                if path.startswith(topic.source_folders) or topic.config.matches(patterns, path)
            ]
        return list(chain.from_iterable(paths_under(paths, folder) for folder in topic.source_folders))

    @cached_property
    def is_tracked(self) -> bool:
        return not self.has_unsourced_summaries and self._are_tracked(self.files, one_in=10)

    def _is_only_kept(self, folder: str) -> bool:
        """An inner folder of which pages cite less than half holds records, or the parts of one work."""
        name = folder[:-1].rpartition("/")[2]
        if not folder.startswith(self._topic.source_folders) or folder in self._topic.source_folders:
            return False
        if _READING_FOLDER.fullmatch(bare_name(name)) or is_period(name):
            return False
        inside = paths_under(self._vault.tree.paths, folder)
        files = [path for path in inside if path.endswith(SOURCE_ENDINGS) and folder_of(path) == folder]
        return len(files) >= _MANY and not self._are_tracked(files, one_in=2)

    def _are_tracked(self, files: list[str], one_in: int) -> bool:
        """Whether pages cite that share of them, or there are too few to tell.

        The sample goes by name, so one more file hardly changes it.
        """
        chosen = nsmallest(_SAMPLE_SIZE, files, key=lambda path: crc32(encode(self._topic.relative(path))))
        sample = list(filter(self.is_source, chosen))
        cited = (path for path in sample if self.is_cited(path))
        is_young = len(files) < _MANY
        return is_young or any(count * one_in >= len(sample) for count, _ in enumerate(cited, 1))

    @cached_property
    def has_unsourced_summaries(self) -> bool:
        """Where most summaries name no source, one that nothing cites may well have its summary."""
        unsourced = len(self._vault.pages_marked(self._topic, IS_UNSOURCED_SUMMARY))
        return unsourced >= _MANY and 2 * unsourced > len(self._vault.pages_marked(self._topic, IS_SUMMARY))

    def is_source(self, path: str) -> bool:
        """Not a folder's README, an asset, a work list, what is archived, or the original of a converted text."""
        topic = self._topic
        is_list = name_key(path) in _LIST_NAMES or name_key(path).endswith(("-index", "_index", "索引"))
        if is_list or any(name in f"/{topic.relative(path)}" for name in _ASSET_SIGNS):
            return False
        if is_archived(topic.relative(path)) or name_key(path) in _WORK_LISTS:
            return False
        if is_markdown(path):
            return topic.role_of(path) == SOURCE
        stem = path.rpartition(".")[0]
        is_converted = any(map(is_markdown, self._vault.catalog.names.get(name_key(stem))))
        return not is_converted and topic.role_of(f"{stem}.md") == SOURCE

    def is_cited(self, path: str) -> bool:
        """In any of its formats."""
        return any(map(self._is_cited, self._formats(path)))

    def _formats(self, path: str) -> list[str]:
        """The file, and those of its name beside it. An extracted `x.txt` or `x.pdf.txt` may lie in any folder."""
        names, name = self._vault.catalog.names, name_key(path)
        if is_markdown(path):
            return [
                path,
                *(one for one in names.get(name) if folder_of(one) == folder_of(path) and one != path),
            ]
        stem, _, ending = path.rpartition(".")
        others = (*names.get(name_key(stem)), *names.get(name))
        formats = (one for one in others if one.endswith(UNREAD_ENDINGS) and not one.endswith(ending))
        return [
            path,
            *(
                one
                for one in formats
                if folder_of(one) == folder_of(path) or ending == "txt" or one.endswith(".txt")
            ),
        ]

    def _is_cited(self, path: str) -> bool:
        vault, record = self._vault, self._vault.record(path)
        names = [mark[1:] for mark in record.marks if mark[0] == KNOWN_AS] if record else []
        if any(vault.pages_marked(self._topic, REFERS_TO + name) for name in names or source_names(path)):
            return True
        return any(
            (topic := vault.catalog.topic_of(origin)) and topic.role_of(origin) != SOURCE
            for origin in vault.pages_linking_to(path)
        )
