"""Where the steps of a dialect look things up."""

from collections.abc import Callable, Sequence
from functools import cached_property

from kbcheck.links.namesakes import Namesakes
from kbcheck.pages.names import name_key
from kbcheck.pages.page_names import PageName, quartz_slug
from kbcheck.text.chars import fold
from kbcheck.topics.catalog import Catalog
from kbcheck.topics.topic import Topic

PagesNamed = Callable[[Topic, str], Sequence[str]]
"""The topic's pages whose records have a name with this key."""
NamesOfPage = Callable[[str], Sequence[PageName]]


class Directory:
    def __init__(self, catalog: Catalog, pages_named: PagesNamed, names_of_page: NamesOfPage) -> None:
        self.catalog = catalog
        self.names_of_page = names_of_page
        self._pages_named = pages_named
        self._files: dict[str, Namesakes] = {}
        self._named: dict[tuple[str, str], dict[PageName, list[str]]] = {}

    def files(self, name: str) -> Namesakes:
        if name not in self._files:
            self._files[name] = Namesakes(self.catalog.names.get(name))
        return self._files[name]

    def page_names(self, topic: Topic, path: str) -> dict[PageName, list[str]]:
        """The names in the topic's records that end as the path does, each with its pages."""
        key = name_key(path)
        if (topic.root, key) not in self._named:
            found: dict[PageName, list[str]] = {}
            for page in self._pages_named(topic, key):
                for kind, name in self.names_of_page(page):
                    if name_key(name) == key:
                        found.setdefault((kind, name), []).append(page)
            self._named[topic.root, key] = found
        return self._named[topic.root, key]

    def has_folder(self, path: str) -> bool:
        """In any case of letters."""
        return f"{fold(path)}/" in self._folded_folders

    def has_folder_slug(self, path: str) -> bool:
        return f"{quartz_slug(fold(path))}/" in self._folder_slugs or not path

    @cached_property
    def _folder_slugs(self) -> set[str]:
        return set(map(quartz_slug, self._folded_folders))

    @cached_property
    def _folded_folders(self) -> set[str]:
        return set(map(fold, self.catalog.folders))
