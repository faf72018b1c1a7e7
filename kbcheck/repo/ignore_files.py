"""Which paths no ignore pattern can match, so that git need not be asked about each dead link."""

import os
from functools import cache

from kbcheck.system.files import read_file
from kbcheck.system.paths import folder_of, folders_up, native
from kbcheck.text.patterns import pattern

# From a class or an escape on, nothing is taken for literal. Nor is a letter that a system may recompose.
_NOT_LITERAL = pattern(r"[\[\\\0].*|[*?]|[^!-~]")


class IgnoreFiles:
    def __init__(self, root: str, exclude_file: str) -> None:
        self._excluded = _literals_in(exclude_file)
        self._in_folder = cache(lambda folder: _literals_in(native(root, f"{folder}.gitignore")))

    def may_ignore(self, path: str) -> bool:
        """Whether the path holds the longest literal run of some pattern, without which none can match."""
        files = self._excluded, *map(self._in_folder, folders_up(folder_of(path)))
        bounded = f"/{path}/"
        return any(literal in bounded for literals in files for literal in literals)


def _literals_in(name: str) -> set[str]:
    if not os.path.lexists(name):
        return set()
    data = read_file(name)
    if not isinstance(data, bytes):
        return {""}
    lines = (line.removesuffix("\r") for line in data.decode("utf-8-sig", "replace").split("\n"))
    # A pattern starts and ends where a name does, so `lib/` leaves no doubt about `calibration.md`.
    patterns = (f"/{line.strip('/')}/" for line in lines if line and not line.startswith(("#", "!")))
    return {max(_NOT_LITERAL.split(one), key=len) for one in patterns}
