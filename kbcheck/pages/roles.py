"""What a file is for, going by its path."""

from kbcheck.text.chars import fold
from kbcheck.text.patterns import pattern

ARTICLE = "article"
SUMMARY = "summary"
"""Checked like an article, but never the target of a mention."""
SOURCE = "source"
HUB = "hub"
"""An index, or any page of a kb topic outside `raw/` and `wiki/concepts/`."""
UNLOADED = "unloaded"
"""Where kb would load it, but quarantined, excluded by `topic.yaml`, or a codebase snapshot."""
UNCHECKED = "unchecked"
"""A log, report, template or instruction file: its links count, but may be examples or long gone."""

SOURCE_FOLDERS = ("raw", "_raw", "clippings")
CONCEPT_FOLDERS = ("concepts", "entities")

_ARCHIVES = ("archive", "_archive")
_SUMMARY_FOLDERS = frozenset(
    ("sources", "summaries", "fontes", "resumos", "fuentes", "quellen", "источники", "来源", "摘要")
)
_INSTRUCTIONS = ("CLAUDE", "AGENTS", "GEMINI", "SCHEMA", "SKILL", "CHANGELOG")
_PROJECT_FILES = ("claude", "agents", "gemini", "contributing", "license", "code_of_conduct", "security")
_HUBS = ("index", "_index", "readme", "dashboard", "_sidebar", "_footer")
_TOP_HUBS = ("home", "overview", "moc", "hot", "indice", "índice", "索引", "目录", "индекс", "оглавление")
_TOP_LOG = pattern(
    r"_?(?:log|changelog|schema|lint|日志|журнал|registro|protokoll)|log[-_ .]?(?:\d|archive).*"
    r"|(?:ingest|activity|change|wiki)[-_ ]log"
)
_REPORT = pattern(r"_?template|.*\blint[-_ ]?(?:(?:report|result)s?\b|\d{4}).*|.*\.excalidraw")
_TEMPLATE_FOLDER = pattern(r"[\d_ .-]*(?:z+[_ -])?(?:templates?|vorlagen?|模板|шаблоны|plantillas|modèles)")
_RECORD_FOLDERS = ("logs", "log", "lint", "lint-report", "lint-reports")
_META_FOLDERS = ("meta", "_meta", "system", "_system", "outputs", "extras", "resources")


def plain_role(relative: str, wiki: str | None, *, is_notes: bool) -> str:
    """Outside kb topics. `wiki` is the folder of articles that holds the topic-relative path, if one does."""
    *folders, name = fold(relative[len(wiki or "") :]).split("/")
    top, stem = folders[0] if folders else "", name[:-3]
    if not is_notes and (top in SOURCE_FOLDERS or (top in _ARCHIVES and not wiki)):
        return SOURCE
    if _is_unchecked(relative, folders, stem) or (stem == "readme" and "/" not in relative and not is_notes):
        return UNCHECKED
    if wiki is None and top not in _SUMMARY_FOLDERS and top not in CONCEPT_FOLDERS:
        return HUB if (top, stem) == ("", "index") else UNCHECKED
    if stem in _HUBS or (not folders and stem in _TOP_HUBS):
        return HUB
    is_summary = stem.startswith("source-") or not _SUMMARY_FOLDERS.isdisjoint(folders)
    return SUMMARY if is_summary and not is_notes and top not in CONCEPT_FOLDERS else ARTICLE


def is_template(relative: str) -> bool:
    *folders, name = fold(relative).split("/")
    return name in ("template.md", "_template.md") or any(map(_TEMPLATE_FOLDER.fullmatch, folders))


def _is_unchecked(relative: str, folders: list[str], stem: str) -> bool:
    """Deeper down, `logs` and `templates` are more likely subjects that the wiki is about."""
    if relative.rpartition("/")[2][:-3] in _INSTRUCTIONS or _REPORT.fullmatch(stem):
        return True
    if not folders:
        return bool(_TOP_LOG.fullmatch(stem)) or ("/" not in relative and stem in _PROJECT_FILES)
    outer = (
        folders[1] if len(folders) > 1 and folders[0].lstrip("0123456789 -.") in _META_FOLDERS else folders[0]
    )
    if stem == "lint" and folders[-1] in ("reports", *_META_FOLDERS):
        return True
    is_skill = folders[0] == "skills" and len(folders) > 2
    return is_skill or outer in _RECORD_FOLDERS or bool(_TEMPLATE_FOLDER.fullmatch(outer))
