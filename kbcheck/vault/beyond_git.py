"""Whether a link's target may lie where git does not look, in which case it is not known to be dead."""

import re
from collections.abc import Iterable
from functools import cache, cached_property, partial

from kbcheck.pages.folder_names import bare_name
from kbcheck.pages.link_reader import has_extension
from kbcheck.pages.names import link_name, link_path, name_key
from kbcheck.pages.record import EMBED, MARKDOWN, Link
from kbcheck.repo.history import History
from kbcheck.system.paths import folder_of, is_markdown, joined, native
from kbcheck.text.chars import fold
from kbcheck.text.decoding import decode
from kbcheck.topics.discovery import paths_under
from kbcheck.topics.topic import Topic
from kbcheck.vault.ignored_folders import named_folders
from kbcheck.vault.vault import Vault

_SOURCE_FOLDERS = ("raw/", "_raw/", "Clippings/", "archive/", "sources/")
_ARTICLE_FOLDERS = ("concepts/", "entities/", "summaries/", "syntheses/", "topics/")
_INSTRUCTIONS = ("AGENTS.md", "CLAUDE.md", "SCHEMA.md")
_ATTACHMENT_WORDS = (
    "attachments",
    "attached files",
    "assets",
    "images",
    "img",
    "media",
    "files",
    "附件",
    "图片",
)
_ATTACHMENT_FOLDERS = tuple(
    dict.fromkeys(one for word in _ATTACHMENT_WORDS for one in (word, word.capitalize(), f"_{word}"))
)


def _source_folders(topic: Topic) -> tuple[str, ...]:
    """Also those that are absent, for being ignored."""
    return tuple(dict.fromkeys((*(topic.root + folder for folder in _SOURCE_FOLDERS), *topic.source_folders)))


def _is_for_attachments(folder: str) -> bool:
    return any(bare_name(one) in _ATTACHMENT_WORDS for one in folder.split("/"))


