"""`[[pages]]` entries: which folders get one, and how it is put."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from posixpath import basename, splitext
from typing import Any, NamedTuple

from kbcheck.pages.record import UNPARSED
from kbcheck.pages.roles import ARTICLE, NOTE, SUMMARY, UNCHECKED, PagePath
from kbcheck.pages.vocabulary import FOLDER_PAGE_FILES, TOP_INDEXES
from kbcheck.rules.base.finding import Finding, list_paths, plural
from kbcheck.rules.conventions.entries import entries_for
from kbcheck.rules.conventions.page_schema import PageSchema
from kbcheck.rules.conventions.page_shape import PageShape
from kbcheck.setup.inferring.conventions import (
    FILE_NAME,
    KEYS_OF_ANY_PAGE,
    REQUIRED,
    VALUES,
    Convention,
    Sample,
    conventions_of,
    is_named_freely,
    keeps_an_acronym,
    sample_of,
)
from kbcheck.setup.inferring.instructions import Instructions
from kbcheck.setup.inferring.patterns import all_but, can_be_named, pattern_for
from kbcheck.setup.inferring.survey import Survey
from kbcheck.setup.inferring.toml_text import PAGES, Setting
from kbcheck.system.paths import folder_of, is_markdown
from kbcheck.topics.topic import Topic

PAGE_RULES = (PageSchema.name, PageShape.name)

_INDEX_WORDS = (*TOP_INDEXES, "moc", "toc", "contents")
_SHARE_FLAGGED = 0.05
_PAGES_NAMED = 3
_FEW_PAGES, _MANY_PAGES = 5, 10
_SMALL_TOPIC = 30


class PageEntry(NamedTuple):
    root: str
    folders: list[str]
    patterns: list[str]
    pages: frozenset[str]
    conventions: list[Convention]

    def setting(self, comments: Sequence[str] = ()) -> Setting:
        value: dict[str, Any] = {"paths": self.patterns}
        for one in self.conventions:
            if one.part == VALUES:
                value.setdefault(VALUES, {})[one.name] = list(one.values)
            elif one.part == FILE_NAME:
                value[FILE_NAME] = one.name
            else:
                value.setdefault(one.part, []).append(one.name)
        return Setting((PAGES,), value, comments)


def propose_entries(survey: Survey) -> list[PageEntry]:
    """kb has a schema of its own."""
    return [
        entry
        for topic in survey.topics
        if not topic.policy.has_fixed_keys
        for entry in _entries(survey, topic)
    ]


def breaches_of(entry: PageEntry, survey: Survey) -> list[Finding]:
    """In a survey that has the entry."""
    parts = {one.part for one in entry.conventions}
    findings = survey.findings[entry.root]
    return [
        one for one in findings if one.rule in PAGE_RULES and one.reason in parts and one.path in entry.pages
    ]


def described(entry: PageEntry, survey: Survey) -> Setting:
    breaches = breaches_of(entry, survey)
    pages = sorted({survey.shown(finding.path) for finding in breaches})
    folders = list_paths(list(map(survey.shown, entry.folders)), _PAGES_NAMED)
    seen = f"What the {plural(len(entry.pages), 'page')} in {folders} already follow."
    if not pages:
        return entry.setting([f"{seen} 0 pages break it."])
    each = _by_rule(breaches)
    verb = "breaks" if len(pages) == 1 else "break"
    return entry.setting(
        [seen, f"{plural(len(pages), 'page')} {verb} it ({each}): {list_paths(pages, _PAGES_NAMED)}"]
    )


def _by_rule(breaches: list[Finding]) -> str:
    """The number of pages for each. Keys with the same number share it."""
    broken = {(finding.reason or "", finding.subject or "", finding.path) for finding in breaches}
    keys: dict[tuple[str, int], list[str]] = defaultdict(list)
    for (part, key), count in sorted(Counter((part, key) for part, key, _ in broken).items()):
        keys[part, count] += [f" `{key}`"] if key else []
    return "; ".join(f"{part}{','.join(names)}: {count:,}" for (part, count), names in keys.items())


class _Pages:
    """A topic's pages, by what they mean for an entry."""

    def __init__(self, survey: Survey, topic: Topic) -> None:
        self.samples: list[Sample] = []
        self.others: list[str] = []
        """Hubs and sources."""
        self.unparsed: list[str] = []
        self.ruled: set[str] = set()
        """Those that an entry fits already."""
        articles = {}
        for path, record in survey.records(topic).items():
            if record.role in (UNCHECKED, NOTE) or not is_markdown(path):
                continue
            if record.role not in (ARTICLE, SUMMARY):
                self.others.append(path)
            elif UNPARSED in record.traits:
                self.unparsed.append(path)
            else:
                articles[path] = record
        sizes = Counter(map(folder_of, articles))
        for path, document in survey.documents(topic, articles):
            if not document.values and _lists_its_folder(survey, path, sizes[folder_of(path)]):
                self.others.append(path)
            else:
                self.samples.append(sample_of(path, document, articles[path]))
            if entries_for(document):
                self.ruled.add(path)


