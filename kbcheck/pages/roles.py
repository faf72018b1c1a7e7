"""What a file is for, going by its path."""

from typing import NamedTuple

from kbcheck.pages import vocabulary
from kbcheck.pages.folder_names import kind_of
from kbcheck.pages.vocabulary import (
    AGENT_PAGES,
    FOLDER_PAGES,
    LOG_PAGES,
    TOP_INDEXES,
)
from kbcheck.system.paths import without_page_ending
from kbcheck.text.chars import fold
from kbcheck.text.patterns import pattern

ARTICLE = "article"
SUMMARY = "summary"
"""Checked like an article, but never the target of a mention."""
SOURCE = "source"
NOTE = "note"
"""A note beside the wiki, or what may be a template or log. Only its links are checked, with warnings at most."""
HUB = "hub"
"""An index or another page that needs no link to it; in a kb topic, all outside `raw/` and `wiki/concepts/`."""
UNLOADED = "unloaded"
"""Where kb would load it, but quarantined, excluded by `topic.yaml`, or a codebase snapshot."""
UNCHECKED = "unchecked"
"""A log, report, template or instruction file: its links count, but may be examples or long gone."""

_CHANGELOGS = ("CHANGELOG", "CHANGES", "HISTORY", "WHATS_NEW", "RELEASE_NOTES")
# Those that GitHub gives a meaning at the top of a repository, and agents' instructions in any case.
_PROJECT_FILES = ("claude", "agents", "gemini", "contributing", "license", "code_of_conduct", "security")
# What GitHub's wikis, Docsify and site builders show without a link.
_HUBS = (*FOLDER_PAGES, "_sidebar", "_footer", "_navbar", "_coverpage", "404")
_TOP_HUBS = (*TOP_INDEXES, "home", "overview", "hot")
_LOG_NAME = pattern(rf"(?:{'|'.join(LOG_PAGES)}|changelog|lint)(?:[-_ .](?:\d|archive|report).*)?")
_WORD = pattern(r"[\u4e00-\u9fff]{1,2}|[^\W\d_\u4e00-\u9fff]+")
_LABEL_WORDS = 4
_DATE = pattern(r"(?<!\d)20\d\d([-_.]?)(?:0[1-9]|1[0-2])\1[0-3]\d")
_RECORD_WORD = pattern(
    r"(?<![a-z])(?:report|lint|audit|eval|evaluation|health|check|ingest|log|changelog|bericht)(?![a-z])|报告|отчет"
)
_DIARY_WORD = pattern(
    r"(?<![a-z])(?:sessions?|journals?|diary|daily|log|worklog|devlog|handoffs?|standups?|tagebuch|diario)(?![a-z])"
    r"|日记|日記|日志|일지|дневник"
)
_WEEKDAY = (
    r"(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|(?:星期|周|週)\w|[월화수목금토일](?:요일)?"
    r"|[月火水木金土日](?:曜日?)?"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t?ember|ober)?"
_PERIOD = pattern(
    r"(?:(?:19|20)\d\d[-_. ]?(?:w\d\d?|q[1-4]|\d\d(?:[-_. ]?\d\d)?)|\d\d[-_.]\d\d[-_.]20\d\d"
    rf"|{_MONTH} \d\d?(?:st|nd|rd|th), 20\d\d)(?:[-_, (]{{1,3}}(?:{_WEEKDAY})\)?)?"
)
_TEMPLATE_NAME = pattern(
    r"(?:.*[-_ .])?\(?(?:template|vorlage|шаблон)\)?|templates?[-_ .].*|.*(?:模板|템플릿)"
)
_DOUBTFUL_LOG_NAME = pattern(r"(?:ingest|activity|change|wiki|operations?)[-_ ](?:log|schema|lint.*)")
_SUBJECTS = (vocabulary.CONCEPTS, vocabulary.SUMMARIES, vocabulary.SOURCES_OR_SUMMARIES)


class Role(NamedTuple):
    name: str
    reason: str = ""


INSTRUCTION = Role(UNCHECKED, "instructions")
LOG = Role(UNCHECKED, "a log or report")
SCRATCH = Role(UNCHECKED, "a scratch page")


