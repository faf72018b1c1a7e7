"""What a file is for, going by its path."""

from typing import NamedTuple

from kbcheck.pages import vocabulary
from kbcheck.pages.folder_names import TEMPLATE_WORDS, bare_name, kind_of
from kbcheck.pages.vocabulary import AGENT_PAGES, FOLDER_PAGES
from kbcheck.pages.vocabulary import INDEXES as INDEXES
from kbcheck.pages.vocabulary import SOURCE_FOLDERS as SOURCE_FOLDERS
from kbcheck.pages.vocabulary import TOP_INDEXES as TOP_INDEXES
from kbcheck.system.paths import without_page_ending
from kbcheck.text.chars import fold
from kbcheck.text.patterns import pattern

ARTICLE = "article"
SUMMARY = "summary"
"""Checked like an article, but never the target of a mention."""
SOURCE = "source"
NOTE = "note"
"""A vault's own note beside its wiki. Only its links are checked, and no finding there is an error."""
HUB = "hub"
"""An index or another page that needs no link to it; in a kb topic, all outside `raw/` and `wiki/concepts/`."""
UNLOADED = "unloaded"
"""Where kb would load it, but quarantined, excluded by `topic.yaml`, or a codebase snapshot."""
UNCHECKED = "unchecked"
"""A log, report, template or instruction file: its links count, but may be examples or long gone."""

_CHANGELOGS = ("CHANGELOG", "CHANGES", "HISTORY", "WHATS_NEW", "RELEASE_NOTES")
_PROJECT_FILES = ("claude", "agents", "gemini", "contributing", "license", "code_of_conduct", "security")
_HUBS = (*FOLDER_PAGES, "dashboard", "_sidebar", "_footer", "_header", "_navbar", "_coverpage", "404")
_WELCOMES = ("welcome", "benvenuto", "bienvenido", "bienvenue", "bem-vindo", "willkommen", "欢迎", "ようこそ")
_TOP_HUBS = (*TOP_INDEXES, *_WELCOMES, "home", "homepage", "overview", "moc", "hot", "todo", "inbox", "tags")
_TOP_LOG = pattern(
    r"_?(?:log|changelog|lint|日志|로그|журнал|registro|protokoll)|(?:change)?log[-_ .]?(?:\d|archive|past|old).*"
    r"|(?:ingest|activity|change|wiki|operations?)[-_ ]log"
)
_TOP_RULES = pattern(r"_?(?:wiki[-_])?schema")
_RULE_PAGES = ("config", "schema", "rules", "conventions")
_LINT_REPORT = pattern(r".*(?<![a-z])lint[-_ ]?(?:(?:report|result)s?(?![a-z])|\d{4}).*")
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
_WORK_LIST = pattern(r"(?:.*[-_ ])?(?:backlog|check-?list|to-?do)s?|(?:backlog|to-?do)[-_ ].*")
_WEEKDAY = (
    r"(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|(?:星期|周|週)\w|[월화수목금토일](?:요일)?"
    r"|[月火水木金土日](?:曜日?)?"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t?ember|ober)?"
_PERIOD = pattern(
    r"(?:(?:19|20)\d\d[-_. ]?(?:w\d\d?|q[1-4]|\d\d(?:[-_. ]?\d\d)?)|\d\d[-_.]\d\d[-_.]20\d\d"
    rf"|{_MONTH} \d\d?(?:st|nd|rd|th), 20\d\d)(?:[-_, (]{{1,3}}(?:{_WEEKDAY})\)?)?"
)
_VERSION = pattern(r"v\d+(?:\.\d+)+")
_TEMPLATE_PAGE = pattern(
    r"(?:.*[-_ .])?\(?(?:template|vorlage|шаблон)\)?|templates?[-_ .].*|.*(?:模板|템플릿)"
)
_SUBJECTS = (vocabulary.CONCEPTS, vocabulary.SUMMARIES, vocabulary.SOURCES_OR_SUMMARIES)


class Role(NamedTuple):
    name: str
    reason: str = ""


