"""Adding to a YAML list in the style in which its author wrote it."""

from kbcheck.text.nodes import Node
from kbcheck.text.repairs import quoted
from kbcheck.text.spans import line_end


def append_items(text: str, offset: int, node: Node, items: list[str]) -> str | None:
    """`node` is a list of scalars, with positions that count from `offset`. None if it is not written out."""
    assert node.items is not None
    if node.style == "*" or any(item.style in ("|", ">") for item in node.items[-1:]):
        return None
    written = [_like(node.items, item) for item in items]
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
    lines = ",".join(f"{newline}{lead}{item}" for item in written) + "," * has_comma
    return text[:end] + "," * (not has_comma) + text[end:ending] + lines + text[ending:]


def _like(neighbours: list[Node], item: str) -> str:
    style = neighbours[-1].style if neighbours else '"'
    if style == "'":
        return "'" + item.replace("'", "''") + "'"
    is_word = item[0].isalpha() and all(char.isalnum() or char in " -_./" for char in item)
    return item if not style and is_word and item.lower() not in ("true", "false", "null") else quoted(item)
