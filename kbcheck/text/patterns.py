"""Regular expressions that cost nothing until they are used."""

import re
from typing import Any, AnyStr, cast


class _Deferred:
    def __init__(self, source: str | bytes, flags: int) -> None:
        self._source = source
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        # Keeping the bound method means that later calls never come back here.
        value = getattr(re.compile(self._source, self._flags), name)
        setattr(self, name, value)
        return value


def pattern(source: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Like `re.compile`, but on first use: compiling them all would be a tenth of a hook's time."""
    return cast("re.Pattern[AnyStr]", _Deferred(source, flags))


BLANK_LINE = pattern(r"\n[ \t\r]*\n")

LIST_MARKER = r"(?:[-*+]|\d{1,9}[.)])"
CONTAINERS = rf"[ \t>]{{0,40}}+(?:{LIST_MARKER}[ \t][ \t>]{{0,8}}+){{0,4}}"
"""What quotations and list items put before the content of a line."""
BLOCK_START = (
    rf"[ \t>]{{0,40}}+(?:\r?\n|\Z|{LIST_MARKER}[ \t]|#{{1,6}}[ \t]|\||(?:--+|==+|\*\*\*+|___+)[ \t\r]*\n)"
)
"""A line that does not go on with the paragraph above it."""
