"""Printing many lines of a page, or JSON that holds them, so that they stay text."""

import json
from collections.abc import Mapping
from typing import Any

from kbcheck.text.escaping import inert, inert_json

JSON_VERSION = 1


def inert_lines(text: str, indent: str = "") -> str:
    """Ends with a line break, unless it is empty. Tabs stay, since they carry meaning in Markdown."""
    lines = (_inert_line(line.rstrip("\r")) for line in text.removesuffix("\n").split("\n") if text)
    return "".join(f"{indent}{line}\n" if line else "\n" for line in lines)


def _inert_line(line: str) -> str:
    return "\t".join(map(inert, line.split("\t")))


def json_document(fields: Mapping[str, Any]) -> str:
    """Each item of a list gets a line of its own, so that line tools work on it too."""
    encode = json.JSONEncoder().encode
    parts = [f'"version": {JSON_VERSION}']
    for key, value in fields.items():
        items = ",".join(f"\n  {encode(item)}" for item in value) if isinstance(value, list) else None
        parts.append(f'"{key}": {encode(value) if items is None else f"[{items}]"}')
    return inert_json("{" + ",\n ".join(parts) + "}\n")
