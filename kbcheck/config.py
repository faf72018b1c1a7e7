"""kbcheck's own settings."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn
from unicodedata import normalize

from kbcheck.errors import KbcheckError, did_you_mean
from kbcheck.kb.verdicts import BANK_VERSIONS, version_order
from kbcheck.text.decoding import UnreadableError, read_strict_text
from kbcheck.text.patterns import pattern

CONFIG_NAMES = ("kbcheck.toml", ".kbcheck.toml", "pyproject.toml")
SEVERITIES = ("error", "warning", "notice")
FAIL_LEVELS = (*SEVERITIES, "never")
LAYOUTS = ("kb", "wiki", "notes")
DIALECTS = ("plain", "kb", "obsidian", "quartz", "foam", "logseq", "dendron", "github-wiki", "okf", "site")
LINK_SPELLINGS = ("hyphens", "titles", "aliases", "root")
ROLE_SETTINGS = ("sources", "summaries", "hubs", "unchecked", "articles")

Patterns = tuple[str, ...]

_LEADING_DOT = pattern(r"\A(!?)\./")


class Pack(NamedTuple):
    out: str = ""
    """The pack's folder, relative to the topic, which is `.`. Setting it turns the pack rules on."""
    exclude: Patterns = ()
    sources: bool = False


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
    mentions: str = ""
    ignore_terms: tuple[str, ...] = ()
    phone_region: str = ""
    severity: Mapping[str, str] = {}
    per_path_ignores: Mapping[str, tuple[str, ...]] = {}
    roles: Mapping[str, Patterns] = {}
    link_prefixes: Mapping[str, str] = {}
    bank_versions: Mapping[str, str] = BANK_VERSIONS
    pack: Pack = Pack()

    def __repr__(self) -> str:
        """All that decides the settings, and not `name`, which varies with the working directory."""
        return f"Config({self.folder!r}, {self.text!r})"

    def matches(self, patterns: Patterns, path: str) -> bool:
        """Whether gitignore patterns cover a path in the tree, however the accents in either are encoded."""
        if not patterns or not path.startswith(self.folder):
            return False
        return _matcher(patterns)(normalize("NFC", path[len(self.folder) :]))

    def rule_names(self) -> Iterator[str]:
        yield from (*self.select, *self.ignore, *self.safe_fixes, *self.severity)
        for names in self.per_path_ignores.values():
            yield from names

    def refuse(self, word: str, cause: str) -> NoReturn:
        """Stop the run, pointing at the line that holds the word."""
        section = max(self.text.find("[tool.kbcheck"), 0)
        spellings = (f"\n{word} ", f"\n{word}=", f'"{word}"', f"'{word}'", f"{word}]", word)
        found = (at for spelling in spellings if (at := f"\n{self.text}".find(spelling, section)) >= 0)
        line = self.text.count("\n", 0, next(found, 0)) + 1
        raise KbcheckError(f"{self.name}:{line}: {cause}")


@lru_cache(maxsize=256)
def _matcher(patterns: Patterns) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    # git would let `./drafts` match nothing, which nobody means.
    lines = [_LEADING_DOT.sub(r"\1/", normalize("NFC", line)) for line in patterns]
    try:
        return GitIgnoreSpec.from_lines(lines).match_file
    except ValueError as error:
        raise KbcheckError(f"bad pattern in the configuration: {error}") from None


def parse_config(data: bytes, name: str, folder: str) -> Config | None:
    """None for a `pyproject.toml` that says nothing about kbcheck."""
    shared = name.endswith("pyproject.toml")
    if shared and b"kbcheck" not in data.replace(b"\0", b""):
        return None
    text, table = read_toml(data, name)
    tools = table.get("tool")
    if shared or (isinstance(tools, dict) and "kbcheck" in tools and len(table) == 1):
        if not isinstance(tools, dict) or "kbcheck" not in tools:
            return None
        table = tools["kbcheck"]
    config = Config(folder, name, text)
    reader = _Reader(config)
    return config._replace(**reader.table("kbcheck", table, reader.settings))


def read_toml(data: bytes, name: str) -> tuple[str, dict[str, Any]]:
    import tomllib

    try:
        text = read_strict_text(data)
        return text, tomllib.loads(text)
    except UnreadableError as error:
        raise KbcheckError(f"{name}:{error.line}: {error}; {error.remedy}") from None
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        line = place.removeprefix("line ").partition(",")[0]
        line = line if line.isdecimal() else str(text.rstrip().count("\n") + 1)
        raise KbcheckError(f"{name}:{line}: not valid TOML: {cause}") from None
    except (RecursionError, ValueError):
        raise KbcheckError(f"{name}:1: a value is too long or nests too deeply") from None


