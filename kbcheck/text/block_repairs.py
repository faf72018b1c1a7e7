"""Making a stray block the page's frontmatter. Each repair is empty unless only one thing can be meant."""

from typing import NamedTuple

from kbcheck.text.frontmatter import Frontmatter, read_mapping
from kbcheck.text.markdown import Markdown
from kbcheck.text.nodes import YamlError
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import Value
from kbcheck.text.spans import line_end
from kbcheck.text.stray_blocks import Splice, StrayBlock, chat_end

_BLANK_LINES = pattern(r"(?:[ \t]*+\r?\n)*+")
_COMMENT = pattern(r"(?<!\S)#[^\r\n]*")
_EMPTY: tuple[Value, ...] = (None, "", [], {})


class _KeyLines(NamedTuple):
    value: Value
    text: str


def _entries(yaml: str) -> dict[str, _KeyLines] | None:
    """Each key with its lines. None if the block does not parse."""
    try:
        pairs = read_mapping(yaml, like_kb=False)
    except YamlError:
        return None
    starts = [yaml.rfind("\n", 0, key.start) + 1 for key, _ in pairs.values()]
    lines = [yaml[start:end] for start, end in zip(starts, [*starts[1:], len(yaml)], strict=False)]
    return {key: _KeyLines(pairs[key][1].value, text) for key, text in zip(pairs, lines, strict=True)}


def merged(text: str, first: Frontmatter, blocks: list[StrayBlock]) -> tuple[list[Splice], list[str]]:
    """The splices that leave one block, and the keys whose values stand in the way."""
    assert first.block
    yaml = text[first.block.start : first.block.end]
    kept = None if first.block.is_toml else _entries(yaml)
    others = [entries for block in blocks if (entries := _entries(block.yaml))]
    if kept is None or len(others) < len(blocks):
        return [], []
    comments = yaml[: len(yaml) - sum(len(entry.text) for entry in kept.values())]
    conflicts = []
    for key, entry in (item for entries in others for item in entries.items()):
        if key not in kept or (kept[key].value in _EMPTY and entry.value not in _EMPTY):
            kept[key] = entry
        elif entry.value != kept[key].value and entry.value not in _EMPTY:
            conflicts.append(key)
    new = _with_breaks_of(text, comments + "".join(entry.text for entry in kept.values()))
    result = _entries(new) or {}
    if conflicts or [one.value for one in result.values()] != [one.value for one in kept.values()]:
        return [], list(dict.fromkeys(conflicts))
    comments_before = _COMMENT.findall("".join([yaml, *(block.yaml for block in blocks)]))
    if not all(comment in new for comment in set(comments_before)):
        return [], []
    return [(first.block.start, first.block.end, new), *(_dropped(text, block) for block in blocks)], []


def lifted(page: Markdown, block: StrayBlock) -> list[Splice]:
    """The splices that move the block to the top. Of what came before it, only chat is dropped."""
    text = page.text
    if not _entries(block.yaml):
        return []
    if not text[chat_end(text) : block.start].strip():
        return [_top(text, block)]
    return [(0, 0, _as_frontmatter(text, block)), _dropped(text, block)]


def unwrapped(page: Markdown, block: StrayBlock) -> list[Splice]:
    """The splices that take the fence away. It must end with the block or the page, or never."""
    text = page.text
    if not _entries(block.yaml):
        return []
    top = _top(text, block)
    blank = _BLANK_LINES.match(text, block.end)
    for start in (blank.end() if blank else block.end, text.rstrip().rfind("\n") + 1):
        end = min(len(text), line_end(text, start) + 1)
        is_fence = start >= block.end and text[start:end].strip() == block.marker
        if is_fence and _is_balanced(text[block.end : start] + text[end:]):
            return [top, (start, end, "")]
    return [top] if _is_balanced(text[block.end :]) else []


def _top(text: str, block: StrayBlock) -> Splice:
    """A line of chat goes only if it ends in a colon. Any other may be the author's, and comes after the block."""
    chat = text[: chat_end(text)]
    is_kept = chat.strip() and not chat.rstrip().endswith((":", "："))
    return 0, block.end, _as_frontmatter(text, block) + (chat if is_kept else "")


def _is_balanced(body: str) -> bool:
    return Markdown(body).open_fence is None


def _as_frontmatter(text: str, block: StrayBlock) -> str:
    return _with_breaks_of(text, f"---\n{block.yaml}---\n")


def _with_breaks_of(text: str, lines: str) -> str:
    """The lines, ending as the text's first does."""
    lines = lines.replace("\r\n", "\n")
    return lines.replace("\n", "\r\n") if text.partition("\n")[0].endswith("\r") else lines


def _dropped(text: str, block: StrayBlock) -> Splice:
    """Where a blank line comes before the block, those after it go too."""
    blank = _BLANK_LINES.match(text, block.end) if text.endswith(("\n\n", "\n\r\n"), 0, block.start) else None
    return block.start, blank.end() if blank else block.end, ""
