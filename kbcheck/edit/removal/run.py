"""One removal, from the command line's words to the disk or a patch."""

import os

from kbcheck.edit.move.plan import Plan
from kbcheck.edit.move.request import Request, absolute
from kbcheck.edit.move.run import MoveOutcome, carry_out, previewed
from kbcheck.edit.removal.naming import read_name
from kbcheck.edit.removal.planning import RemovalPlanner
from kbcheck.system.paths import portable
from kbcheck.topics.workspace import Workspace
from kbcheck.vault.session import Session, in_session


def remove(
    workspace: Workspace, name: str, command: str, *, is_preview: bool, use_cache: bool
) -> MoveOutcome:
    def work(session: Session) -> tuple[Request, Plan]:
        planner = RemovalPlanner(session, read_name(name, workspace))
        return planner.request, planner.plan()

    def planned() -> tuple[Request, Plan]:
        return in_session(workspace, work, use_cache=use_cache)

    if is_preview:
        return previewed(workspace, planned)
    wish = ["rm", portable(os.path.relpath(absolute(name), workspace.root))]
    return carry_out(workspace, wish, command, planned)
