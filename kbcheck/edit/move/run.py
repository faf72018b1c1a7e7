"""One move, from the command line's words to the disk or a patch."""

import os
from typing import NamedTuple

from kbcheck.edit.fix.apply import exclusive
from kbcheck.edit.move.journal import Journal
from kbcheck.edit.move.patch import patch_of
from kbcheck.edit.move.plan import Plan
from kbcheck.edit.move.planning import Planner
from kbcheck.edit.move.request import Request, Wish, read_request
from kbcheck.edit.move.saving import Saver
from kbcheck.errors import KbcheckError
from kbcheck.system.atomic import clear_temporaries
from kbcheck.topics.workspace import Workspace
from kbcheck.vault.session import in_session


class Outcome(NamedTuple):
    request: Request
    plan: Plan
    patch: bytes = b""
    changed: tuple[str, ...] = ()
    """Files that were not written, since someone else has written them meanwhile."""


def preview(workspace: Workspace, wish: Wish, command: str, *, use_cache: bool) -> Outcome:
    Journal(workspace, wish, command).read(finishes=False)
    request, plan = _planned(workspace, wish, use_cache)
    return Outcome(request, plan, patch_of(workspace, plan.writes))


def move(workspace: Workspace, wish: Wish, command: str, *, use_cache: bool) -> Outcome:
    journal = Journal(workspace, wish, command)
    with exclusive(workspace):
        clear_temporaries(os.path.dirname(journal.name))
        unfinished = journal.read(finishes=True)
        request, plan = unfinished or _planned(workspace, wish, use_cache)
        if not any(plan.writes):
            return Outcome(request, plan)
        saver = Saver(workspace, plan.writes)
        if not unfinished:
            saver.require_access()
            journal.write(request, plan)
        try:
            saver.rename()
        except KbcheckError:
            journal.remove()
            raise
        try:
            saver.rewrite()
        except KbcheckError as error:
            raise KbcheckError(f"{error}; the move is half done, and the same command finishes it") from None
        journal.remove()
    return Outcome(request, plan, changed=tuple(saver.changed))


def _planned(workspace: Workspace, wish: Wish, use_cache: bool) -> tuple[Request, Plan]:
    request = read_request(wish, workspace)
    return request, in_session(
        workspace, lambda session: Planner(session, request).plan(), use_cache=use_cache
    )
