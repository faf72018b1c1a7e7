"""The shapes of owned keys, and the keys that each folder of a kb topic requires."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from kbcheck.kb.documents import is_stub
from kbcheck.kb.keys import ENUMS, LINK_LISTS, OWNED_KEYS
from kbcheck.text.chars import trim
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import Time, Value, parse_time, string_list, text_of, typed

_ONE_WIKILINK = pattern(r"\[\[[^\[\]\n]+\]\]")
_DATE_STRING = pattern(r"\d{4}-\d\d-\d\d(?:T\d\d:\d\d:\d\d.+)?")
_MAX_CHARACTERS = {"summary": 400, "criterion": 300}
_ITEM_COUNTS = {"entities": (0, 15), "questions": (3, 6)}
_DATE_KEYS = ("created", "updated", "scraped")
_LIST_KEYS = ("tags", "sources", "source_urls", "informed_by")

MISSING = "missing"
SHAPE = "shape"
SIZE = "size"
SCHEMA = "schema"


class Breach(NamedTuple):
    key: str
    kind: str
    """`SHAPE` and `SIZE` are about owned keys; `MISSING` and `SCHEMA` about the folder's required ones."""
    message: str


class _Schema(NamedTuple):
    fixed: dict[str, str]
    required: tuple[str, ...]


def _source(kind: str = "", required: tuple[str, ...] = ("scraped",)) -> _Schema:
    fixed = {"type": "source", "stage": "raw"} | ({"source_kind": kind} if kind else {})
    return _Schema(fixed, ("source_kind", "tags", *required))


def _output(stage: str, *required: str) -> _Schema:
    return _Schema({"type": "output", "stage": stage}, ("tags", "created", *required))


_STUB = _Schema({"type": "wiki"}, ("tags", "created", "updated"))
_SCHEMAS = {
    "wiki/concepts/": _Schema({"type": "wiki", "stage": "compiled"}, (*_STUB.required, "sources")),
    "wiki/index/": _Schema({"type": "index"}, ("updated",)),
    "raw/bookmarks/": _source("bookmark-cluster", ("status", "created", "updated", "source_urls")),
    "raw/github/": _source("github-readme"),
    "raw/youtube/": _source("youtube-transcript"),
    "raw/codebase/files/": _source("codebase-file"),
    "raw/codebase/symbols/": _source("codebase-symbol"),
    "raw/": _source(),
    "outputs/queries/": _output("query", "updated", "informed_by"),
    "outputs/briefings/": _output("briefing", "updated"),
    "outputs/diagrams/": _output("diagram", "updated"),
    "outputs/reports/": _output("lint-report", "issues_found", "issues_fixed"),
}


def date_of(value: Value) -> Time | None:
    if isinstance(value, str) and _DATE_STRING.fullmatch(trim(value)):
        return parse_time(trim(value))
    return value if isinstance(value, Time) else None


def schema_breaches(path: str, values: Mapping[str, Value]) -> Iterator[Breach]:
    folder = next((folder for folder in _SCHEMAS if path.startswith(folder)), None)
    if folder is None:
        return
    schema = _STUB if folder == "wiki/concepts/" and is_stub(values) else _SCHEMAS[folder]
    for key in dict.fromkeys(("title", "domain", *schema.fixed, *schema.required)):
        value = values.get(key)
        if value is None or value in ([], {}) or (isinstance(value, str) and not trim(value)):
            example = f" (`{key}: {schema.fixed[key]}`)" if key in schema.fixed else ""
            yield Breach(key, MISSING, f"`{key}` is required under {folder}{example}")
        elif key in schema.fixed and text_of(value) != schema.fixed[key]:
            yield Breach(key, SCHEMA, f"`{key}` must be `{schema.fixed[key]}` under {folder}")
        elif key in _DATE_KEYS and not date_of(value):
            yield Breach(key, SCHEMA, f"`{key}` must be a date, like 2026-03-04")
        elif key in _LIST_KEYS and string_list(value) is None:
            yield Breach(key, SCHEMA, f"`{key}` must be a list of strings")


def shape_breaches(values: Mapping[str, Value]) -> Iterator[Breach]:
    for key, value in values.items():
        if value is None or (key not in OWNED_KEYS and key != "locked"):
            continue
        if wanted := _wanted_shape(key, value):
            yield Breach(key, SHAPE, f"`{key}` must be {wanted}")
        elif key in _MAX_CHARACTERS and (length := len(text_of(value))) > _MAX_CHARACTERS[key]:
            yield Breach(key, SIZE, f"`{key}` has {length} characters; the limit is {_MAX_CHARACTERS[key]}")
        elif key in _ITEM_COUNTS and isinstance(value, list):
            fewest, most = _ITEM_COUNTS[key]
            if not fewest <= len(value) <= most:
                expected = f"{fewest} to {most}" if fewest else f"at most {most}"
                yield Breach(key, SIZE, f"`{key}` should have {expected} items, not {len(value)}")


def _wanted_shape(key: str, value: Value) -> str:
    """Empty if the value has the right shape."""
    if key in ENUMS:
        return (
            "" if isinstance(value, str) and trim(value) in ENUMS[key] else f"one of {', '.join(ENUMS[key])}"
        )
    if key in LINK_LISTS:
        items = string_list(value)
        sound = items is not None and all(_ONE_WIKILINK.fullmatch(trim(item)) for item in items)
        return "" if sound else 'a list of quoted wikilinks, like ["[[Page]]"]'
    if key in _ITEM_COUNTS:
        return "" if string_list(value) is not None else "a list of strings"
    if key == "aliases":
        return (
            ""
            if isinstance(value, str) or string_list(value) is not None
            else "a string or a list of strings"
        )
    if key == "depth":
        number = typed(trim(value)) if isinstance(value, str) else value
        sound = isinstance(number, int | float) and not isinstance(number, bool) and 0 <= number <= 3
        return "" if sound else "a number from 0 to 3"
    if key == "recaptured":
        return "" if date_of(value) else "a date or an RFC 3339 time"
    if key == "locked":
        return "" if isinstance(value, bool) else "`true` or `false`, unquoted"
    return "" if isinstance(value, str) else "a string"
