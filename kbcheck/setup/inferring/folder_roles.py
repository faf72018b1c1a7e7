"""`roles`, for folders whose pages show them to be something else than their path suggests."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from posixpath import basename
from typing import NamedTuple

from kbcheck.engine.habits import PREFIXES, SPELLING
from kbcheck.pages import vocabulary
from kbcheck.pages.document import Document
from kbcheck.pages.folder_names import bare_name, kind_of
from kbcheck.pages.names import name_key
from kbcheck.pages.record import Record
from kbcheck.pages.roles import ARTICLE, HUB, SUMMARY, plain_role
from kbcheck.pages.vocabulary import ORIGIN_KEYS
from kbcheck.rules.base.finding import NOTICE, plural
from kbcheck.setup.inferring.patterns import all_but, can_be_named, pattern_for
from kbcheck.setup.inferring.survey import Proposal, Survey
from kbcheck.setup.inferring.toml_text import Setting
from kbcheck.system.paths import folder_of, folders_up, is_markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import text_of
from kbcheck.topics.folders import name_of
from kbcheck.topics.topic import OUTSIDE, OWN_NOTE, Topic

_MOST = 0.8
_LEAST_PAGES = 2
_LEAST_RECORDS = 3
_NOISY_SHARE = 0.2

_PLACEHOLDER = pattern(r"\{\{[^{}\n]{1,80}\}\}|<%|: *[\"']?YYYY-MM-DD")
_TITLE_LINE = pattern(r"(?m)^# .*")
_DAY = pattern(r"(?<!\d)(?:19|20)\d\d[-_.]?[01]\d[-_.]?[0-3]\d")
_DIGITS = pattern(r"[\W\d_]+")
_RECORD_FOLDER = pattern(
    r"(?:.*-)?(?:log|report|audit|session|run|snapshot|history|meeting|minute|standup)s?"
)


class _Folder(NamedTuple):
    topic: Topic
    path: str
    seen: str
    exceptions: tuple[str, ...] = ()


Pages = dict[str, Record]
Sign = Callable[[Survey, Topic, str, Pages], str]
"""Takes a folder and its pages. Says what shows their role, if anything does."""


def propose_sources(survey: Survey) -> Proposal | None:
    return _proposal(survey, "sources", list(_noisy_folders(survey, (_captures,))))


def propose_unchecked(survey: Survey) -> Proposal | None:
    return _proposal(survey, "unchecked", list(_noisy_folders(survey, (_templates, _records))))


def propose_articles(survey: Survey) -> Proposal | None:
    folders = [folder for topic in _open_topics(survey) for folder in _unchecked_articles(survey, topic)]
    return _proposal(survey, "articles", folders)


def _proposal(survey: Survey, role: str, folders: list[_Folder]) -> Proposal | None:
    if not folders:
        return None
    base = survey.config.folder
    patterns = list(survey.config.roles.get(role, ()))
    for folder in folders:
        patterns += [pattern_for(folder.path, base), *all_but(folder.exceptions, base)]
    comments = [f"{survey.shown(folder.path)} holds {folder.seen}." for folder in folders]
    roots = frozenset(folder.topic.root for folder in folders)
    return Proposal(Setting(("roles", role), patterns, comments), roots)


def _open_topics(survey: Survey) -> list[Topic]:
    """kb and a site's generator say for themselves what their folders are."""
    return [
        topic for topic in survey.topics if not topic.policy.has_fixed_folders and topic.dialect != "site"
    ]


def _by_folder(survey: Survey, topic: Topic, pages: Pages) -> dict[str, Pages]:
    """Outer folders first. None holds a wiki, another topic, or a page whose role the user has set."""
    chosen = tuple(
        line for lines in topic.config.roles.values() for line in lines if not line.startswith("!")
    )
    taken = [
        *(topic.root + wiki for wiki in topic.wikis),
        *topic.content_roots,
        *(root for root in survey.vault.catalog.by_root if root.startswith(topic.root)),
        *(path for path in survey.records(topic) if topic.config.matches(chosen, path)),
    ]
    closed = {folder for path in taken for folder in folders_up(folder_of(path))}
    folders: dict[str, Pages] = defaultdict(dict)
    for path, record in pages.items():
        for folder in folders_up(folder_of(path)):
            if folder not in closed and can_be_named(folder):
                folders[folder][path] = record
    return dict(sorted(folders.items()))


def _noisy_folders(survey: Survey, signs: tuple[Sign, ...]) -> Iterator[_Folder]:
    for topic in _open_topics(survey):
        noisy = {
            finding.path
            for finding in survey.findings[topic.root]
            if finding.severity != NOTICE
            and not (finding.cause and finding.cause.setting in (PREFIXES, SPELLING))
        }
        checked = {
            path: record
            for path, record in survey.records(topic).items()
            if record.role in (ARTICLE, SUMMARY, HUB) and not topic.is_index(path)
        }
        found: tuple[str, ...] = ()
        for folder, pages in _by_folder(survey, topic, checked).items():
            is_noisy = len(pages) >= _LEAST_PAGES and len(noisy & pages.keys()) >= _NOISY_SHARE * len(pages)
            if not is_noisy or folder.startswith(found) or _is_on_subjects(topic, folder):
                continue
            if seen := next(filter(None, (sign(survey, topic, folder, pages) for sign in signs)), ""):
                found += (folder,)
                yield _Folder(topic, folder, seen)


