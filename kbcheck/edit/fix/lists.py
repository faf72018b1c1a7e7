"""Giving a frontmatter list other items, and leaving all that a person wrote around them."""

from kbcheck.kb import writer
from kbcheck.kb.hashes import value_hash
from kbcheck.kb.rows import Row
from kbcheck.kb.writer import WriteError
from kbcheck.text.decoding import BOM, decode, encode, with_lf_breaks
from kbcheck.text.frontmatter import find_block, read_frontmatter
from kbcheck.text.list_edits import append_items, has_comment
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import string_list

_DISPLACED_BLOCK = pattern(r"(?<!-)---[ \t]*\r?\n[^\n:]*\w:\s")


class UserKeyError(WriteError):
    """The key is written in a way that only its author can change."""


def listed_in(data: bytes, key: str) -> list[str] | None:
    return string_list(read_frontmatter(with_lf_breaks(decode(data))).get(key))


def with_text(data: bytes, text: str) -> bytes:
    """The file with another text, behind its BOM if it has one."""
    return BOM + encode(text) if data.startswith(BOM) else encode(text)


def appended(data: bytes, key: str, items: list[str]) -> bytes:
    """In the list's own style."""
    text = decode(data)
    before = read_frontmatter(text)
    node = before.pairs[key][1] if key in before.pairs else None
    edited = append_items(text, before.start, node, items) if node and node.items is not None else None
    expected = {name: value_hash(before.get(name)) for name in before.pairs}
    expected[key] = value_hash([*(string_list(before.get(key)) or []), *items])
    after = read_frontmatter(edited or "")
    if edited is None or {name: value_hash(after.get(name)) for name in after.pairs} != expected:
        raise UserKeyError(f"`{key}` is written in a way that cannot be added to")
    return with_text(data, edited)


def rewritten(data: bytes, key: str, items: list[str], row: Row | None) -> bytes:
    """For a key that is absent, or whose value is kb's own."""
    if (block := find_block(decode(data))) and block.is_toml:
        raise WriteError("kb cannot see TOML frontmatter, and would put YAML before it")
    if not block and _DISPLACED_BLOCK.search(decode(data)):
        raise WriteError("a new block would bury the frontmatter that other text has pushed down")
    listed = listed_in(data, key)
    if listed and items[: len(listed)] == listed:
        return appended(data, key, items[len(listed) :])
    # kb's writer replaces a key's whole block, and a person may have written in it.
    if has_comment(decode(data), key):
        raise UserKeyError(f"`{key}` holds a comment")
    done = writer.write_keys(data, row, {key: list(items)})
    if done.written != (key,):
        raise UserKeyError(f"`{key}` is the user's")
    return done.data
