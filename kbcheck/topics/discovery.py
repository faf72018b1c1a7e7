"""Finding the topics of a tree from its file names, and from the few files that mark one."""

import os
from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import Any

from kbcheck.config import Config
from kbcheck.kb.globs import matches_segments
from kbcheck.pages import vocabulary
from kbcheck.pages.folder_names import kind_of, language_of
from kbcheck.repo.tree import Tree
from kbcheck.system.paths import folder_of, folders_up, is_markdown, joined, portable
from kbcheck.topics.folders import TreeFolders, is_hidden, is_passed_over, name_of
from kbcheck.topics.layouts import TOPIC_SETTINGS, Layout, Layouts, is_front_page
from kbcheck.topics.makers import Maker, maker_of
from kbcheck.topics.parts import PartFinder, Parts
from kbcheck.topics.small_files import SmallFiles
from kbcheck.topics.tools import Tool, choose_tool, find_tools
from kbcheck.topics.topic import Topic

_DEFAULT_VAULT = ".kb/vault/"
_LOOSE_NOTES = Layout("notes", "Markdown with no sign of a wiki")


def paths_under(paths: list[str], folder: str) -> list[str]:
    """The slice of sorted paths that lie under the folder. `0` is the character after `/`."""
    return paths[bisect_left(paths, folder) : bisect_left(paths, f"{folder[:-1]}0")] if folder else paths


