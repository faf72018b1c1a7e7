"""The frontmatter block as its author meant it, even where a BOM or a stray space hides it from kb."""

from typing import NamedTuple

from kbcheck.text.chars import trim
from kbcheck.text.decoding import MIB
from kbcheck.text.nodes import Node, YamlError
from kbcheck.text.patterns import pattern
from kbcheck.text.readers.flat_yaml import read_flat
from kbcheck.text.scalars import Value

MAX_FRONTMATTER_BYTES = MIB

_OPENING = pattern(r"([ \t\r\n]*)---([ \t]*)(?:\r?\n|\Z)")
_CLOSING = pattern(r"\n---([ \t]*)\r?(?:\n|\Z)")
_INDENTED_CLOSING = pattern(r"\n([ \t]{1,3})---[ \t]*\r?(?:\n|\Z)")
_DOTS = pattern(r"\n\.\.\.[ \t]*\r?(?:\n|\Z)")
_TOML_OPENING = pattern(r"\+\+\+[ \t]*\r?\n")
_TOML_CLOSING = pattern(r"\n\+\+\+[ \t]*\r?(?:\n|\Z)")
_OPENS_LIKE_TOML = pattern(r"""(?:[ \t]*(?:#[^\n]*|\r)?\n){0,50}[ \t]*(?:[\w."'-]+[ \t]*[=:]|\[|\+\+\+)""")
_OPENS_WITH_KEY = pattern(
    r"""(?:[ \t]*(?:#[^\n]*|\r)?\n){0,50}[ \t]*(?:["']?[^\W\d][\w.-]*["']?[ \t]*:(?!//)|\{)"""
)


class Block(NamedTuple):
    start: int
    """Where the YAML or TOML begins."""
    end: int
    """Where the closing fence's line begins."""
    body_start: int
    oddity: str = ""
    """What is unusual about the fences, if anything."""
    oddity_at: int = 0
    is_toml: bool = False


class Frontmatter(NamedTuple):
    block: Block | None = None
    pairs: dict[str, tuple[Node, Node]] = {}  # noqa: RUF012
    """Key and value nodes by name. Their offsets count from `block.start`."""
    error: YamlError | None = None
    """Its offset counts from the start of the text."""

    @property
    def start(self) -> int:
        return self.block.start if self.block else 0

    @property
    def body_start(self) -> int:
        return self.block.body_start if self.block else 0

    def get(self, key: str) -> Value:
        pair = self.pairs.get(key)
        return pair[1].value if pair else None


def find_block(text: str, *, like_kb: bool = False) -> Block | None:
    """Locates the frontmatter. With `like_kb`, TOML is none, and `...` does not end it."""
    opening = _OPENING.match(text)
    if not opening:
        return None if like_kb else _toml_block(text)
    start = opening.end()
    closing = _CLOSING.search(text, start - 1)
    limit = closing.start() if closing else len(text)
    dots = None if like_kb else _DOTS.search(text, start - 1, limit)
    if dots and (not closing or text[dots.end() : limit].strip()) and _OPENS_WITH_KEY.match(text, start):
        return Block(start, dots.start() + 1, dots.end())
    if not closing or "\n\n" in text[start : closing.start()] or opening[1]:
        # An indented fence is taken only where the next true one would swallow prose.
        indented = _INDENTED_CLOSING.search(text, start - 1, limit)
        if indented and not any(mark in text[start : indented.start()] for mark in (": |", ": >")):
            closing = indented
    if not closing:
        return None
    block = Block(start, closing.start() + 1, closing.end())
    if opening[1] or opening[2]:
        if not _OPENS_WITH_KEY.match(text, start):
            return None
        if "\n" in opening[1]:
            return block._replace(oddity="a blank line before the opening `---`")
        return block._replace(oddity="a space beside the opening `---`")
    if closing[1]:
        return block._replace(oddity="a space beside the closing `---`", oddity_at=block.end)
    return block


def _toml_block(text: str) -> Block | None:
    opening = _TOML_OPENING.match(text)
    closing = opening and _TOML_CLOSING.search(text, opening.end() - 1)
    if not opening or not closing or not _OPENS_LIKE_TOML.match(text, opening.end()):
        return None
    return Block(opening.end(), closing.start() + 1, closing.end(), is_toml=True)


def _check_size(block: str) -> None:
    if (
        len(block) > MAX_FRONTMATTER_BYTES // 4
        and len(block.encode(errors="replace")) > MAX_FRONTMATTER_BYTES
    ):
        raise YamlError(
            f"it is larger than the limit of {MAX_FRONTMATTER_BYTES // MIB} MiB", 0, past_limit=True
        )


def _read_toml(toml: str) -> dict[str, tuple[Node, Node]]:
    from kbcheck.text.readers.toml_reader import read_toml

    _check_size(toml)
    return read_toml(toml)


def read_mapping(yaml: str, *, like_kb: bool) -> dict[str, tuple[Node, Node]]:
    _check_size(yaml)
    if (pairs := read_flat(yaml)) is not None:
        return pairs

    from kbcheck.text.readers.yaml_reader import read_yaml

    root = read_yaml(yaml, like_kb=like_kb) if trim(yaml) else None
    if root is None or root.value is None:
        return {}
    if root.pairs is None:
        raise YamlError("it must be `key: value` lines, not a list or plain text", root.start)
    return root.pairs


def read_frontmatter(text: str, *, like_kb: bool = False) -> Frontmatter:
    """Parses the frontmatter. Never raises. Unless `like_kb`, a `---` that no key follows is a horizontal rule."""
    block = find_block(text, like_kb=like_kb)
    if block is None:
        opening = _OPENING.match(text)
        if opening and (
            _OPENS_WITH_KEY.match(text, opening.end()) or (like_kb and not any(opening.groups()))
        ):
            return Frontmatter(error=YamlError("the block has no closing `---`", opening.end(1)))
        return Frontmatter()
    written = text[block.start : block.end]
    try:
        return Frontmatter(
            block, _read_toml(written) if block.is_toml else read_mapping(written, like_kb=like_kb)
        )
    except YamlError as error:
        is_meant = block.is_toml or _OPENS_WITH_KEY.match(text, block.start) or _is_list(text, block)
        if not (like_kb or error.past_limit or is_meant):
            return Frontmatter()
        error.offset = min(block.start + error.offset, max(block.start, block.end - 1))
        return Frontmatter(block, error=error)


def _is_list(text: str, block: Block) -> bool:
    return text.startswith("- ", block.start)
