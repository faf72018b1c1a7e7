"""A document as kb sees it."""

from collections.abc import Mapping
from typing import NamedTuple

from kbcheck.text.chars import lower, trim
from kbcheck.text.frontmatter import read_mapping
from kbcheck.text.links import flatten
from kbcheck.text.nodes import YamlError
from kbcheck.text.scalars import Value, text_of

_LOCKING_WORDS = ("1", "t", "T", "true", "True", "TRUE")
_ROOT_HUBS = ("log", "claude", "agents", "readme")


class UnclosedBlockError(YamlError):
    def __init__(self) -> None:
        super().__init__("the block has no closing `---`", 0)


class Split(NamedTuple):
    """Byte offsets; all are 0 where kb sees no frontmatter."""

    yaml_start: int
    yaml_end: int
    body_start: int


class KbDocument(NamedTuple):
    split: Split
    values: dict[str, Value]
    body: bytes


def split(data: bytes) -> Split:
    if not data.startswith((b"---\n", b"---\r\n")):
        if data == b"---":
            raise UnclosedBlockError
        return Split(0, 0, 0)
    start = data.index(b"\n") + 1
    fence = start - 1
    while (fence := data.find(b"\n---", fence)) >= 0:
        after = data[fence + 4 : fence + 6]
        if after in (b"", b"\r", b"\r\n") or after[0] == 10:
            return Split(start, fence + 1, fence + 4 + (1 if after[:1] == b"\n" else len(after)))
        fence += 1
    raise UnclosedBlockError


def parse(data: bytes) -> KbDocument:
    """Raises `YamlError` where kb would skip the file."""
    parts = split(data)
    yaml = data[parts.yaml_start : parts.yaml_end].decode("utf-8", "surrogateescape")
    pairs = read_mapping(yaml, like_kb=True) if yaml else {}
    return KbDocument(
        parts, {key: value.value for key, (_, value) in pairs.items()}, data[parts.body_start :]
    )


def body_of(data: bytes) -> bytes:
    """The whole file, if its block is not closed."""
    try:
        return data[split(data).body_start :]
    except UnclosedBlockError:
        return data


def is_locked(value: Value) -> bool:
    return value is True or (isinstance(value, str) and value in _LOCKING_WORDS)


def is_stub(values: Mapping[str, Value]) -> bool:
    return lower(text_of(values.get("stage"))) == "stub"


def is_codebase_snapshot(values: Mapping[str, Value]) -> bool:
    return text_of(values.get("source_kind")).startswith("codebase-")


def stem_of(path: str) -> str:
    name = path[path.rfind("/") + 1 :]
    return name[: name.rfind(".")] if "." in name else name


def title_of(path: str, values: Mapping[str, Value], body: str) -> str:
    if title := text_of(values.get("title")):
        return title
    for line in body.split("\n") if "# " in body else ():
        if (line := trim(line)).startswith("# "):
            return trim(line[2:])
    return stem_of(path)


def has_hub_name(path: str) -> bool:
    stem = lower(stem_of(path))
    return (
        stem in ("index", "dashboard")
        or stem.endswith((" index", "-index", "_index"))
        or ("/" not in path and stem in _ROOT_HUBS)
    )


def same_prose(old_body: bytes, new_body: bytes) -> bool:
    """Whether only wikilink markup differs, in which case kb carries its judgments over."""
    old, new = (flatten(body.decode("utf-8", "surrogateescape")) for body in (old_body, new_body))
    return old == new
