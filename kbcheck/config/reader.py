"""Reading a configuration file, and refusing one that is wrong."""

from collections.abc import Callable, Mapping
from typing import Any, NoReturn
from unicodedata import normalize

from kbcheck.config.settings import (
    DIALECTS,
    FAIL_LEVELS,
    LAYOUTS,
    LINK_SPELLINGS,
    NAME_STYLES,
    ROLE_SETTINGS,
    SEVERITIES,
    Config,
    Pack,
    PageRules,
)
from kbcheck.errors import KbcheckError, did_you_mean
from kbcheck.kb.verdicts import BANK_VERSIONS, version_order
from kbcheck.system.paths import joined
from kbcheck.text.decoding import UnreadableError, read_strict_text
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import text_of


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
    settings = reader.table("kbcheck", table, reader.settings)
    return config._replace(index_page=settings.pop("index", ""), **settings)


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
_PAGES_HEADER = pattern(r"(?m)^[ \t]*\[\[[ \t]*(?:tool\.kbcheck\.)?pages[ \t]*\]\]")


class _Reader:
    """Each method takes a key and its value, and returns the value as `Config` holds it."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._start = 0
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
            "external-sources": self.flag,
            "mentions": self.one_of(("likely", "all")),
            "phone-region": self.region,
            "severity": self.mapping(self.one_of((*SEVERITIES, "off"))),
            "per-path-ignores": self.mapping(self.strings),
            "link-prefixes": self.link_prefixes,
            "bank-versions": self.bank_versions,
            "roles": lambda key, value: self.table(key, value, roles),
            "pack": lambda key, value: Pack(**self.table(key, value, pack)),
            "pages": self.pages,
            **dict.fromkeys(("index", "log"), self.file),
        }

    def _refuse(self, word: str, cause: str) -> NoReturn:
        self._config.refuse(word, cause, self._start)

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

    def file(self, key: str, value: Any) -> str:
        if not (isinstance(value, str) and value.strip("./")):
            self._refuse(key, f"`{key}` must be the path of a file")
        return self.inner_path(key, value)

    def pages(self, key: str, value: Any) -> tuple[PageRules, ...]:
        if not isinstance(value, list) or not all(isinstance(entry, dict) for entry in value):
            self._refuse(key, "write each entry of `pages` under `[[pages]]`, with two brackets")
        readers: dict[str, _Read] = {
            **dict.fromkeys(("required", "dates", "sections"), self.strings),
            **dict.fromkeys(("min-links", "max-lines"), self.count),
            "paths": self.page_patterns,
            "type": lambda key, value: self.choices(key, value if isinstance(value, list) else [value]),
            "values": self.mapping(self.choices),
            "schema": self.schema_file,
            "file-name": self.file_name,
        }
        starts = (header.start() for header in _PAGES_HEADER.finditer(self._config.text))
        entries = []
        for entry in value:
            self._start = next(starts, 0)
            for name in entry:
                if name in self.settings:
                    self._refuse(name, f"`{name}` is no key of `[[pages]]`: move it above the first table")
            entries.append(PageRules(**self.table(key, entry, readers)))
        self._start = 0
        return tuple(entries)

    def page_patterns(self, key: str, value: Any) -> tuple[str, ...]:
        patterns = self.strings(key, value)
        if not any(line.strip() and not line.startswith("!") for line in patterns):
            self._refuse(key, f"`{key}` fits no page: give it a pattern that does not start with `!`")
        return patterns

    def choices(self, key: str, value: Any) -> tuple[str, ...]:
        is_list = isinstance(value, list) and all(isinstance(item, str | int | float) for item in value)
        if not (is_list and value):
            self._refuse(key, f"`{key}` must be a list of one or more strings, numbers or booleans")
        return tuple(normalize("NFC", text_of(item)) for item in value)

    def count(self, key: str, value: Any) -> int:
        least = 1 if key == "max-lines" else 0
        if type(value) is not int or value < least:
            self._refuse(key, f"`{key}` must be a whole number, {least} or more")
        return value

    def schema_file(self, key: str, value: Any) -> str:
        name = value.replace("\\", "/") if isinstance(value, str) else ""
        path = name and not name.startswith("/") and ":" not in name and joined(self._config.folder, name)
        if not path:
            self._refuse(key, f"`{key}` must be the relative path of a file in the repository")
        return path

    def file_name(self, key: str, value: Any) -> str:
        is_glob = isinstance(value, str) and "/" not in value and any(mark in value for mark in "*?[.")
        if value not in NAME_STYLES and not is_glob:
            self._refuse(key, f'`{key}` must be {", ".join(NAME_STYLES)}, or a glob such as "source-*.md"')
        return str(value)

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
