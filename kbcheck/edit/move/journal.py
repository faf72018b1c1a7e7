"""The whole of a move, kept until it is done.

Halfway through, a link could have been written for the old places or for the new, so a second run cannot plan
again. It carries out the first run's plan.
"""

import json
import os
from base64 import b64decode, b64encode
from typing import Any

from kbcheck.edit.move.plan import LeftAlone, Plan, Rewrite, Writes
from kbcheck.edit.move.request import Request, Wish
from kbcheck.errors import KbcheckError
from kbcheck.kb.rows import decode_row
from kbcheck.system.atomic import replace_file
from kbcheck.system.paths import portable
from kbcheck.topics.workspace import Workspace


class Journal:
    def __init__(self, workspace: Workspace, wish: Wish, command: str) -> None:
        root, git = workspace.root, workspace.git
        self.name = os.path.join(root, git.git_path("kbcheck-move") if git else ".kbcheck-move")
        old, new = (portable(os.path.relpath(name, root)) for name in (wish.old, wish.new))
        self._wish = list(wish._replace(old=old, new=new))
        self._command = command

    def write(self, request: Request, plan: Plan) -> None:
        renames, rewrites, removal = plan.writes
        fields = {
            "wish": self._wish,
            "command": self._command,
            "request": request,
            "renames": renames,
            "rewrites": [
                [path, _text(old), _text(new), root, row and row.encode(), replaces and replaces.encode()]
                for path, old, new, root, row, replaces in rewrites
            ],
            "removal": removal and [removal[0], _text(removal[1])],
            "report": plan[1:],
        }
        replace_file(self.name, json.dumps(fields).encode())

    def read(self, *, finishes: bool) -> tuple[Request, Plan] | None:
        """What a killed run of the same command left. Raises if another move is unfinished."""
        if not os.path.lexists(self.name):
            return None
        try:
            with open(self.name, "rb") as file:
                fields = json.load(file)
            if not finishes or fields["wish"] != self._wish:
                raise KbcheckError(
                    f"`{fields['command']}` was interrupted: run it again to finish it, or delete {self.name}"
                )
            return Request(*fields["request"]), _plan(fields)
        except (ValueError, KeyError, TypeError):
            raise KbcheckError(
                f"{self.name}: the record of an unfinished move is damaged; delete it"
            ) from None

    def remove(self) -> None:
        os.remove(self.name)


def _text(data: bytes) -> str:
    return b64encode(data).decode()


def _plan(fields: dict[str, Any]) -> Plan:
    rewrites = [
        Rewrite(
            path, b64decode(old), b64decode(new), root, row and decode_row(row), stored and decode_row(stored)
        )
        for path, old, new, root, row, stored in fields["rewrites"]
    ]
    # Version 0.1 stored one rename, or null.
    renames, removal = fields.get("renames") or filter(None, [fields.get("rename")]), fields["removal"]
    links, files, left_alone, notes = fields["report"]
    writes = Writes(
        [(old, new) for old, new in renames], rewrites, removal and (removal[0], b64decode(removal[1]))
    )
    return Plan(writes, links, files, [LeftAlone(*entry) for entry in left_alone], notes)