class PagePath:
    """A page's path from the folder of its wiki or notes."""

    __slots__ = ("folders", "kinds", "stem", "written_stem")

    def __init__(self, relative: str) -> None:
        *self.folders, self.written_stem = without_page_ending(relative).split("/")
        self.stem = fold(self.written_stem)
        self.kinds = list(map(kind_of, self.folders))

    @property
    def is_on_a_subject(self) -> bool:
        """Whether it lies among concepts or summaries, where `log` and `report` are what a page is about."""
        return any(kind in _SUBJECTS for kind in self.kinds)

    @property
    def _is_label(self) -> bool:
        """Whether the name is short. In a headline, `report` or `template` is only a word."""
        return len(_WORD.findall(self.stem)) <= _LABEL_WORDS

    def is_log(self) -> bool:
        """Whether it is a log or a report, which names pages as they were at the time."""
        if self.written_stem in _CHANGELOGS:
            return True
        if self.is_on_a_subject:
            return False
        # Further down, `Log` is a note on logarithms, and `lint` one on linters.
        is_in_records = vocabulary.LOGS in self.kinds or vocabulary.REPORTS in self.kinds
        is_clear = (
            not self.folders
            or is_in_records
            or self.written_stem.startswith(("log", "_log", "lint-", "lint_"))
        )
        if self.kinds[:1] == [vocabulary.LOGS] or (is_clear and _LOG_NAME.fullmatch(self.stem)):
            return True
        if is_in_records:
            return any(map(_DATE.search, (*self.folders, self.stem)))
        return bool(_DATE.search(self.stem) and self._is_label and _RECORD_WORD.search(self.stem))

    def may_be_template(self) -> bool:
        """Whether its name or folder suggests one, though the word may also be its subject."""
        if self.stem.startswith("_template") or self.written_stem in ("TEMPLATE", "SCHEMA"):
            return True
        is_named_so = bool(_TEMPLATE_NAME.fullmatch(self.stem)) and self._is_label
        return (is_named_so or vocabulary.TEMPLATES in self.kinds) and not self.is_on_a_subject

    def may_be_template_or_log(self) -> bool:
        is_named_so = bool(_DOUBTFUL_LOG_NAME.fullmatch(self.stem)) and self._is_label
        is_plan = vocabulary.PLANS in self.kinds and bool(_DATE.search(self.stem))
        may_be_log = (is_named_so or vocabulary.LOGS in self.kinds or is_plan) and not self.is_on_a_subject
        return may_be_log or self.may_be_template()

    def is_for_a_program(self) -> bool:
        is_schema = self.stem == "schema" and not self.folders
        return is_schema or self.written_stem in AGENT_PAGES or self.stem.endswith(".excalidraw")

    def hub_reason(self) -> str:
        is_top_hub = not self.folders and (self.stem in _TOP_HUBS or self.written_stem == "SUMMARY")
        is_dashboard = self.stem == "dashboard" or vocabulary.HUBS in self.kinds
        if is_top_hub or self.stem in _HUBS or (is_dashboard and not self.is_on_a_subject):
            return "an index"
        return "a periodic note" if is_period(self.stem) else ""


def plain_role(relative: str, top: str, *, is_notes: bool) -> Role:
    """Gives the role of a page that is no source, under the folder `top`, outside kb topics and sites."""
    page = PagePath(relative[len(top) :])
    if page.is_log():
        return LOG
    # Obsidian's folder of templates may lie anywhere. In a wiki, a deeper one may be about templates.
    if vocabulary.TEMPLATES in (page.kinds if is_notes else page.kinds[:1]):
        return Role(UNCHECKED, "a template")
    is_project_file = page.stem in _PROJECT_FILES or (page.stem == "readme" and not is_notes)
    if page.is_for_a_program() or ("/" not in relative and is_project_file):
        return INSTRUCTION
    if page.may_be_template_or_log():
        return Role(NOTE, "it may be a template or log")
    if reason := page.hub_reason():
        return Role(HUB, reason)
    has_summaries = vocabulary.SUMMARIES in page.kinds or vocabulary.SOURCES_OR_SUMMARIES in page.kinds
    return Role(SUMMARY if has_summaries and not is_notes else ARTICLE)


def site_role(tool: str, relative: str) -> Role:
    """The role of a path from a site's content root. A site publishes its changelog and templates like the rest."""
    page = PagePath(relative)
    if page.written_stem in AGENT_PAGES:
        return INSTRUCTION
    if page.stem in _HUBS or page.written_stem == "SUMMARY":
        return Role(HUB, "an index")
    return (
        Role(HUB, "a part of other pages") if tool != "jekyll" and "/_" in f"/{relative}" else Role(ARTICLE)
    )


def is_period(name: str) -> bool:
    """Whether the name is a day, week, month or quarter, as that of a periodic note is."""
    return ("20" in name or "19" in name) and bool(_PERIOD.fullmatch(name.lower()))


def is_diary_entry(relative: str) -> bool:
    """Whether the page tells what happened on one day, by a date and a word such as `journal` in its path."""
    path = fold(relative)
    return bool(_DATE.search(path) and _DIARY_WORD.search(path))


def is_template(relative: str) -> bool:
    page = PagePath(relative)
    return page.stem in ("template", "_template") or vocabulary.TEMPLATES in page.kinds
