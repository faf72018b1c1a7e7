"""A topic: its layout, its settings, and which of its files are read."""

from kbcheck.config import Config
from kbcheck.kb.globs import matches_leniently
from kbcheck.kb.log import STATE_LOG
from kbcheck.kb.settings import Settings
from kbcheck.kb.targets import QUARANTINE
from kbcheck.pages.roles import ARTICLE, HUB, SOURCE, SUMMARY, UNCHECKED, UNLOADED, plain_role
from kbcheck.system.paths import folder_of, is_markdown
from kbcheck.text.patterns import pattern
from kbcheck.topics.tools import Tool

TOPIC_SETTINGS = "topic.yaml"
LANGUAGE = pattern(
    "(?i)(?:ar|cs|da|de|el|en|es|fa|fi|fr|he|hi|hu|ja|ko|nl|pl|pt|ro|ru|sv|th|tr|uk|vi|zh)(?:-[a-z]{2})?"
)

_CONFIGURED_ROLES = {
    "sources": SOURCE,
    "summaries": SUMMARY,
    "hubs": HUB,
    "unchecked": UNCHECKED,
    "articles": ARTICLE,
}


class Topic:
    def __init__(
        self,
        root: str,
        name: str,
        layout: str,
        config: Config,
        *,
        layout_reason: str,
        tool: Tool,
        vault_root: str = "",
        wikis: tuple[str, ...] = ("",),
        settings: Settings | None = None,
        has_decisions: bool = False,
    ) -> None:
        self.root = root
        """Empty, or a folder of the tree with its final `/`."""
        self.name = name
        """For people to read. At the tree's root it is the clone's folder name, so it decides nothing."""
        self.slug = name if root else ""
        """What a kb link may put before a path in the topic. Empty where every clone may have another."""
        self.path_in_vault = root[len(vault_root) : -1] or name
        """How kb's commands name it."""
        self.layout = layout
        self.layout_reason = layout_reason
        self.dialect = tool.dialect
        self.dialect_reason = tool.reason
        self.tool = tool.name if tool.dialect == "site" else ""
        self.tool_folder = tool.folder
        """Where the marker lies. This and the next two are paths in the tree, and may be above `root`."""
        self.content_roots = tool.roots
        self.vaults = tool.vaults
        """Dendron's, by name. One that lies in another repository is left out."""
        self.options = tool.options
        self._tool = tool
        self.config = config
        self.wikis = wikis
        """The folders that hold articles. With more than one, each is a namespace, as languages are."""
        self.settings = settings or Settings()
        self.is_kb = layout == "kb"
        self.adopted = self.is_kb and (has_decisions or self.settings.adopts_decisions)
        self.mentions = config.mentions or ("all" if self.is_kb else "likely")
        self.log_path = root + STATE_LOG
        self.settings_path = root + TOPIC_SETTINGS
        self.fingerprint = repr(vars(self))
        """Everything above, so that what is cached for the topic cannot outlive any of it."""

    @property
    def label(self) -> str:
        return self.root.rstrip("/") or "."

    @property
    def obsidian_folders(self) -> list[str]:
        """Where Obsidian would keep the settings of a vault that holds this topic."""
        return [f"{root}.obsidian/" for root in dict.fromkeys((self.root, self.root + self.wikis[0], ""))]

    def relative(self, path: str) -> str:
        return path[len(self.root) :]

    def content_root_of(self, path: str) -> str | None:
        return self._tool.root_of(path)

    def dialect_at(self, path: str) -> str:
        return self.dialect if path.startswith(self.content_roots) else "plain"

    def is_ignored(self, path: str) -> bool:
        """Whether the tool's own settings leave the file out."""
        return self._tool.ignores(path)

    def space_of(self, path: str) -> str:
        """The language tree that holds the path; empty if there is only one, or the path is in none."""
        if len(self.wikis) > 1:
            for wiki in self.wikis:
                if path.startswith(wiki, len(self.root)):
                    return wiki
        return ""

    def are_languages(self, space: str, other: str) -> bool:
        """Whether these are two language trees, and not a wiki and its archive or drafts."""
        return space != other and all(LANGUAGE.fullmatch(one[5:-1]) for one in (space, other))

    def role_of(self, path: str) -> str | None:
        """None for a file that is not read."""
        if not is_markdown(path):
            return None
        relative = self.relative(path)
        folder = folder_of(relative)
        if folder.startswith(".") or "/." in folder or "node_modules/" in folder:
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
        role = plain_role(relative, wiki, is_notes=self.layout == "notes")
        return UNCHECKED if role != SOURCE and self.is_ignored(self.root + relative) else role

    def _kb_role(self, relative: str) -> str:
        if not relative.startswith(("raw/", "wiki/concepts/")):
            return UNCHECKED if relative.lower() in ("log.md", "agents.md") else HUB
        excluded = any(matches_leniently(glob, relative) for glob in self.settings.exclude)
        if excluded or relative.startswith((QUARANTINE, "raw/codebase/")):
            return UNLOADED
        return SOURCE if relative.startswith("raw/") else ARTICLE