INSTRUCTION = Role(UNCHECKED, "instructions")
DOUBTFUL_TEMPLATE = Role(HUB, "a template, and unchecked, unless a page links to it")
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
        """Among concepts and summaries, `log` and `report` are what the page is about."""
        return any(kind in _SUBJECTS for kind in self.kinds)

    @property
    def is_readme(self) -> bool:
        return self.stem == "readme" or self.stem.startswith(("readme.", "readme_"))

    @property
    def _is_label(self) -> bool:
        """A long name is a headline, in which `report` or `template` is only a word."""
        return len(_WORD.findall(self.stem)) <= _LABEL_WORDS

    @property
    def _outer_kind(self) -> str:
        return next((kind for kind in self.kinds[:2] if kind != vocabulary.META), "")

    def is_log(self) -> bool:
        """Or a report, which also names pages as they were at the time."""
        stem, kinds = self.stem, self.kinds
        if self.written_stem in _CHANGELOGS or _LINT_REPORT.fullmatch(stem):
            return True
        if not self.folders and _TOP_LOG.fullmatch(stem):
            return True
        if self.is_on_a_subject:
            return False
        if self._outer_kind == vocabulary.LOGS or self.written_stem in ("log", "_log"):
            return True
        if stem == "lint" and kinds[-1] in (vocabulary.REPORTS, vocabulary.META):
            return True
        is_in_records = vocabulary.LOGS in kinds or vocabulary.REPORTS in kinds
        if is_in_records and any(map(_DATE.fullmatch, self.folders)):
            return True
        return bool(_DATE.search(stem)) and (
            is_in_records or (self._is_label and bool(_RECORD_WORD.search(stem)))
        )

    def is_work_list(self) -> bool:
        return bool(_WORK_LIST.fullmatch(self.stem)) and self._is_label and not self.is_on_a_subject

    def is_template(self) -> bool:
        is_named = (
            self.stem == "_template"
            or self.stem.startswith(("_template_", "_template-"))
            or self.written_stem == "TEMPLATE"
        )
        return is_named or self._outer_kind == vocabulary.TEMPLATES

    def may_be_template(self) -> bool:
        """Deeper down, or as a page's name, the word may be the subject."""
        if self.written_stem.endswith("TEMPLATE"):
            return True
        if self.is_on_a_subject and self.stem != "template":
            return False
        return vocabulary.TEMPLATES in self.kinds or (
            bool(_TEMPLATE_PAGE.fullmatch(self.stem)) and self._is_label
        )

    def is_for_a_program(self) -> bool:
        is_skill = len(self.folders) > 2 and bare_name(self.folders[0]) == "skills"
        is_rules = self.written_stem == "SCHEMA" or (not self.folders and _TOP_RULES.fullmatch(self.stem))
        is_rules = is_rules or (self.stem in _RULE_PAGES and list(map(bare_name, self.folders)) == ["schema"])
        return (
            is_skill
            or bool(is_rules)
            or self.written_stem in AGENT_PAGES
            or self.stem.endswith(".excalidraw")
        )

    def hub_reason(self) -> str:
        stem = self.stem
        if stem in _HUBS or self.is_readme:
            return "an index"
        if not self.folders and (stem in _TOP_HUBS or self.written_stem == "SUMMARY"):
            return "an index"
        is_dashboard = vocabulary.HUBS in self.kinds or ("dashboard" in stem and self._is_label)
        if is_dashboard and not self.is_on_a_subject:
            return "a dashboard or index"
        return "named by a date or version" if is_period(stem) or _VERSION.fullmatch(stem) else ""


def plain_role(relative: str, top: str, *, is_notes: bool) -> Role:
    """Of a page that is no source, under the folder `top`, outside kb topics and sites."""
    page = PagePath(relative[len(top) :])
    if page.is_log():
        return LOG
    if page.is_template():
        return Role(UNCHECKED, "a template")
    is_project_file = page.stem in _PROJECT_FILES or (page.is_readme and not is_notes)
    if page.is_for_a_program() or ("/" not in relative and is_project_file):
        return INSTRUCTION
    if page.may_be_template():
        return DOUBTFUL_TEMPLATE
    if reason := page.hub_reason():
        return Role(HUB, reason)
    if is_notes or page.kinds[:1] == [vocabulary.CONCEPTS]:
        return Role(ARTICLE)
    has_summaries = vocabulary.SUMMARIES in page.kinds or vocabulary.SOURCES_OR_SUMMARIES in page.kinds
    return Role(SUMMARY if has_summaries or page.stem.startswith("source-") else ARTICLE)


def site_role(tool: str, relative: str) -> Role:
    """Of a path from a content root. A site publishes its changelog and its chapter on templates like the rest."""
    page = PagePath(relative)
    if page.written_stem in AGENT_PAGES:
        return INSTRUCTION
    if page.stem in _HUBS or page.written_stem == "SUMMARY":
        return Role(HUB, "an index")
    return (
        Role(HUB, "a part of other pages") if tool != "jekyll" and "/_" in f"/{relative}" else Role(ARTICLE)
    )


def is_period(name: str) -> bool:
    """A day, week, month or quarter, as periodic notes are named."""
    return bool(_PERIOD.fullmatch(name.lower()))


def is_diary_entry(relative: str) -> bool:
    """It tells what happened on one day, and nobody goes back to improve it."""
    path = fold(relative)
    return bool(_DATE.search(path) and _DIARY_WORD.search(path))


def has_template_word(path: str) -> bool:
    return any(map(fold(path).__contains__, TEMPLATE_WORDS))


def is_template(relative: str) -> bool:
    page = PagePath(relative)
    return page.stem in ("template", "_template") or vocabulary.TEMPLATES in page.kinds
