"""A topic: its layout, its settings, and which of its files are read."""

from kbcheck.config import Config
from kbcheck.kb.globs import matches_leniently
from kbcheck.kb.log import STATE_LOG
from kbcheck.kb.settings import Settings
from kbcheck.kb.targets import QUARANTINE
from kbcheck.pages.policy import POLICIES
from kbcheck.pages.roles import (
    ARTICLE,
    HUB,
    INSTRUCTION,
    LOG,
    NOTE,
    SCRATCH,
    SOURCE,
    SUMMARY,
    UNCHECKED,
    UNLOADED,
    PagePath,
    Role,
    plain_role,
    site_role,
)
from kbcheck.pages.vocabulary import INDEXES, TOP_INDEXES
from kbcheck.system.paths import folder_of, is_markdown
from kbcheck.text.bases import is_base
from kbcheck.text.canvas import is_canvas
from kbcheck.topics.folders import is_passed_over
from kbcheck.topics.layouts import TOPIC_SETTINGS, Layout
from kbcheck.topics.parts import Parts
from kbcheck.topics.tools import Tool

NOT_READ = "not read"
OUTSIDE = Role(UNCHECKED, "outside the wiki")
OWN_NOTE = Role(NOTE, "beside the wiki")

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
        layout: Layout,
        config: Config,
        *,
        tool: Tool,
        parts: Parts,
        vault_root: str = "",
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
        self.layout, self.layout_reason = layout
        self.policy = POLICIES[self.layout]
        self.dialect = tool.dialect
        self.dialect_reason = tool.reason
        self.tool = tool.name if tool.dialect == "site" else ""
        self.tool_folder = tool.folder
        """Where the marker lies. This and the next two are paths in the tree, and may be above `root`."""
        self.content_roots = tool.roots
        self.vaults = tool.vaults
        """Dendron's, by name. One that lies in another repository is left out."""
        self.options = tool.options
        self.surroundings = tool.surroundings
        self._tool = tool
        self.config = config
        self.maker = parts.maker
        self.link_spelling = tuple(dict.fromkeys((*config.link_spelling, *parts.maker.link_spelling)))
        self.wikis = parts.wikis
        """The folders that hold articles, from `root`."""
        self.source_folders = parts.sources
        """Paths in the tree."""
        self.spaces = tuple(sorted(parts.spaces, key=lambda folder: (-len(folder), folder)))
        """The folders of the tree whose pages have names of their own: languages, versions, wikis side by side."""
        self._parts = parts
        tops = {root, *(root + wiki for wiki in self.wikis), *self.content_roots, *self.spaces}
        if self.policy.has_fixed_folders:
            tops.add(f"{root}wiki/")
        self._tops = tuple(sorted(tops, key=lambda top: (-len(top), top)))
        """The folders that may have an index, a log and templates of their own, innermost first."""
        self._languages = dict(parts.spaces.values())
        self.settings = settings or Settings()
        self.adopted = self.policy.keeps_state_log and (has_decisions or self.settings.adopts_decisions)
        self.mentions = config.mentions or self.policy.mentions
        self.log_path = root + STATE_LOG
        self.settings_path = root + TOPIC_SETTINGS
        self.fingerprint = repr(vars(self))
        """Everything above, so that what is cached for the topic cannot outlive any of it."""
        self._roles: dict[str, Role | None] = {}

    @property
    def obsidian_folders(self) -> list[str]:
        """Where Obsidian would keep the settings of a vault that holds this topic."""
        return [f"{root}.obsidian/" for root in dict.fromkeys((self.root, self.root + self.wikis[0], ""))]

    @property
    def is_published(self) -> bool:
        """Whether a site is built from its content roots."""
        return self.dialect in ("site", "quartz") or "publisher" in self.options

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
        """The name of the parallel tree that holds the path; empty if it is in none."""
        if not path.startswith(self.spaces):
            return ""
        return self._parts.spaces[next(filter(path.startswith, self.spaces))].name

    def are_languages(self, space: str, other: str) -> bool:
        """Whether no name in one reaches the other, as it would between a wiki and its archive or drafts."""
        own, others = self._languages.get(space), self._languages.get(other)
        return bool(own and others and own != others)

    def is_log(self, path: str) -> bool:
        """Whether the page is a log or report, whose links show neither use nor absence."""
        if self.policy.has_fixed_folders:
            return self.relative(path).lower() == "log.md"
        return self.explained_role(path) in (LOG, SCRATCH)

    def is_index(self, path: str) -> bool:
        """Whether the page is an index, of the whole topic or of any folder."""
        return self.is_main_index(path) or (self.role_of(path) == HUB and PagePath(path).stem in INDEXES)

    def is_main_index(self, path: str) -> bool:
        """Whether the page is the index at the top of the topic, a wiki, a content root or a parallel tree."""
        is_at_top = folder_of(path) in self._tops
        return is_at_top and is_markdown(path) and PagePath(path).stem in TOP_INDEXES

    def role_of(self, path: str) -> str | None:
        """The name of the file's role, or None if it is not read."""
        role = self.explained_role(path)
        return role.name if role and role.name != NOT_READ else None

    def explained_role(self, path: str) -> Role | None:
        """The file's role with the reason for it, or None if it is no page."""
        if path not in self._roles:
            self._roles[path] = self._find_role(path)
        return self._roles[path]

    def _find_role(self, path: str) -> Role | None:
        if not self._is_document(path):
            return None
        relative = self.relative(path)
        if (
            is_passed_over(folder_of(relative), but=())
            if self.policy.reads_like_kb
            else is_passed_over(relative)
        ):
            return Role(NOT_READ, "hidden or installed")
        if self.config.matches(self.config.exclude, path):
            return Role(NOT_READ, "the setting `exclude`")
        if is_base(path):
            return Role(UNCHECKED, "a base, whose views a link can name")
        for setting, patterns in self.config.roles.items():
            if self.config.matches(patterns, path):
                return Role(_CONFIGURED_ROLES[setting], "the setting `roles`")
        return Role(self._kb_role(relative)) if self.policy.has_fixed_folders else self._plain_role(path)

    def usual_role(self, relative: str) -> str:
        """The role that the layout gives a topic-relative path, with no configuration."""
        return (
            self._kb_role(relative)
            if self.policy.has_fixed_folders
            else self._plain_role(self.root + relative).name
        )

    def _plain_role(self, path: str) -> Role:
        if path.startswith(self.source_folders):
            return Role(SOURCE if is_markdown(path) else UNCHECKED)
        # History, and a link that leaves the topic, ask about such paths too.
        if not path.startswith(self.root):
            return OUTSIDE
        if path.startswith(self._parts.samples):
            return Role(UNCHECKED, "a program's test data or dependencies")
        relative = self.relative(path)
        if path.startswith(self._parts.skills) or relative in self.maker.instructions:
            return INSTRUCTION
        if relative in self.maker.scratch_pages:
            return SCRATCH
        if path.startswith(self._tool.unpublished):
            return Role(UNCHECKED, f"{self._tool.name}'s templates, output or manual")
        if self.is_ignored(path):
            return Role(UNCHECKED, f"the settings of {self._tool.name} leave it out")
        content = self.content_root_of(path)
        if content is not None and self.dialect == "site":
            return site_role(self.tool, path[len(content) :])
        if content is not None and self._tool.name == "logseq":
            is_hub = content.endswith("journals/") or path == f"{content}contents.md"
            return Role(HUB, "a journal or the contents") if is_hub else Role(ARTICLE)
        if self.dialect == "okf" and f"/{path}".endswith("/log.md"):
            return LOG
        role = plain_role(
            relative,
            self.relative(next(filter(path.startswith, self._tops))),
            is_notes=self.layout == "notes",
        )
        if role.name == UNCHECKED:
            return role
        if not (
            relative.startswith(self.wikis) or self.is_main_index(path) or self._is_published_beside(path)
        ):
            is_read = self._parts.has_outer_index or self.dialect_at(path) == "obsidian"
            return OWN_NOTE if is_read else OUTSIDE
        if role.name in (HUB, NOTE):
            return role
        if content is None and self.layout == "notes":
            return Role(HUB, "outside the tool's content")
        if self.dialect == "quartz" and path.startswith(f"{content}tags/"):
            return Role(HUB, "an index")
        return role if is_markdown(path) else Role(HUB, "a canvas")

    def _is_published_beside(self, path: str) -> bool:
        """Whether it lies in a folder that a tool's settings name as content."""
        return self.dialect != "plain" and len(self.content_root_of(path) or "") > len(self.root)

    def _is_document(self, path: str) -> bool:
        if self.policy.reads_like_kb:
            return path[-3:].lower() == ".md"
        is_obsidians = (is_canvas(path) or is_base(path)) and self.dialect_at(path) == "obsidian"
        return is_markdown(path) or is_obsidians

    def _kb_role(self, relative: str) -> str:
        if not relative.startswith(("raw/", "wiki/concepts/")):
            return UNCHECKED if relative.lower() in ("log.md", "agents.md") else HUB
        excluded = any(matches_leniently(glob, relative) for glob in self.settings.exclude)
        if excluded or relative.startswith((QUARANTINE, "raw/codebase/")):
            return UNLOADED
        return SOURCE if relative.startswith("raw/") else ARTICLE