_Read = Callable[[str, Any], Any]


class _Reader:
    """Each method takes a key and its value, and returns the value as `Config` holds it."""

    def __init__(self, config: Config) -> None:
        self._refuse = config.refuse
        pack = {"out": self.pack_folder, "exclude": self.strings, "sources": self.flag}
        roles = dict.fromkeys(ROLE_SETTINGS, self.strings)
        self.settings: dict[str, _Read] = {
            **dict.fromkeys(("exclude", "select", "ignore", "safe-fixes", "ignore-terms"), self.strings),
            **dict.fromkeys(("immutable", "append-only"), self.strings),
            "fail-on": self.one_of(FAIL_LEVELS),
            "layout": self.one_of(LAYOUTS),
            "dialect": self.one_of(DIALECTS),
            "link-spelling": self.some_of(LINK_SPELLINGS),
            "unwritten-links": self.one_of(("error", "warning", "off")),
            "mentions": self.one_of(("likely", "all")),
            "phone-region": self.region,
            "severity": self.mapping(self.one_of((*SEVERITIES, "off"))),
            "per-path-ignores": self.mapping(self.strings),
            "link-prefixes": self.link_prefixes,
            "bank-versions": self.bank_versions,
            "roles": lambda key, value: self.table(key, value, roles),
            "pack": lambda key, value: Pack(**self.table(key, value, pack)),
        }

    def table(self, key: str, value: Any, readers: Mapping[str, _Read]) -> dict[str, Any]:
        for name in self.mapping(lambda _, item: item)(key, value):
            if name not in readers:
                self._refuse(name, f"unknown key `{name}`{did_you_mean(name, readers)}")
        return {name.replace("-", "_"): readers[name](name, item) for name, item in value.items()}

    def mapping(self, read_item: _Read) -> _Read:
        def read(key: str, value: Any) -> dict[str, Any]:
            if not isinstance(value, dict):
                self._refuse(key, f"`{key}` must be a table")
            return {name: read_item(name, item) for name, item in value.items()}

        return read

    def one_of(self, choices: tuple[str, ...]) -> _Read:
        def read(key: str, value: Any) -> Any:
            if value not in choices:
                self._refuse(key, f"`{key}` must be one of {', '.join(choices)}")
            return value

        return read

    def some_of(self, choices: tuple[str, ...]) -> _Read:
        return lambda key, value: tuple(self.one_of(choices)(key, item) for item in self.strings(key, value))

    def strings(self, key: str, value: Any) -> tuple[str, ...]:
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            self._refuse(key, f"`{key}` must be a list of strings")
        return tuple(value)

    def flag(self, key: str, value: Any) -> Any:
        if not isinstance(value, bool):
            self._refuse(key, f"`{key}` must be true or false")
        return value

    def region(self, key: str, value: Any) -> str:
        if not (isinstance(value, str) and len(value) == 2 and value.isascii() and value.isalpha()):
            self._refuse(key, f'`{key}` must be a two-letter country code, like "IE"')
        return str(value).upper()

    def inner_path(self, key: str, value: Any) -> str:
        if not isinstance(value, str):
            self._refuse(key, f"`{key}` must be a string")
        path = str(value).replace("\\", "/")
        if path.startswith("/") or ".." in path.split("/") or ":" in path or "\0" in path:
            self._refuse(key, f"`{key}` must be a path inside the topic")
        return "/".join(name for name in path.split("/") if name not in ("", "."))

    def pack_folder(self, key: str, value: Any) -> str:
        return self.inner_path(key, value) or ("." if value else "")

    def link_prefixes(self, key: str, value: Any) -> dict[str, str]:
        folders = self.mapping(self.inner_path)(key, value)
        return {f"{prefix.strip('/')}/": f"{folder}/".lstrip("/") for prefix, folder in folders.items()}

    def bank_versions(self, key: str, value: Any) -> dict[str, str]:
        def version(bank: str, text: Any) -> Any:
            if not (isinstance(text, str) and version_order(text)):
                self._refuse(bank, f'the version of `{bank}` must be a string like "2026-09-24.1"')
            return text

        return BANK_VERSIONS | self.table(key, value, dict.fromkeys(BANK_VERSIONS, version))
