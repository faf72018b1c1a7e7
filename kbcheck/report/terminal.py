"""Writing pieces of text, in colour by `rich` where that is wanted."""

import os
from collections.abc import Iterable
from typing import TextIO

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
    """`rich` takes longer to import than a hook takes to run, so plain text does without it."""
    if not wants_color(color, stream):
        stream.write("".join([text for text, _ in pieces]))
        return

    from rich.console import Console
    from rich.segment import Segment, Segments
    from rich.style import Style

    styles = {role: Style.parse(style) for role, style in _STYLES.items()}
    segments = []
    for text, role in pieces:
        line = text.rstrip("\n")
        segments += [Segment(line, styles.get(role)), Segment(text[len(line) :])]
    # Segments are never read as markup, and are not wrapped.
    console = Console(file=stream, force_terminal=True, color_system="standard", no_color=False)
    console.print(Segments(segments), crop=False, soft_wrap=True, end="")
