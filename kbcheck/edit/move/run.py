"""One move, from the command line's words to the disk or a patch."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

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


Planning = Callable[[], tuple[Request, Plan]]


def move(workspace: Workspace, wish: Wish, command: str, *, is_preview: bool, use_cache: bool) -> MoveOutcome:
    planned = partial(_planned, workspace, wish, use_cache)
    if is_preview:
        return previewed(workspace, planned)
    old, new = (portable(os.path.relpath(name, workspace.root)) for name in (wish.old, wish.new))
    return carry_out(workspace, list(wish._replace(old=old, new=new)), command, planned)


def previewed(workspace: Workspace, planned: Planning) -> MoveOutcome:
    # It raises if a move is half done, since no plan could then be trusted.
    Journal(workspace).read()
    request, plan = planned()
    return MoveOutcome(request, plan, patch_of(workspace, plan.writes))


def carry_out(workspace: Workspace, wish: list[Any], command: str, planned: Planning) -> MoveOutcome:
    """Writes the plan, or else finishes the one that an interrupted run with the same wish has left."""
    with exclusive(workspace, wish) as leftovers:
        if leftovers.unfinished:
            writes, errand = leftovers.unfinished
            links, files, left_alone, notes = errand.report
            request = Request(*errand.request)
            plan = Plan(writes, links, files, [LeftAlone(*entry) for entry in left_alone], notes)
        else:
            request, plan = planned()
        saver = Saver(workspace, plan.writes)
        if any(plan.writes):
            saver.save_whole(Errand(wish, command, request, plan[1:]))
    return MoveOutcome(request, plan, changed=tuple(saver.changed))


def _planned(workspace: Workspace, wish: Wish, use_cache: bool) -> tuple[Request, Plan]:
    request = read_request(wish, workspace)
    return request, in_session(
        workspace, lambda session: Planner(session, request).plan(), use_cache=use_cache
    )