def _entries(survey: Survey, topic: Topic) -> list[PageEntry]:
    known, instructions = _Pages(survey, topic), Instructions(survey, topic)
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

    def is_meant(one: Convention, pages: list[Sample]) -> bool:
        if one.part == REQUIRED:
            is_only_usual = (
                one.breaches and one.name not in KEYS_OF_ANY_PAGE and instructions.leaves_out(one.name)
            )
            return not is_only_usual and one.name not in instructions.optional_keys
        if one.part != FILE_NAME or instructions.names_style(one.name):
            return True
        is_chance = not topic.policy.has_page_per_subject and is_named_freely(one.name, pages, known.samples)
        return not is_chance and not any(keeps_an_acronym(one.name, path) for path in one.breaches)

    def entry(folder: str, pages: list[Sample], *, is_deep: bool) -> PageEntry | None:
        paths = frozenset(page.path for page in pages)
        if len(pages) < least or not can_be_named(folder) or not known.ruled.isdisjoint(paths):
            return None
        # Once those are repaired, they must not turn out to follow other rules.
        if 10 * len(_inside(folder, known.unparsed, is_deep=is_deep)) > len(pages):
            return None
        followed = [one for one in conventions_of(pages, known.samples) if is_meant(one, pages)]
        conventions = _within_budget(followed, len(pages))
        patterns = _patterns(folder, paths, known.others, survey.config.folder, is_deep=is_deep)
        return PageEntry(topic.root, [folder], patterns, paths, conventions) if conventions else None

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


def _lists_its_folder(survey: Survey, path: str, siblings: int) -> bool:
    words = PagePath(path).stem.replace("-", " ").replace("_", " ").split()
    listed = {
        found.meant
        for _, found in survey.vault.links(path)
        if found.meant and found.meant.startswith(folder_of(path))
    }
    return any(word in _INDEX_WORDS for word in words) or 2 * len(listed) >= max(siblings, _MANY_PAGES)


def _inside(folder: str, paths: Iterable[str], *, is_deep: bool) -> list[str]:
    return [path for path in paths if (path.startswith(folder) if is_deep else folder_of(path) == folder)]


def _merged(entries: Iterator[PageEntry]) -> list[PageEntry]:
    """Folders with the same rules share an entry."""
    by_rules: dict[frozenset[Convention], PageEntry] = {}
    for entry in entries:
        rules = frozenset(one._replace(breaches=frozenset()) for one in entry.conventions)
        first = by_rules.get(rules, entry)
        patterns = sorted(
            dict.fromkeys(first.patterns + entry.patterns), key=lambda line: line.startswith("!")
        )
        folders = list(dict.fromkeys(first.folders + entry.folders))
        by_rules[rules] = first._replace(folders=folders, patterns=patterns, pages=first.pages | entry.pages)
    return list(by_rules.values())


def _by_child(folder: str, pages: list[Sample]) -> dict[str, list[Sample]]:
    """The folder's own pages come under its own path."""
    parts = defaultdict(list)
    for page in pages:
        parts[page.path[: page.path.find("/", len(folder)) + 1] or folder].append(page)
    return parts


def _within_budget(conventions: list[Convention], pages: int) -> list[Convention]:
    """Where many pages are at fault in one way or another, the folder has more than one way."""
    kept = sorted(conventions, key=lambda one: len(one.breaches))
    while len({path for one in kept for path in one.breaches}) > max(_MANY_PAGES, _SHARE_FLAGGED * pages):
        kept.pop()
    return [one for one in conventions if one in kept]


def _patterns(
    folder: str, pages: frozenset[str], others: list[str], base: str, *, is_deep: bool
) -> list[str]:
    """An entry with `paths` would fit hubs and sources too, and an index may yet be written."""
    start = pattern_for(folder, base)
    endings = sorted({splitext(path)[1] for path in pages})
    inside = _inside(folder, others, is_deep=is_deep)
    return [
        *([start] if is_deep else (f"{start}*{ending}" for ending in endings)),
        *(f"!{name}" for name in FOLDER_PAGE_FILES),
        *all_but((path for path in inside if basename(path) not in FOLDER_PAGE_FILES), base),
    ]
