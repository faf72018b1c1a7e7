"""A tool's settings as its tests of a page need them. What cannot be read here is an error, never a default."""

import os
import posixpath
import re
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple
from unicodedata import normalize

from pathspec import GitIgnoreSpec

from kbcheck.errors import KbcheckError
from kbcheck.pages.visibility_flags import flag_traits, is_yes, plain_key
from kbcheck.repo.tree import Tree
from kbcheck.system.files import read_file
from kbcheck.system.paths import joined, native
from kbcheck.text.decoding import UnreadableError, read_strict_text
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import Time, Value, text_of
from kbcheck.topics.folders import Folders
from kbcheck.topics.tool_settings import settings_data, without_comments
from kbcheck.topics.tools import Tool

Keys = dict[str, Any]
"""A page's frontmatter and inline fields, by `plain_key`."""

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`$]*+`"""
_LITERAL_LIST = pattern(rf"\[((?:{_STRING}|[\s,]|\.\.\.GlobExcludeDefault)*+)\]")
_BRACES = pattern(r"\{([^{}]*)\}")
_EXTENDED_GLOB = pattern(r"[!@+?*]?\([^()]*\|[^()]*\)|[!@+?*]\([^()]*\)")
_MOMENT = pattern(
    r"(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[T ]+(\d\d?):(\d\d)(:\d\d)?[.\d]* ?([-+]\d\d:?\d\d)?)?",
)
_WRITTEN_DAYS = ("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y")


class SitePage(NamedTuple):
    path: str
    root: str
    """The content root that holds it."""
    keys: Keys

    @property
    def relative(self) -> str:
        return normalize("NFC", self.path[len(self.root) :])


class Holdback(NamedTuple):
    reason: str
    """A clause about the page."""
    applies: Callable[[SitePage], object]

    @classmethod
    def by_path(cls, reason: str, covers: Callable[[str], bool]) -> "Holdback":
        """`covers` takes the path from the content root."""
        return cls(reason, lambda page: covers(page.relative))

    @classmethod
    def unless_set(cls, key: str, tool: str) -> "Holdback":
        reason = f"{tool} publishes only pages whose `{key}` is true"
        return cls(reason, lambda page: not is_yes(page.keys.get(plain_key(key))))


class Site(NamedTuple):
    """Names of files start at the tool's folder."""

    tool: Tool
    tree: Tree
    folders: Folders
    keys_of: Callable[[str], Keys]
    """Takes a path in the tree; empty for one that is no page."""
    is_alone: bool
    """No other tool publishes any of its pages."""

    def files(self, *globs: str) -> list[str]:
        folder = self.tool.folder
        return [path[len(folder) :] for glob in globs for path in self.folders.matching(folder, glob)]

    def text(self, name: str) -> str:
        """Empty if there is no such file. An editor's settings count even where git ignores them."""
        path = joined(self.tool.folder, name) or ""
        try:
            if path in self.tree.files:
                return read_strict_text(self.tree.read(path))
            if name.startswith(".obsidian/") and os.path.isfile(on_disk := native(self.tree.root, path)):
                if isinstance(data := read_file(on_disk), UnreadableError):
                    raise data
                return read_strict_text(data)
        except UnreadableError as error:
            raise KbcheckError(f"{path}:{error.line}: {error}") from None
        return ""

    def name_of(self, path: str) -> str:
        """For a path in the tree, which may lie outside the tool's folder."""
        return posixpath.relpath(f"/{path}", f"/{self.tool.folder}")

    def data(self, name: str) -> dict[str, Any]:
        return settings_data(self.tool.folder + name, self.text(name))

    def script_lists(self, key: str, names: Iterable[str]) -> list[str]:
        """The strings of every list that the scripts give to a key. A regular expression is a bundler's."""
        found = []
        for name in names:
            script = without_comments(self.text(name))
            for use in re.finditer(rf"""(?<![\w.-]){key}["']?\s*(?::\s*+(?!\[?\s*/)|(?=[,}}]))""", script):
                listed = _LITERAL_LIST.match(script, use.end())
                if not listed or script[listed.end() :].lstrip().startswith("."):
                    raise KbcheckError(f"{self.tool.folder}{name}: `{key}` is not a plain list of strings")
                found += [string[1:-1] for string in re.findall(_STRING, listed[1])]
        return found


def keys_from(values: Mapping[str, Value] | None) -> Keys:
    return {plain_key(key): value for key, value in (values or {}).items()}


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def is_flagged(defaults: Keys, page: SitePage) -> bool:
    """Whether a key that the page inherits, and does not set itself, holds it back."""
    return bool(flag_traits((key, value) for key, value in defaults.items() if key not in page.keys))


def gitignore_matcher(lines: Iterable[str]) -> Callable[[str], bool]:
    return GitIgnoreSpec.from_lines(normalize("NFC", line) for line in lines).match_file


def glob_matcher(globs: Iterable[str]) -> Callable[[str], bool]:
    """For globs from a root, with braces. A group such as `!(a|b)` is widened to any text."""
    expanded = (one for glob in globs for one in _without_braces(_EXTENDED_GLOB.sub("*", glob)))
    return gitignore_matcher(
        f"/{one.removeprefix('./').lstrip('/')}" for one in expanded if one.strip("./") and one[0] != "!"
    )


def _without_braces(glob: str) -> list[str]:
    found = _BRACES.search(glob)
    if not found:
        return [glob]
    spellings = (glob[: found.start()] + choice + glob[found.end() :] for choice in found[1].split(","))
    return [one for spelling in spellings for one in _without_braces(spelling)]


def is_future(value: Value) -> bool | None:
    """None for what is no date. A time without a zone is taken for UTC."""
    text = f"{value.date} {value.clock}{value.zone}" if isinstance(value, Time) else text_of(value)
    spellings = [(text, form) for form in _WRITTEN_DAYS]
    if found := _MOMENT.match(text):
        year, month, day, hour, minute, second, zone = found.groups()
        clock = f"{hour or 0}:{minute or 0}{second or ':0'}"
        spellings = [(f"{year}-{month}-{day} {clock} {zone or 'Z'}", "%Y-%m-%d %H:%M:%S %z")]
    for written, form in spellings:
        try:
            moment = datetime.strptime(written, form)
        except ValueError:
            continue
        return moment.replace(tzinfo=moment.tzinfo or UTC) > datetime.now(UTC)
    return None
