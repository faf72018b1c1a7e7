"""kb's two glob dialects. Both match whole paths, case-sensitively, and `^` negates a class."""

import re
from functools import lru_cache

from kbcheck.text.chars import trim

_Segment = list[re.Pattern[str]]
"""The fixed-length pieces between a segment's stars."""


def is_strictly_valid(glob: str) -> bool:
    glob = trim(glob)
    return "\\" not in glob and all(
        segment == "**" or (segment not in ("", ".", "..") and "**" not in segment and _compile(segment))
        for segment in glob.split("/")
    )


def is_leniently_valid(glob: str) -> bool:
    return all(_compile(segment) for segment in _cleaned(glob).split("/"))


def matches_leniently(glob: str, path: str) -> bool:
    return is_leniently_valid(glob) and matches_segments(_cleaned(glob), _cleaned(path))


def matches_segments(glob: str, path: str) -> bool:
    names = path.split("/")
    reached = {0}
    for segment in glob.split("/"):
        if segment == "**":
            reached = set(range(min(reached), len(names) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(names) and _matches_name(segment, names[at])}
        if not reached:
            return False
    return len(names) in reached


def _cleaned(text: str) -> str:
    text = trim(text).replace("\\", "/")
    while text.startswith("./"):
        text = text[2:]
    return text.strip("/")


def _matches_name(segment: str, name: str) -> bool:
    """Takes each piece at its first chance, so that many stars cannot cause backtracking."""
    pieces = _compile(segment)
    if pieces is None:
        return False
    found = pieces[0].match(name)
    for piece in pieces[1:]:
        found = found and piece.search(name, found.end())
    return bool(found)


@lru_cache(maxsize=1024)
def _compile(segment: str) -> _Segment | None:
    pieces = [""]
    position = 0
    while position < len(segment):
        char = segment[position]
        position += 1
        if char == "*":
            pieces.append("")
        elif char == "[":
            parsed = _character_class(segment, position)
            if parsed is None:
                return None
            pieces[-1] += parsed[0]
            position = parsed[1]
        else:
            pieces[-1] += "." if char == "?" else re.escape(char)
    pieces[-1] += r"\Z"
    return [re.compile(piece, re.DOTALL) for piece in pieces]


def _character_class(segment: str, position: int) -> tuple[str, int] | None:
    negated = segment.startswith("^", position)
    position += negated
    ranges: list[str] = []
    while not (ranges and segment.startswith("]", position)):
        low = high = segment[position : position + 1]
        position += 1
        if segment.startswith("-", position):
            high = segment[position + 1 : position + 2]
            position += 2
        if low in "-]" or high in "-]":
            return None
        ranges.append(f"{re.escape(low)}-{re.escape(high)}" if low <= high else "")
    if members := "".join(ranges):
        return f"[^{members}]" if negated else f"[{members}]", position + 1
    return "." if negated else "(?!)", position + 1
