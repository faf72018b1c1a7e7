"""The source line of an entry, with its span marked."""

from collections.abc import Iterator

from kbcheck.engine.options import Report
from kbcheck.report.folding import Entry
from kbcheck.text.decoding import UnreadableError, read_text
from kbcheck.text.escaping import inert
from kbcheck.text.mentions import sentence_around

_LONG_LINE = 140
_CONTEXT = 60


def source_lines(report: Report, entries: list[Entry]) -> list[str]:
    """Empty for an entry about a whole file. Each file is read once, in whatever order the entries come."""
    by_path: dict[str, list[int]] = {}
    for position, entry in enumerate(entries):
        if tuple(entry.span) != (1, 1, 1, 1):
            by_path.setdefault(entry.path, []).append(position)
    found = [""] * len(entries)
    for path, positions in by_path.items():
        try:
            lines = read_text(report.read(path)).split("\n")
        except UnreadableError:
            continue
        for position in positions:
            if (number := entries[position].span[0]) <= len(lines):
                found[position] = lines[number - 1].rstrip("\r")
    return found


def excerpt(entry: Entry, line: str) -> Iterator[tuple[str, str]]:
    number, column, end_number, end_column = entry.span
    if not line.strip():
        return
    start = min(column - 1, len(line))
    end = min(
        len(line),
        end_column - 1 if end_number == number and end_column > column else len(line),
        start + _LONG_LINE,
    )
    left, right = 0, len(line)
    if right > _LONG_LINE:
        left, right = sentence_around(line, start, end)
        left, right = min(start, max(left, start - _CONTEXT)), max(end, min(right, end + _CONTEXT))
    before = inert(f"| {'...' if left else ''}{line[left:start]}")
    marked = inert(line[start:end])
    after = inert(line[end:right]) + ("..." if right < len(line) else "")
    # The pieces are escaped apart to find their widths, and together in case a command straddles them.
    yield inert(f"  {number} {before}{marked}{after}") + "\n", "plain"
    yield f"  {' ' * len(str(number))} |{' ' * (_width(before) - 1)}", "plain"
    yield "^" * max(1, _width(marked)) + "\n", entry.severity


def _width(text: str) -> int:
    if text.isascii() or max(text) < "\u0300":
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
