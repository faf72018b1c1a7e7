"""A progress line on a terminal, for runs that last long enough to wonder about."""

import sys
import time

_QUIET_SECONDS = 1.0
_REDRAW_SECONDS = 0.1


class ProgressLine:
    def __init__(self) -> None:
        self._next_draw = time.monotonic() + _QUIET_SECONDS
        self._width = 0

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() >= self._next_draw:
            self._next_draw = time.monotonic() + _REDRAW_SECONDS
            self._draw(f"kbcheck: {done:,} of {total:,} documents")

    def clear(self) -> None:
        if self._width:
            self._draw("")

    def _draw(self, line: str) -> None:
        print(f"\r{line:<{self._width}}\r", end="", file=sys.stderr, flush=True)
        self._width = len(line)
