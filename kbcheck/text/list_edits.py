"""Adding to a YAML list, and taking from it, in the style in which its author wrote it."""

from kbcheck.text.decoding import with_lf_breaks
from kbcheck.text.frontmatter import read_frontmatter
from kbcheck.text.nodes import Node
from kbcheck.text.patterns import pattern
from kbcheck.text.repairs import quoted
from kbcheck.text.scalars import typed
from kbcheck.text.spans import blank_out, line_end

_PLAIN = pattern(r"(?:\w|\.\.?/)[\w ./-]*(?<! )")
_YAML_1_1_BOOLEANS = ("y", "n", "yes", "no", "on", "off")
_INDENTED_LINES = pattern(r"(?:\n(?:[ \t][^\n]*|\r?(?=\n)))*")


def append_items(text: str, offset: int, node: Node, items: list[str]) -> str | None:
    """Adds items to a YAML list in its own style.

    `node` is a list of scalars, with positions that count from `offset`. None if it is not written out.
    """
    assert node.items is not None
    if node.style == "*" or any(item.style in ("|", ">") for item in node.items[-1:]):
        return None
    written = [scalar_like(node.items[-1], item) if node.items else quoted(item) for item in items]
    if not node.items:
        at = offset + node.end - 1
        return text[:at] + ", ".join(written) + text[at:]
    last = node.items[-1]
    start, end = offset + last.start, offset + last.end
    lead = text[text.rfind("\n", 0, start) + 1 : start]
    ending = line_end(text, end)
    ending -= text[ending - 1] == "\r"
    newline = "\r\n" if text[ending : ending + 1] == "\r" else "\n"
    if node.style != "[":
        if lead.strip() != "-":
            return None
        return text[:ending] + "".join(f"{newline}{lead}{item}" for item in written) + text[ending:]
    if lead.strip() or offset + node.end <= ending:
        tight = len(node.items) > 1 and text[node.items[-2].end + offset : start] == ","
        return text[:end] + "".join(f"{',' if tight else ', '}{item}" for item in written) + text[end:]
    # One item to a line: each keeps its comment, and a trailing comma stays trailing.
    has_comma = text[end:ending].lstrip().startswith(",")
    lines = ",".join(f"{newline}{lead}{item}" for item in written)
    if has_comma:
        return f"{text[:ending]}{lines},{text[ending:]}"
    return f"{text[:end]},{text[end:ending]}{lines}{text[ending:]}"


def scalar_like(model: Node, item: str) -> str:
    """Writes the item in the model's quotes, or bare if the model is and every YAML reader would see this string."""
    if model.style == "'":
        return "'" + item.replace("'", "''") + "'"
    is_plain = _PLAIN.fullmatch(item) and typed(item) == item and item.lower() not in _YAML_1_1_BOOLEANS
    return item if not model.style and is_plain else quoted(item)


def has_comment(text: str, key: str) -> bool:
    """Whether a comment stands in the block of a top-level key that holds a list or nothing."""
    frontmatter = read_frontmatter(text)
    if key not in frontmatter.pairs:
        return False
    name, value = frontmatter.pairs[key]
    offset = frontmatter.start
    scalars = [(offset + node.start, offset + node.end) for node in value.items or ()]
    rest = _INDENTED_LINES.match(text, line_end(text, offset + max(value.end, name.end) - 1))
    assert rest
    return "#" in blank_out(text, scalars)[offset + name.end : rest.end()]


def without_item(text: str, key: str, start: int, end: int) -> str | None:
    """The page less what lies between the offsets. None unless that is a whole item, and no comment goes with it."""
    frontmatter = read_frontmatter(with_lf_breaks(text))
    name, node = frontmatter.pairs[key]
    offset = frontmatter.start
    spans = [(offset + item.start, offset + item.end) for item in node.items or []]
    at = next((at for at, span in enumerate(spans) if span in ((start, end), (start - 1, end + 1))), None)
    if at is None or node.style == "*":
        return None
    start, end = spans[at]
    if node.style != "[":
        first, last = text.rfind("\n", 0, start) + 1, line_end(text, end) + 1
    elif len(spans) > 1:
        first, last = (spans[at - 1][1], end) if at else (start, spans[1][0])
    else:
        return text[:start] + text[end:]
    if (text[first:start] + text[end:last]).strip() not in (",", "-"):
        return None
    if len(spans) > 1:
        return text[:first] + text[last:]
    colon = text.index(":", offset + name.end) + 1
    return f"{text[:colon]} []{text[colon:first]}{text[last:]}"


def without_value(text: str, key: str, start: int, end: int) -> str | None:
    """The same, but what is the key's whole value goes too, and leaves it empty."""
    frontmatter = read_frontmatter(with_lf_breaks(text))
    node = frontmatter.pairs[key][1]
    first, last = frontmatter.start + node.start, frontmatter.start + node.end
    if (first, last) == (start, end) or (node.style in "\"'" and (first + 1, last - 1) == (start, end)):
        return f'{text[:first]}""{text[last:]}'
    return without_item(text, key, start, end)
