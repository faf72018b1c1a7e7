"""What a tree's file names and settings say: its topics, who owns each path, and which file has which name."""

from collections.abc import Callable
from functools import cached_property

from kbcheck.config import Config
from kbcheck.kb.settings import Settings
from kbcheck.vault.discovery import Discovery, load_settings, paths_under
from kbcheck.vault.names import Names
from kbcheck.vault.paths import folder_of, folders_up
from kbcheck.vault.topic import Topic
from kbcheck.vault.tree import Tree


class Catalog:
    def __init__(
        self, tree: Tree, config_for: Callable[[str], Config], layout: str, similar: "Catalog | None" = None
    ) -> None:
        """`similar` is the catalog of another side of a change, from which all that still holds is taken."""
        self.tree = tree
        self.config_for = config_for
        self.layout = layout
        self._twin = similar if similar and similar._has_same_topics(tree) else None
        if self._twin:
            tree.paths = self._twin.tree.paths
        self._discovery: Discovery = self._twin._discovery if self._twin else Discovery(tree)
        self.problems = self._discovery.problems
        self.folders = self._discovery.folders
        known = (
            {topic.settings_path: topic.settings for topic in similar.topics if topic.is_kb}
            if similar
            else {}
        )

        def settings(path: str) -> Settings:
            unchanged = similar and tree.files[path] == similar.tree.files.get(path)
            return known[path] if unchanged and path in known else load_settings(tree, path)

        self.topics: list[Topic] = self._discovery.topics(tree, config_for, layout, settings)
        self.by_root = {topic.root: topic for topic in self.topics}
        self._owners: dict[str, Topic | None] = {}

    @cached_property
    def names(self) -> Names:
        return self._twin.names if self._twin else Names(self.tree.paths)

    def topic_of(self, path: str) -> Topic | None:
        folder = folder_of(path)
        if folder not in self._owners:
            self._owners[folder] = next(
                (self.by_root[up] for up in folders_up(folder) if up in self.by_root), None
            )
        return self._owners[folder]

    def listing(self, topic: Topic) -> dict[str, str]:
        """The id of each file of the topic, less those of the topics inside it."""
        files = self.tree.files
        inner = tuple(root for root in self.by_root if root != topic.root and root.startswith(topic.root))
        if not topic.root and not inner:
            return files
        paths = paths_under(self.tree.paths, topic.root)
        if inner:
            paths = [path for path in paths if not path.startswith(inner)]
        return dict(zip(paths, map(files.__getitem__, paths), strict=True))

    def _has_same_topics(self, tree: Tree) -> bool:
        files = self.tree.files
        return tree.files.keys() == files.keys() and all(
            tree.files[path] == files[path] for path in self._discovery.read
        )
