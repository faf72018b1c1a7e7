"""TOML frontmatter as the nodes that YAML gives. `tomllib` tells no places, so those are looked up in the text."""

import tomllib
from datetime import date, time
from typing import Any

from kbcheck.text.nodes import Node, YamlError
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import typed
from kbcheck.text.spans import line_end, line_starts

_STRING = r'''"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}|\'\'\'.*?\'{3,5}|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+\''''
_TOKEN = pattern(rf"""(?s)#[^\n]*|{_STRING}|[\[\]{{}}=,\n]|[^\s\[\]{{}}=,#"']+""")
_ERROR_PLACE = pattern(r" \(at (?:line (\d+), column \d+|end of document)\)\Z")
# tomllib takes quadratic time over the parts of a key.
_LONG_KEY = pattern(r"""(?m)(?:^|[{,])[ \t\[]{0,40}+(?:[\w"' -]{1,40}+\.){100}""")

_Token = tuple[int, int, str]


def read_toml(toml: str) -> dict[str, tuple[Node, Node]]:
    if long_key := _LONG_KEY.search(toml):
        raise YamlError("it has a key of more than 100 parts", long_key.start(), past_limit=True)
    try:
        values = tomllib.loads(toml)
        places = _places(toml)
        pairs = {}
        for key, value in values.items():
            (start, end, _), tokens = places.get(key, ((0, line_end(toml, 0), ""), []))
            pairs[key] = Node(key, key, start, end, ""), _node(value, tokens, start, end)
    except RecursionError:
        raise YamlError("it is nested too deeply", 0, past_limit=True) from None
    except ValueError as error:
        place = _ERROR_PLACE.search(str(error))
        offset = line_starts(toml)[int(place[1]) - 1] if place and place[1] else len(toml)
        cause = _ERROR_PLACE.sub("", str(error))
        raise YamlError(f"as TOML, {cause[:1].lower()}{cause[1:]}", offset) from None
    return pairs


def _places(toml: str) -> dict[str, tuple[_Token, list[_Token]]]:
    """For each top-level name, its token and those of its value. A table has only the name in its first header."""
    places: dict[str, tuple[_Token, list[_Token]]] = {}
    statement: list[_Token] = []
    depth = 0
    is_top_level = True
    for found in _TOKEN.finditer(toml + "\n"):
        token = found[0]
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if token[0] not in "#\n":
            statement.append((*found.span(), token))
        elif statement and not depth:
            is_header = statement[0][2] == "["
            is_top_level = is_top_level and not is_header
            name = next(one for one in statement if one[2] != "[")
            key = name[2][1:-1] if name[2][0] in "\"'" else name[2].partition(".")[0]
            if is_header or is_top_level:
                places.setdefault(key, (name, [] if is_header else statement[2:]))
            statement = []
    return places


def _node(value: Any, tokens: list[_Token], start: int, end: int) -> Node:
    """Makes a node of a TOML value. `start` and `end` stand in for a place that the tokens do not show."""
    if tokens:
        start, end = tokens[0][0], tokens[-1][1]
    if isinstance(value, dict):
        pairs = {
            key: (Node(key, key, start, end, ""), _node(one, [], start, end)) for key, one in value.items()
        }
        node = Node({key: pair[1].value for key, pair in pairs.items()}, None, start, end, "")
        node.pairs = pairs
        return node
    if isinstance(value, list):
        written = [[token] for token in tokens[1:-1] if token[2] != ","]
        is_flat = bool(tokens) and len(written) == len(value)
        items = [_node(one, written[at] if is_flat else [], start, end) for at, one in enumerate(value)]
        node = Node([item.value for item in items], None, start, end, "[" if is_flat else "")
        node.items = items
        return node
    if isinstance(value, date | time):
        return Node(typed(value.isoformat()), value.isoformat(), start, end, "")
    if isinstance(value, str):
        return Node(value, value, start, end, "'" if tokens and tokens[0][2][0] == "'" else '"')
    return Node(value, tokens[0][2] if tokens else str(value), start, end, "")
