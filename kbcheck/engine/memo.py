"""The outcome of a whole run, kept for as long as nothing that it depends on changes."""

from hashlib import sha256
from typing import Any

from kbcheck.engine.checker import Checker
from kbcheck.engine.options import TopicSummary
from kbcheck.engine.whole import Outcome, check_whole
from kbcheck.pages.record import decode_json, encode_json
from kbcheck.repo.disk_tree import DiskTree
from kbcheck.rules.base.actions import Fix, Replace
from kbcheck.rules.base.finding import Cause, Finding
from kbcheck.vault.session import Session

_AREA = "outcome"
_SPAN, _FIX, _CAUSE = map(Finding._fields.index, ("span", "fixes", "cause"))
# A remembered outcome is only ever reported, so all that matters of a fix is whether it is safe.
_FIXES = {None: (), "safe": (Fix(Replace(()), True),), "unsafe": (Fix(Replace(()), False),)}


def check_or_recall(session: Session, checker: Checker) -> Outcome:
    cache = session.cache
    if cache is None:
        return check_whole(session.workspace, checker)
    inputs = _digest(session, checker)
    if cache.get(_AREA, "inputs") == inputs:
        answers = decode_json(cache.require(_AREA, "answers"))
        if all(checker.history.ask(question) == answer for question, answer in answers.items()):
            return _decode(cache.require(_AREA, "outcome"))
    outcome = check_whole(session.workspace, checker)
    if checker.is_repeatable:
        entries = {
            "inputs": inputs,
            "answers": encode_json(checker.history.answers),
            "outcome": _encode(outcome),
        }
        session.put_later(_AREA, entries)
    return outcome


def _digest(session: Session, checker: Checker) -> str:
    tree, options, workspace = checker.vault.tree, checker.options, session.workspace
    assert isinstance(tree, DiskTree)
    # Suggestions and fixes come from history, which HEAD and the index stand for.
    parts = [
        *tree.files,
        *tree.files.values(),
        *(tree.index.files.values() if tree.index else ()),
        (tree.git.commit_id("HEAD") or "") if tree.git else "",
        repr((sorted(tree.symlinks), sorted(tree.closed_folders), workspace.paths, workspace.cwd)),
        checker.history.state(),
        repr(options._replace(progress=None)),
        *(checker.vault.plan(topic).fingerprint for topic in checker.vault.catalog.topics),
    ]
    return sha256("\0".join(parts).encode(errors="backslashreplace")).hexdigest()


def _encode(outcome: Outcome) -> str:
    causes: dict[Cause | None, int] = {}
    rows = []
    for finding in outcome.findings:
        causes.setdefault(finding.cause, len(causes))
        row: list[Any] = list(finding._replace(habit=None))
        row[_FIX], row[_CAUSE] = finding.fix, causes[finding.cause]
        rows.append(row)
    return encode_json([rows, list(causes), outcome.topics, outcome.notes])


def _cause_from(key: str, message: str, advice: str, place: Any, *rest: Any) -> Cause:
    return Cause(key, message, advice, place and (place[0], tuple(place[1])), *rest)


def _decode(text: str) -> Outcome:
    rows, distinct, topics, notes = decode_json(text)
    causes = [cause and _cause_from(*cause) for cause in distinct]
    findings = []
    for row in rows:
        row[_SPAN], row[_FIX], row[_CAUSE] = tuple(row[_SPAN]), _FIXES[row[_FIX]], causes[row[_CAUSE]]
        findings.append(Finding(*row))
    return Outcome(findings, [TopicSummary(*topic) for topic in topics], notes)
