"""Adding to a JSON file without touching a character of what it holds."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from kbcheck.text.patterns import pattern

_BETWEEN_VALUES = pattern(r"[\s,:]*")
_INDENT = pattern(r"\n([ \t]+)")


def with_addition(text: str, keys: Sequence[str], addition: dict[str, Any] | list[Any]) -> str:
    """More members for the object, or more items for the list, that the keys lead to. The text must be valid."""
    start = text.index("{")
    for key in keys:
        values = list(_values(text, start))
        start = {name: at for (name, _, _), (_, at, _) in zip(values[::2], values[1::2], strict=True)}[key]
    last_end = max((end for _, _, end in _values(text, start)), default=start + 1)
    unit = found[1] if (found := _INDENT.search(text)) else "  "
    line_start = ("\r\n" if "\r\n" in text else "\n") + unit * len(keys)
    _, *inner, _ = json.dumps(addition, indent=unit).split("\n")
    added = "".join(line_start + line for line in inner)
    if last_end > start + 1:
        return f"{text[:last_end]},{added}{text[last_end:]}"
    return f"{text[:last_end]}{added}{line_start}{text[last_end:].lstrip()}"


def _values(text: str, start: int) -> Iterator[tuple[Any, int, int]]:
    """Of the list or object at `start`, each with its start and end. Keys count as values."""
    decoder, end = json.JSONDecoder(), start + 1
    while (gap := _BETWEEN_VALUES.match(text, end)) and text[gap.end()] not in "]}":
        value, end = decoder.raw_decode(text, gap.end())
        yield value, gap.end(), end
