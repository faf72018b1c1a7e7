"""`[[pages]]` entries: which folders get one, and how it is put."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from posixpath import basename, splitext
from typing import Any, NamedTuple

from kbcheck.pages.record import UNPARSED
from kbcheck.pages.roles import ARTICLE, NOTE, SUMMARY, UNCHECKED
from kbcheck.pages.vocabulary import FOLDER_PAGE_FILES
from kbcheck.rules.base.finding import list_paths, plural
from kbcheck.rules.conventions.entries import entries_for
from kbcheck.setup.inferring.conventions import (
    FILE_NAME,
    VALUES,
    Convention,
    Sample,
    conventions_of,
    sample_of,
)
from kbcheck.setup.inferring.instructions import Instructions
from kbcheck.setup.inferring.patterns import all_but, can_be_named, pattern_for
from kbcheck.setup.inferring.survey import Survey
from kbcheck.setup.inferring.toml_text import PAGES, Setting
from kbcheck.system.paths import folder_of, is_markdown
from kbcheck.topics.topic import Topic

_PAGES_NAMED = 3
_FEW_PAGES, _MANY_PAGES = 5, 10
_SMALL_TOPIC = 30


class PageEntry(NamedTuple):
    folders: list[str]
    patterns: list[str]
    pages: frozenset[str]
    conventions: list[Convention]

    @property
    def breaches(self) -> set[str]:
        return {path for one in self.conventions for path in one.breaches}

    def setting(self, survey: Survey) -> Setting:
        value: dict[str, Any] = {"paths": self.patterns}
        for one in self.conventions:
            if one.part == VALUES:
                value.setdefault(VALUES, {})[one.name] = list(one.values)
            elif one.part == FILE_NAME:
                value[FILE_NAME] = one.name
            else:
                value.setdefault(one.part, []).append(one.name)
        return Setting((PAGES,), value, _comments(self, survey))


def propose_entries(survey: Survey, instructions: Mapping[str, Instructions]) -> list[PageEntry]:
    """The entries for each topic whose layout has no schema of its own."""
    return [
        entry
        for topic in survey.topics
        if not topic.policy.has_fixed_keys
        for entry in _entries(survey, topic, instructions[topic.root])
    ]


def _comments(entry: PageEntry, survey: Survey) -> list[str]:
    """Which pages the entry covers, and which of them break it."""
    pages = sorted(map(survey.shown, entry.breaches))
    folders = list_paths(list(map(survey.shown, entry.folders)), _PAGES_NAMED)
    seen = f"What the {plural(len(entry.pages), 'page')} in {folders} already follow."
    if not pages:
        return [f"{seen} 0 pages break it."]
    each = _by_rule(entry.conventions)
    verb = "breaks" if len(pages) == 1 else "break"
    return [seen, f"{plural(len(pages), 'page')} {verb} it ({each}): {list_paths(pages, _PAGES_NAMED)}"]


def _by_rule(conventions: list[Convention]) -> str:
    """The number of pages that break each. Keys with the same number share it."""
    keys: dict[tuple[str, int], list[str]] = defaultdict(list)
    for one in sorted(one for one in conventions if one.breaches):
        keys[one.part, len(one.breaches)] += [] if one.part == FILE_NAME else [f" `{one.name}`"]
    return "; ".join(f"{part}{','.join(names)}: {count:,}" for (part, count), names in keys.items())


class _Pages:
    """A topic's pages, by what they mean for an entry."""

    def __init__(self, survey: Survey, topic: Topic) -> None:
        self.samples: list[Sample] = []
        self.others: list[str] = []
        """Hubs and sources."""
        self.ruled: set[str] = set()
        """Those that an entry fits already."""
        articles = {}
        for path, record in survey.records(topic).items():
            if record.role in (UNCHECKED, NOTE) or not is_markdown(path):
                continue
            if record.role not in (ARTICLE, SUMMARY):
                self.others.append(path)
            elif UNPARSED not in record.traits:
                articles[path] = record
        for path, document in survey.documents(topic, articles):
            self.samples.append(sample_of(path, document))
            if entries_for(document):
                self.ruled.add(path)


