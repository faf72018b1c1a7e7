"""Giving a page the name of another that is merged into it."""

from kbcheck.edit.fix import lists
from kbcheck.kb.hashes import value_hash
from kbcheck.kb.writer import WriteError
from kbcheck.text.chars import fold
from kbcheck.text.decoding import decode, with_lf_breaks
from kbcheck.text.frontmatter import Frontmatter, read_frontmatter
from kbcheck.text.patterns import pattern
from kbcheck.text.repairs import quoted
from kbcheck.text.scalars import list_of

_PROPERTIES = pattern(r"\s*+(- )?((?:[ \t]*+[\w-]++::.*+\n?)+)")
_ALIAS_PROPERTY = pattern(r"(?im)^[ \t]*alias::[^\r\n]*")
_JSON_FRONTMATTER = pattern(r'\s*\{\s*"')


def with_alias(data: bytes, name: str, dialect: str) -> bytes:
    """Raises `WriteError` if the page's aliases are written in a way that cannot be added to."""
    text = decode(data)
    newline = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
    before = read_frontmatter(with_lf_breaks(text))
    if before.error:
        raise WriteError("its frontmatter does not parse")
    if dialect == "site" and _JSON_FRONTMATTER.match(text):
        raise WriteError("its frontmatter is JSON")
    if dialect == "logseq" and before.block is None:
        return lists.with_text(data, _with_property(text, name, newline))
    key = (
        "alias"
        if dialect == "logseq" or ("alias" in before.pairs and "aliases" not in before.pairs)
        else "aliases"
    )
    aliases = list_of(before.get(key))
    if fold(name) in map(fold, aliases):
        return data
    if key in before.pairs and before.pairs[key][1].items is not None:
        return lists.appended(data, key, [name])
    if not isinstance(before.get(key), str | None):
        raise WriteError(f"`{key}` holds neither a list nor a string")
    new = _with_key(text, before, key, name, newline)
    after = read_frontmatter(with_lf_breaks(new))
    expected = {one: value_hash(before.get(one)) for one in before.pairs} | {
        key: value_hash([*aliases, name])
    }
    if {one: value_hash(after.get(one)) for one in after.pairs} != expected:
        raise WriteError(f"`{key}` is written in a way that cannot be added to")
    return lists.with_text(data, new)


def _with_key(text: str, frontmatter: Frontmatter, key: str, name: str, newline: str) -> str:
    """For a key that is absent, empty, or one string."""
    block, item = frontmatter.block, quoted(name)
    if block is None:
        return newline.join(["---", f"{key}: [{item}]", "---", text])
    if key not in frontmatter.pairs:
        # In TOML a key at the end would belong to the last table.
        at, line = (block.start, f"{key} = [{item}]") if block.is_toml else (block.end, f"{key}: [{item}]")
        return text[:at] + line + newline + text[at:]
    label, value = frontmatter.pairs[key]
    start, end = block.start + value.start, block.start + value.end
    if isinstance(value.value, str) and value.value.strip():
        return (
            f"{text[:start]}[{text[start:end] if value.style else quoted(value.value)}, {item}]{text[end:]}"
        )
    colon = text.find(":", block.start + label.end) + 1
    return f"{text[:colon]} [{item}]{text[end if end > start else colon :]}"


def _with_property(text: str, name: str, newline: str) -> str:
    """Logseq keeps a page's properties in its first lines."""
    block = _PROPERTIES.match(text)
    item = f"[[{name}]]" if "," in name else name
    if block is None:
        return f"alias:: {item}{newline}{newline}{text}"
    head, rest = text[: block.start(2)], text[block.start(2) :]
    if line := _ALIAS_PROPERTY.search(block[2]):
        return f"{head}{rest[: line.end()]}, {item}{rest[line.end() :]}"
    return f"{head}alias:: {item}{newline}{'  ' if block[1] else ''}{rest}"
