"""The `text` and `concise` formats, as pieces of text with their roles."""

from collections.abc import Iterator

from kbcheck.engine.options import Report
from kbcheck.report.escaping import inert
from kbcheck.report.folding import Entry, fold
from kbcheck.report.presentation import Presentation
from kbcheck.report.summary import statistics_lines, summary_lines
from kbcheck.rules.base.finding import list_paths
from kbcheck.text.decoding import UnreadableError, read_text
from kbcheck.text.mentions import sentence_around

Piece = tuple[str, str]

_LONG_LINE = 140
_CONTEXT = 60


def render_text(report: Report, presentation: Presentation) -> Iterator[Piece]:
    if presentation.statistics:
        yield from ((f"{line}\n", role) for line, role in statistics_lines(report))
        return
    source = _Source(report)
    for entry in fold(report.findings):
        yield inert(f"{report.shown(entry.path)}:{entry.span[0]}:{entry.span[1]}: "), "place"
        yield f"{entry.severity} {entry.rule} ", entry.severity
        paths = (
            list_paths(list(map(report.shown, entry.other_paths)), presentation.max_paths)
            if entry.findings[1:]
            else ""
        )
        message = entry.message if entry.new else f"{entry.message} (not new)"
        if presentation.format == "concise":
            yield inert(f"{message}: {paths}; {entry.help}" if paths else message) + "\n", "plain"
            continue
        yield inert(message) + "\n", "plain"
        yield from _excerpt(entry, source)
        if paths:
            yield inert(f"  in: {paths}") + "\n", "plain"
        yield inert(f"  help: {entry.help}") + "\n\n", "note"
    if not presentation.quiet:
        yield from ((f"{line}\n", role) for line, role in summary_lines(report, presentation.max_paths))


class _Source:
    """The lines of one file at a time; entries come sorted by path."""

    def __init__(self, report: Report) -> None:
        self._read = report.read
        self._path = ""
        self._lines: list[str] = []

    def line(self, path: str, number: int) -> str:
        if path != self._path:
            data = self._read(path)
            self._path, self._lines = (
                path,
                _lines_of(data),
            )
        return self._lines[number - 1].rstrip("\r") if number <= len(self._lines) else ""


def _lines_of(data: bytes) -> list[str]:
    try:
        return read_text(data).split("\n")
    except UnreadableError:
        return []


def _excerpt(entry: Entry, source: _Source) -> Iterator[Piece]:
    number, column, end_number, end_column = entry.span
    is_about_the_file = number == end_number == column == end_column == 1
    line = "" if is_about_the_file else source.line(entry.path, number)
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
    before = inert(f"| {'...' * (left > 0)}{line[left:start]}")
    marked = inert(line[start:end])
    after = inert(line[end:right]) + "..." * (right < len(line))
    # The pieces are escaped apart to find their widths, and together in case a command straddles them.
    yield inert(f"  {number} {before}{marked}{after}") + "\n", "plain"
    yield f"  {' ' * len(str(number))} |{' ' * (_width(before) - 1)}", "plain"
    yield "^" * max(1, _width(marked)) + "\n", entry.severity


def _width(text: str) -> int:
    if text.isascii() or max(text) < "\u0300":
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