def _entries(survey: Survey, topic: Topic, instructions: Instructions) -> list[PageEntry]:
    known = _Pages(survey, topic)
    # Among the many folders of a large topic, a few pages are often alike by chance.
    least = _FEW_PAGES if len(known.samples) < _SMALL_TOPIC else _MANY_PAGES
    # Each folder in one of these holds pages of another kind.
    divided = [
        *(topic.root + wiki for wiki in topic.wikis),
        *topic.content_roots,
        *topic.spaces,
        *topic.source_folders,
        *survey.vault.catalog.by_root,
    ]

    def entry(folder: str, pages: list[Sample], *, is_deep: bool) -> PageEntry | None:
        paths = frozenset(page.path for page in pages)
        if len(pages) < least or not can_be_named(folder) or not known.ruled.isdisjoint(paths):
            return None
        conventions = conventions_of(folder, pages, known.samples, instructions)
        patterns = _patterns(folder, paths, known.others, survey.config.folder, is_deep=is_deep)
        return PageEntry([folder], patterns, paths, conventions) if conventions else None

    def entries_under(folder: str, pages: list[Sample]) -> Iterator[PageEntry]:
        parts = _by_child(folder, pages)
        kinds = {frozenset(page.items.get("type", ())) for page in pages}
        has_parts = len(kinds) > 1 and sum(len(part) >= least for part in parts.values()) > 1
        is_one = not has_parts and not any(top.startswith(folder) for top in divided)
        if is_one and (whole := entry(folder, pages, is_deep=True)):
            yield whole
            return
        if own := entry(folder, parts.pop(folder, []), is_deep=False):
            yield own
        for child, part in parts.items():
            yield from entries_under(child, part)

    return _merged(entries_under(topic.root, known.samples))


def _inside(folder: str, paths: Iterable[str], *, is_deep: bool) -> list[str]:
    return [path for path in paths if (path.startswith(folder) if is_deep else folder_of(path) == folder)]


def _merged(entries: Iterator[PageEntry]) -> list[PageEntry]:
    """One entry for the folders that have the same rules."""
    by_rules: dict[frozenset[Convention], PageEntry] = {}
    for entry in entries:
        rules = frozenset(one._replace(breaches=frozenset()) for one in entry.conventions)
        first = by_rules.get(rules, entry)
        patterns = sorted(
            dict.fromkeys(first.patterns + entry.patterns), key=lambda line: line.startswith("!")
        )
        folders = list(dict.fromkeys(first.folders + entry.folders))
        breaches = {(one.part, one.name): one.breaches for one in entry.conventions}
        conventions = [
            one._replace(breaches=one.breaches | breaches[one.part, one.name]) for one in first.conventions
        ]
        by_rules[rules] = PageEntry(folders, patterns, first.pages | entry.pages, conventions)
    return list(by_rules.values())


def _by_child(folder: str, pages: list[Sample]) -> dict[str, list[Sample]]:
    """The pages by subfolder, and the folder's own under its own path."""
    parts = defaultdict(list)
    for page in pages:
        parts[page.path[: page.path.find("/", len(folder)) + 1] or folder].append(page)
    return parts


def _patterns(
    folder: str, pages: frozenset[str], others: list[str], base: str, *, is_deep: bool
) -> list[str]:
    """The folder's pages, less its hubs and sources, and any index that may yet be written."""
    start = pattern_for(folder, base)
    endings = sorted({splitext(path)[1] for path in pages})
    inside = _inside(folder, others, is_deep=is_deep)
    return [
        *([start] if is_deep else (f"{start}*{ending}" for ending in endings)),
        *(f"!{name}" for name in FOLDER_PAGE_FILES),
        *all_but((path for path in inside if basename(path) not in FOLDER_PAGE_FILES), base),
    ]
