"""One row of `.decisions/state.jsonl`."""

import json
from typing import Any, NamedTuple, NoReturn

from kbcheck.kb.hashes import go_string

_TEXT_FIELDS = ("path", "body_hash", "contract", "updated")
_MAP_FIELDS = ("banks", "written", "bank_body", "bank_contract", "written_body", "facts")
_ALWAYS_WRITTEN = ("banks", "written")
_FIELDS = frozenset(_TEXT_FIELDS + _MAP_FIELDS)
_ONLY_STRINGS = frozenset((str,))


class _Null(dict[str, str]):
    """An empty map that kb writes back as `null`."""


NULL: dict[str, str] = _Null()


class Row(NamedTuple):
    path: str
    body_hash: str = ""
    contract: str = ""
    banks: dict[str, str] = NULL
    written: dict[str, str] = NULL
    bank_body: dict[str, str] = NULL
    bank_contract: dict[str, str] = NULL
    written_body: dict[str, str] = NULL
    facts: dict[str, str] = NULL
    updated: str = ""

    def judged_body(self, bank: str) -> str:
        return self.bank_body.get(bank, self.body_hash)

    def judged_contract(self, bank: str) -> str:
        return self.bank_contract.get(bank, self.contract)

    def pinned(self) -> "Row":
        """The same row with a legacy row's fallbacks spelled out, so that `body_hash` can move."""
        return self._replace(
            bank_body=dict.fromkeys(self.banks, self.body_hash) | self.bank_body,
            bank_contract=dict.fromkeys(self.banks, self.contract) | self.bank_contract,
            written_body=dict.fromkeys(self.written, self.body_hash) | self.written_body,
        )

    def carried(self, old_body: str, new_body: str) -> "Row":
        """What was judged on or written from one body now counts for the other."""

        def moved(entries: dict[str, str]) -> dict[str, str]:
            return {name: new_body if body == old_body else body for name, body in entries.items()}

        return self._replace(bank_body=moved(self.bank_body), written_body=moved(self.written_body))

    def encode(self) -> str:
        members = []
        for name, value in zip(self._fields, self, strict=True):
            if isinstance(value, str):
                members.append(f'"{name}":{go_string(value)}')
            elif isinstance(value, dict) and (value or name in _ALWAYS_WRITTEN):
                entries = ",".join(f"{go_string(key)}:{go_string(value[key])}" for key in sorted(value))
                members.append(f'"{name}":{"null" if value is NULL else f"{{{entries}}}"}')
        return f"{{{','.join(members)}}}"


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"`{name}` is not JSON")


_decode = json.JSONDecoder(parse_constant=_refuse_constant).decode


def decode_object(line: str) -> dict[str, Any]:
    """Raises `ValueError` with a cause."""
    try:
        fields = _decode(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not JSON ({error.msg.removesuffix(' at').lower()})") from None
    except RecursionError:
        raise ValueError("it nests too deeply") from None
    if not isinstance(fields, dict):
        raise ValueError("it is not a JSON object")
    return fields


def decode_row(line: str) -> Row:
    """Raises `ValueError` with a cause where kb calls the line malformed."""
    fields = decode_object(line)
    if not _FIELDS.issuperset(fields):
        fields = {name.lower(): value for name, value in fields.items() if name.lower() in _FIELDS}
    for name, value in list(fields.items()):
        if value is None:
            del fields[name]
        elif name in _TEXT_FIELDS:
            if type(value) is not str:
                raise ValueError(f"`{name}` must be a string")
        elif type(value) is not dict or not _ONLY_STRINGS.issuperset(map(type, value.values())):
            if type(value) is not dict or any(not isinstance(entry, str | None) for entry in value.values()):
                raise ValueError(f"`{name}` must be an object of strings")
            fields[name] = {key: entry or "" for key, entry in value.items()}
    if not fields.get("path"):
        raise ValueError("it has no `path`")
    return Row(**fields)