def _is_on_subjects(topic: Topic, folder: str) -> bool:
    kinds = (vocabulary.CONCEPTS, vocabulary.SUMMARIES)
    return any(kind_of(name) in kinds for name in topic.relative(folder).split("/"))


def _is_most(some: list[str], pages: Pages) -> bool:
    """Of each folder, so that one which only lies beside the others is not taken along."""
    counts = Counter(map(folder_of, some))
    return all(counts[folder] >= _MOST * total for folder, total in Counter(map(folder_of, pages)).items())


def _templates(survey: Survey, topic: Topic, folder: str, pages: Pages) -> str:
    blank = [path for path, document in survey.documents(topic, pages) if _has_placeholder(document)]
    if not _is_most(blank, pages):
        return ""
    return (
        f"templates: {len(blank):,} of {len(pages):,} pages have a placeholder in their frontmatter or title"
    )


def _has_placeholder(document: Document) -> bool:
    title = _TITLE_LINE.search(document.body)
    return bool(
        _PLACEHOLDER.search(document.text[: document.markdown.body_start] + (title[0] if title else ""))
    )


def _records(survey: Survey, topic: Topic, folder: str, pages: Pages) -> str:
    """A date alone may be that of a post or a daily note, whose links are meant to work."""
    dated = [path for path in pages if _DAY.search(basename(path)) and pages[path].role != SUMMARY]
    series = {_DIGITS.sub("", name_key(path)) for path in dated}
    is_series = "" not in series and len(series) * _LEAST_RECORDS <= len(dated)
    is_named = _RECORD_FOLDER.fullmatch(bare_name(name_of(folder)))
    if len(dated) < _LEAST_RECORDS or not _is_most(dated, pages) or not (is_series or is_named):
        return ""
    return f"records, whose links are of their day: {len(dated):,} of {len(pages):,} pages are named by date"


def _captures(survey: Survey, topic: Topic, folder: str, pages: Pages) -> str:
    """A summary names its origin too, but its author links it to other pages."""
    apart = {path: record for path, record in pages.items() if not _links_to_pages(survey, path)}
    if not _is_most(list(apart), pages):
        return ""
    captured = [
        path
        for path, document in survey.documents(topic, apart)
        if any(text_of(document.values.get(key)).startswith("http") for key in ORIGIN_KEYS)
    ]
    if _is_most(captured, pages):
        return (
            f"sources: {len(captured):,} of {len(pages):,} pages come from a web address, and link to no page"
        )
    cited = {
        found.path
        for path in survey.records(topic).keys() - pages.keys()
        for link, found in survey.vault.links(path)
        if link.cites_source and found.path in apart
    }
    if 2 * len(cited) < len(pages):
        return ""
    return f"sources: {len(cited):,} of {len(pages):,} pages are cited as such, and link to no page"


def _links_to_pages(survey: Survey, path: str) -> set[str]:
    reached = (found.meant for _, found in survey.vault.links(path))
    return {page for page in reached if page and page != path and is_markdown(page)}


def _unchecked_articles(survey: Survey, topic: Topic) -> Iterator[_Folder]:
    records = survey.records(topic)
    outside = {
        path: record for path, record in records.items() if topic.explained_role(path) in (OUTSIDE, OWN_NOTE)
    }
    if not outside:
        return
    articles = {path for path, record in records.items() if record.role in (ARTICLE, SUMMARY)}
    names = set(map(name_key, articles))
    linked = {page for path in articles for page in _links_to_pages(survey, path)}
    found: tuple[str, ...] = ()
    for folder, pages in _by_folder(survey, topic, outside).items():
        pages = {path: record for path, record in pages.items() if _is_named_like_an_article(topic, path)}
        if (
            len(pages) < _LEAST_PAGES
            or folder.startswith(found)
            or kind_of(name_of(folder)) not in ("", vocabulary.CONCEPTS)
        ):
            continue
        # An export of the wiki has its links too.
        woven = [
            path for path in pages if name_key(path) not in names and _links_to_pages(survey, path) & articles
        ]
        if _is_most(woven, pages) and 2 * len(linked & pages.keys()) >= len(pages):
            found += (folder,)
            others = tuple(path for path in records if path.startswith(folder) and path not in pages)
            seen = (
                f"{plural(len(pages), 'article')} that went unchecked: {len(woven):,} link into the wiki, "
                f"and it links to {len(linked & pages.keys()):,}"
            )
            yield _Folder(topic, folder, seen, others)


def _is_named_like_an_article(topic: Topic, path: str) -> bool:
    return plain_role(topic.relative(path), "", is_notes=False).name in (ARTICLE, SUMMARY)
