"""Sources that nothing was made of, and attachments that nothing shows."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import unquote

from kbcheck.health.item import Item, command, ranked
from kbcheck.health.spelling import name_words
from kbcheck.health.survey import WikiSurvey
from kbcheck.kb.documents import stem_of
from kbcheck.pages.folder_names import bare_name
from kbcheck.pages.record import BLANK_BODY
from kbcheck.pages.roles import SOURCE, SUMMARY, UNCHECKED
from kbcheck.pages.vocabulary import ATTACHMENT_FOLDERS
from kbcheck.system.paths import folder_of, is_markdown, native
from kbcheck.text.chars import fold
from kbcheck.text.literals import finder
from kbcheck.text.patterns import pattern
from kbcheck.text.word_counts import count_words
from kbcheck.topics.folders import is_hidden
from kbcheck.topics.topic import Topic

_MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".avif", ".bmp", ".mp3", ".mp4", ".mov", ".webm")
_OTHER_ATTACHMENTS = (".pdf", ".docx", ".xlsx", ".pptx", ".zip", ".m4a", ".wav", ".ogg", ".heic")
"""These are attachments only in a folder for attachments. Elsewhere they may be kept for their own sake."""
_MAY_NAME_MEDIA = (
    *(".canvas", ".base", ".excalidraw", ".html", ".css", ".scss", ".yml", ".yaml", ".toml", ".json", ".tex"),
    *(
        ".js",
        ".mjs",
        ".jsx",
        ".ts",
        ".tsx",
        ".vue",
        ".astro",
        ".py",
        ".ipynb",
        ".edn",
        ".org",
        ".rst",
        ".typ",
    ),
)
_ASIDE = pattern(r"[(（][^()（）]*[)）]\s*\Z")
_CHORES = ("todo", "ingested")
_TELLING_TITLE = 4
_MANY = 5
_LONGEST_NAME = 3 * 255
"""In bytes, with each one escaped."""


def items(survey: WikiSurvey) -> list[Item]:
    """Sources come first: one that is unread is knowledge lost, and an attachment is only weight."""
    sources = [finding.path for finding in survey.findings("uningested-source")]
    for topic in survey.topics:
        sources += _uncompiled(survey, topic) if topic.policy.edits_sources else ()
    sources = _unread(survey, sources) if sources else []
    return [
        *ranked(list(_grouped(survey, sources, are_sources=True))),
        *ranked(list(_grouped(survey, _unshown(survey), are_sources=False))),
    ]


def _unread(survey: WikiSurvey, uncited: list[str]) -> list[str]:
    """Less a folder's own list of chores, a copy of a cited source, and one whose name has a summary's title."""
    unused = set(uncited)
    copies = {
        copy
        for finding in survey.findings("duplicate-document")
        for copy, original in ((finding.path, finding.other), (finding.other, finding.path))
        if original not in unused
    }
    titles = [
        name_words(_ASIDE.sub("", page.record.title))
        for page in survey.pages.values()
        if page.record.role == SUMMARY
    ]
    telling = {f" {' '.join(words)} " for words in titles if count_words(" ".join(words)) >= _TELLING_TITLE}
    find = finder(telling) if telling else lambda _: ()
    holders: defaultdict[str, list[str]] = defaultdict(list)
    for path in uncited:
        for title in {title for _, title in find(f" {' '.join(name_words(stem_of(path)))} ")}:
            holders[title].append(path)
    # A title that several files have is that of a series.
    summarised = {paths[0] for paths in holders.values() if len(paths) == 1}
    read = copies | summarised
    return [path for path in uncited if path not in read and stem_of(path).lower() not in _CHORES]


def _uncompiled(survey: WikiSurvey, topic: Topic) -> Iterator[str]:
    """kb links sources to each other, so only an article's link shows that one was used."""
    used = {found.meant for page in survey.pages.values() for _, found in page.links}
    index = survey.vault.index(topic)
    for path in filter(survey.workspace.selects, index.documents()):
        record = index.record(path)
        if record and record.role == SOURCE and path not in used and BLANK_BODY not in record.traits:
            yield path


