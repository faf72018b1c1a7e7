"""The markers that git leaves of a merge that it could not finish."""

from collections.abc import Sequence

from kbcheck.text.patterns import pattern
from kbcheck.text.spans import Range, covers

_MARKER = pattern(r"\n(?:<{7}|>{7})(?: ([^\r\n]*))?(?=\r?\n|\Z)")
_REVISION = pattern(r"[\w./-]*\w(?::\S+)?|[0-9a-f]{7,40}(?:\.\.\.)? .*|Stashed changes")


def conflicts(lines: str, code: Sequence[Range]) -> list[Range]:
    """Each from its first marker to its last, or a marker that was left alone. In code they are an example.

    `lines` is the text with an LF before it. The other offsets, and those returned, index the text.
    """
    found: list[Range] = []
    is_open = False
    for marker in _MARKER.finditer(lines):
        start, end = marker.start(), marker.end() - 1
        if lines[start + 1] == "<":
            is_open = bool(marker[1]) and not covers(code, start)
            if is_open:
                found.append((start, end))
        elif is_open:
            found[-1] = found[-1][0], end
            is_open = False
        elif (
            _REVISION.fullmatch(marker[1] or "") and not covers(code, start) and not _is_quoted(lines, start)
        ):
            found.append((start, end))
    return found


def _is_quoted(lines: str, start: int) -> bool:
    """Whether the line above is quoted, as in a thread of mail that runs seven deep."""
    return lines.startswith("\n>", max(0, lines.rfind("\n", 0, start)))
