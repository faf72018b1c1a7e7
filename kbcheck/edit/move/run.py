"""One move, from the command line's words to the disk or a patch."""

import os
from typing import NamedTuple

from kbcheck.edit.journal import Errand, Journal, exclusive
from kbcheck.edit.move.patch import patch_of
from kbcheck.edit.move.plan import LeftAlone, Plan
from kbcheck.edit.move.planning import Planner
from kbcheck.edit.move.request import Request, Wish, read_request
from kbcheck.edit.saving import Saver
from kbcheck.system.paths import portable
from kbcheck.topics.workspace import Workspace
from kbcheck.vault.session import in_session


class MoveOutcome(NamedTuple):
    request: Request
    plan: Plan
    patch: bytes = b""
    changed: tuple[str, ...] = ()
    """Files that were not written, since someone else has written them meanwhile."""


def preview(workspace: Workspace, wish: Wish, *, use_cache: bool) -> MoveOutcome:
    # It raises if a move is half done, since no plan could then be trusted.
    Journal(workspace).read()
    request, plan = _planned(workspace, wish, use_cache)
    return MoveOutcome(request, plan, patch_of(workspace, plan.writes))


def move(workspace: Workspace, wish: Wish, command: str, *, use_cache: bool) -> MoveOutcome:
    old, new = (portable(os.path.relpath(name, workspace.root)) for name in (wish.old, wish.new))
    stored_wish = list(wish._replace(old=old, new=new))
    with exclusive(workspace, stored_wish) as leftovers:
        if leftovers.unfinished:
            writes, errand = leftovers.unfinished
            links, files, left_alone, notes = errand.report
            request = Request(*errand.request)
            plan = Plan(writes, links, files, [LeftAlone(*entry) for entry in left_alone], notes)
        else:
            request, plan = _planned(workspace, wish, use_cache)
        saver = Saver(workspace, plan.writes)
        if any(plan.writes):
            saver.save_whole(Errand(stored_wish, command, request, plan[1:]))
    return MoveOutcome(request, plan, changed=tuple(saver.changed))


def _planned(workspace: Workspace, wish: Wish, use_cache: bool) -> tuple[Request, Plan]:
    request = read_request(wish, workspace)
    return request, in_session(
        workspace, lambda session: Planner(session, request).plan(), use_cache=use_cache
    )
