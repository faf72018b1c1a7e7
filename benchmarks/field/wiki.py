"""A scratch copy to plant faults in.

It is read without kbcheck, so that a page which kbcheck wrongly passes over is still planted in.
"""

import os
import re
from collections import Counter, defaultdict
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from posixpath import basename, dirname, relpath
from typing import Any
from urllib.parse import quote, unquote

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from benchmarks.field.repositories import git

LINK = re.compile(r"\[\[([^\]|#\n]+)[^\]\n]*\]\]|\[[^\[\]\n]*\]\((?!\w+:)<?([^)#>\n]+)[^)\n]*\)")
FRONTMATTER = re.compile(r"\ufeff?---\r?\n(.*?)^---[ \t]*(?:\r?\n|\Z)", re.DOTALL | re.MULTILINE)

_CODE = re.compile(r"^ *```.*?^ *```|`[^`\n]*`", re.DOTALL | re.MULTILINE)
_WIKI = re.compile(r"(^|/)wiki(-\w\w)?/")
_SITE = re.compile(r"^(docs|content)/")
_SOURCE = re.compile(r"(^|/)raw/")
_ASIDE = re.compile(
    r"(^|/)(\.|_?(templates?|logs?|archive|clippings|node_modules|skills)/"
    r"|(log|agents|claude|gemini|schema|skill|_?template)\.md$)",
    re.IGNORECASE,
)
_LISTINGS = ("index", "readme", "home", "overview", "dashboard", "moc")


@cache
def name_of(target: str) -> str:
    """What a path and a link to it have in common, however that is spelled."""
    name = basename(unquote(target).rstrip("\\/ ")).removesuffix(".md")
    return re.sub(r"[\W_]", "", name).casefold()


def linked_names(text: str) -> set[str]:
    return {name_of(link[1] or link[2]) for link in LINK.finditer(text)}


