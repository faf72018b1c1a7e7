"""Settings as lines of TOML, and adding those to a file that keeps all else as it is."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from textwrap import wrap
from typing import Any, NamedTuple

from kbcheck.text.patterns import pattern

PAGES = "pages"

_WIDTH = 110
_BARE_KEY = pattern(r"[A-Za-z0-9_-]+")
_BRACKET_LINE = pattern(r"(?m)^\ufeff?[ \t]*\[[^\n]*")
_BOM = "\ufeff"


class Setting(NamedTuple):
    key: tuple[str, ...]
    """From kbcheck's table down. `PAGES` stands for one more entry of that array."""
    value: Any
    comments: Sequence[str] = ()


class Addition(NamedTuple):
    text: str
    """All of the file."""
    lines: str


def toml_value(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return f'"{"".join(map(_escaped, value))}"'
    if isinstance(value, Mapping):
        return f"{{ {', '.join(f'{_key((key,))} = {toml_value(item)}' for key, item in value.items())} }}"
    return f"[{', '.join(map(toml_value, value))}]"


def lines_of(setting: Setting, table: tuple[str, ...] = (), *, depth: int = 0) -> str:
    """`table` is where kbcheck's settings are, and `depth` how much of the key a header has said."""
    lines = [
        f"# {line}"
        for comment in setting.comments
        for line in wrap(_printable(comment), _WIDTH, break_long_words=False, break_on_hyphens=False)
    ]
    if setting.key == (PAGES,):
        lines.append(f"[[{_key((*table, PAGES))}]]")
        lines += [_pair((key,), value) for key, value in setting.value.items()]
    else:
        lines.append(_pair(setting.key[depth:], setting.value))
    return "".join(f"{line}\n" for line in lines)


def with_setting(text: str, setting: Setting, *, is_shared: bool) -> Addition | None:
    """None unless lines can be put in so that the file says the setting, and all that it said before."""
    meant = _parsed(text)
    has_table = is_shared or (list(meant) == ["tool"] and "kbcheck" in meant["tool"])
    table: tuple[str, ...] = ("tool", "kbcheck") if has_table else ()
    *outer, name = (*table, *setting.key)
    place = meant
    for key in outer:
        place = place.setdefault(key, {})
    if setting.key == (PAGES,):
        place.setdefault(name, []).append(setting.value)
    elif name in place:
        return None
    else:
        place[name] = setting.value
    for offset, lines in _places(text, setting, table):
        new = _inserted(text, offset, lines)
        with suppress(tomllib.TOMLDecodeError):
            if _parsed(new) == meant:
                return Addition(new, lines)
    return None


def _parsed(text: str) -> dict[str, Any]:
    # As a float, a `nan` in the table of another tool would not equal itself.
    return tomllib.loads(text.removeprefix(_BOM), parse_float=str)


def _places(text: str, setting: Setting, table: tuple[str, ...]) -> Iterator[tuple[int, str]]:
    headers = [((), 0), *_headers(text)]
    ends = [*(_above_comments(text, start) for _, start in headers[1:]), len(text)]
    sections = [(key, end) for (key, _), end in zip(headers, ends, strict=True)]
    own = [end for key, end in sections if key[: len(table)] == table] or [len(text)]
    if setting.key == (PAGES,):
        yield own[-1], lines_of(setting, table)
        return
    for depth in reversed(range(len(setting.key))):
        for key, end in sections:
            if key == (*table, *setting.key[:depth]):
                yield end, lines_of(setting, depth=depth)
    if table:
        yield own[-1], f"[{_key(table)}]\n{lines_of(setting)}"


def _headers(text: str) -> Iterator[tuple[tuple[str, ...], int]]:
    """A line inside a string or an array may look like one, but what stands before it does not parse."""
    for line in _BRACKET_LINE.finditer(text):
        with suppress(tomllib.TOMLDecodeError):
            _parsed(text[: line.start()])
            inner: Any = _parsed(f"{line[0]}\n")
            key: list[str] = []
            while inner and isinstance(inner, dict):
                ((name, inner),) = inner.items()
                key.append(name)
            yield tuple(key), line.start() + line[0].startswith(_BOM)


def _above_comments(text: str, header: int) -> int:
    """Comments right above a header belong to it, unless they are a schema directive at the file's start."""
    start = header
    for line in reversed(text[:header].removeprefix(_BOM).split("\n")[:-1]):
        if not line.lstrip().startswith("#") or line.startswith("#:"):
            break
        start -= len(line) + 1
    return start


def _inserted(text: str, offset: int, lines: str) -> str:
    before, after = text[:offset], text[offset:]
    if before.removeprefix(_BOM):
        breaks = before[len(before.rstrip("\r\n")) :].count("\n")
        lines = "\n" * max(2 - breaks, 0) + lines
    if after:
        lines += "\n"
    return before + lines.replace("\n", "\r\n" if "\r\n" in text else "\n") + after


def _pair(key: tuple[str, ...], value: Any) -> str:
    line = f"{_key(key)} = {toml_value(value)}"
    if len(line) <= _WIDTH:
        return line
    if isinstance(value, Mapping):
        return "\n".join(_pair((*key, name), item) for name, item in value.items())
    if isinstance(value, list):
        rows = ["   "]
        for item in map(toml_value, value):
            if rows[-1].strip() and len(rows[-1]) + len(item) >= _WIDTH:
                rows.append("   ")
            rows[-1] += f" {item},"
        return "\n".join([f"{_key(key)} = [", *rows, "]"])
    return line


def _key(parts: tuple[str, ...]) -> str:
    return ".".join(part if _BARE_KEY.fullmatch(part) else toml_value(part) for part in parts)


def _escaped(char: str) -> str:
    if char in '"\\':
        return f"\\{char}"
    if char.isprintable():
        return char
    return f"\\u{ord(char):04X}" if char <= "\uffff" else f"\\U{ord(char):08X}"


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
