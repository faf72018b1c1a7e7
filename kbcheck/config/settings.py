"""The settings as the rest of kbcheck sees them."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple, NoReturn
from unicodedata import normalize

from kbcheck.errors import KbcheckError
from kbcheck.kb.verdicts import BANK_VERSIONS
from kbcheck.text.patterns import pattern

CONFIG_NAMES = ("kbcheck.toml", ".kbcheck.toml", "pyproject.toml")
SEVERITIES = ("error", "warning", "notice")
FAIL_LEVELS = (*SEVERITIES, "never")
LAYOUTS = ("kb", "wiki", "notes")
DIALECTS = ("plain", "kb", "obsidian", "quartz", "foam", "logseq", "dendron", "github-wiki", "okf", "site")
LINK_SPELLINGS = ("hyphens", "titles", "aliases", "root")
ROLE_SETTINGS = ("sources", "summaries", "hubs", "unchecked", "articles")

NAME_STYLES = ("kebab-case", "snake_case", "TitleCase")

Patterns = tuple[str, ...]

_LEADING_DOT = pattern(r"\A(!?)\./")


class Pack(NamedTuple):
    out: str = ""
    """The pack's folder, relative to the topic, which is `.`. Setting it turns the pack rules on."""
    exclude: Patterns = ()
    sources: bool = False


class PageRules(NamedTuple):
    """One `[[pages]]` entry. With neither `paths` nor `type`, it fits every article."""

    paths: Patterns = ()
    type: tuple[str, ...] = ()
    required: tuple[str, ...] = ()
    values: Mapping[str, tuple[str, ...]] = {}
    """As text: a number or a boolean is spelled as YAML spells it."""
    dates: tuple[str, ...] = ()
    schema: str = ""
    """A path in the tree."""
    sections: tuple[str, ...] = ()
    file_name: str = ""
    min_links: int = 0
    max_lines: int = 0


class Config(NamedTuple):
    folder: str = ""
    """The folder that patterns are relative to: empty, or a path in the tree with its final `/`."""
    name: str = ""
    text: str = ""
    exclude: Patterns = ()
    immutable: Patterns = ()
    append_only: Patterns = ()
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    safe_fixes: tuple[str, ...] = ()
    fail_on: str = "error"
    layout: str = ""
    dialect: str = ""
    link_spelling: tuple[str, ...] = ()
    unwritten_links: str = ""
    external_sources: bool = False
    mentions: str = ""
    ignore_terms: tuple[str, ...] = ()
    phone_region: str = ""
    severity: Mapping[str, str] = {}
    per_path_ignores: Mapping[str, tuple[str, ...]] = {}
    roles: Mapping[str, Patterns] = {}
    link_prefixes: Mapping[str, str] = {}
    bank_versions: Mapping[str, str] = BANK_VERSIONS
    pack: Pack = Pack()
    pages: tuple[PageRules, ...] = ()
    index_page: str = ""
    """The setting `index`: a path from `folder`."""
    log: str = ""
    """A path from `folder`."""

    def __repr__(self) -> str:
        """All that decides the settings, and not `name`, which varies with the working directory."""
        return f"Config({self.folder!r}, {self.text!r})"

    def matches(self, patterns: Patterns, path: str) -> bool:
        """Whether gitignore patterns cover a path in the tree, however the accents in either are encoded."""
        if not patterns or not path.startswith(self.folder):
            return False
        try:
            matcher = _matcher(patterns)
        except ValueError as error:
            self.refuse(next(filter(_is_bad_pattern, patterns)), f"bad pattern in the configuration: {error}")
        return matcher(normalize("NFC", path[len(self.folder) :]))

    def rule_names(self) -> Iterator[str]:
        yield from (*self.select, *self.ignore, *self.safe_fixes, *self.severity)
        for names in self.per_path_ignores.values():
            yield from names

    def refuse(self, word: str, cause: str, start: int = 0) -> NoReturn:
        """Stop the run, pointing at the first line from the offset `start` that holds the word."""
        raise KbcheckError(f"{self.name}:{self.line_of(word, start)}: {cause}")

    def line_of(self, word: str, start: int = 0) -> int:
        """The first from the offset `start` that holds the word; 1 if none does."""
        section = max(self.text.find("[tool.kbcheck"), start)
        spellings = (f"\n{word} ", f"\n{word}=", f'"{word}"', f"'{word}'", f"{word}]", word)
        found = (at for spelling in spellings if (at := f"\n{self.text}".find(spelling, section)) >= 0)
        return self.text.count("\n", 0, next(found, 0)) + 1


@lru_cache(maxsize=256)
def _matcher(patterns: Patterns) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    # git would let `./drafts` match nothing, which nobody means.
    lines = [_LEADING_DOT.sub(r"\1/", normalize("NFC", line)) for line in patterns]
    return GitIgnoreSpec.from_lines(lines).match_file


def _is_bad_pattern(line: str) -> bool:
    try:
        _matcher((line,))
    except ValueError:
        return True
    return False
