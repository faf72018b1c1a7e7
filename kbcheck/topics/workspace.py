"""Where a run takes place: its repository or folders, the paths that were asked for, and their settings."""

import os
import sys
from collections.abc import Callable, Sequence

from kbcheck.config import CONFIG_NAMES, Config, parse_config
from kbcheck.errors import KbcheckError
from kbcheck.repo.disk_tree import DiskTree
from kbcheck.repo.git import Git, find_root
from kbcheck.repo.tree import Tree
from kbcheck.system.files import read_file
from kbcheck.system.paths import (
    as_stored,
    folder_of,
    folders_up,
    is_within,
    native,
    portable,
    relative_to,
    tree_path,
)
from kbcheck.text.decoding import UnreadableError


class Workspace:
    def __init__(self, paths: Sequence[str], config_file: str | None = None) -> None:
        self.cwd = _absolute(os.getcwd())
        names = [_absolute(path) for path in paths] or [self.cwd]
        repositories = {find_root(_nearest_folder(name)) for name in names}
        if len(repositories) > 1:
            raise KbcheckError("the paths lie in different repositories; check each in a run of its own")
        repository = repositories.pop()
        self.git = Git(repository) if repository else None
        self._walked = [repository] if repository else _folders_to_walk(names, self.cwd)
        self.root = repository or os.path.commonpath([*self._walked, *_configured_folders(self._walked[0])])
        self.paths = [tree_path(self.root, name) for name in names]
        """What was asked for, as paths in the tree: empty for its root, and with no final `/`."""
        self._asked = {f"{path}/".lstrip("/") for path in self.paths}
        self._given_config = self._read_given(config_file) if config_file else None
        self._configs: dict[str, Config | None] = {}
        self._config_of: Callable[[str], Config] | None = None

    @property
    def given_config_path(self) -> str:
        """Of the file that `--config` names, in the tree. It is `..` for one outside, and empty with no such flag."""
        if self._given_config is None:
            return ""
        name = os.path.realpath(self._given_config.name)
        return tree_path(self.root, name) if is_within(self.root, name) else ".."

    def with_configs(self, config_of: Callable[[str], Config]) -> "Workspace":
        """The same place, with other settings for each folder."""
        from copy import copy

        other = copy(self)
        other._config_of = config_of
        return other

    def as_configured_in(self, tree: Tree) -> "Workspace":
        """The same place, with the settings of another tree."""
        from copy import copy

        other = copy(self)
        other._configs = {}
        if not (given := self.given_config_path):
            return other
        return self.with_configs(lambda _: self._read_config(tree, given) or Config())

    def disk_tree(self) -> DiskTree:
        folders = [f"{tree_path(self.root, folder)}/".lstrip("/") for folder in self._walked]
        return DiskTree(self.root, self.git, folders)

    def require_git(self) -> Git:
        if self.git is None:
            raise KbcheckError("this is not a git repository, so there is no change to check")
        return self.git

    def selects(self, path: str) -> bool:
        return "" in self._asked or not self._asked.isdisjoint(folders_up(f"{path}/"))

    def widen_to(self, folder: str) -> None:
        """Select all of a folder of the tree too."""
        self._asked.add(folder)

    def shown(self, path: str) -> str:
        """A path in the tree, relative to the working directory."""
        if self.cwd == self.root:
            return path
        if is_within(self.root, self.cwd):
            return relative_to(f"{tree_path(self.root, self.cwd)}/", path)
        try:
            return f"{portable(os.path.relpath(self.root, self.cwd))}/{path}"
        except ValueError:
            # Windows has no relative path from one drive to another.
            return f"{portable(self.root)}/{path}"

    def config_for(self, tree: Tree, folder: str) -> Config:
        """The nearest configuration at or above a folder. One workspace reads them from one tree only."""
        if self._config_of:
            return self._config_of(folder)
        if self._given_config:
            return self._given_config
        if len(self.paths) == 1 and f"{self.paths[0]}/".startswith(folder):
            folder = max(folder, f"{self.paths[0]}/".lstrip("/"), key=len)
        for above in folders_up(folder):
            if above not in self._configs:
                found = (self._read_config(tree, above + name) for name in CONFIG_NAMES)
                self._configs[above] = next(filter(None, found), None)
            if config := self._configs[above]:
                return config
        return Config()

    def close(self) -> None:
        if self.git:
            self.git.close()

    def _read_config(self, tree: Tree, path: str) -> Config | None:
        if path in tree.files:
            data = next(tree.contents([path]))
        elif isinstance(tree, DiskTree) and os.path.isfile(native(self.root, path)):
            data = read_file(native(self.root, path))
        else:
            return None
        if isinstance(data, UnreadableError):
            raise KbcheckError(f"{self.shown(path)}: cannot be read: {data}")
        return parse_config(data, self.shown(path), folder_of(path))

    def _read_given(self, file: str) -> Config:
        name = os.path.realpath(file)
        data = read_file(name)
        if isinstance(data, UnreadableError):
            raise KbcheckError(f"{file}: cannot be read: {data}")
        folder = folder_of(tree_path(self.root, name)) if is_within(self.root, name) else ""
        config = parse_config(data, file, folder)
        if config is None:
            raise KbcheckError(f"{file}: it has no [tool.kbcheck] table")
        return config


def _absolute(path: str) -> str:
    """Makes the path absolute and resolves its folders. A symlinked file keeps its own name."""
    if "\0" in path:
        raise KbcheckError("a path cannot hold a NUL byte")
    folder, last = (path, "") if os.path.isdir(path) else os.path.split(os.path.abspath(path))
    name = os.path.normpath(os.path.join(os.path.realpath(folder), last))
    return name if sys.platform == "linux" and os.path.lexists(name) else as_stored(name)


def _nearest_folder(name: str) -> str:
    while not os.path.isdir(name) and name != os.path.dirname(name):
        name = os.path.dirname(name)
    return name


def _ancestors(folder: str) -> list[str]:
    chain = [folder]
    while folder != (folder := os.path.dirname(folder)):
        chain.append(folder)
    return chain


def _configures(folder: str) -> bool:
    has_own = any(os.path.exists(os.path.join(folder, name)) for name in CONFIG_NAMES[:2])
    shared = read_file(os.path.join(folder, "pyproject.toml"))
    return has_own or (isinstance(shared, bytes) and b"kbcheck" in shared)


def _configured_folders(folder: str) -> list[str]:
    return [above for above in _ancestors(folder) if _configures(above)]


def _folders_to_walk(names: list[str], cwd: str) -> list[str]:
    from kbcheck.topics.enclosing import folders_to_walk

    return folders_to_walk(names, cwd)
