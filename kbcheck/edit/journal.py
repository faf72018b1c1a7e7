"""The record of a write, kept from before its first step until after its last.

Halfway through a move, a link could have been written for the old places or for the new, so no second run could
plan it again. Such a write is recorded with its command, which alone finishes it. Fixes can be planned again, and
only owe kb's log the rows of the documents that they wrote, which any later write appends.
"""

import json
import os
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from kbcheck.edit.state_file import WaitingRow, locked_state, waiting_rows
from kbcheck.edit.writes import Rewrite, Writes, by_topic
from kbcheck.errors import KbcheckError
from kbcheck.kb.log import STATE_LOG
from kbcheck.kb.rows import decode_object, decode_row
from kbcheck.system.atomic import clear_temporaries, replace_file, writable_name
from kbcheck.system.files import MAX_LOG_BYTES, read_file
from kbcheck.system.locks import locked_folder
from kbcheck.system.paths import folder_of, native
from kbcheck.topics.workspace import Workspace

# Version 0.1 kept the journal of a move under this name, so that is found with no more code.
_NAME = "kbcheck-move"
RELEASED_FIX_JOURNAL = ".decisions/.kbcheck-journal"


class Errand(NamedTuple):
    """The command that a write belongs to. All of it is stored as JSON."""

    wish: list[Any]
    """What tells the command from any other, in whichever folder it is run."""
    command: str
    """As the user typed it."""
    request: Any
    report: Any
    """This and `request` are what the command needs to say what it did."""


class Journal:
    def __init__(self, workspace: Workspace) -> None:
        root, git = workspace.root, workspace.git
        # An agent's sandbox may let it write the files, and not git's folder.
        names = [*([git.git_path(_NAME)] if git else []), os.path.join(root, f".{_NAME}")]
        writable = (name for name in names if os.access(os.path.dirname(name), os.W_OK))
        self.name = next(filter(os.path.lexists, names), None) or next(writable, names[0])

    def write(self, writes: Writes, errand: Errand | None) -> None:
        renames, rewrites, removal = writes
        fields = {
            **(errand._asdict() if errand else {}),
            "renames": renames,
            "rewrites": [
                [path, _text(old), _text(new), root, row and row.encode(), replaces and replaces.encode()]
                for path, old, new, root, row, replaces in rewrites
            ],
            "removal": removal and [removal[0], _text(removal[1])],
        }
        replace_file(self.name, json.dumps(fields).encode())

    def read(self, wish: list[Any] | None = None) -> tuple[Writes | None, Errand | None]:
        """What an interrupted run left. Raises if only another command than the wish's can finish it."""
        if not os.path.lexists(self.name):
            return None, None
        try:
            with open(self.name, "rb") as file:
                fields = json.load(file)
            writes = _writes(fields)
            errand = Errand(*(fields[name] for name in Errand._fields)) if "wish" in fields else None
        except (OSError, ValueError, KeyError, TypeError):
            raise KbcheckError(
                f"{self.name}: the record of an unfinished write is damaged; delete it"
            ) from None
        if errand and errand.wish != wish:
            raise KbcheckError(
                f"`{errand.command}` was interrupted: run it again to finish it, or delete {self.name}"
            )
        return writes, errand

    def remove(self) -> None:
        with suppress(FileNotFoundError):
            os.remove(self.name)


class Leftovers(NamedTuple):
    """What interrupted runs left."""

    logs: list[str]
    """The logs that have now been given the rows that fixes owed them."""
    unfinished: tuple[Writes, Errand] | None
    """A write of this same command, for it to finish."""


@contextmanager
def exclusive(workspace: Workspace, wish: list[Any] | None = None) -> Iterator[Leftovers]:
    """Keeps other runs from writing. Hold it from before the files are read until the last is written."""
    root = workspace.root
    with locked_folder(root):
        journal = Journal(workspace)
        writes, errand = journal.read(wish)
        clear_temporaries(os.path.dirname(journal.name))
        logs = []
        for folder in {folder_of(path) for path in workspace.disk_tree().files}:
            with suppress(OSError):
                clear_temporaries(writable_name(root, folder))
                if folder.endswith(".decisions/"):
                    logs += _settle_released_journal(root, folder.removesuffix(".decisions/"))
        if writes and not errand:
            logs += _settle(workspace, writes)
            journal.remove()
        yield Leftovers(logs, (writes, errand) if writes and errand else None)


def _settle(workspace: Workspace, writes: Writes) -> Iterator[str]:
    """Appends the rows that interrupted fixes owe, and yields the logs that gained any."""
    for topic_root, rewrites in by_topic(writes.rewrites).items():
        log_path = topic_root + STATE_LOG
        if not os.path.lexists(native(workspace.root, log_path)):
            continue
        try:
            with locked_state(workspace.root, topic_root) as state:
                appended = state.settle(waiting_rows(rewrites))
        except OSError as error:
            raise KbcheckError(
                f"{workspace.shown(log_path)}: {error.strerror}; an interrupted fix has rows to add to it"
            ) from None
        if appended:
            yield log_path


def _settle_released_journal(root: str, topic_root: str) -> list[str]:
    """The same for the journal that version 0.1 kept in each topic, with a waiting row on each line."""
    name = writable_name(root, topic_root + RELEASED_FIX_JOURNAL)
    if not isinstance(data := read_file(name, MAX_LOG_BYTES), bytes):
        return []
    waiting = []
    for line in data.decode(errors="replace").split("\n"):
        with suppress(ValueError, KeyError, TypeError):
            entry = decode_object(line)
            replaces = decode_row(entry["replaces"]) if entry["replaces"] else None
            waiting.append(
                WaitingRow(decode_row(entry["row"]), replaces, entry["sha256"], dict(entry["owned"]))
            )
    with locked_state(root, topic_root) as state:
        appended = state.settle(waiting)
    os.remove(name)
    return [topic_root + STATE_LOG] if appended else []


def _text(data: bytes) -> str:
    return b64encode(data).decode()


def _writes(fields: dict[str, Any]) -> Writes:
    rewrites = [
        Rewrite(
            path, b64decode(old), b64decode(new), root, row and decode_row(row), stored and decode_row(stored)
        )
        for path, old, new, root, row, stored in fields["rewrites"]
    ]
    # Version 0.1 stored one rename, or null.
    renames = fields["renames"] if "renames" in fields else filter(None, [fields["rename"]])
    removal = fields["removal"] and (fields["removal"][0], b64decode(fields["removal"][1]))
    return Writes([(old, new) for old, new in renames], rewrites, removal)