class Wiki:
    """`pages` are the authors' articles, `listings` their indexes and the like, and `sources` lie in `raw/`."""

    def __init__(self, folder: Path, *, is_site: bool = False) -> None:
        self.folder, self.is_site = folder, is_site
        self._before: dict[str, bytes | None] = {}
        self._keys: dict[str, dict[str, Any] | None] = {}
        paths = [path for path in git(folder, "ls-files", "-z").split("\0") if path.endswith(".md")]
        self._name_counts = Counter(map(name_of, paths))
        self.committed: dict[str, str] = {}
        for path in paths:
            # A write through a symlink could leave the copy.
            if not (folder / path).is_symlink():
                with suppress(UnicodeDecodeError):
                    self.committed[path] = self.read(path)
        kept = [path for path in self.committed if not _ASIDE.search(path)]
        self.sources = [path for path in kept if _SOURCE.search(path)]
        written = [path for path in kept if not _SOURCE.search(path)]
        content = list(filter((_SITE if is_site else _WIKI).search, written)) or written
        self.listings = [path for path in content if name_of(path) in _LISTINGS]
        self.pages = [path for path in content if name_of(path) not in _LISTINGS and self._is_whole(path)]
        links = [link for page in content for link in LINK.finditer(self.prose(page))]
        self.uses_wikilinks = 2 * sum(bool(link[1]) for link in links) > len(links)

    def _is_whole(self, page: str) -> bool:
        """Whether it has text, and no flaw that would swallow a planted one."""
        fences = re.findall(r"^\s*```[^`\n]*$", self.committed[page], re.MULTILINE)
        return len(self.body(page)) > 200 and len(fences) % 2 == 0 and self.keys(page) is not None

    def prose(self, path: str) -> str:
        return _CODE.sub("", self.committed[path])

    def body(self, page: str) -> str:
        """As committed."""
        block = FRONTMATTER.match(self.committed[page])
        return self.committed[page][block.end() if block else 0 :]

    def keys(self, page: str) -> dict[str, Any] | None:
        """The committed frontmatter, or None if it is not a YAML mapping."""
        if page not in self._keys:
            self._keys[page] = None if self.committed[page].startswith(("---", "+++")) else {}
            if block := FRONTMATTER.match(self.committed[page]):
                with suppress(YAMLError, ValueError, TypeError):
                    keys = YAML(typ="safe").load(block[1]) or {}
                    self._keys[page] = keys if isinstance(keys, dict) else None
        return self._keys[page]

    def title(self, page: str) -> str:
        heading = re.match(r"\s*# (.+)", self.body(page))
        keys = self.keys(page) or {}
        return str(keys.get("title") or keys.get("name") or (heading[1].strip() if heading else ""))

    def names(self, page: str) -> set[str]:
        """All that a link to it may say."""
        aliases = (self.keys(page) or {}).get("aliases")
        spellings = [page, self.title(page), *(aliases if isinstance(aliases, list) else [aliases])]
        return {name_of(str(spelling)) for spelling in spellings if spelling}

    def linking_to(self, page: str) -> set[str]:
        return {path for name in self.names(page) for path in self._linkers[name]} - {page}

    def has_own_name(self, page: str) -> bool:
        return self._name_counts[name_of(page)] == 1

    def neighbours(self, page: str) -> list[str]:
        """The other pages of its folder that a bare name reaches, starting after this one."""
        near = [other for other in self.pages if dirname(other) == dirname(page) and self.has_own_name(other)]
        return [other for other in near if other > page] + [other for other in near if other < page]

    @cached_property
    def _linkers(self) -> dict[str, list[str]]:
        """By name, the committed files that link to it outside code."""
        found = defaultdict(list)
        for path in self.committed:
            for name in linked_names(self.prose(path)):
                found[name].append(path)
        return found

    @cached_property
    def named_in_keys(self) -> set[str]:
        """The names that another page's frontmatter gives, as a link or not."""
        return {
            name
            for page in self.pages
            if (block := FRONTMATTER.match(self.committed[page]))
            for name in {name_of(word.strip()) for word in re.split(r"""[\[\],"'|\n]|: |- """, block[1])}
            if name not in self.names(page)
        }

    @cached_property
    def indexed(self) -> set[str]:
        """The pages that the indexes list, if that is most of them: otherwise no entry is owed."""
        indexes = {path for path in self.listings if name_of(path) == "index"}
        listed = {page for page in self.pages if indexes.intersection(self.linking_to(page))}
        return listed if 2 * len(listed) > len(self.pages) and not self.is_site else set()

    def link(self, page: str, target: str, fragment: str = "") -> str:
        """A link in the wiki's usual style."""
        if self.uses_wikilinks:
            return f"[[{basename(target).removesuffix('.md')}{fragment}]]"
        return f"[this]({quote(relpath(target, dirname(page) or '.'))}{fragment})"

    def read(self, path: str) -> str:
        return (self.folder / path).read_bytes().decode()

    def write(self, path: str, content: str | bytes | None) -> None:
        """None deletes the file."""
        file = self.folder / path
        self._before.setdefault(path, file.read_bytes() if file.exists() else None)
        file.unlink(missing_ok=True)
        if content is not None:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content.encode() if isinstance(content, str) else content)

    def append(self, path: str, paragraph: str) -> None:
        self.write(path, f"{self.read(path)}\n\n{paragraph}\n")

    def set_key(self, page: str, key: str, value: str) -> None:
        """Write a line of frontmatter, in place of any that the key has."""
        text = self.read(page)
        block = FRONTMATTER.match(text)
        others = re.sub(rf"(?m)^{key}:.*\n(?:(?:[ \t-].*)?\r?\n)*", "", block[1]) if block else ""
        self.write(page, f"---\n{others}{key}: {value}\n---\n{text[block.end() if block else 0 :]}")

    def restore(self) -> None:
        for path, content in list(self._before.items()):
            self.write(path, content)
            if content is None:
                with suppress(OSError):
                    os.removedirs((self.folder / path).parent)
        self._before.clear()
