"""Settings files, remembered by content: a hook has no time to import their parsers."""

from collections.abc import Callable
from functools import partial
from typing import Any

from kbcheck.config import read_toml
from kbcheck.errors import KbcheckError
from kbcheck.kb.settings import Settings, read_settings
from kbcheck.repo.tree import UNKNOWN_ID, Tree
from kbcheck.text.decoding import UnreadableError


def load_settings(tree: Tree, path: str) -> Settings:
    try:
        return read_settings(tree.read(path))
    except UnreadableError as error:
        return Settings(error=f"{error}; {error.remedy}")


class SmallFiles:
    def __init__(self, known: dict[str, Any] | None = None) -> None:
        self._known = known or {}
        self.used: dict[str, Any] = {}
        """What this run needed, as JSON values."""

    def has_learned(self) -> bool:
        return not self.used.keys() <= self._known.keys()

    def settings(self, tree: Tree, path: str) -> Settings:
        settings = Settings(*self._recall(tree, path, load_settings))
        return settings._replace(exclude=tuple(settings.exclude))

    def vault_table(self, tree: Tree, path: str) -> tuple[str, list[str], str]:
        """A `kb.toml`'s root and topic globs, and what is wrong with it if it cannot be used."""
        root, globs, problem = self._recall(tree, path, _read_vault_table)
        return root, globs, problem

    def tool_settings(self, tree: Tree, tool: str, path: str) -> dict[str, Any]:
        return dict(self._recall(tree, path, partial(_read_tool_settings, tool), tool))

    def _recall(self, tree: Tree, path: str, read: Callable[[Tree, str], Any], question: str = "") -> Any:
        if tree.files[path] == UNKNOWN_ID:
            return read(tree, path)
        key = f"{tree.files[path]} {question} {path}"
        if key not in self.used:
            self.used[key] = self._known[key] if key in self._known else read(tree, path)
        return self.used[key]


def _read_tool_settings(tool: str, tree: Tree, path: str) -> dict[str, Any]:
    from kbcheck.topics.tool_settings import read_tool_settings

    return read_tool_settings(tool, path, tree.read_or_empty(path))


def _read_vault_table(tree: Tree, path: str) -> tuple[str, list[str], str]:
    try:
        vault = read_toml(tree.read_or_empty(path), path)[1].get("vault", {})
        return vault.get("root", ".").strip(), [glob.strip() for glob in vault.get("topic_globs", ["*"])], ""
    except KbcheckError as error:
        return "", [], f"{error}; its topic globs are not used"
    except (AttributeError, TypeError):
        return "", [], f"{path}: `[vault]` needs a text `root` and a list `topic_globs`; it is not used"
