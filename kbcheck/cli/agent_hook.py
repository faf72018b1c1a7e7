"""`kbcheck hook agent`: a check after an agent's edit and at its stop, and a refusal to edit an immutable file."""

import json
import os
import sys
from contextlib import chdir, suppress

from kbcheck.cli.arguments import Parser
from kbcheck.cli.check import checked
from kbcheck.cli.main import guarded
from kbcheck.engine.options import Changed, Options, Report
from kbcheck.errors import KbcheckError, NothingToCheckError
from kbcheck.hosts.agents.memory import remembered
from kbcheck.hosts.agents.payload import Call, read_call, read_payload
from kbcheck.hosts.agents.wording import after_edit, at_stop, is_unwritten, refusal
from kbcheck.repo.disk_tree import DiskTree
from kbcheck.repo.git import find_root
from kbcheck.rules.base.finding import ERROR, NOTICE, Finding
from kbcheck.setup.agent_hosts import BEFORE_EDIT, DEFAULT_HOST, HOSTS, STOP, filled, reply_shape
from kbcheck.system.paths import folder_of, portable
from kbcheck.topics.workspace import Workspace


def main(arguments: list[str]) -> int:
    """Always 0: hosts take some other codes for an order to block the agent."""
    guarded(lambda: _respond(arguments))
    return 0


def _respond(arguments: list[str]) -> int:
    parser = Parser("hook agent", "Answer an agent host's event, which comes as JSON on standard input.")
    parser.add_argument(
        "--host",
        choices=HOSTS,
        default=DEFAULT_HOST,
        metavar="HOST",
        help=f"{', '.join(HOSTS)} ({DEFAULT_HOST})",
    )
    host = parser.parse_known_args(arguments)[0].host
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
    return 0


def _refusal(call: Call) -> str:
    for name in call.edited:
        # An edit goes through a symlink, to the file that it reaches.
        for file in dict.fromkeys((name, os.path.realpath(name))):
            if os.path.isfile(file) and find_root(os.path.realpath(os.path.dirname(file))):
                workspace = Workspace([file])
                (path,) = workspace.paths
                config = workspace.config_for(DiskTree(workspace.root, folders=()), folder_of(path))
                if config.matches(config.immutable, path):
                    return refusal(workspace.shown(path), config.name)
    return ""


def _news(call: Call) -> str:
    folders = [*call.folders, *map(os.path.dirname, call.edited)]
    roots = list(dict.fromkeys(filter(None, map(_repository_of, folders))))
    worth = _blocks if call.moment == STOP else _is_worth_telling
    news = []
    with remembered(call.session, roots) as memory:
        # The agent may since have left a repository that it edited.
        earlier = [root for root in memory.roots if root not in roots and _repository_of(root) == root]
        for root in [*roots, *earlier] if call.moment == STOP else roots:
            if report := _check(root):
                new = [finding for finding in report.findings if finding.new]
                news.append((report, memory.untold(root, call.moment, new, worth)))
    if not any(found for _, found in news):
        return ""
    return at_stop(news) if call.moment == STOP else after_edit(news)


def _is_worth_telling(finding: Finding) -> bool:
    return finding.severity != NOTICE


def _blocks(finding: Finding) -> bool:
    return finding.severity == ERROR and not is_unwritten(finding)


def _repository_of(folder: str) -> str | None:
    return find_root(os.path.realpath(folder))


def _check(root: str) -> Report | None:
    path = root
    # Windows has no relative path from one drive to another.
    with suppress(ValueError):
        path = os.path.relpath(root)
    try:
        with checked(Options([] if path == "." else [portable(path)], Changed())) as report:
            return report
    except NothingToCheckError:
        return None
