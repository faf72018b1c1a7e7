"""A shortcut for the frontmatter that nearly everyone writes: one-line scalars, and lists of them.

It gives the same nodes as `yaml_reader` in a quarter of the time, and spares a hook the import of
`ruamel.yaml`. It never reports an error: on anything else it gives up, and the real parser decides.
"""

from kbcheck.text.nodes import Node
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import WORDS, typed

# Possessive, or the matcher keeps a frame for each doubled quote.
_QUOTED = r""""[^"\\\n]*"|'[^'\n]*(?:''[^'\n]*)*+'"""
_PLAIN_START = r"""[^-\s?:,\[\]{}#&*!|>'"%@`]"""
_IN_FLOW = r"[^,\[\]{}?#:]"
_LINE = pattern(
    rf"(?:([A-Za-z_][A-Za-z0-9_-]{{0,99}}):|( *)-(?= )|#[^\n]*|)"
    rf"(?: +({_QUOTED}|(?:{_PLAIN_START}|\[)[^\r\n]*+))? *\r?\n|(.)"
)
_FLOW_ITEM = pattern(rf" *({_QUOTED}|{_PLAIN_START}{_IN_FLOW}*+(?::(?=[^\s,\[\]{{}}]){_IN_FLOW}*+)*) *[,\]]")

_Pairs = dict[str, tuple[Node, Node]]


def read_flat(yaml: str) -> _Pairs | None:
    printable = yaml.replace("\n", "")
    if not printable.isprintable() and not yaml.replace("\r\n", "").replace("\n", "").isprintable():
        return None
    pairs: _Pairs = {}
    # The value of the last key, while items can still be added to it.
    open_list: Node | None = None
    list_indent = None
    position = 0
    for line in _LINE.finditer(yaml):
        key, indent, written, stray = line.groups()
        value = _value(yaml, written, line.start(3)) if written else None
        if value is None and (written or stray or indent is not None):
            return None
        if key:
            end = position + len(key)
            name = Node(WORDS.get(key, key), key, position, end, "")
            if key in pairs or name.value is None:
                return None
            open_list, list_indent = None if value else Node(None, "", end + 1, end + 1, ""), None
            pairs[key] = name, value or open_list  # type: ignore[assignment]
        elif value:
            if indent is None or open_list is None or list_indent not in (None, indent):
                return None
            if list_indent is None:
                list_indent, open_list.start = indent, position + len(indent)
                items = open_list.items = []
                values = open_list.value = []
                open_list.written = None
            items.append(value)
            values.append(value.value)
            open_list.end = value.end
        position = line.end()
    return pairs


def _value(yaml: str, written: str, start: int) -> Node | None:
    first = written[0]
    if first == '"':
        return Node(written[1:-1], written[1:-1], start, start + len(written), first)
    if first == "'":
        text = written[1:-1].replace("''", "'")
        return Node(text, text, start, start + len(written), first)
    written = written.rstrip(" ")
    if first == "[":
        return _flow_list(yaml, start, start + len(written))
    if ": " in written or " #" in written or written[-1] == ":":
        return None
    return Node(typed(written), written, start, start + len(written), "")


def _flow_list(yaml: str, start: int, end: int) -> Node | None:
    items = []
    position = end if yaml[start:end] == "[]" else start + 1
    while position < end or yaml[position - 1] != "]":
        found = _FLOW_ITEM.match(yaml, position, end)
        item = _value(yaml, found[1], found.start(1)) if found else None
        if found is None or item is None or (found[0][-1] == "]" and found.end() < end):
            return None
        items.append(item)
        position = found.end()
    node = Node([item.value for item in items], None, start, end, "[")
    node.items = items
    return node
