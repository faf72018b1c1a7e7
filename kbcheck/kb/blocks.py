"""Replacing, adding and deleting top-level keys of a frontmatter block, leaving every other byte."""

from collections.abc import Mapping

from kbcheck.kb.documents import Split
from kbcheck.kb.emitter import emit_key
from kbcheck.text.decoding import encode
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import Value

_KEY_LINE = pattern(r"""(["']?)([a-z_]+)\1[ \t]*:(?:[ \t]|\r?\n)""")


def set_keys(data: bytes, parts: Split, updates: Mapping[str, Value]) -> bytes:
    """None deletes a key. A file without a block gets one."""
    first_line = data[: data.find(b"\n") + 1]
    newline = "\r\n" if first_line.endswith(b"\r\n") else "\n"
    yaml = data[parts.yaml_start : parts.yaml_end].decode()
    lines = [f"{line}\n" for line in yaml.split("\n")[:-1]]
    for key, value in updates.items():
        start, end = _key_block(lines, key)
        lines[start:end] = [] if value is None else [line + newline for line in emit_key(key, value)]
    edited = encode("".join(lines))
    if parts.yaml_start:
        return data[: parts.yaml_start] + edited + data[parts.yaml_end :]
    fence = f"---{newline}".encode()
    return fence + edited + fence + data


def _key_block(lines: list[str], key: str) -> tuple[int, int]:
    starts = (at for at, line in enumerate(lines) if (found := _KEY_LINE.match(line)) and found[2] == key)
    start = next(starts, len(lines))
    end = min(start + 1, len(lines))
    for at in range(end, len(lines)):
        line = lines[at]
        if line.strip(" \t\r\n"):
            if not line.startswith((" ", "\t", "- ", "-\n", "-\r")):
                break
            end = at + 1
    return start, end
