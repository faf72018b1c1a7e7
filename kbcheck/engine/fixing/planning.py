"""Applying fixes in memory until none is left, and keeping only those that create no finding."""

import time
from collections.abc import Callable
from typing import NamedTuple
from zlib import crc32

from kbcheck.engine.checker import Checker, in_order
from kbcheck.engine.compare import Comparison
from kbcheck.engine.fixing.document import DocumentEdit
from kbcheck.engine.fixing.link_text import LinkWriter
from kbcheck.kb import log
from kbcheck.kb.rows import Row
from kbcheck.kb.writer import SKIPPED_CHANGED, WriteError
from kbcheck.rules.actions import Action, RepairLog
from kbcheck.rules.model import Finding
from kbcheck.vault.tree import MAX_LOG_BYTES, EditedTree

_MAX_ROUNDS = 100
# A pack is built from the pages, so any fix to one rightly puts it out of date.
_MAY_FOLLOW_A_FIX = ("stale-pack",)

Identity = tuple[str, str, str | None, str | None]


class Step(NamedTuple):
    finding: Finding
    action: Action


class Draft(NamedTuple):
    """Files and rows that differ from what the run began with."""

    files: dict[str, bytes]
    rows: dict[str, Row]
    """By the document's path in the tree."""
    repaired_logs: dict[str, bytes]


def identity(finding: Finding) -> Identity:
    return finding.rule, finding.path, finding.subject, finding.reason


class Planner:
    def __init__(self, checker: Checker, may_touch: Callable[[str], bool]) -> None:
        self._first = checker
        self._checker = checker
        self._may_touch = may_touch
        self._now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        self._writers: dict[str, LinkWriter] = {}
        self._refused: set[tuple[Identity, type]] = set()
        self._to_revisit: set[str] = set()
        self.draft = Draft({}, {}, {})
        self.originals: dict[str, bytes] = {}
        self.fixed: dict[str, int] = {}
        """How many findings were fixed in each file."""
        self.withheld: dict[str, str] = {}
        """The writer's status for each file in which a fix was wanted and could not be made."""

    def plan(self, findings: list[Finding]) -> None:
        for _ in range(_MAX_ROUNDS):
            steps = [step for finding in in_order(findings) if (step := self._step(finding))]
            if not steps:
                return
            # Rows can be trusted only once the log is readable.
            repairs = [step for step in steps if isinstance(step.action, RepairLog)]
            self._to_revisit = {step.finding.path for step in steps}
            self._accept(repairs or steps)
            findings = self._checker.check_documents(sorted(filter(self._may_touch, self._to_revisit)))

    def was_refused(self, finding: Finding) -> bool:
        return bool(finding.fixes) and all(
            (identity(finding), type(fix.action)) in self._refused for fix in finding.fixes
        )

    def edits(self, draft: Draft) -> dict[str, bytes]:
        """The draft as whole files, the logs among them."""
        vault = self._first.vault
        rows: dict[str, list[Row]] = {path: [] for path in draft.repaired_logs}
        for path, row in sorted(draft.rows.items()):
            topic = vault.catalog.topic_of(path)
            assert topic
            rows.setdefault(topic.log_path, []).append(row)
        logs = {}
        for path, added in rows.items():
            if path not in self.originals:
                self.originals[path] = vault.tree.read_or_empty(path, MAX_LOG_BYTES)
            data = draft.repaired_logs.get(path, self.originals[path])
            kept, tail = log.plan_append(data, added)
            logs[path] = data[:kept] + tail if added else data
        return draft.files | logs

    def _step(self, finding: Finding) -> Step | None:
        vault, options = self._checker.vault, self._checker.options
        if not (finding.fixes or finding.withheld) or not self._may_touch(finding.path):
            return None
        allowed = [fix for fix in finding.fixes if fix.is_safe or options.unsafe_fixes]
        allowed = [fix for fix in allowed if (identity(finding), type(fix.action)) not in self._refused]
        if not allowed:
            if finding.withheld:
                self.withheld[finding.path] = finding.withheld
            return None
        topic = vault.catalog.topic_of(finding.path)
        assert topic
        is_blind = not vault.index(topic).log.is_readable or self._checker.is_log_ignored(topic)
        if finding.path in vault.tree.symlinks or (
            is_blind and not isinstance(allowed[-1].action, RepairLog)
        ):
            return None
        return Step(finding, allowed[-1].action)

    def _accept(self, steps: list[Step]) -> None:
        """Tries them together, and halves the set until the ones that do harm are found."""
        if self._try(steps):
            return
        paths = sorted({step.finding.path for step in steps})
        if len(steps) == 1:
            self._refused.add((identity(steps[0].finding), type(steps[0].action)))
        elif len(paths) > 1:
            middle = paths[len(paths) // 2]
            self._accept([step for step in steps if step.finding.path < middle])
            self._accept([step for step in steps if step.finding.path >= middle])
        else:
            # Once a part is applied the other's spans are out of date, so it waits for the next round.
            before = self._checker
            self._accept(steps[: len(steps) // 2])
            if self._checker is before:
                self._accept(steps[len(steps) // 2 :])

    def _try(self, steps: list[Step]) -> bool:
        try:
            draft = self._drafted(steps)
        except WriteError:
            return False
        old = self._checker.vault
        tree = EditedTree(self._first.vault.tree, self.edits(draft))
        changed = {path for path in tree.edits if tree.files[path] != old.tree.files.get(path)}
        checker = self._checker.on(old.with_tree(tree))
        # Every rule has a say in what is harm, whichever this run selects.
        options = checker.options._replace(select=(), ignore=())
        before, after = (
            Checker(vault, checker.history, options, advises=False) for vault in (old, checker.vault)
        )
        comparison = Comparison(before, checker.vault, changed, {})
        findings = after.check_documents(sorted(comparison.reach.paths))
        findings = [finding for finding in findings if finding.rule not in _MAY_FOLLOW_A_FIX]
        if comparison.new_among(findings):
            return False
        self._checker, self.draft = checker, draft
        self._to_revisit |= comparison.reach.paths
        for step in steps:
            self.fixed[step.finding.path] = self.fixed.get(step.finding.path, 0) + 1
        return True

    def _drafted(self, steps: list[Step]) -> Draft:
        vault = self._checker.vault
        draft = Draft(dict(self.draft.files), dict(self.draft.rows), dict(self.draft.repaired_logs))
        by_path: dict[str, list[Action]] = {}
        for step in steps:
            by_path.setdefault(step.finding.path, []).append(step.action)
        for path, wanted in by_path.items():
            data = vault.tree.read_or_empty(path, MAX_LOG_BYTES)
            self.originals.setdefault(path, data)
            page = self._checker.page(path)
            if page is None:
                mended = log.repaired(data)
                if mended is None:
                    raise WriteError("the log cannot be mended")
                draft.repaired_logs[path] = mended
                continue
            # Spans are good only for the bytes that were checked, and an editor may have saved since.
            if crc32(data) != page.record.checksum:
                self.withheld[path] = SKIPPED_CHANGED
                raise WriteError("it has changed")
            links = self._writers.setdefault(page.topic.root, LinkWriter(self._first.vault, page.topic))
            edit = DocumentEdit(page, data, links)
            edit.apply(wanted)
            stored = page.index.log.row(page.topic.relative(path))
            has_new_row = edit.row is not None and (stored is None or edit.row != stored.pinned())
            if edit.data == data and not has_new_row:
                raise WriteError("it changes nothing")
            if edit.data != data:
                draft.files[path] = edit.data
            if edit.row and has_new_row:
                draft.rows[path] = edit.row._replace(updated=self._now)
        return draft
