"""`kbcheck hook agent`: a check after an agent's edit and at its stop, and a refusal to edit an immutable file.

Most calls follow a shell command that changed nothing, so whatever a check needs is imported only once one is due.
"""

import json
import os
import sys
from contextlib import chdir, closing
from importlib import import_module

from kbcheck.cli.main import complain, guarded
from kbcheck.errors import KbcheckError
from kbcheck.hosts.agents.disk_state import DiskState, disk_state
from kbcheck.hosts.agents.memory import KIND, Memory
from kbcheck.hosts.agents.payload import Call, read_call, read_payload
from kbcheck.repo.git import Git, find_root
from kbcheck.setup.agent_hosts import BEFORE_EDIT, DEFAULT_HOST, HOSTS, STOP, filled, reply_shape
from kbcheck.system.jottings import jotting
from kbcheck.system.paths import is_markdown, portable


def main(arguments: list[str]) -> int:
    """Always 0: hosts take some other codes for an order to block the agent."""
    guarded(lambda: _respond(arguments))
    return 0


def _respond(arguments: list[str]) -> int:
    host = _host(arguments)
    if sys.stdin is None or sys.stdin.isatty():
        raise KbcheckError("`hook agent` reads an event from an agent's host; by hand, use `--changed`")
    payload = read_payload(sys.stdin.buffer.read())
    call = read_call(payload)
    if not call.moment or (call.moment == STOP and not call.may_block):
        return 0
    with chdir(next(filter(os.path.isdir, call.folders), ".")):
        text = _refusal(call) if call.moment == BEFORE_EDIT else _news(call)
        if text:
            print(json.dumps(filled(reply_shape(host, call.moment, payload), text, call.event)))
        elif call.moment == BEFORE_EDIT:
            _copy_drafts(call)
    return 0


def _host(arguments: list[str]) -> str:
    match arguments:
        case []:
            return DEFAULT_HOST
        case ["--host", name] if name in HOSTS:
            return name

    from kbcheck.cli.arguments import Parser

    parser = Parser("hook agent", "Answer an agent host's event, which comes as JSON on standard input.")
    parser.add_argument(
        "--host",
        choices=HOSTS,
        default=DEFAULT_HOST,
        metavar="HOST",
        help=f"{', '.join(HOSTS)} ({DEFAULT_HOST})",
    )
    return str(parser.parse_known_args(arguments)[0].host)


def _refusal(call: Call) -> str:
    from kbcheck.hosts.agents.wording import refusal
    from kbcheck.repo.disk_tree import DiskTree
    from kbcheck.system.paths import folder_of
    from kbcheck.topics.workspace import Workspace

    for name in call.edited:
        # An edit goes through a symlink, to the file that it reaches.
        for file in dict.fromkeys((name, os.path.realpath(name))):
            if os.path.isfile(file) and _repository_of(os.path.dirname(file)):
                workspace = Workspace([file])
                (path,) = workspace.paths
                config = workspace.config_for(DiskTree(workspace.root, folders=()), folder_of(path))
                if config.matches(config.immutable, path):
                    return refusal(workspace.shown(path), config.name)
    return ""


def _copy_drafts(call: Call) -> None:
    """The owner may have written text since the hook last looked, or before the session began."""
    from kbcheck.hosts.agents.copies import Copies

    for name in map(os.path.realpath, call.edited):
        if is_markdown(name) and os.path.isfile(name) and (root := _repository_of(os.path.dirname(name))):
            path = portable(os.path.relpath(name, root))
            with jotting(KIND, f"session {call.session}", [root]) as session, closing(Git(root)) as git:
                copies = Copies(root, call.session, Memory(session.setdefault(root, {})).drafts)
                # A much longer copy is of a page that an earlier edit has gutted, and its finding rests on it.
                is_gutted = len(copies.longer(path) or b"") > 2 * os.path.getsize(name)
                is_held = copies.is_current(path) or is_gutted or copies.is_cut_down(path)
                if not is_held and path in disk_state(git).paths:
                    copies.keep(path)


def _news(call: Call) -> str:
    folders = [*call.folders, *map(os.path.dirname, call.edited)]
    roots = list(dict.fromkeys(filter(None, map(_repository_of, folders))))
    news, troubles = [], []
    # Calls of one session take turns, since a host runs them side by side after parallel edits.
    with jotting(KIND, f"session {call.session}", roots) as session:
        # The agent may since have left a repository that it edited.
        earlier = [root for root in session if root not in roots and _repository_of(root) == root]
        for root in [*roots, *earlier] if call.moment == STOP else roots:
            with closing(Git(root)) as git:
                if call.edited:
                    # A check is all but sure, so it is imported while git goes through the disk.
                    git.look_at_disk()
                    import_module("kbcheck.hosts.agents.news")
                memory, state = Memory(session.setdefault(root, {})), disk_state(git)
                if not memory.is_settled(state, call.moment):
                    from kbcheck.hosts.agents.news import news_in

                    try:
                        news += news_in(git, call, memory, state)
                    except KbcheckError as error:
                        complain(str(error))
                        troubles += _untold_trouble(str(error), call, memory, state)
    if not news and not troubles:
        return ""

    from kbcheck.hosts.agents.wording import after_edit, at_stop, unchecked

    findings = [at_stop(news) if call.moment == STOP else after_edit(news)] if news else []
    return "\n".join([*map(unchecked, troubles), *findings])


def _untold_trouble(message: str, call: Call, memory: Memory, state: DiskState) -> list[str]:
    """No agent reads standard error, so one that broke the settings would take the silence for a pass.

    Trouble never holds a stop.
    """
    is_in_the_change = any(path.rpartition("/")[2] in message for path in state.paths)
    untold = memory.untold(call.moment, [message] if is_in_the_change and call.moment != STOP else [])
    memory.tell(call.moment, untold)
    memory.settle(state, [])
    return untold


def _repository_of(folder: str) -> str | None:
    return find_root(os.path.realpath(folder))
