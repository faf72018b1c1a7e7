"""Planning an owned-key write: the file's new bytes and the log's new row."""

from collections.abc import Mapping
from typing import NamedTuple

from kbcheck.kb import documents
from kbcheck.kb.blocks import set_keys
from kbcheck.kb.hashes import body_hash, value_hash
from kbcheck.kb.keys import MERGED_LISTS, OWNED_KEYS
from kbcheck.kb.rows import Row
from kbcheck.kb.statuses import SKIPPED_CHANGED, SKIPPED_LOCKED, UNCHANGED, WRITTEN
from kbcheck.kb.targets import target_key
from kbcheck.text.chars import lower, trim
from kbcheck.text.decoding import BOM
from kbcheck.text.nodes import YamlError
from kbcheck.text.scalars import Value, string_list


class WriteError(Exception):
    """The write would damage the file, so nothing is written."""


class Update(NamedTuple):
    keys: Mapping[str, Value]
    """None deletes a key."""
    new_body: bytes | None = None
    contract: str = ""
    banks: Mapping[str, str] = {}
    facts: Mapping[str, str] = {}


class Plan(NamedTuple):
    status: str
    data: bytes
    row: Row | None = None
    """The document's row after the write, `updated` aside."""
    written: tuple[str, ...] = ()
    user_keys: tuple[str, ...] = ()
    """Keys that were left alone because their values are the user's."""


def plan_write(path: str, data: bytes, loaded_body_hash: str, row: Row | None, update: Update) -> Plan:
    """`data` is the file as it is now, and `row` the one that lookup finds for it."""
    if unowned := sorted(set(update.keys) - OWNED_KEYS):
        raise WriteError(f"kb does not own the key `{unowned[0]}`")
    before = _parse(data)
    if documents.is_locked(before.values.get("locked")):
        return Plan(SKIPPED_LOCKED, data)
    if body_hash(before.body) != loaded_body_hash:
        return Plan(SKIPPED_CHANGED, data)
    row = (row or Row(path)).pinned()._replace(path=path)
    changes, confirmed, user_keys = _decide(before.values, row, update.keys)
    if changes and data.startswith(BOM + b"---"):
        raise WriteError("a byte order mark hides the frontmatter, and a second block would bury it")
    body = before.body if update.new_body is None else update.new_body
    edited = data[: before.split.body_start] + body
    if changes:
        edited = set_keys(edited, before.split, changes)
    after = _parse(edited)
    _check_read_back(before, after, changes, body)
    row = _next_row(row, before.body, after, update, changes, confirmed)
    return Plan(WRITTEN if edited != data else UNCHANGED, edited, row, tuple(changes), tuple(user_keys))


def _parse(data: bytes) -> documents.Document:
    try:
        return documents.parse(data)
    except YamlError as error:
        raise WriteError(f"the frontmatter would not parse: {error}") from None


def _check_read_back(
    before: documents.Document, after: documents.Document, changes: Mapping[str, Value], body: bytes
) -> None:
    expected = {key: value for key, value in before.values.items() if key not in changes}
    expected |= {key: value for key, value in changes.items() if value is not None}
    hashes = [
        {key: value_hash(value) for key, value in values.items()} for values in (expected, after.values)
    ]
    if hashes[0] != hashes[1] or after.body != body:
        raise WriteError("the frontmatter is laid out in a way that the new keys would not survive")


def _decide(
    values: Mapping[str, Value], row: Row, keys: Mapping[str, Value]
) -> tuple[dict[str, Value], list[str], list[str]]:
    """The keys to change, those that already say what the update says, and those that are the user's."""
    changes: dict[str, Value] = {}
    confirmed, user_keys = [], []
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
        elif value_hash(old) == row.written.get(key):
            changes[key] = new
            continue
        elif key in MERGED_LISTS and new is not None and (listed := string_list(old)) is not None:
            merged = [*listed, *unlisted(listed, _strings(new))]
        if merged is None:
            user_keys.append(key)
        elif value_hash(merged) == value_hash(old):
            confirmed.append(key)
        else:
            changes[key] = merged
    return changes, confirmed, user_keys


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


def _next_row(
    row: Row,
    old_body: bytes,
    after: documents.Document,
    update: Update,
    changes: Mapping[str, Value],
    confirmed: list[str],
) -> Row:
    stamp, new_hash = body_hash(old_body), body_hash(after.body)
    if stamp != new_hash and documents.same_prose(old_body, after.body):
        row, stamp = row.carried(stamp, new_hash), new_hash
    contract = update.contract or row.contract
    written = dict(row.written)
    written_body = row.written_body | dict.fromkeys((*changes, *confirmed), stamp)
    for key, value in changes.items():
        if value is None:
            written.pop(key, None)
            del written_body[key]
        else:
            written[key] = value_hash(after.values[key])
    return row._replace(
        body_hash=new_hash,
        contract=contract,
        banks={**row.banks, **update.banks},
        written=written,
        bank_body=row.bank_body | dict.fromkeys(update.banks, stamp),
        bank_contract=row.bank_contract | dict.fromkeys(update.banks, contract),
        written_body=written_body,
        facts={name: value for name, value in {**row.facts, **update.facts}.items() if value},
    )


def needs_append(plan: Plan, stored: Row | None) -> bool:
    """`stored` is the row under the document's own path."""
    if plan.row is None:
        return False
    return plan.status == WRITTEN or stored is None or stored != plan.row._replace(updated=stored.updated)