def _unshown(survey: WikiSurvey) -> list[str]:
    """A name in any text counts as a use, since not every way to show a picture is a link."""
    tree = survey.vault.tree
    files = [path for topic in survey.topics for path in _attachments(survey, topic)]
    linked = {found.meant for page in (*survey.pages.values(), *survey.hubs) for _, found in page.links}
    names = {path: fold(path.rpartition("/")[2]) for path in files if path not in linked}
    if not names:
        return []
    find, named = finder(set(names.values())), set[str]()
    texts = [
        path
        for path in tree.paths
        # An editor's plugins are megabytes of code.
        if is_markdown(path)
        or (path.endswith(_MAY_NAME_MEDIA) and not (path.endswith(".js") and is_hidden(path)))
    ]
    ending = re.compile(rf"\.(?i:{'|'.join({name.rpartition('.')[2] for name in names.values()})})".encode())
    for data in tree.contents(texts):
        if isinstance(data, bytes):
            places = (
                data[max(found.start() - _LONGEST_NAME, 0) : found.end()] for found in ending.finditer(data)
            )
            text = b"\n".join(places).decode(errors="replace")
            named.update(name for _, name in find(fold(f"{text}\n{unquote(text)}" if "%" in text else text)))
    return [path for path, name in names.items() if name not in named]


def _attachments(survey: WikiSurvey, topic: Topic) -> Iterator[str]:
    """Not those of a site, whose templates make up names, nor those that came with a source."""
    if topic.dialect == "site":
        return
    homes = (*(topic.root + wiki for wiki in topic.wikis), f"{topic.root}wiki/")
    for path in survey.vault.catalog.listing(topic).paths:
        is_attached = path.lower().endswith(_MEDIA) or (
            path.lower().endswith(_OTHER_ATTACHMENTS)
            and any(bare_name(name) in ATTACHMENT_FOLDERS for name in topic.relative(path).split("/")[:-1])
        )
        if not is_attached or path.startswith((*topic.source_folders, f"{topic.root}raw/")):
            continue
        is_filed = bare_name(topic.relative(path).partition("/")[0]) in ATTACHMENT_FOLDERS
        is_content = path.startswith(topic.content_roots) and (is_filed or path.startswith(homes))
        is_wanted = survey.workspace.selects(path) and not topic.config.matches(topic.config.exclude, path)
        # Where a page would not be checked, as among templates or test data, a picture is not either.
        role = topic.role_of(f"{path}.md")
        if is_content and is_wanted and role and (is_filed or role != UNCHECKED):
            yield path


def _grouped(survey: WikiSurvey, paths: list[str], *, are_sources: bool) -> Iterator[Item]:
    """Many files of one folder are one piece of work."""
    folders: defaultdict[str, list[str]] = defaultdict(list)
    for path in paths:
        folders[folder_of(path)].append(path)
    for folder, files in folders.items():
        sizes = {path: _kilobytes(survey, path) for path in files}
        if len(files) < _MANY:
            yield from (_file(survey, path, sizes[path], is_source=are_sources) for path in files)
            continue
        name, size = survey.shown(folder).rstrip("/") or ".", sum(sizes.values())
        related = tuple(map(survey.shown, sorted(files, key=lambda path: (-sizes[path], path))))
        what = "sources that no page cites" if are_sources else "attachments that no page shows"
        action = "ingest them" if are_sources else "show or remove them"
        reason = f"{len(files):,} {what} ({size:,} KB)"
        yield Item(f"{name}/", reason, f"{action}, starting with {related[0]}", size, f"{name}/", related)


def _file(survey: WikiSurvey, file: str, size: int, *, is_source: bool) -> Item:
    path = survey.shown(file)
    if is_source:
        reason = f"a source that no page cites ({size:,} KB)"
        return Item(path, reason, "ingest it, and cite it on the pages that rest on it", size, path)
    removal = command("rm", path) if survey.is_committed(file) else None
    reason = f"an attachment that no page shows ({size:,} KB)"
    return Item(path, reason, "show it on a page, or remove it", size, path, command=removal)


def _kilobytes(survey: WikiSurvey, path: str) -> int:
    name = native(survey.workspace.root, path)
    # A sparse checkout leaves files off the disk.
    size = os.lstat(name).st_size if os.path.lexists(name) else len(survey.vault.tree.read_or_empty(path))
    return -(-size // 1000)
