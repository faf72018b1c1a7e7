"""Which pages a topic's index leads to."""

from collections import Counter
from functools import cache, cached_property

from kbcheck.pages.marks import IS_HUB
from kbcheck.pages.roles import PagePath
from kbcheck.pages.vocabulary import INDEXES
from kbcheck.system.paths import folder_of, folders_up, is_markdown
from kbcheck.text.decoding import decode
from kbcheck.topics.discovery import paths_under
from kbcheck.topics.topic import Topic
from kbcheck.vault.index_sections import IndexEntries
from kbcheck.vault.vault import Vault

_SAMPLE_SIZE = 50


class IndexCoverage:
    """It reads the records of hubs alone, and those only for a page that none of them lists."""

    def __init__(self, vault: Vault, topic: Topic) -> None:
        self._vault, self._topic = vault, topic
        hubs = vault.pages_marked(topic, IS_HUB)
        named = topic.config.index_page and topic.config.folder + topic.config.index_page
        self.is_named = bool(named and vault.catalog.topic_of(named) is topic and vault.record(named))
        self.roots = [named] if self.is_named else self._usual_roots(hubs)
        is_for_all = self.is_named or topic.policy.has_fixed_folders
        self._root_of = {"" if is_for_all else folder_of(root): root for root in reversed(self.roots)}
        self._hubs = {*hubs, *self.roots}
        self._reached = dict.fromkeys(self.roots, True)
        self.hub_for = cache(self._hub_for)
        self._entries_of = cache(self._read_entries)

    def root_for(self, folder: str) -> str | None:
        """The nearest index that answers for the folder's pages."""
        return next((self._root_of[up] for up in folders_up(folder) if up in self._root_of), None)

    def reaches(self, path: str) -> bool:
        """Whether an index links to the page, directly or through other hubs."""
        if path in self._reached:
            return self._reached[path]
        seen, waiting = {path}, [path]
        while waiting:
            for hub in self._vault.listers_of(self._topic, waiting.pop(), self._hubs):
                if self._reached.get(hub):
                    self._reached[path] = True
                    return True
                if hub not in seen and hub not in self._reached:
                    seen.add(hub)
                    waiting.append(hub)
        self._reached |= dict.fromkeys(seen, False)
        return False

    @cached_property
    def reached_hubs(self) -> set[str]:
        return set(filter(self.reaches, self._hubs)) if self.roots else set()

    def has_place_for(self, folder: str) -> bool:
        """Whether it is sure where in the folder's hub one more entry goes."""
        hub = self.hub_for(folder)
        return hub is not None and self._entries_of(hub).has_place_for(folder)

    def _hub_for(self, folder: str) -> str | None:
        """The hub that lists most of the folder's pages. An index wins over an overview that links to a few more."""
        vault = self._vault
        pages = [
            path
            for path in paths_under(vault.tree.paths, folder)
            if path.find("/", len(folder)) < 0 and is_markdown(path) and path not in self._hubs
        ]
        sample = pages[:: len(pages) // _SAMPLE_SIZE + 1]
        counts = Counter(hub for path in sample for hub in {*vault.listers_of(self._topic, path, self._hubs)})
        hubs = sorted(filter(self.reaches, counts))
        most = max(map(counts.__getitem__, hubs), default=0)
        indexes = [hub for hub in hubs if self._is_index(hub) and 2 * counts[hub] > most]
        return max(indexes or hubs, key=counts.__getitem__, default=None)

    def _read_entries(self, hub: str) -> IndexEntries:
        return IndexEntries(self._vault, hub, decode(self._vault.tree.read_or_empty(hub)))

    def _is_index(self, hub: str) -> bool:
        return hub in self.roots or PagePath(hub).stem in INDEXES

    def _usual_roots(self, hubs: list[str]) -> list[str]:
        """The indexes that need no link to them. Among published notes, `index.md` is only the home page."""
        topic = self._topic
        if topic.dialect == "site" or (topic.is_published and not topic.policy.has_page_per_subject):
            return []
        if topic.policy.has_fixed_folders:
            return [hub for hub in hubs if topic.is_index(hub) or hub.startswith(f"{topic.root}wiki/index/")]
        indexes = list(filter(topic.is_index, hubs))
        if not any(map(topic.is_main_index, indexes)):
            return indexes
        return [hub for hub in indexes if topic.is_main_index(hub) or PagePath(hub).stem == "_index"]