class BeyondGit:
    def __init__(self, vault: Vault, history: History) -> None:
        self._vault = vault
        self._history = history
        self._lacks_attachments = cache(self._has_absent_attachments)
        self._named_folders = cache(partial(named_folders, vault.tree))
        self._page_folders = cache(self._absent_page_folders)

    def holds(self, topic: Topic, origin: str, link: Link) -> bool:
        """Whether the target of a link on the page at `origin` lies there."""
        history = self._history
        path = link_path(link.form, link.target)
        name = path if has_extension(path) else f"{path}.md"
        bases = self._vault.resolver.bases(topic, folder_of(origin), path, link.form)
        if link.cites_source:
            folders = (f"{topic.root}raw/", *topic.source_folders)
            bases = [*bases, *(one for one in folders if "/" in path or self._may_hide(one, link))]
        places = dict.fromkeys(full for base in bases if (full := joined(base, name.lstrip("/"))))
        for place in places:
            # A rule that ignores everything but a list says nothing about a folder that may not exist.
            in_sources = place.startswith(_source_folders(topic))
            if history.is_ignored(place) if in_sources else history.is_ignored_by_name(place):
                return True
        if any(map(history.has_ignored_file, places if link.form == MARKDOWN else [name.lstrip("./")])):
            return True
        if link.form != MARKDOWN and self._lies_in_outer_folder(name):
            return True
        if link.form == MARKDOWN or "/" in path:
            return False
        if link_name(link) not in history.lost_names and (
            self._lacks_articles(topic)
            if is_markdown(name)
            else self._lacks_file(topic, origin, name, is_embedded=bool(link.flags & EMBED))
        ):
            return True
        if not self._lacks_sources(topic):
            return False
        record = self._vault.record(origin)
        cited = (link_name(other) for other in (record.links if record else ()) if other.cites_source)
        return name_key(path) in cited or not is_markdown(name)

    def _may_hide(self, folder: str, link: Link) -> bool:
        """Where a folder's ignored files are on the disk, they decide."""
        history = self._history
        return link_name(link) not in history.lost_names and not history.has_ignored_files_in(folder)

    def hiding_place(self, topic: Topic, link: Link) -> str:
        """In words, where a wikilink's target could lie unseen by this run; empty if nowhere."""
        if "/" not in link.target and self._lacks_sources(topic):
            return "the git-ignored source folder"
        first, slash, _ = link.target.lstrip("/").partition("/")
        # A path that starts at a known folder, or at the page, says where it leads.
        starts = (f"{topic.root}{wiki}{first}/" for wiki in ("", *topic.wikis))
        if slash and (first in (".", "..") or not self._vault.catalog.folders.isdisjoint(starts)):
            return ""
        names_a_page = is_markdown(link.target) or not has_extension(link.target)
        if names_a_page and not slash and (folders := self._page_folders(topic)):
            return f"a git-ignored folder such as {folders[0]}"
        # Elsewhere the doubt stays, since it decides between an error and a warning.
        names_a_note = topic.layout == "notes" and names_a_page
        for folder, name in self._outer_folders.items():
            if names_a_note and _is_for_attachments(folder):
                continue
            if folder.startswith(topic.root) and not self._history.can_see_into(name):
                return f"{folder}, a submodule or symlinked folder whose files are not here"
        return ""

    def is_obsidian_vault(self, topic: Topic) -> bool:
        """Its settings folder is often kept out of git, which is as good a sign."""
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

    def _lies_in_outer_folder(self, path: str) -> bool:
        for folder, name in self._outer_folders.items():
            # The path may start with the last names of the folder's own.
            own = folder.split("/")
            starts = ("/".join(own[first:]) for first in range(len(own)))
            endings = (path[len(start) :] for start in starts if fold(path).startswith(fold(start)))
            if any(self._history.has_file_in(name, ending) for ending in endings):
                return True
        return False

    def _lacks_sources(self, topic: Topic) -> bool:
        """In a fresh clone an ignored source folder is absent, and any bare name might lie in it."""
        folders = _source_folders(topic)
        paths = self._vault.tree.paths
        # A `.gitkeep` often holds the place of a folder whose contents are ignored.
        has_raw = any(is_markdown(path) for folder in folders[:2] for path in paths_under(paths, folder))
        if topic.layout == "notes" or has_raw:
            return False
        parts = (one for one in self._source_parts(topic) if not _is_for_attachments(topic.relative(one)))
        ignored = [folder for folder in (*folders, *parts) if self._history.is_ignored(f"{folder}source.md")]
        return bool(ignored) and not any(map(self._history.has_ignored_files_in, ignored))

    def _source_parts(self, topic: Topic) -> list[str]:
        return [part for folder in _source_folders(topic) for part in self._named_folders(folder)]

    def _lacks_file(self, topic: Topic, origin: str, name: str, *, is_embedded: bool) -> bool:
        """Whether git would ignore a file of this name among the attachments or sources, as by `raw/*.pdf`."""
        root = topic.content_root_of(origin) or topic.root
        if self._lacks_attachments(topic, root):
            return True
        folders = [
            *self._attachment_folders(topic, root),
            *filter(_is_for_attachments, self._named_folders(root)),
        ]
        is_ignored = self._history.is_ignored_by_name
        if topic.layout != "notes":
            # That a folder of sources is ignored whole is no sign that it holds pictures.
            parts = (
                part
                for part in self._source_parts(topic)
                if not (is_embedded and is_ignored(f"{part}source.md"))
            )
            folders += [*_source_folders(topic), *parts]
        ignored = [folder for folder in folders if is_ignored(folder + name)]
        return bool(ignored) and not any(map(self._history.has_ignored_files_in, ignored))

    def _lacks_articles(self, topic: Topic) -> bool:
        """A wiki that keeps all its folders of articles out of git shows too little to judge a bare name by."""
        paths = self._vault.tree.paths
        folders = [topic.root + wiki + name for wiki in topic.wikis for name in _ARTICLE_FOLDERS]
        return (
            topic.layout == "wiki"
            and any(folder in folders for folder in self._page_folders(topic))
            and not any(is_markdown(path) for folder in folders for path in paths_under(paths, folder))
        )

    def _absent_page_folders(self, topic: Topic) -> list[str]:
        """The git-ignored folders that seem to be for pages, unless their files are here to be asked."""
        # A site is built from what is committed, so its readers miss these pages too.
        if topic.is_kb or topic.dialect in ("site", "quartz"):
            return []
        folders = [one for wiki in topic.wikis for one in self._folders_for_pages(topic, wiki)]
        folders += self._described_folders(topic)
        ignored = [folder for folder in folders if self._history.is_ignored_by_name(f"{folder}page.md")]
        return [] if any(map(self._history.has_ignored_files_in, ignored)) else ignored

    def _folders_for_pages(self, topic: Topic, wiki: str) -> Iterable[str]:
        top = topic.root + wiki
        if topic.layout == "wiki":
            yield from (top + name for name in _ARTICLE_FOLDERS)
        for folder in self._named_folders(top):
            name = folder[len(top) :]
            # At the top, ignored folders are mostly those of programs, which name theirs in small ASCII letters.
            is_a_persons = topic.layout == "notes" and (name[0].isupper() or not name.isascii())
            if (wiki or is_a_persons) and not _is_for_attachments(name):
                yield folder

    def _described_folders(self, topic: Topic) -> list[str]:
        """Those of a vault that its instructions speak of, which tells them from the many that programs make."""
        if topic.dialect_at(topic.root) != "obsidian":
            return []
        folders = [
            folder
            for folder in self._named_folders(topic.root)
            if not (folder.startswith(_source_folders(topic)) or _is_for_attachments(topic.relative(folder)))
        ]
        files = (topic.root + name for name in _INSTRUCTIONS if folders)
        text = "".join(decode(self._vault.tree.read_or_empty(file)) for file in files)
        return [
            folder
            for folder in folders
            if re.search(rf"(?<![\w./-]){re.escape(topic.relative(folder))}", text)
        ]

    def _attachment_folders(self, topic: Topic, root: str) -> list[str]:
        configured = topic.options.get("attachments", "").strip("./")
        return [f"{root}{name}/" for name in ((configured,) if configured else _ATTACHMENT_FOLDERS)]

    def _has_absent_attachments(self, topic: Topic, root: str) -> bool:
        """Pictures are often kept out of git, and a bare name does not say that it lies among them."""
        history, folders = self._history, self._attachment_folders(topic, root)
        ignored = [folder for folder in folders if history.is_ignored_by_name(f"{folder}attachment")]
        return bool(ignored) and not any(map(history.has_ignored_files_in, ignored))
