"""A parsed YAML value that remembers where and how it was written."""

from kbcheck.text.scalars import Value


class YamlError(Exception):
    def __init__(self, cause: str, offset: int, *, past_limit: bool = False) -> None:
        super().__init__(cause)
        self.offset = offset
        self.past_limit = past_limit


class Node:
    __slots__ = ("end", "items", "pairs", "start", "style", "value", "written")

    def __init__(self, value: Value, written: str | None, start: int, end: int, style: str) -> None:
        self.value = value
        self.written = written
        """A scalar's text before typing; None for a collection."""
        self.start = start
        self.end = end
        self.style = style
        """A scalar's opening quote, `|` or `>`; `[` for a flow collection; `*` for an alias; else empty."""
        self.items: list[Node] | None = None
        self.pairs: dict[str, tuple[Node, Node]] | None = None
