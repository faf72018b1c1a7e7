"""Writing owned keys as kb does: which of them may change, and the file's new bytes."""

from collections.abc import Mapping
from typing import NamedTuple

from kbcheck.kb import documents
from kbcheck.kb.blocks import set_keys
from kbcheck.kb.hashes import value_hash
from kbcheck.kb.keys import MERGED_LISTS, OWNED_KEYS
from kbcheck.kb.rows import Row
from kbcheck.kb.targets import target_key
from kbcheck.text.chars import lower, trim
from kbcheck.text.decoding import BOM
from kbcheck.text.nodes import YamlError
from kbcheck.text.scalars import Value, string_list


class WriteError(Exception):
    """The write would damage the file, so nothing is written."""


class KeyWrite(NamedTuple):
    data: bytes
    written: tuple[str, ...] = ()
    user_keys: tuple[str, ...] = ()
    """Keys that were left alone because their values are the user's."""


def write_keys(data: bytes, row: Row | None, keys: Mapping[str, Value]) -> KeyWrite:
    """`row` is the document's, and a value of None deletes its key. A locked document stays as it is."""
    if unowned := sorted(set(keys) - OWNED_KEYS):
        raise WriteError(f"kb does not own the key `{unowned[0]}`")
    before = _parse(data)
    if documents.is_locked(before.values.get("locked")):
        return KeyWrite(data)
    changes, user_keys = _decide(before.values, row.written if row else {}, keys)
    if changes:
        if data.startswith(BOM + b"---"):
            raise WriteError("a byte order mark hides the frontmatter, and a second block would bury it")
        data = set_keys(data, before.split, changes)
        _check_read_back(before, _parse(data), changes)
    return KeyWrite(data, tuple(changes), tuple(user_keys))


def _parse(data: bytes) -> documents.KbDocument:
    try:
        return documents.parse(data)
    except YamlError as error:
        raise WriteError(f"the frontmatter would not parse: {error}") from None


def _check_read_back(
    before: documents.KbDocument, after: documents.KbDocument, changes: Mapping[str, Value]
) -> None:
    expected = {key: value for key, value in before.values.items() if key not in changes}
    expected |= {key: value for key, value in changes.items() if value is not None}
    hashes = [
        {key: value_hash(value) for key, value in values.items()} for values in (expected, after.values)
    ]
    if hashes[0] != hashes[1] or after.body != before.body:
        raise WriteError("the frontmatter is laid out in a way that the new keys would not survive")


def _decide(
    values: Mapping[str, Value], written: Mapping[str, str], keys: Mapping[str, Value]
) -> tuple[dict[str, Value], list[str]]:
    """The keys to change, and those that are the user's."""
    changes: dict[str, Value] = {}
    user_keys = []
    for key in sorted(keys):
        old, new = values.get(key), keys[key]
        merged: Value = None
        if key == "aliases" and new is not None:
            merged = _merged_aliases(old, new)
        elif old is None or (isinstance(old, str) and not trim(old)):
            if new is not None:
                changes[key] = new
            continue
        elif new is not None and value_hash(old) == value_hash(new):
            merged = old
        elif value_hash(old) == written.get(key):
            changes[key] = new
            continue
        elif key in MERGED_LISTS and new is not None and (listed := string_list(old)) is not None:
            merged = [*listed, *unlisted(listed, _strings(new))]
        if merged is None:
            user_keys.append(key)
        elif value_hash(merged) != value_hash(old):
            changes[key] = merged
    return changes, user_keys


def _strings(value: Value) -> list[str]:
    return [trim(item) for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]


def _merged_aliases(old: Value, new: Value) -> Value:
    by_lowered: dict[str, str] = {}
    for alias in filter(None, _strings(old) + _strings(new)):
        by_lowered.setdefault(lower(alias), alias)
    return list(by_lowered.values())


def unlisted(listed: list[str], items: list[str]) -> list[str]:
    """The items whose targets the list does not have yet."""
    seen = {"", *map(target_key, listed)}
    fresh = []
    for item in items:
        if (key := target_key(item)) not in seen:
            seen.add(key)
            fresh.append(item)
    return fresh
