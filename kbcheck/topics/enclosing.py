"""Outside git, where nothing says how far a knowledge base reaches: the folders that a run must list."""

import os
from functools import partial
from typing import Any

from kbcheck.errors import KbcheckError
from kbcheck.pages import vocabulary
from kbcheck.pages.folder_names import are_language_folders, language_of
from kbcheck.system.files import read_file
from kbcheck.system.paths import folder_of, folders_up, native, parent_of, tree_path
from kbcheck.topics.folders import DiskFolders, name_of
from kbcheck.topics.layouts import INDEX_NAMES, Layouts
from kbcheck.topics.tool_settings import read_tool_settings
from kbcheck.topics.tools import Tool, tools_at

_SITE_FOLDERS = ("website/", "site/", "web/", "www/")
_NEAR = 3


def folders_to_walk(names: list[str], cwd: str) -> list[str]:
    """The topic that holds each absolute name, and what lies beside it that its links may reach."""
    found: set[str] = set()
    for name in names:
        if not os.path.lexists(name):
            raise KbcheckError(f"{os.path.relpath(name, cwd)}: no such file or folder")
        drive = os.path.splitdrive(name)[0] + os.sep
        folders = _FileSystem(drive).around(tree_path(drive, name), os.path.isdir(name), cwd)
        found.update(os.path.normpath(native(drive, folder)) for folder in folders)
    return sorted(
        one for one in found if not any(one.startswith(os.path.join(other, "")) for other in found - {one})
    )


def _read(drive: str, tool: str, path: str) -> dict[str, Any]:
    data = read_file(native(drive, path))
    return read_tool_settings(tool, path, data if isinstance(data, bytes) else b"")


class _FileSystem:
    """Paths start at the top of the file system."""

    def __init__(self, drive: str) -> None:
        self._drive = drive
        self._folders = DiskFolders(drive)
        self._read = partial(_read, drive)
        self._layouts = Layouts(self._folders, self._read)
        self._too_wide = ("", self._folder(os.path.realpath(os.path.expanduser("~"))))

    def around(self, path: str, is_folder: bool, cwd: str) -> list[str]:
        start = f"{path}/".lstrip("/") if is_folder else folder_of(path)
        chain = folders_up(start)
        # The `.gitignore` of a home folder is meant for every repository.
        tools = [tool for tool in self._tools(chain) if tool.is_marked or tool.top not in self._too_wide]
        holders = [folder for folder in chain if self._holds(folder, start, tools)]
        narrow = [folder for folder in holders if folder not in self._too_wide]
        if not holders:
            here = self._folder(cwd)
            # A note may link to any other under the working directory.
            is_near = not is_folder and here in chain[:_NEAR] and here not in self._too_wide
            narrow = [here if is_near else start]
        root = narrow[-1] if narrow else holders[0]
        vault = next((up for up in folders_up(root) if self._folders.has(f"{up}kb.toml")), None)
        return [root if vault is None else vault, *self._neighbours(root)]

    def _folder(self, name: str) -> str:
        return f"{tree_path(self._drive, name)}/".lstrip("/")

    def _tools(self, chain: list[str]) -> list[Tool]:
        """Finds the tools of these folders, also where a site's settings lie in a folder beside its pages."""
        places = [up + name for up in reversed(chain) for name in ("", *_SITE_FOLDERS)]
        return [
            tool
            for place in places
            if self._folders.has(place)
            for tool in tools_at(place, self._folders, self._read)
        ]

    def _holds(self, folder: str, start: str, tools: list[Tool]) -> bool:
        """Whether the folder is the root of a knowledge base that `start` is part of, and not merely lies under."""
        layouts = self._layouts
        if any(tool.top == folder and (folder == start or tool.root_of(start) is not None) for tool in tools):
            return True
        inner = start[: start.find("/", len(folder)) + 1]
        layout = layouts.at(folder, tools)
        if layout is None or layout.name == "notes":
            return bool(inner) and self._is_one_of_several(folder, inner, tools)
        wikis = layouts.wiki_folders(folder)
        sources = layouts.children_of_kind(folder, vocabulary.SOURCES, vocabulary.ARCHIVE)
        if layout.name == "kb" or not wikis or not inner or inner in (*wikis, *sources):
            return True
        # A folder of projects may well have one called `wiki`, which does not own the others.
        material = layouts.children_of_kind(folder, vocabulary.SOURCES, vocabulary.SOURCES_OR_SUMMARIES)
        return folder not in self._too_wide and (bool(material) or self._folders.has_any(folder, INDEX_NAMES))

    def _is_one_of_several(self, folder: str, inner: str, tools: list[Tool]) -> bool:
        """Whether `inner` is a language beside others, or one of several wikis or their shared sources."""
        children = self._folders.children(folder)
        if language_of(name_of(inner)):
            return are_language_folders([one for child in children if (one := language_of(name_of(child)))])
        sources = self._layouts.children_of_kind(folder, vocabulary.SOURCES)
        if not sources or folder in self._too_wide:
            return False
        layout = self._layouts.at(inner, tools)
        return inner in sources or (layout is not None and layout.name == "wiki")

    def _neighbours(self, root: str) -> list[str]:
        """The kb topics beside this one, which its links may reach."""
        if not (root and self._layouts.kb_reason(root)):
            return []
        has = self._folders.has
        return [
            folder
            for folder in self._folders.children(parent_of(root))
            if self._layouts.kb_reason(folder) or (has(f"{folder}CLAUDE.md") and has(f"{folder}wiki/"))
        ]
