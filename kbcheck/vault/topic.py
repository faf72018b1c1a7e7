"""A topic, and the role that a path gives a file in it."""

from functools import cached_property

from kbcheck.config import Config
from kbcheck.kb.documents import stem_of
from kbcheck.kb.globs import matches_leniently
from kbcheck.kb.log import STATE_LOG
from kbcheck.kb.settings import Settings
from kbcheck.kb.targets import QUARANTINE
from kbcheck.text.patterns import pattern
from kbcheck.vault.paths import folder_of, is_markdown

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
TOPIC_SETTINGS = "topic.yaml"

_CONFIGURED_ROLES = {
    "sources": SOURCE,
    "summaries": SUMMARY,
    "hubs": HUB,
    "unchecked": UNCHECKED,
    "articles": ARTICLE,
}
_INSTRUCTIONS = ("CLAUDE", "AGENTS", "GEMINI", "SCHEMA", "SKILL", "CHANGELOG")
_HUBS = ("index", "_index", "readme", "dashboard", "_sidebar", "_footer")
_TOP_HUBS = ("home", "overview", "moc", "hot")
_TOP_UNCHECKED = pattern(
    r"_?(?:log|changelog|schema|template)|(?:log[-_ .]?\d|lint[-_ ]\d).*|lint|(?:ingest|activity|change|wiki)[-_ ]log"
)
_REPORT = pattern(r"_?template|.*\blint[-_ ]?(?:report|result)s?\b.*|.*\.excalidraw")
_UNCHECKED_FOLDERS = frozenset(("templates", "_templates", "logs", "log", "reports", "lint", "lint-reports"))


class Topic:
    def __init__(
        self,
        root: str,
        name: str,
        layout: str,
        config: Config,
        *,
        wikis: tuple[str, ...] = ("",),
        settings: Settings | None = None,
        has_decisions: bool = False,
    ) -> None:
        self.root = root
        """Empty, or a folder of the tree with its final `/`."""
        self.name = name
        self.layout = layout
        self.config = config
        self.wikis = wikis
        """The folders that hold articles. With more than one, each is a namespace, as languages are."""
        self.settings = settings or Settings()
        self.is_kb = layout == "kb"
        self.adopted = self.is_kb and (has_decisions or self.settings.adopts_decisions)
        self.mentions = config.mentions or ("all" if self.is_kb else "likely")
        self.log_path = root + STATE_LOG
        self.settings_path = root + TOPIC_SETTINGS

    @property
    def label(self) -> str:
        return self.root.rstrip("/") or "."

    @cached_property
    def shape(self) -> str:
        """All that a record depends on besides the file's path and bytes."""
        config = self.config
        configured = (config.folder, config.exclude, sorted(config.roles.items()), config.ignore_terms)
        return repr(
            (self.layout, self.wikis, self.settings.exclude, self.mentions, configured, config.pack.out)
        )

    def relative(self, path: str) -> str:
        return path[len(self.root) :]

    def space_of(self, path: str) -> str:
        """The language tree that holds the path; empty if there is only one, or the path is in none."""
        if len(self.wikis) > 1:
            for wiki in self.wikis:
                if path.startswith(wiki, len(self.root)):
                    return wiki
        return ""

    def role_of(self, path: str) -> str | None:
        """None for a file that is not read."""
        if not is_markdown(path):
            return None
        relative = self.relative(path)
        folder = folder_of(relative)
        if (
            folder.startswith(".")
            or "/." in folder
            or "node_modules/" in folder
            or self.settings.mode == "okf"
        ):
            return None
        if self.config.pack.out and relative.startswith(f"{self.config.pack.out}/"):
            return None
        if self.config.matches(self.config.exclude, path):
            return None
        for setting, patterns in self.config.roles.items():
            if self.config.matches(patterns, path):
                return _CONFIGURED_ROLES[setting]
        return self.usual_role(relative)

    def usual_role(self, relative: str) -> str:
        """The role that the layout gives a topic-relative path, with no configuration."""
        if self.is_kb:
            return self._kb_role(relative)
        wiki = next((wiki for wiki in self.wikis if relative.startswith(wiki)), None)
        *folders, name = relative[len(wiki or "") :].lower().split("/")
        top = folders[0] if folders else ""
        if self.layout == "wiki" and (top in SOURCE_FOLDERS or (top == "archive" and not wiki)):
            return SOURCE
        stem = name[:-3]
        if (
            stem_of(relative) in _INSTRUCTIONS
            or _REPORT.fullmatch(stem)
            or (not folders and _TOP_UNCHECKED.fullmatch(stem))
        ):
            return UNCHECKED
        in_concepts = top in CONCEPT_FOLDERS
        if not in_concepts and not _UNCHECKED_FOLDERS.isdisjoint(folders):
            return UNCHECKED
        if wiki is None and top not in ("sources", "summaries", *CONCEPT_FOLDERS):
            return HUB if relative.lower() == "index.md" else UNCHECKED
        if stem == "readme" and self.layout == "wiki" and "/" not in relative:
            return UNCHECKED
        if stem in _HUBS or (not folders and stem in _TOP_HUBS):
            return HUB
        if self.layout == "wiki" and not in_concepts:
            return SUMMARY if stem.startswith("source-") or {"sources", "summaries"} & {*folders} else ARTICLE
        return ARTICLE

    def _kb_role(self, relative: str) -> str:
        if not relative.startswith(("raw/", "wiki/concepts/")):
            return UNCHECKED if relative.lower() in ("log.md", "agents.md") else HUB
        excluded = any(matches_leniently(glob, relative) for glob in self.settings.exclude)
        if excluded or relative.startswith((QUARANTINE, "raw/codebase/")):
            return UNLOADED
        return SOURCE if relative.startswith("raw/") else ARTICLE
