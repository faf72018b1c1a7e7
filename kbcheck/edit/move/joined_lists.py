"""Adding the lists of one page's frontmatter to those of another."""

from collections.abc import Collection
from textwrap import dedent, indent

from kbcheck.kb.hashes import value_hash
from kbcheck.pages.vocabulary import ORIGIN_KEYS
from kbcheck.text.decoding import with_lf_breaks
from kbcheck.text.frontmatter import Frontmatter, read_frontmatter
from kbcheck.text.list_edits import append_items
from kbcheck.text.nodes import Node
from kbcheck.text.patterns import pattern
from kbcheck.text.repairs import quoted
from kbcheck.text.scalars import Value, string_list, text_of
from kbcheck.text.spans import line_end

_OWN_KEYS = ("aliases", "alias", "title", "kbcheck-ignore")
_SOURCE_KEYS = ("source", "raw_path")
_CITING_KEYS = ("citation", "reference", "doi", "isbn")
_LIST_KEYS = (*_SOURCE_KEYS, *_CITING_KEYS, "related", "tags")
"""How the keys start under which one string is a list of one."""
_NAMES_A_SOURCE = pattern(r"/|\[\[|\.[A-Za-z]\w{1,4}\Z")


def with_lists_of(text: str, other: str, skipped: Collection[str]) -> tuple[str, list[str], list[str]]:
    """The text with the items that only `other` has, the keys that could not be joined, and those that hold no list.

    `other` has LF line ends.
    """
    theirs, unjoined, left = read_frontmatter(other), [], []
    for key in (key for key in theirs.pairs if key not in _OWN_KEYS and key not in skipped):
        own, value = _read(text), theirs.get(key)
        if value_hash(own.get(key)) == value_hash(value) or value in (None, "", [], {}):
            continue
        if key == "tags" and isinstance(value, str) and "," in value:
            tags = ", ".join(quoted(tag.strip()) for tag in value.split(",") if tag.strip())
            text, failed, _ = with_lists_of(text, f"---\ntags: [{tags}]\n---\n", ())
            unjoined += failed
            continue
        is_origin = (
            key in ORIGIN_KEYS and isinstance(value, str) and value.startswith(("http://", "https://"))
        )
        is_source = key.startswith((*_SOURCE_KEYS, *_CITING_KEYS))
        is_item = (isinstance(value, str) and key.startswith(_LIST_KEYS)) or (
            isinstance(value, dict) and is_source
        )
        if not (isinstance(value, list) or is_item or is_origin):
            left.append(key)
            continue
        if is_origin and not is_source:
            # Under its own key it would say that all of the page was captured from there.
            if new := _with_source(text, text_of(value)):
                text = new
            else:
                unjoined.append(key)
            continue
        known = _items(own.get(key))
        added = [at for at, item in enumerate(_items(value)) if item not in known]
        if not added:
            continue
        new = _added(text, own, other, theirs, key, added)
        expected = _hashes(own) | {key: value_hash([*known, *(_items(value)[at] for at in added)])}
        if new and _hashes(_read(new)) == expected:
            text = new
        elif not isinstance(value, str) or key == "sources" or not key.startswith(_SOURCE_KEYS):
            unjoined.append(key)
        elif key != "source" and not _NAMES_A_SOURCE.search(value):
            left.append(key)
        elif new := _with_source(text, value):
            text = new
        else:
            unjoined.append(key)
    return text, unjoined, left


def _with_source(text: str, source: str) -> str | None:
    """A key such as `source_file` holds only one, so a second goes under `sources`. A relative path cannot."""
    new, unjoined, _ = with_lists_of(text, f"---\nsources:\n  - {quoted(source)}\n---\n", ())
    return None if unjoined or source.startswith(".") else new


def _added(
    text: str, own: Frontmatter, other: str, theirs: Frontmatter, key: str, added: list[int]
) -> str | None:
    newline = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
    name, value = theirs.pairs[key]
    if not own.get(key):
        lines = _lines_of(other, theirs, name, value).replace("\n", newline)
        if own.block is None:
            return f"---{newline}{lines}---{newline}{text}"
        start, end = _line_range(text, own, *own.pairs[key]) if key in own.pairs else (own.block.end,) * 2
        return text[:start] + lines + text[end:]
    node, items = own.pairs[key][1], [value] if value.items is None else [value.items[at] for at in added]
    if node.items is None:
        return None
    strings = string_list([item.value for item in items])
    if strings and (new := append_items(text, own.start, node, strings)):
        return new
    first = _lines_of(text, own, node.items[0], node.items[0])
    lines = indent(
        dedent("".join(_lines_of(other, theirs, item, item) for item in items)), first.partition("-")[0]
    )
    end = _line_range(text, own, node, node)[1]
    return text[:end] + lines.replace("\n", newline) + text[end:]


def _line_range(text: str, frontmatter: Frontmatter, first: Node, last: Node) -> tuple[int, int]:
    """The whole lines from one node to the end of the last scalar or bracket of another."""
    while last.style != "[" and (inner := last.items or [value for _, value in (last.pairs or {}).values()]):
        last = inner[-1]
    start, end = frontmatter.start + first.start, frontmatter.start + max(first.start + 1, last.end)
    return text.rfind("\n", 0, start) + 1, line_end(text, end - 1) + 1


def _lines_of(text: str, frontmatter: Frontmatter, first: Node, last: Node) -> str:
    return text[slice(*_line_range(text, frontmatter, first, last))]


def _items(value: Value) -> list[Value]:
    return value if isinstance(value, list) else [value] if value else []


def _read(text: str) -> Frontmatter:
    return read_frontmatter(with_lf_breaks(text))


def _hashes(frontmatter: Frontmatter) -> dict[str, str]:
    return {key: value_hash(_items(frontmatter.get(key))) for key in frontmatter.pairs}
