"""Which pages a topic's index leads to, and in which folders it is meant to lead to all."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache

from kbcheck.pages import folder_names
from kbcheck.pages.marks import IS_HUB, LISTS
from kbcheck.pages.names import link_path, name_key
from kbcheck.pages.roles import ARTICLE, INDEXES, SUMMARY, PagePath
from kbcheck.system.paths import folder_of, is_markdown
from kbcheck.text.decoding import decode
from kbcheck.topics.topic import Topic
from kbcheck.vault.index_sections import IndexEntries
from kbcheck.vault.vault import Vault

_LEAST_LEFT_OUT = 3
_MANY_LEFT_OUT = 30
_BY_PRODUCTS = ("queries/", "questions/", "drafts/")


# Both sides of a change ask for nearly the same names.
@lru_cache(maxsize=50_000)
def _page_name(path: str) -> str:
    return name_key(path) if is_markdown(path) else ""


@lru_cache(maxsize=50_000)
def _linked_name(form: str, target: str) -> str:
    return name_key(link_path(form, target))


def _is_selection(listed: int, pages: int) -> bool:
    """Nobody forgets that many. The index picks pages out, or has been given up."""
    return pages - listed > max(_MANY_LEFT_OUT, pages // 4)


class IndexCoverage:
    """It reads the records of hubs alone, and those only for a page that none of them lists."""

    def __init__(self, vault: Vault, topic: Topic) -> None:
        self._vault, self._topic = vault, topic
        hubs = vault.pages_marked(topic, IS_HUB)
        named = topic.config.index_page and topic.config.folder + topic.config.index_page
        self.is_named = bool(named and vault.catalog.topic_of(named) is topic and vault.record(named))
        self.roots = [named] if self.is_named else self._usual_roots(hubs)
        self._hubs = {*hubs, *self.roots}
        self._reached = dict.fromkeys(self.roots, True)
        self.hub_for = cache(self._hub_for)
        self._entries_of = cache(self._read_entries)

    def reaches(self, path: str) -> bool:
        """Directly, or through other hubs."""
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

    def names_in_code(self, path: str) -> bool:
        """Whether a hub that the index reaches gives the file's name, which is all that an agent needs."""
        return any(map(self.reaches, self._vault.pages_marked(self._topic, LISTS + name_key(path))))

    @cached_property
    def reached_hubs(self) -> set[str]:
        return set(filter(self.reaches, self._hubs)) if self.roots else set()

    @cached_property
    def folders(self) -> set[str]:
        """Unless the index is named: those whose every article belongs in it."""
        if not self.roots or self.is_named:
            return set()
        pages = self._articles_by_folder
        listed = {folder: sum(map(bool, self._listers(folder))) for folder in pages}
        spaces: dict[str, dict[str, int]] = {}
        for folder, count in listed.items():
            spaces.setdefault(self._topic.space_of(folder), {})[folder] = count
        return {folder for counts in spaces.values() for folder in self._covered(counts)}

    def _covered(self, listed: dict[str, int]) -> list[str]:
        """Of one space's folders, given how many pages of each are listed."""
        sizes = {folder: len(self._articles_by_folder[folder]) for folder in listed}
        if 2 * sum(listed.values()) <= sum(sizes.values()):
            return []
        meant = [
            folder
            for folder, count in listed.items()
            if (3 * count >= sizes[folder] or self._needs_no_entry_to_count(folder))
            and (count or not self._is_linked_whole(folder))
        ]
        if _is_selection(sum(listed[one] for one in meant), sum(sizes[one] for one in meant)):
            return [folder for folder in meant if 10 * listed[folder] >= 9 * sizes[folder]]
        return [folder for folder in meant if not _is_selection(listed[folder], sizes[folder])]

    def _hub_for(self, folder: str) -> tuple[str, bool]:
        """The hub that lists the folder's pages, and whether any does. An overview may link to more than the index."""
        counts = Counter(hub for hubs in self._listers(folder) for hub in hubs)
        if counts:
            most = max(counts.values())
            indexes = [hub for hub in counts if self._is_index(hub) and 2 * counts[hub] > most]
            return max(sorted(indexes or counts), key=counts.__getitem__), True
        around = [root for root in self.roots if folder.startswith(folder_of(root))]
        return max(around or self.roots[:1], key=len), False

    def has_place_for(self, folder: str) -> bool:
        """Whether it is sure where in that hub one more entry goes."""
        hub, has_siblings = self.hub_for(folder)
        return has_siblings and bool(self._entries_of(hub).place_for(folder))

    def _read_entries(self, hub: str) -> IndexEntries:
        return IndexEntries(self._vault, hub, decode(self._vault.tree.read_or_empty(hub)))

    def _is_index(self, hub: str) -> bool:
        return hub in self.roots or PagePath(hub).stem in INDEXES

    def _usual_roots(self, hubs: list[str]) -> list[str]:
        topic = self._topic
        if topic.dialect == "site":
            return []
        indexes = [
            hub
            for hub in hubs
            if topic.is_index(hub) or (topic.is_kb and hub.startswith(f"{topic.root}wiki/index/"))
        ]
        if topic.is_kb or not any(map(topic.is_main_index, indexes)):
            return indexes
        return [hub for hub in indexes if topic.is_main_index(hub) or PagePath(hub).stem == "_index"]

    def _needs_no_entry_to_count(self, folder: str) -> bool:
        """A main folder, or one beside those that is too new to show that it is left out on purpose."""
        tops, kind = list(map(folder_of, self.roots)), folder_names.kind_of(folder[:-1].rpartition("/")[2])
        if folder in tops or kind == folder_names.CONCEPTS:
            return True
        is_new = len(self._articles_by_folder[folder]) < _LEAST_LEFT_OUT and folder_of(folder[:-1]) in tops
        return is_new and self._topic.layout == "wiki" and not kind and not folder.endswith(_BY_PRODUCTS)

    def _is_linked_whole(self, folder: str) -> bool:
        name = f"{folder[:-1].rpartition('/')[2]}/"
        records = filter(None, map(self._vault.record, self.roots))
        return any(
            f"/{link_path(link.form, link.target)}".endswith(f"/{name}")
            for record in records
            for link in record.links
            if link.target.endswith("/")
        )

    def _listers(self, folder: str) -> Iterator[list[str]]:
        """For each of its pages, the hubs that link to its name. That spares resolving every link of the index."""
        space = self._topic.space_of(folder)
        for name in self._articles_by_folder.get(folder, ()):
            yield [hub for hub, own in self._named.get(name, ()) if own in (space, "")]

    @cached_property
    def _named(self) -> dict[str, list[tuple[str, str]]]:
        named: dict[str, list[tuple[str, str]]] = {}
        for hub in self.reached_hubs:
            record, entry = self._vault.record(hub), (hub, self._topic.space_of(hub))
            for name in {_linked_name(link.form, link.target) for link in (record.links if record else ())}:
                named.setdefault(name, []).append(entry)
        return named

    @cached_property
    def _articles_by_folder(self) -> dict[str, list[str]]:
        """Their names. A folder's role is that of a page with no special name in it."""
        files: dict[str, list[str]] = {}
        for path in self._vault.index(self._topic).listing.paths:
            files.setdefault(path[: path.rfind("/") + 1], []).append(path)
        return {
            folder: [name for path in paths if self._is_article(path, name := _page_name(path))]
            for folder, paths in files.items()
            if self._topic.role_of(f"{folder}page.md") in (ARTICLE, SUMMARY)
        }

    def _is_article(self, path: str, name: str) -> bool:
        """Only a page that is not listed needs the closer look, which tells it from a log or a template."""
        if not name or path in self._hubs:
            return False
        return name in self._named or self._topic.role_of(path) in (ARTICLE, SUMMARY)
