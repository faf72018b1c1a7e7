"""Sending a report to standard output or a file, in the format that was asked for."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TextIO

from kbcheck.engine.options import Report
from kbcheck.errors import KbcheckError
from kbcheck.report.presentation import Presentation

_MODULES = {"json": "json_format", "sarif": "sarif", "gitlab": "gitlab"}


def emit(report: Report, presentation: Presentation) -> None:
    with opened(presentation.output) as stream:
        _write(report, presentation, stream)


@contextmanager
def opened(output: str | None) -> Iterator[TextIO]:
    """The file of that name, or standard output."""
    if output is None:
        yield sys.stdout
        return
    try:
        with open(output, "w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
            yield file
    except OSError as error:
        raise KbcheckError(f"{output}: cannot be written: {error.strerror}") from None


def _write(report: Report, presentation: Presentation, stream: TextIO) -> None:
    if presentation.format == "github":
        from kbcheck.report.github.annotations import render

        stream.write(render(report, presentation))
        return
    if presentation.format in _MODULES:
        from kbcheck.report.selection import for_programs

        module = import_module(f"kbcheck.report.{_MODULES[presentation.format]}")
        stream.write(module.render(for_programs(report, presentation), presentation))
        return

    from kbcheck.report.terminal import write_pieces
    from kbcheck.report.text import render_text

    write_pieces(render_text(report, presentation), stream, presentation.color)
