"""Finding the topics of a tree from its file names."""

import os
from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import Any

from kbcheck.config import Config
from kbcheck.kb.documents import stem_of
from kbcheck.kb.globs import matches_segments
from kbcheck.pages.roles import CONCEPT_FOLDERS, SOURCE_FOLDERS
from kbcheck.repo.tree import Tree
from kbcheck.system.paths import folder_of, folders_up, is_markdown, joined, parent_of, portable
from kbcheck.topics.folders import Folders, name_of
from kbcheck.topics.small_files import SmallFiles
from kbcheck.topics.tools import Tool, find_tools, tools_of
from kbcheck.topics.topic import LANGUAGE, TOPIC_SETTINGS, Topic

_DEFAULT_VAULT = ".kb/vault/"
_INDEX_NAMES = ("index.md", "Index.md", "INDEX.md", "_index.md", "log.md", "Log.md", "LOG.md")


def is_wiki_name(name: str) -> bool:
    return name.lower() == "wiki" or name.lower().startswith("wiki-")


def paths_under(paths: list[str], folder: str) -> list[str]:
    """A slice of sorted paths. `0` is the character after `/`."""
    return paths[bisect_left(paths, folder) : bisect_left(paths, f"{folder[:-1]}0")] if folder else paths


class Discovery:
    """`roots` maps each topic's folder to the layout that its files suggest."""

    def __init__(self, tree: Tree, small_files: SmallFiles) -> None:
        self._small_files = small_files
        self._tree = tree
        self.problems: list[str] = []
        self.read: set[str] = set()
        """The files whose contents had a say."""
        self.tree_folders = Folders(tree)
        self.folders = self.tree_folders.all
        self._tools = find_tools(
            self.tree_folders, self._tool_settings, lambda folder: name_of(folder).lower() in SOURCE_FOLDERS
        )
        self._vault_roots: list[str] = []
        self._declared = set(self._declared_by_vaults())
        self.roots: dict[str, str] = {}
        if self.folders:
            self._visit("", owner=None)
        self._add_loose_notes()

    def topics(self, tree: Tree, config_for: Callable[[str], Config], layout: str) -> list[Topic]:
        """`tree` has the same paths as the one that was searched, but may hold other bytes."""
        found = []
        only_notes = set(self.roots.values()) == {"notes"}
        for root, suggested in sorted(self.roots.items()):
            config = config_for(root)
            overridable = suggested != "notes" or only_notes
            chosen = (layout if overridable else "") or (
                config.layout if overridable or config.folder == root else ""
            )
            is_kb = (chosen or suggested) == "kb"
            has_settings = (is_kb or suggested == "kb") and root + TOPIC_SETTINGS in tree.files
            settings = self._small_files.settings(tree, root + TOPIC_SETTINGS) if has_settings else None
            is_okf = config.dialect == "okf" or (settings is not None and settings.mode == "okf")
            final = "notes" if is_okf and is_kb else chosen or suggested
            wikis = self._wikis(root) if final == "wiki" else ("",)
            topic = Topic(
                root,
                name_of(root) or portable(os.path.basename(tree.root)),
                final,
                config,
                layout_reason="the setting `layout`" if chosen else "its folders",
                tool=self._tool(root, final, wikis, config.dialect, is_okf=is_okf),
                vault_root=max(filter(root.startswith, self._vault_roots), key=len, default=""),
                wikis=wikis,
                settings=settings if is_kb else None,
                has_decisions=chosen == "kb" or f"{root}.decisions/" in self.folders,
            )
            found.append(topic)
        return found

    def _tool(self, root: str, layout: str, wikis: tuple[str, ...], setting: str, *, is_okf: bool) -> Tool:
        tools = tools_of(self._tools, root, wikis)
        if setting:
            bare = Tool(setting, "", folder=root, roots=(root,))
            tool = next((tool for tool in tools if tool.dialect == setting), bare)
            return tool._replace(reason="the setting `dialect`")
        if is_okf:
            return Tool("okf", f"{root}{TOPIC_SETTINGS} has `mode: okf`", folder=root, roots=(root,))
        if layout == "kb":
            return Tool("kb", "it is a kb topic", folder=root, roots=(root,))
        if tools:
            return tools[0]
        for folder in folders_up(root):
            if (path := f"{folder}.gitignore") in self._tree.files and self._says(path, b".obsidian"):
                return Tool("obsidian", f"{path} names .obsidian", folder=folder, roots=(folder,))
        return Tool("plain", "no tool's marker", folder=root)

    def _tool_settings(self, tool: str, path: str) -> dict[str, Any]:
        self.read.add(path)
        said = self._small_files.tool_settings(self._tree, tool, path)
        if "problem" in said and said["problem"] not in self.problems:
            self.problems.append(said["problem"])
        return said

    def _is_site(self, folder: str) -> bool:
        tools = tools_of(self._tools, folder, ("",))
        return bool(tools) and tools[0].dialect == "site"

    def _visit(self, folder: str, owner: str | None) -> None:
        """`owner` is the enclosing topic, within whose own folders only kb's markers start another."""
        inside_pages = (
            owner is not None and self.roots[owner] != "notes" and self._is_own_folder(owner, folder)
        )
        if self._is_kb(folder):
            self.roots[owner := folder] = "kb"
        elif inside_pages:
            pass
        elif (self._wiki_folders(folder) or self._is_flat_wiki(folder)) and not self._is_site(folder):
            self.roots[owner := folder] = "wiki"
        elif any(tool.top == folder for tool in self._tools):
            self.roots[owner := folder] = "notes"
        for child in self.tree_folders.children(folder):
            name = name_of(child)
            is_source = owner == folder and self.roots[folder] != "notes" and name.lower() in SOURCE_FOLDERS
            if (not name.startswith(".") or name == ".kb") and name != "node_modules" and not is_source:
                self._visit(child, owner)

    def _is_own_folder(self, owner: str, folder: str) -> bool:
        top = folder[len(owner) :].partition("/")[0]
        return top in (*CONCEPT_FOLDERS, "archive") or f"{owner}{top}/" in self._wiki_folders(owner)

    def _is_kb(self, folder: str) -> bool:
        marked = f"{folder}.decisions/" in self.folders or folder in self._declared
        if marked or folder + TOPIC_SETTINGS not in self._tree.files:
            return marked
        # Other tools have a topic.yaml too.
        return self._has_markdown(folder) or self._says(folder + TOPIC_SETTINGS, b"contract")

    def _wiki_folders(self, folder: str) -> list[str]:
        return [
            child
            for child in self.tree_folders.children(folder)
            if is_wiki_name(name_of(child)) and name_of(folder) != "skills" and self._holds_pages(child)
        ]

    def _holds_pages(self, wiki: str) -> bool:
        """A folder called `wiki` may instead be a topic's root, or hold nothing but topics."""
        if self._is_kb(wiki) or f"{wiki}wiki/" in self.folders or f"{wiki}SKILL.md" in self._tree.files:
            return False
        inner = [
            child
            for child in self.tree_folders.children(wiki)
            if self._is_kb(child) or f"{child}wiki/" in self.folders
        ]
        # A new wiki has its sources before its first article, and only a `.gitkeep` to show for it.
        files = paths_under(self._tree.paths, wiki)
        has_sources = any(
            name_of(child).lower() in SOURCE_FOLDERS for child in self.tree_folders.children(parent_of(wiki))
        )
        if has_sources and not inner and all("/." in path[len(wiki) - 1 :] for path in files):
            return True
        pages = filter(is_markdown, files)
        return any(
            not path.startswith(tuple(inner)) and not (inner and _is_front_page(path)) for path in pages
        )

    def _is_flat_wiki(self, folder: str) -> bool:
        has_concepts = any(
            name_of(child).lower() in CONCEPT_FOLDERS for child in self.tree_folders.children(folder)
        )
        return has_concepts and any(folder + name in self._tree.files for name in _INDEX_NAMES)

    def _wikis(self, root: str) -> tuple[str, ...]:
        wikis = self._wiki_folders(root)
        if len(wikis) == 1:
            inner = self.tree_folders.children(wikis[0])
            languages = [child for child in inner if LANGUAGE.fullmatch(name_of(child))]
            wikis = languages + wikis if len(languages) > 1 else wikis
        return tuple(wiki[len(root) :] for wiki in wikis) or ("",)

    def _says(self, path: str, word: bytes) -> bool:
        self.read.add(path)
        return self._small_files.says(self._tree, path, word)

    def _has_markdown(self, folder: str) -> bool:
        return any(map(is_markdown, paths_under(self._tree.paths, folder)))

    def _declared_by_vaults(self) -> Iterator[str]:
        vaults = [(folder, ["*"]) for folder in self.folders if f"/{folder}".endswith(f"/{_DEFAULT_VAULT}")]
        for folder in sorted(self.folders):
            if f"{folder}kb.toml" in self._tree.files:
                vaults += self._read_vault(folder)
        self._vault_roots = [root for root, _ in vaults]
        for root, globs in vaults:
            for folder in self.folders:
                if folder.startswith(root) and f"{folder}CLAUDE.md" in self._tree.files:
                    name = folder[len(root) : -1]
                    matched = any(
                        matches_segments(glob.replace("**", "*").strip("/"), name) for glob in globs
                    )
                    if name and matched and "/." not in f"/{name}":
                        yield folder

    def _read_vault(self, folder: str) -> list[tuple[str, list[str]]]:
        self.read.add(path := f"{folder}kb.toml")
        root, globs, problem = self._small_files.vault_table(self._tree, path)
        if problem:
            self.problems.append(problem)
        inside = None if root.startswith("/") else joined(folder, f"{root}/")
        return [] if inside is None else [(f"{inside}/".lstrip("/"), globs)]

    def _add_loose_notes(self) -> None:
        """Markdown in no topic is one of notes, unless it is only the README beside real topics."""
        if not self.roots:
            if self._has_markdown(""):
                self.roots[""] = "notes"
            return
        above_topics = {above for root in self.roots for above in folders_up(root)}
        self.roots |= dict.fromkeys(self._loose_folders("", above_topics), "notes")

    def _loose_folders(self, folder: str, above_topics: set[str]) -> list[str]:
        if folder in self.roots or name_of(folder).startswith(".") or name_of(folder) == "node_modules":
            return []
        if folder in above_topics:
            files = list(self.tree_folders.files_in(folder))
        else:
            files = [path for path in paths_under(self._tree.paths, folder) if "/." not in folder_of(path)]
        pages = list(filter(is_markdown, files))
        if not all(map(_is_front_page, pages)):
            return [folder]
        children = self.tree_folders.children(folder) if folder in above_topics else []
        inner = [loose for child in children for loose in self._loose_folders(child, above_topics)]
        # A README is often the one page that links to the notes below it.
        return [folder] if inner and pages else inner


def _is_front_page(path: str) -> bool:
    stem = stem_of(path)
    return stem.isupper() or stem.lower().partition(".")[0] in ("readme", "index", "log")
