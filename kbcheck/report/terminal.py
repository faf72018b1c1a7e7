"""Writing pieces of text, in colour by `rich` where that is wanted."""

import os
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TextIO

if TYPE_CHECKING:
    from rich.style import Style

_STYLES = {
    "error": "bold red",
    "warning": "bold yellow",
    "notice": "bold cyan",
    "place": "bold",
    "topic": "bold",
    "total": "bold",
    "note": "dim",
}


def wants_color(when: str, stream: TextIO) -> bool:
    if when != "auto":
        return when == "always"
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (stream.isatty() and os.environ.get("TERM") != "dumb")


def write_pieces(pieces: Iterable[tuple[str, str]], stream: TextIO, color: str) -> None:
    """Importing all of `rich` would add a third to a hook's time, so each case takes only what it needs."""
    if not wants_color(color, stream):
        stream.write("".join([text for text, _ in pieces]))
    elif sys.platform == "win32":
        _write_through_console(pieces, stream)
    else:
        stream.write("".join([style.render(text) if style else text for text, style in _styled(pieces)]))


def _styled(pieces: Iterable[tuple[str, str]]) -> Iterator[tuple[str, "Style | None"]]:
    from rich.style import Style

    styles = {role: Style.parse(style) for role, style in _STYLES.items()}
    for text, role in pieces:
        line = text.rstrip("\n")
        yield line, styles.get(role)
        yield text[len(line) :], None


def _write_through_console(pieces: Iterable[tuple[str, str]], stream: TextIO) -> None:
    """A legacy Windows console knows no escape sequences."""
    from rich.console import Console
    from rich.segment import Segment, Segments

    # Segments are never read as markup, and are not wrapped.
    segments = Segments(Segment(text, style) for text, style in _styled(pieces))
    console = Console(file=stream, force_terminal=True, color_system="standard", no_color=False)
    console.print(segments, crop=False, soft_wrap=True, end="")