class Discovery:
    """`roots` maps each topic's folder to the layout that its files suggest."""

    def __init__(self, tree: Tree, small_files: SmallFiles) -> None:
        self._small_files = small_files
        self._tree = tree
        self.problems: list[str] = []
        self.read: set[str] = set()
        """The files whose contents had a say."""
        self.tree_folders = TreeFolders(tree)
        self.folders = self.tree_folders.all
        self._layouts = Layouts(self.tree_folders, self._settings)
        self._vault_roots: list[str] = []
        self._layouts.declared = dict(self._declared_by_vaults())
        self._tools = find_tools(self.tree_folders, self._settings, self._starts_no_topics)
        self._tops = {tool.top for tool in self._tools}
        self.roots: dict[str, Layout] = {}
        if self.folders:
            self._visit("", owner=None)
        self._add_loose_notes()
        self._finder = PartFinder(self.tree_folders, self._layouts, set(self.roots))
        self._known: dict[tuple[str, str, str, bool], tuple[Tool, Parts]] = {}

    def topics(self, tree: Tree, config_for: Callable[[str], Config], layout: str) -> list[Topic]:
        """Makes a topic of each root.

        `tree` has the same paths as the one that was searched, but may hold other bytes.
        """
        only_notes = all(found.name == "notes" for found in self.roots.values())
        topics = []
        for root, found in sorted(self.roots.items()):
            config = config_for(root)
            is_overridable = found.name != "notes" or only_notes
            if layout and is_overridable:
                chosen = Layout(layout, "`--layout`")
            elif config.layout and (is_overridable or config.folder == root):
                chosen = Layout(config.layout, "the setting `layout`")
            else:
                chosen = found
            topics.append(self._topic(tree, root, config, chosen, is_chosen=chosen is not found))
        return topics

    def _topic(self, tree: Tree, root: str, config: Config, layout: Layout, *, is_chosen: bool) -> Topic:
        has_settings = layout.name == "kb" and root + TOPIC_SETTINGS in tree.files
        settings = self._small_files.settings(tree, root + TOPIC_SETTINGS) if has_settings else None
        is_okf = settings is not None and settings.mode == "okf"
        if is_okf:
            layout, settings = Layout("notes", "an okf bundle"), None
        question = root, layout.name, config.dialect, is_okf
        if question not in self._known:
            wikis = self._finder.wikis(root) if layout.name == "wiki" else ("",)
            tool = self._tool(root, layout.name, wikis, config.dialect, is_okf=is_okf)
            maker = self._maker(root) if layout.name == "wiki" else Maker()
            self._known[question] = tool, self._finder.parts(root, layout.name, wikis, tool, maker)
        tool, parts = self._known[question]
        return Topic(
            root,
            name_of(root) or portable(os.path.basename(tree.root)),
            layout,
            config,
            tool=tool,
            parts=parts,
            vault_root=max(filter(root.startswith, self._vault_roots), key=len, default=""),
            settings=settings,
            has_decisions=is_chosen or f"{root}.decisions/" in self.folders,
        )

    def _tool(self, root: str, layout: str, wikis: tuple[str, ...], setting: str, *, is_okf: bool) -> Tool:
        if is_okf and not setting:
            return Tool("okf", f"{root}{TOPIC_SETTINGS} has `mode: okf`", folder=root, roots=(root,))
        if layout == "kb" and not setting:
            return Tool("kb", "it is a kb topic", folder=root, roots=(root,))
        tools = self._tools
        if layout == "wiki" and not setting and self._layouts.is_kept_like_a_wiki(root):
            # Such a wiki is written in wikilinks, whatever turns it into a site afterwards.
            tools = [one for one in tools if one.dialect != "site" or not one.overlaps(root + wikis[-1])]
        tool = choose_tool(tools, root, wikis, setting)
        # A translation's vault is whole by itself, whatever lies beside it.
        if tool.dialect != "obsidian" or language_of(name_of(root)):
            return tool
        around = (up for up in folders_up(root)[1:] if up in self.roots and self.roots[up].name == "notes")
        return tool._replace(surroundings=next(around, None))

    def _maker(self, root: str) -> Maker:
        gitignore = f"{root}.gitignore"
        ignored = self._settings("git", gitignore)["hidden"] if gitignore in self._tree.files else ()
        return maker_of(root, self.tree_folders, ignored)

    def _settings(self, tool: str, path: str) -> dict[str, Any]:
        self.read.add(path)
        said = self._small_files.tool_settings(self._tree, tool, path)
        if "problem" in said and said["problem"] not in self.problems:
            self.problems.append(said["problem"])
        return said

    def _starts_no_topics(self, folder: str) -> bool:
        kind = kind_of(name_of(folder))
        is_samples = kind == vocabulary.SAMPLES and self._layouts.is_samples(folder)
        return is_samples or kind in (vocabulary.SOURCES, vocabulary.TEMPLATES)

    def _visit(self, folder: str, owner: str | None, *, only_kb: bool = False) -> None:
        """Records the topics at and below the folder.

        `owner` is the enclosing topic, within whose own folders only kb's markers start another.
        """
        if only_kb:
            reason = self._layouts.kb_reason(folder)
            found = Layout("kb", reason) if reason else None
        else:
            found = self._layouts.at(folder, self._tools)
        if found:
            self.roots[owner := folder] = found
            only_kb = False
        owns = owner == folder and self.roots[folder].name != "notes"
        for child in self.tree_folders.children(folder):
            if child in self.tree_folders.unmarked and child not in self._tops:
                continue
            name = child[len(folder) : -1]
            is_source = owns and kind_of(name) == vocabulary.SOURCES
            if (not is_passed_over(f"{name}/") or name == ".kb") and not is_source:
                is_own = only_kb or (owns and self._is_own_folder(folder, child))
                self._visit(child, owner, only_kb=is_own or self._starts_no_topics(child))

    def _is_own_folder(self, root: str, child: str) -> bool:
        is_named = kind_of(name_of(child)) in (vocabulary.CONCEPTS, vocabulary.ARCHIVE)
        return is_named or child in self._layouts.wiki_folders(root)

    def _declared_by_vaults(self) -> Iterator[tuple[str, str]]:
        vaults = [(one, ["*"], one) for one in self.folders if f"/{one}".endswith(f"/{_DEFAULT_VAULT}")]
        for path in sorted(
            path for folder in self.folders if (path := f"{folder}kb.toml") in self._tree.files
        ):
            vaults += self._read_vault(path)
        self._vault_roots = [root for root, _, _ in vaults]
        for root, globs, reason in vaults:
            for folder in self.folders:
                if folder.startswith(root) and f"{folder}CLAUDE.md" in self._tree.files:
                    name = folder[len(root) : -1]
                    matched = any(
                        matches_segments(glob.replace("**", "*").strip("/"), name) for glob in globs
                    )
                    if name and matched and "/." not in f"/{name}":
                        yield folder, reason

    def _read_vault(self, path: str) -> list[tuple[str, list[str], str]]:
        self.read.add(path)
        root, globs, problem = self._small_files.vault_table(self._tree, path)
        if problem:
            self.problems.append(problem)
        inside = None if root.startswith("/") else joined(folder_of(path), f"{root}/")
        return [] if inside is None else [(f"{inside}/".lstrip("/"), globs, path)]

    def _add_loose_notes(self) -> None:
        """Makes topics of notes from the Markdown in no topic, unless it is only a README beside topics."""
        if not self.roots:
            if self.tree_folders.has_pages(""):
                self.roots[""] = _LOOSE_NOTES
            return
        above_topics = {above for root in self.roots for above in folders_up(root)}
        self.roots |= dict.fromkeys(self._loose_folders("", above_topics), _LOOSE_NOTES)

    def _loose_folders(self, folder: str, above_topics: set[str]) -> list[str]:
        if folder in self.roots or is_passed_over(f"{name_of(folder)}/"):
            return []
        if folder in above_topics:
            pages = list(filter(is_markdown, self.tree_folders.files_in(folder)))
        else:
            pages = [page for page in self.tree_folders.pages_under(folder) if not is_hidden(folder_of(page))]
        if not all(map(is_front_page, pages)):
            return [folder]
        children = self.tree_folders.children(folder) if folder in above_topics else []
        inner = [loose for child in children for loose in self._loose_folders(child, above_topics)]
        # A README is often the one page that links to the notes below it.
        return [folder] if inner and pages else inner
