"""A pack's `package.json` and manifest, read as untrusted input."""

import json
from typing import Any, NamedTuple

from kbcheck.errors import KbcheckError
from kbcheck.search.packs.folder import PackFolder
from kbcheck.system.paths import joined
from kbcheck.text.decoding import UnreadableError, read_strict_text
from kbcheck.text.patterns import pattern

PACKAGE = "package.json"
CONTENTS = "llms.txt"
LLMS = ".llms/"
MANIFEST = f"{LLMS}manifest.json"
CHUNKS = f"{LLMS}chunks/"

_LABELS = ("tags", "entities")
_ID = pattern(r"[A-Za-z0-9][A-Za-z0-9._-]*")
_NOT_RELATIVE = pattern(r"\A(?:/|[A-Za-z]:)|[\\\0\ud800-\udfff]")


class PackError(KbcheckError):
    """`file` is relative to the pack."""

    def __init__(self, file: str, cause: str, line: int = 1) -> None:
        super().__init__(f"{file}:{line}: {cause}")
        self.file = file
        self.cause = cause
        self.line = line

    def within(self, shown_folder: str) -> KbcheckError:
        return KbcheckError(f"{shown_folder.rstrip('/')}/{self}".removeprefix("./"))


class Package(NamedTuple):
    name: str = ""
    version: str = ""
    description: str = ""


class Chunk(NamedTuple):
    id: str
    path: str
    """Relative to the pack."""
    tokens: int | None
    labels: dict[str, list[str]]
    """Its tags and entities."""


class Manifest(NamedTuple):
    name: str
    version: str
    documents: list[str]
    chunks: list[Chunk]


def read_package(folder: PackFolder) -> Package | None:
    read = _read_object(folder, PACKAGE)
    return read and Package(*(_text(PACKAGE, *read, key) for key in Package._fields))


def read_manifest(folder: PackFolder) -> Manifest | None:
    if not folder.stays_inside(MANIFEST, LLMS):
        raise PackError(MANIFEST, f"a symlink takes it out of `{LLMS}`")
    read = _read_object(folder, MANIFEST)
    if read is None:
        return None
    text, fields = read
    entries, documents = fields.get("chunks"), fields.get("documents", [])
    if not isinstance(entries, list):
        raise PackError(MANIFEST, "`chunks` must be a list", _line_of(text, "chunks"))
    if not _is_strings(documents):
        raise PackError(MANIFEST, "`documents` must be a list of names", _line_of(text, "documents"))
    chunks: dict[str, Chunk] = {}
    for number, entry in enumerate(entries, 1):
        try:
            chunk = _chunk(entry, folder)
            if chunks.setdefault(chunk.id, chunk) is not chunk:
                raise ValueError(f"the id {_quoted(chunk.id)} is repeated")
        except ValueError as error:
            raise PackError(MANIFEST, f"chunk {number}: {error}", _line_of(text, "id", number)) from None
    name, version = (_text(MANIFEST, text, fields, key) for key in ("name", "version"))
    return Manifest(name, version, documents, list(chunks.values()))


def _chunk(entry: Any, folder: PackFolder) -> Chunk:
    if not isinstance(entry, dict):
        raise ValueError("it must be an object")
    chunk_id, file, tokens = entry.get("id"), entry.get("file"), entry.get("tokens")
    if not (isinstance(chunk_id, str) and _ID.fullmatch(chunk_id)):
        raise ValueError(
            f"the id {_quoted(chunk_id)} must be ASCII letters, digits, `.`, `_` and `-`, "
            "and start with a letter or digit"
        )
    if "tokens" in entry and not (type(tokens) is int and tokens >= 1):
        raise ValueError(f"`tokens` must be an integer of at least 1, not {_quoted(tokens)}")
    if not (isinstance(file, str) and file):
        raise ValueError("`file` must be a path")
    inner = None if _NOT_RELATIVE.search(file) else joined("", file)
    if not inner:
        raise ValueError(f"the file {_quoted(file)} is not a path inside `{LLMS}`")
    if not folder.stays_inside(LLMS + inner, LLMS):
        raise ValueError(f"a symlink takes the file {_quoted(file)} out of `{LLMS}`")
    for key in _LABELS:
        if not _is_strings(entry.get(key, [])):
            raise ValueError(f"`{key}` must be a list of strings")
    return Chunk(chunk_id, LLMS + inner, tokens, {key: entry.get(key, []) for key in _LABELS})


def _read_object(folder: PackFolder, file: str) -> tuple[str, dict[str, Any]] | None:
    data = folder.read(file)
    if data is None:
        return None
    try:
        if isinstance(data, UnreadableError):
            raise data
        text = read_strict_text(data)
        fields = json.loads(text)
    except UnreadableError as error:
        raise PackError(file, f"cannot be read: {error}", error.line) from None
    except json.JSONDecodeError as error:
        raise PackError(file, f"not valid JSON: {error.msg.removesuffix(' at')}", error.lineno) from None
    except (RecursionError, ValueError):
        raise PackError(file, "a value is too long or nests too deeply") from None
    if not isinstance(fields, dict):
        raise PackError(file, "it must be a JSON object")
    return text, fields


def _text(file: str, text: str, fields: dict[str, Any], key: str) -> str:
    value = fields.get(key, "")
    if not isinstance(value, str):
        raise PackError(file, f"`{key}` must be a string", _line_of(text, key))
    return value


def _is_strings(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _quoted(value: Any) -> str:
    written = "a list or object" if isinstance(value, list | dict) else json.dumps(value)
    return written if len(written) <= 80 else f"{written[:77]}..."


def _line_of(text: str, key: str, occurrence: int = 1) -> int:
    """The parser keeps no positions, so this is where the key is written for the nth time, or the last."""
    places = [found.start() for found in pattern(rf'"{key}"\s*:').finditer(text)][:occurrence]
    return text.count("\n", 0, places[-1] if places else 0) + 1
