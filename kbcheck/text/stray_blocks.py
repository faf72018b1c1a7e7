"""Finding blocks that are meant as frontmatter, and stand where no tool reads them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kbcheck.text.frontmatter import Frontmatter
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.residue import call_tags
from kbcheck.text.spans import covers

Splice = tuple[int, int, str]
"""A start, an end, and the text to stand between them."""

_NEAR_THE_TOP = 500
_PAGE_KEYS = frozenset(
    "title type tags aliases created updated date sources status description summary related".split()  # noqa: SIM905
)
_FIRST_KEYS = ("tags", "aliases", "type", "description")
# In a deck, each slide has a block of its own.
_SLIDE_KEYS = frozenset(("layout", "class", "transition", "background", "theme", "marp"))

_KEY = r"""["']?[^\W\d][\w.-]*+(?: \w++){0,2}+["']?:(?=\s)"""
_KEYS = pattern(rf"(?m)^{_KEY}")
_RULE = r"---[ \t]*+\r?(?:\n|\Z)"
_YAML = rf"(?P<yaml>{_KEY}.*+\n(?:(?:{_KEY}|[ \t]|- |#(?![# ])|[\]}}]).*+\n|\r?\n){{0,400}}+)"
_OPENING = pattern(r"\n\ufeff?---[ \t\r]*+\n\r?\n?[\w\"'][^\n:]{0,60}+:\s")
_BLOCK = pattern(rf"\ufeff?{_RULE}(?:\r?\n)?{_YAML}{_RULE}")
_AT_ONCE = pattern(
    rf"(?:[ \t]*+\r?\n)*+(?P<block>\ufeff?(?P<opening>{_RULE}(?:\r?\n)?)?{_YAML}(?:{_RULE}|---(?=#)))"
)
_FENCE = pattern(r"(?i)\ufeff?(?P<marker>`{3,}+|~{3,}+)[ \t]*+(?P<language>markdown|md|ya?ml|)[ \t]*+\r?\n")
_IN_FENCE = pattern(rf"(?:\r?\n)?(?P<block>(?:{_RULE})?{_YAML}(?P<closing>{_RULE})?)")
# A line that presents the page: it names that, or is short and leads in.
_CHAT = pattern(
    r"(?i)\s*+(?=[^\n]{0,300}?(?:\b(?:page|file|article|note|markdown|frontmatter|version)\b|页面|文件|文档|ページ)"
    r"|[^\n]{0,60}[:：][ \t\r]*+\n|[ -~]{0,24}\r?\n)"
    r"(?:(?:sure|certainly|of course|ok(?:ay)?|absolutely|got it)\b[!,.]|(?:here|below)(?: is|['’]s)\b"
    r"|i(?:['’]ve|['’]ll| have| will) |let me |好的|以下是|下面是|hier ist|voici|aquí está|вот |다음은|以下[がは])"
    r"(?![^\n]*(?:example|template|sample|示例|例子))[^\n]{0,300}+\n(?:[ \t]*+\r?\n)*+"
)
_ANNOUNCEMENT = pattern(
    r"(?i)(?:\b(?:like (?:this|so)|examples?|such as|for instance|e\.g|template|format)\b|例|格式|模板)"
    r"[^\n]{0,60}[:：][*_]*\s*\Z"
)
# In YAML it is a comment, so these are a note's inline tags.
_HASHTAGS = pattern(r"(?im)^tags?:[ \t]++#\w")
_BLANK_LINES = pattern(r"(?:[ \t]*+\r?\n)*+")


class StrayBlock(NamedTuple):
    start: int
    end: int
    """After the line of its closing `---`."""
    yaml: str
    fence: int | None = None
    """The start of the line that opens the code around it."""
    marker: str = ""
    """That line's backticks or tildes."""

    @property
    def keys(self) -> list[str]:
        return [key.strip("\"':") for key in _KEYS.findall(self.yaml)]

    @property
    def describes_a_page(self) -> bool:
        keys = self.keys
        return len(_PAGE_KEYS.intersection(keys)) >= 2 or "title" in keys or keys[0] in _FIRST_KEYS


def later_blocks(page: Markdown, first: Frontmatter) -> list[StrayBlock]:
    """Those that follow the first at once, or share a key with it."""
    blocks = []
    position = page.body_start
    while found := _block_at(page.text, position):
        block = StrayBlock(found.start("block"), found.end(), found["yaml"])
        # Under a rule and a blank line, `Q:` and `A:` are prose.
        is_tight = (found["opening"] or "").count("\n") == 1
        is_sure = found["opening"] and (block.keys[0].islower() or (is_tight and len(block.keys) > 1))
        # One line over `---` is also how a heading is underlined.
        is_sure = is_sure or (block.describes_a_page and len(block.keys) > 1)
        if not (is_sure or _repeats(block, first)) or _SLIDE_KEYS.issuperset(block.keys):
            break
        blocks.append(block)
        position = block.end
    further = [block for block in _blocks(page, position) if _repeats(block, first)]
    if not further:
        return blocks
    is_deck = any(_SLIDE_KEYS.intersection(block.keys) for block in further) and len(further) > 1
    return blocks if is_deck else blocks + further


def _block_at(text: str, position: int) -> re.Match[str] | None:
    """The block that comes next, be it without its opening `---`."""
    line = text[position : position + 200].lstrip().partition("\n")[0]
    # The pattern is slow to compile, and most pages go on with a heading or a sentence.
    may_be = line.startswith(("---", "\ufeff")) or (":" in line and line[0].isalpha())
    return _AT_ONCE.match(text, position) if may_be else None


def _repeats(block: StrayBlock, first: Frontmatter) -> bool:
    return any(key in first.pairs and key not in _SLIDE_KEYS for key in block.keys)


def _blocks(page: Markdown, position: int) -> Iterator[StrayBlock]:
    """Those outside code and comments that are not announced as an example, and hold no inline tags."""
    while opening := _OPENING.search(page.text, max(0, position - 1)):
        start, position = opening.start() + 1, opening.start() + 2
        is_shown = not (covers(page.code, start) or covers(page.comments, start))
        if is_shown and (found := _BLOCK.match(page.text, start)):
            is_example = _ANNOUNCEMENT.search(page.text, max(0, start - 100), start)
            if not (is_example or _HASHTAGS.search(found["yaml"])):
                yield StrayBlock(start, found.end(), found["yaml"])
            position = found.end()


def chat_end(text: str) -> int:
    """Where the text starts, after any blank lines and a line such as `Here is the page:`."""
    found = _CHAT.match(text) or _BLANK_LINES.match(text)
    return found.end() if found else 0


def _follows_chat(text: str, block: StrayBlock) -> bool:
    return block.start < _NEAR_THE_TOP and block.keys[0].islower() and chat_end(text) == block.start


def fenced_block(page: Markdown) -> StrayBlock | None:
    """For a page without frontmatter: the block in a fence that only a line of chat comes before."""
    text = page.text
    fence = _FENCE.match(text, chat_end(text)) if page.code and page.code[0][0] < _NEAR_THE_TOP else None
    found = _IN_FENCE.match(text, fence.end()) if fence else None
    if not (fence and found):
        return None
    block = StrayBlock(found.start("block"), found.end(), found["yaml"], fence.start(), fence["marker"])
    if found["closing"] and found["block"].startswith("---"):
        wraps_text = fence["language"].lower().startswith("m") and not text.startswith(
            fence["marker"], block.end
        )
        return block if block.describes_a_page or wraps_text else None
    # Without its `---` it may be any YAML.
    is_whole = text.startswith(fence["marker"], block.end) and fence["language"].lower().startswith("y")
    return (
        block if is_whole and "title" in block.keys and len(_PAGE_KEYS.intersection(block.keys)) > 2 else None
    )


def displaced_block(page: Markdown, *, anywhere: bool) -> StrayBlock | None:
    """For a page without frontmatter: the first block that has a page's keys. It is near the top, or `anywhere`."""
    text = page.text
    if found := _block_at(text, 0):
        block = StrayBlock(found.start("block"), found.end(), found["yaml"])
        has_keys = len(block.keys) > 1 and not _HASHTAGS.search(block.yaml)
        if block.describes_a_page and (found["opening"] or has_keys):
            return block
    blocks = _blocks(page, 0)
    later = next((one for one in blocks if one.describes_a_page or _follows_chat(text, one)), None)
    # A tool's tag before it is a fault of its own, whose repair mends both.
    if later is None or (0, later.start) in call_tags(page):
        return None
    return later if anywhere or later.start < _NEAR_THE_TOP else None
