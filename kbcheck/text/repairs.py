"""Quoting what most often breaks frontmatter: a colon in a value, a row of bare links, an item quoted in part."""

from kbcheck.text.frontmatter import Block, read_mapping
from kbcheck.text.links import WIKILINK
from kbcheck.text.nodes import YamlError
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import line_end

_MAX_REPAIRS = 20
_PLAIN_VALUE = pattern(r"[^\s:#\"'-][^:]*:[ \t]+([^\s\"'{&*!|>#].*?)[ \t\r]*")
_QUOTED_VALUE = pattern(r"""(?m)^[ \t]*+(?:- |[\w-]++: )?[ \t]*+("(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+')""")
_NEW_ITEM = pattern(r"""[ \t]*+(?:- |[\w-]++: |["'])""")
_LINK_ROW = pattern(r"\[\[[^\[\]]+\]\](?:[ ,]+\[\[[^\[\]]+\]\])+")
_PARTLY_QUOTED_ITEM = pattern(r'\[("[^"]+"[^,"#\[\]{}]*[^\s,"#\[\]{}]) *\]')


def quoted(text: str) -> str:
    if '"' in text or "\\" in text:
        return "'" + text.replace("'", "''") + "'"
    return f'"{text}"'


def quoting_repairs(text: str, block: Block, *, like_kb: bool) -> list[tuple[int, int, str]]:
    """Replacements that make the block parse, as start, end and new text; none unless they all do."""
    if block.is_toml:
        return []
    yaml = text[block.start : block.end]
    repairs = []
    shift = block.start
    done = 0
    for _ in range(_MAX_REPAIRS):
        try:
            read_mapping(yaml, like_kb=like_kb)
        except YamlError as error:
            line_start = yaml.rfind("\n", 0, error.offset) + 1
            end = line_end(yaml, line_start)
            line = _PLAIN_VALUE.fullmatch(yaml, line_start, end) if done <= line_start > end - 4000 else None
            if not line or error.past_limit or not (replacement := _quoted_value(line[1])):
                return []
            repairs.append((shift + line.start(1), shift + line.end(1), replacement))
            yaml = yaml[: line.start(1)] + replacement + yaml[line.end(1) :]
            shift -= len(replacement) - len(line[1])
            done = line.start(1) + len(replacement)
        else:
            return repairs
    return []


def runaway_quote(text: str, block: Block, error: int) -> int | None:
    """The opening of a value that runs on to a quote in the error's line, where the parser first notices."""
    line_start = text.rfind("\n", 0, error) + 1
    for value in _QUOTED_VALUE.finditer(text, block.start, block.end):
        if value.start(1) < line_start < value.end() <= error:
            return value.start(1) if _NEW_ITEM.match(text, line_start) else None
    return None


def _quoted_value(value: str) -> str | None:
    if _LINK_ROW.fullmatch(value):
        return f"[{', '.join(quoted(link[0]) for link in WIKILINK.finditer(value))}]"
    if item := _PARTLY_QUOTED_ITEM.fullmatch(value):
        return f"[{quoted(item[1])}]"
    # After ` #` may stand a comment or more of the value, and only the author knows which.
    if (": " in value or value.endswith(":")) and " #" not in value and not value.startswith("["):
        return quoted(value)
    return None
