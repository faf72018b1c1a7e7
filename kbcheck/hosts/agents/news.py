"""Which findings in the uncommitted changes an agent is told of, and when."""

import os
from collections import Counter
from contextlib import suppress
from hashlib import sha256

from kbcheck.engine import run as engine
from kbcheck.engine.options import Changed, Options, Report
from kbcheck.errors import NothingToCheckError
from kbcheck.hosts.agents.disk_state import DiskState
from kbcheck.hosts.agents.drafts import Drafts
from kbcheck.hosts.agents.memory import KIND, Memory
from kbcheck.hosts.agents.payload import Call
from kbcheck.hosts.agents.wording import News, is_unwritten
from kbcheck.repo.git import Git
from kbcheck.rules.base.finding import ERROR, NOTICE, Finding
from kbcheck.rules.registry import RULES
from kbcheck.setup.agent_hosts import AFTER_EDIT, STOP
from kbcheck.system.jottings import jotting
from kbcheck.system.paths import native, portable
from kbcheck.topics.workspace import Workspace


def news_in(git: Git, call: Call, memory: Memory, state: DiskState) -> News:
    """What has not been said yet at such a moment. From now on it counts as said."""
    with jotting(KIND, f"authors {git.root}", [git.root]) as authors:
        report = _check(git, call, memory, state)
        present = _by_key([finding for finding in report.findings if finding.new] if report else [])
        _credit(authors, present, call, git.root)
        own = [key for key in present if call.session in authors.get(key, [call.session])]
    memory.forget_all_but(present)
    untold = {
        AFTER_EDIT: memory.untold(AFTER_EDIT, (key for key in present if _is_worth_telling(present[key]))),
        STOP: memory.untold(STOP, (key for key in own if _blocks(present[key]))),
    }
    memory.tell(call.moment, untold[call.moment])
    memory.settle(state, [moment for moment in untold if moment == call.moment or not untold[moment]])
    return [(report, [present[key] for key in untold[call.moment]])] if report and untold[call.moment] else []


def _is_worth_telling(finding: Finding) -> bool:
    rule = RULES[finding.rule]
    return (finding.severity != NOTICE or rule.is_urgent) and not rule.waits_for_stop(finding)


def _blocks(finding: Finding) -> bool:
    rule = RULES[finding.rule]
    is_error = finding.severity == ERROR and not is_unwritten(finding)
    return is_error or rule.holds_a_stop or rule.waits_for_stop(finding)


def _credit(authors: dict[str, list[str]], present: dict[str, Finding], call: Call, root: str) -> None:
    """A finding belongs to the session after whose tool it first showed, and to any that then edits its file."""
    for key in authors.keys() - present.keys():
        del authors[key]
    if call.moment != AFTER_EDIT:
        return
    edited = {os.path.realpath(name) for name in call.edited}
    for key, finding in present.items():
        sessions = authors.setdefault(key, [call.session])
        if call.session not in sessions and native(root, finding.path) in edited:
            sessions.append(call.session)


def _by_key(findings: list[Finding]) -> dict[str, Finding]:
    """Lines move with every edit, so equal findings are told apart by their number."""
    seen: Counter[str] = Counter()
    found = {}
    for finding in findings:
        identity = ascii((finding.severity, *finding.identity))
        seen[identity] += 1
        found[sha256(f"{identity}{seen[identity]}".encode()).hexdigest()[:20]] = finding
    return found


def _check(git: Git, call: Call, memory: Memory, state: DiskState) -> Report | None:
    git.anticipate_working_change()
    path = git.root
    # Windows has no relative path from one drive to another.
    with suppress(ValueError):
        path = os.path.relpath(git.root)
    options = Options([] if path == "." else [portable(path)], Changed())
    workspace = Workspace(options.paths)
    workspace.git = git
    try:
        report = engine.run(options, workspace)
    except NothingToCheckError:
        return None
    return Drafts(workspace, call.session, memory.drafts).with_losses(report, state.paths, call.edited)
