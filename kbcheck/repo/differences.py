"""The changed files that git lists between two trees."""

from typing import NamedTuple

SYMLINK = "120000"
SUBMODULE = "160000"
ABSENT = "000000"


class Difference(NamedTuple):
    status: str
    old_mode: str
    old_id: str
    new_id: str
    old_path: str
    path: str
    new_mode: str = ""


def differences(raw: str) -> list[Difference]:
    return by_commit(raw)[0]


def by_commit(raw: str) -> list[list[Difference]]:
    """Parses git's raw diff into one list of differences for each commit."""
    fields = iter(raw.split("\0")[:-1])
    found: list[list[Difference]] = [[]]
    for header in fields:
        if not header.startswith(":"):
            found.append([])
            continue
        old_mode, new_mode, old_id, new_id, status = header[1:].split(" ")
        old_path = next(fields)
        path = next(fields) if status[0] in "RC" else old_path
        found[-1].append(Difference(status[0], old_mode, old_id, new_id, old_path, path, new_mode))
    return found
