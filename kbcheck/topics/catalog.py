"""What a tree's file names and settings say: its topics, who owns each path, and which file has which name."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cached_property, partial

from kbcheck.config import Config
from kbcheck.pages.names import ChangedNames, Names
from kbcheck.repo.listing import Listing
from kbcheck.repo.tree import Tree
from kbcheck.system.paths import folder_of, folders_up
from kbcheck.topics.discovery import Discovery, paths_under
from kbcheck.topics.navigation import Navigation, navigation_files, read_navigation
from kbcheck.topics.small_files import SmallFiles
from kbcheck.topics.topic import Topic

_FEW_PATHS = 500


class Catalog:
    def __init__(
        self,
        tree: Tree,
        config_for: Callable[[str], Config],
        layout: str,
        small_files: SmallFiles | None = None,
        twin: "Catalog | None" = None,
    ) -> None:
        """`twin` is the catalog of a tree with the same paths and topics, whose work this one shares."""
        self.tree = tree
        self._config_for = config_for
        self._layout = layout
        self._small_files = small_files or SmallFiles()
        if twin:
            tree.paths = twin.tree.paths
        self._discovery: Discovery = twin._discovery if twin else Discovery(tree, self._small_files)
        self.names: Names = twin.names if twin else Names(tree.paths)
        self.problems = self._discovery.problems
        self.folders = self._discovery.folders
        self.settings_files = self._discovery.read
        self.topics: list[Topic] = self._discovery.topics(tree, config_for, layout)
        self.by_root = {topic.root: topic for topic in self.topics}
        self._owners: dict[str, Topic | None] = {}
        self._navigations: dict[str, Navigation] = {}

    def of(self, tree: Tree) -> "Catalog":
        """The catalog of another side of a change, under the same configuration."""
        twin = self if self._has_same_topics(tree) else None
        catalog = Catalog(tree, self._config_for, self._layout, self._small_files, twin)
        if twin is None and len(differing := tree.files.keys() ^ self.tree.files.keys()) < _FEW_PATHS:
            added = sorted(path for path in differing if path in tree.files)
            catalog.names = ChangedNames(self.names, added, differing.difference(added))
        return catalog

    def topic_of(self, path: str) -> Topic | None:
        folder = folder_of(path)
        if folder not in self._owners:
            self._owners[folder] = next(
                (self.by_root[up] for up in folders_up(folder) if up in self.by_root), None
            )
        return self._owners[folder]

    def navigation(self, topic: Topic) -> Navigation:
        """Reads the menus of the topic's site."""
        # No part of the topic's fingerprint, since it is edited with every new page.
        if topic.root not in self._navigations:
            read = partial(self._small_files.tool_settings, self.tree)
            self._navigations[topic.root] = read_navigation(topic, self._discovery.tree_folders, read)
        return self._navigations[topic.root]

    def navigation_files(self, topic: Topic) -> list[str]:
        return navigation_files(topic, self._discovery.tree_folders)

    def menu_files(self) -> dict[str, Topic]:
        """The settings files whose menus name pages by their paths, each with its site."""
        sites = (topic for topic in self.topics if topic.tool == "mkdocs")
        return {path: topic for topic in sites for path in self.navigation_files(topic)}

    def listing(self, topic: Topic) -> Listing:
        """The files of the topic, less those of the topics inside it."""
        paths = paths_under(self.tree.paths, topic.root)
        if inner := tuple(
            root for root in self.by_root if root != topic.root and root.startswith(topic.root)
        ):
            paths = [path for path in paths if not path.startswith(inner)]
            return Listing(paths, list(map(self.tree.files.__getitem__, paths)))
        first = bisect_left(self.tree.paths, topic.root)
        return Listing(paths, self._sorted_ids[first : first + len(paths)])

    @cached_property
    def _sorted_ids(self) -> list[str]:
        return self.tree.sorted_ids()

    def _has_same_topics(self, tree: Tree) -> bool:
        files = self.tree.files
        same_paths = list(tree.files) == list(files) or tree.files.keys() == files.keys()
        return same_paths and all(tree.files[path] == files[path] for path in self._discovery.read)
