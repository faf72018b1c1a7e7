"""The links of an Obsidian canvas: the files placed on it, and the links in its text cards."""

import json
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from kbcheck.text.patterns import pattern

_STRING = r'"((?:[^"\\]++|\\.)*+)"'
_MEMBER = pattern(rf"{_STRING}(?:\s*:\s*{_STRING})?")
_ESCAPE = pattern(r"\\(?:u[dD][89abAB]..\\u[dD][c-fC-F]..|u....|.)")
_CONTENT_KEYS = {"file": "file", "text": "text", "group": "background"}


class CanvasError(Exception):
    def __init__(self, cause: str, offset: int) -> None:
        super().__init__(cause)
        self.offset = offset


class Card(NamedTuple):
    is_file: bool
    content: str
    """A path from the vault's root, or Markdown."""
    fragment: str
    start: int
    """Where the content begins in the canvas, after its quote."""
    escapes: list[int]
    """The offsets in `content` of the characters that are written as escapes."""
    surplus: list[int]
    """How much longer the canvas is than `content` before each of those, and at the end."""

    def offset(self, position: int) -> int:
        """Where a position in `content` lies in the canvas."""
        return self.start + position + self.surplus[bisect_left(self.escapes, position)]


def is_canvas(path: str) -> bool:
    return path[-7:].lower() == ".canvas"


def cards(text: str) -> Iterator[Card]:
    """Reads a canvas's cards. Raises `CanvasError` unless the text is JSON, or blank as that of a new canvas is."""
    try:
        canvas = json.loads(text, strict=False, parse_int=str) if text.strip() else {}
    except json.JSONDecodeError as error:
        raise CanvasError(f"it is not JSON: {error.msg.lower()}", error.pos) from None
    except RecursionError:
        raise CanvasError("it is nested too deeply", 0) from None
    nodes = canvas.get("nodes") if isinstance(canvas, dict) else None
    places: dict[tuple[str, str], list[tuple[int, str]]] = {}
    for member in reversed(list(_MEMBER.finditer(text))):
        if member[2] and member[1] in _CONTENT_KEYS.values():
            value = json.loads(f'"{member[2]}"', strict=False)
            places.setdefault((member[1], value), []).append((member.start(2), member[2]))
    for node in nodes if isinstance(nodes, list) else ():
        key = _CONTENT_KEYS.get(str(node.get("type"))) if isinstance(node, dict) else None
        if key and isinstance(content := node.get(key), str) and places.get((key, content)):
            start, written = places[key, content].pop()
            subpath = node.get("subpath")
            fragment = subpath.removeprefix("#") if isinstance(subpath, str) else ""
            yield Card(key != "text", _storable(content), _storable(fragment), start, *_escapes(written))


def _storable(text: str) -> str:
    """Replaces each half of a surrogate pair, which JSON can spell and no encoding can."""
    return text.encode(errors="replace").decode()


def _escapes(written: str) -> tuple[list[int], list[int]]:
    escapes, surplus = [], [0]
    for escape in _ESCAPE.finditer(written):
        escapes.append(escape.start() - surplus[-1])
        surplus.append(surplus[-1] + len(escape[0]) - 1)
    return escapes, surplus
