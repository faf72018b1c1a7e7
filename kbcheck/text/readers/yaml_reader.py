"""YAML to nodes, from `ruamel.yaml`'s event stream.

Events are fifty times cheaper than a round-trip load, carry positions and styles, and let nesting and alias
expansion be bounded before they cost anything. The native parser and the pure one differ over a byte order mark
inside the text, and word a malformed `!tag` differently.
"""

from collections.abc import Callable
from typing import Any

from kbcheck.text.nodes import Node, YamlError
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import Value, printed, typed

MAX_DEPTH = 100
MAX_ALIAS_EXPANSION = 1_000_000
"""The characters that all aliases of one document may stand for."""

_FORBIDDEN = pattern("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_ESCAPED_SLASH = pattern(r"(?<!\\)(?:\\\\)*\\/")
_ESCAPED_SURROGATE = pattern(r"\\u[dD][89abAB]")
_TAB_ONLY_LINE = pattern(r"(?m)^[ \t]+(?=\r?$)")
_INNER_COLON = pattern(r""":(?=[^\s,\[\]{}])(?<!["'\]}]:)(?<!<tag:)""")
_INNER_QUESTION_MARK = pattern(r"\?(?:(?<=[^\s,\[{]\?)|(?<=\w \?))")
_COLON = "\U0010fffc"
_QUESTION_MARK = "\U0010fffd"
_STANDARD_TAG = "tag:yaml.org,2002:"

_NextEvent = Callable[[], Any]


def read_yaml(text: str, *, like_kb: bool) -> Node | None:
    """The first document, or None if there is none. `like_kb` also refuses the valid YAML that kb refuses."""
    if forbidden := _FORBIDDEN.search(text):
        code = ord(forbidden[0])
        cause = f"control character U+{code:04X} is not allowed"
        raise YamlError("it is not UTF-8" if 0xD800 <= code <= 0xDFFF else cause, forbidden.start())
    if not like_kb and "\t" in text:
        text = _TAB_ONLY_LINE.sub(lambda line: line[0].replace("\t", " "), text)
    disguised = _disguised(text, like_kb)
    # The C parser refuses an emoji that is escaped as in JSON, which editors accept.
    fast = _c_events(disguised) if like_kb or not _ESCAPED_SURROGATE.search(text) else None
    return _Builder(text, fast or _python_events(disguised), like_kb, disguised is not text).document()


def _disguised(text: str, like_kb: bool) -> str:
    """Puts stand-ins for the `:` and `?` that are only text.

    kb's parser accepts that `:`, and editors accept both, so where they can only be text they get stand-ins.
    """
    # The C parser takes `:` and `?` for syntax anywhere inside brackets, as in `[https://a.test/?b]`.
    if not ("[" in text or "{" in text) or _COLON in text or _QUESTION_MARK in text:
        return text
    disguised = _INNER_COLON.sub(_COLON, text)
    if not like_kb and "?" in text:
        disguised = _INNER_QUESTION_MARK.sub(_QUESTION_MARK, disguised)
    return disguised


def _c_events(text: str) -> _NextEvent | None:
    try:
        from _ruamel_yaml import CParser
    except ImportError:
        return None
    next_event: _NextEvent = CParser(text).get_event
    return next_event


def _python_events(text: str) -> _NextEvent:
    from kbcheck.text.readers.pure_yaml import events

    return events(text).__next__


class _Builder:
    def __init__(self, text: str, next_event: _NextEvent, like_kb: bool, is_disguised: bool) -> None:
        self._text = text
        self._is_disguised = is_disguised
        self._next = next_event
        self._like_kb = like_kb
        self._anchors: dict[str, tuple[Node, int, int]] = {}
        self._expanded = 0
        self._deepest = 0

    def document(self) -> Node | None:
        from ruamel.yaml.error import YAMLError

        try:
            self._next()
            if type(self._next()).__name__ != "DocumentStartEvent":
                return None
            root = self._node(self._next(), 0, in_flow=False)
            self._next()
        except YAMLError as error:
            raise _located(error) from None
        except (ValueError, AssertionError, OverflowError) as error:
            # The Python parser lets these out for a bad escape or `%YAML` line.
            raise YamlError(str(error), 0) from None
        return root

    def _node(self, event: Any, depth: int, *, in_flow: bool) -> Node:
        kind = type(event).__name__
        if kind == "AliasEvent":
            return self._alias(event, depth)
        if event.anchor is not None:
            expanded, deepest, self._deepest = self._expanded, self._deepest, depth
        node = self._scalar(event, in_flow) if kind == "ScalarEvent" else self._collection(event, kind, depth)
        if event.anchor is not None:
            size = node.end - node.start + self._expanded - expanded
            self._anchors[event.anchor] = node, size, self._deepest - depth
            self._deepest = max(self._deepest, deepest)
        return node

    def _alias(self, event: Any, depth: int) -> Node:
        start = event.start_mark.index
        if event.anchor not in self._anchors:
            raise YamlError(f"`*{event.anchor}` names no earlier anchor", start)
        target, size, height = self._anchors[event.anchor]
        self._expanded += size
        if self._expanded > MAX_ALIAS_EXPANSION:
            cause = f"it has aliases that expand past the limit of {MAX_ALIAS_EXPANSION:,} characters"
            raise YamlError(cause, start, past_limit=True)
        self._descend(depth + height, start)
        node = Node(target.value, target.written, start, event.end_mark.index, "*")
        node.items, node.pairs = target.items, target.pairs
        return node

    def _descend(self, depth: int, offset: int) -> None:
        if depth > MAX_DEPTH:
            raise YamlError(f"it nests deeper than the limit of {MAX_DEPTH}", offset, past_limit=True)
        self._deepest = max(self._deepest, depth)

    def _scalar(self, event: Any, in_flow: bool) -> Node:
        written, style = event.value, event.style or ""
        start, end = event.start_mark.index, event.end_mark.index
        if self._is_disguised and not written.isascii():
            written = written.replace(_COLON, ":").replace(_QUESTION_MARK, "?")
        if style == '"' and "\\" in self._text[start:end]:
            written = self._checked_escapes(written, start, end)
        elif in_flow and self._like_kb and not style and "?" in written:
            raise YamlError("kb does not accept `?` in an unquoted item inside brackets", start)
        if event.ctag is not None:
            return Node(_tagged(str(event.tag), written, style, start), written, start, end, style)
        return Node(written if style else typed(written), written, start, end, style)

    def _checked_escapes(self, written: str, start: int, end: int) -> str:
        joined = written.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if self._like_kb and (joined != written or _ESCAPED_SLASH.search(self._text, start, end)):
            raise YamlError("kb does not accept the escape `\\/` or an escaped surrogate", start)
        return joined

    def _collection(self, event: Any, kind: str, depth: int) -> Node:
        start, flow = event.start_mark.index, bool(event.flow_style)
        self._descend(depth + 1, start)
        children = []
        while not type(event := self._next()).__name__.endswith("EndEvent"):
            children.append(self._node(event, depth + 1, in_flow=flow))
        end = children[-1].end if children and not flow else event.end_mark.index
        node = Node(None, None, start, end, "[" if flow else "")
        if kind == "SequenceStartEvent":
            node.items = children
            node.value = [child.value for child in children]
        else:
            node.pairs = _pairs(children, top_level=depth == 0)
            node.value = {name: value.value for name, (_, value) in node.pairs.items()}
        return node


def _pairs(children: list[Node], *, top_level: bool) -> dict[str, tuple[Node, Node]]:
    pairs = {}
    merged: list[Node] = []
    seen = set()
    for key, value in zip(children[::2], children[1::2], strict=True):
        if key.written is None:
            raise YamlError("a list or mapping cannot be a key (an unfilled `{{template}}`?)", key.start)
        if key.written in seen:
            raise YamlError(f"the key `{key.written}` is repeated", key.start)
        seen.add(key.written)
        if key.written == "<<" and not key.style:
            merged = [value] if value.items is None else value.items
        elif not top_level:
            pairs[printed(key.value)] = key, value
        elif key.value is not None:
            pairs[key.written] = key, value
    for source in merged:
        if source.pairs is None:
            raise YamlError("`<<` can only merge mappings", source.start)
        pairs = source.pairs | pairs
    return pairs


def _tagged(tag: str, written: str, style: str, offset: int) -> Value:
    name = tag.removeprefix(_STANDARD_TAG)
    if name == "binary":
        from base64 import b64decode

        try:
            return b64decode("".join(written.split()), validate=True).decode(errors="replace")
        except ValueError:
            raise YamlError("the `!!binary` value is not base64", offset) from None
    if tag == "!" and not style:
        return typed(written)
    wanted = {"int": "int", "float": "float", "bool": "bool", "null": "NoneType", "timestamp": "Time"}.get(
        name
    )
    if wanted is None:
        return written
    value = typed(written)
    if name == "float" and type(value) is int:
        return float(value)
    if type(value).__name__ != wanted:
        raise YamlError(f"`{written}` is not a `!!{name}`", offset)
    return value


def _located(error: Any) -> YamlError:
    problem = getattr(error, "problem", None) or getattr(error, "reason", None) or "it is not YAML"
    context = getattr(error, "context", None) or ""
    mark = getattr(error, "problem_mark", None)
    # What was left open is more use than the place, often the end, where the parser gave up on it.
    if any(opened in context for opened in ("quoted", "flow", "simple key")):
        mark = error.context_mark or mark
    return YamlError(f"{problem} {context}".strip(), mark.index if mark else 0)
