"""Whether a link's target lies where git does not look, which is a fact, or may lie there, which is a doubt."""

from collections.abc import Iterator
from functools import cache, cached_property, partial

from kbcheck.pages import vocabulary
from kbcheck.pages.folder_names import bare_name, is_for_any_subject, kind_of
from kbcheck.pages.link_reader import has_extension
from kbcheck.pages.names import link_name, link_path, name_key
from kbcheck.pages.record import MARKDOWN, Link
from kbcheck.repo.history import History
from kbcheck.system.paths import folder_of, is_markdown, joined, native
from kbcheck.text.chars import fold
from kbcheck.topics.discovery import paths_under
from kbcheck.topics.folders import name_of
from kbcheck.topics.topic import Topic
from kbcheck.vault.ignored_folders import named_folders
from kbcheck.vault.vault import Vault


class BeyondGit:
    def __init__(self, vault: Vault, history: History) -> None:
        self._vault = vault
        self._history = history
        self._named_folders = cache(partial(named_folders, vault.tree))
        self._cited_names = cache(self._read_cited_names)
        self._holds = cache(self._find_out)
        self._absent_folder = cache(self._find_absent_folder)

    def holds(self, topic: Topic, origin: str, link: Link) -> bool:
        """Whether git ignores the file that a link on the page at `origin` names, or a submodule has it."""
        path = link_path(link.form, link.target)
        return self._holds(topic, folder_of(origin), link.form, path, self._is_cited(origin, link))

    def _find_out(self, topic: Topic, folder: str, form: str, path: str, is_cited: bool) -> bool:
        history = self._history
        name = path if has_extension(path) else f"{path}.md"
        sources = _source_folders(topic)
        bases = self._vault.resolver.bases(topic, folder, path, form)
        homes = () if is_markdown(name) else _attachment_folder(topic, folder)
        if is_cited:
            parts = () if "/" in path else (part for one in sources for part in self._named_folders(one))
            homes = (*homes, *sources, *parts)
        # Where a folder's ignored files are on the disk, they decide about a bare name.
        if "/" in path or name_key(path) not in history.lost_names:
            bases = [*bases, *(one for one in homes if "/" in path or not history.has_ignored_files_in(one))]
        places = dict.fromkeys(full for base in bases if (full := joined(base, name.lstrip("/"))))
        for place in places:
            # A rule that ignores everything but a list says nothing about a folder that may not exist.
            if history.is_ignored(place) if place.startswith(sources) else history.is_ignored_by_name(place):
                return True
        if form == MARKDOWN:
            return any(map(history.has_ignored_file, places))
        return history.has_ignored_file(name.lstrip("./")) or self._lies_in_outer_folder(name)

    def hiding_place(self, topic: Topic, link: Link) -> str:
        """In words, where a wikilink's target could lie unseen by this run; empty if nowhere."""
        first, slash, _ = link.target.lstrip("/").partition("/")
        # A path that starts at a known folder, or at the page, says where it leads.
        starts = (f"{topic.root}{wiki}{first}/" for wiki in ("", *topic.wikis))
        if slash and (first in (".", "..") or not self._vault.catalog.folders.isdisjoint(starts)):
            return ""
        ending = link.target.rpartition(".")[2] if has_extension(link.target) else "md"
        if not slash and (folder := self._absent_folder(topic, f"file.{ending}")):
            return f"a git-ignored folder such as {folder}"
        for folder, name in self._outer_folders.items():
            if folder.startswith(topic.root) and not self._history.can_see_into(name):
                return f"{folder}, a submodule or symlinked folder whose files are not here"
        return ""

    def is_obsidian_vault(self, topic: Topic) -> bool:
        """Whether Obsidian's settings folder is here, or is kept out of git, which is as good a sign."""
        settings = topic.obsidian_folders
        return not self._vault.catalog.folders.isdisjoint(settings) or any(
            self._history.is_ignored_by_name(f"{folder}workspace.json") for folder in settings
        )

    @cached_property
    def _outer_folders(self) -> dict[str, str]:
        """Submodules, and symlinks that may lead to a folder, each with its name on the disk."""
        tree = self._vault.tree
        folders = {*tree.closed_folders, *(f"{path}/" for path in tree.symlinks if not has_extension(path))}
        return {
            folder: native(tree.root, folder[:-1]) for folder in sorted(folders) if "/." not in f"/{folder}"
        }

    def _is_cited(self, origin: str, link: Link) -> bool:
        """Whether the page cites a source of the link's name, by this link or another."""
        if link.cites_source or link.form == MARKDOWN:
            return link.cites_source
        return link_name(link) in self._cited_names(origin)

    def _read_cited_names(self, origin: str) -> set[str]:
        record = self._vault.record(origin)
        return {link_name(link) for link in record.links if link.cites_source} if record else set()

    def _lies_in_outer_folder(self, path: str) -> bool:
        for folder, name in self._outer_folders.items():
            # The path may start with the last names of the folder's own.
            own = folder.split("/")
            starts = ("/".join(own[first:]) for first in range(len(own)))
            endings = (path[len(start) :] for start in starts if fold(path).startswith(fold(start)))
            if any(self._history.has_file_in(name, ending) for ending in endings):
                return True
        return False

    def _find_absent_folder(self, topic: Topic, name: str) -> str:
        """A folder in which git would ignore a file like this, unless the ignored files are here to be asked."""
        history = self._history
        ignored = [one for one in self._homes(topic, name) if history.is_ignored_by_name(one + name)]
        return "" if any(map(history.has_ignored_files_in, ignored)) else next(iter(ignored), "")

    def _homes(self, topic: Topic, name: str) -> Iterator[str]:
        """The folders in which such a file could be kept. Beside a wiki, pages lie only among its sources."""
        tree, named = self._vault.tree, self._named_folders(topic.root)
        sources = _source_folders(topic)
        if not is_markdown(name):
            yield from (*sources, *named)
            return
        if not any(is_markdown(path) for folder in sources for path in paths_under(tree.paths, folder)):
            yield from (*sources, *(one for one in named if _is_for_sources(topic.relative(one))))
        # A site is built from what is committed, so its readers miss these pages too.
        if topic.policy.excuses_links and not topic.is_published:
            for wiki in topic.wikis:
                for folder in named:
                    last = name_of(folder)
                    if (
                        folder.startswith(topic.root + wiki)
                        and bare_name(last) not in vocabulary.ATTACHMENT_FOLDERS
                    ):
                        yield folder
                    elif is_for_any_subject(last):
                        # A pattern with no slash holds at any depth.
                        yield f"{topic.root}{wiki}{last}/"


def _source_folders(topic: Topic) -> tuple[str, ...]:
    """The topic's, and the usual one, which is absent if git ignores it."""
    return tuple(dict.fromkeys((f"{topic.root}raw/", *topic.source_folders)))


def _is_for_sources(folder: str) -> bool:
    return kind_of(folder.partition("/")[0]) in (vocabulary.SOURCES, vocabulary.SOURCES_OR_SUMMARIES)


def _attachment_folder(topic: Topic, page_folder: str) -> tuple[str, ...]:
    """The one that the tool's settings name, if they do."""
    folder = topic.options.get("attachments", "").strip("./")
    return (f"{topic.content_root_of(page_folder) or topic.root}{folder}/",) if folder else ()
