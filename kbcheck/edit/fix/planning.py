"""Applying fixes in memory until none is left, and keeping only those that create no finding."""

import time
from collections import Counter
from collections.abc import Callable
from zlib import crc32

from kbcheck.edit.fix.choosing import compatible, is_barred
from kbcheck.edit.fix.document import DocumentEdit
from kbcheck.edit.fix.draft import FixDraft, FixStep
from kbcheck.edit.fix.lists import UserKeyError
from kbcheck.edit.fix.trial import try_out
from kbcheck.edit.writes import Rewrite, by_topic
from kbcheck.engine.checker import Checker, in_order
from kbcheck.kb import log
from kbcheck.kb.statuses import SKIPPED_CHANGED, SKIPPED_USER_KEY
from kbcheck.kb.writer import WriteError
from kbcheck.rules.base.actions import RepairLog, TextAction
from kbcheck.rules.base.finding import Finding, Identity
from kbcheck.system.files import MAX_LOG_BYTES
from kbcheck.vault.indexed_page import page_at

_MAX_ROUNDS = 1000

_Batches = dict[str, list[FixStep]]
"""By the path of the file that the steps are for."""


class FixPlanner:
    def __init__(
        self, checker: Checker, may_touch: Callable[[str], bool], allows: Callable[[FixStep], bool]
    ) -> None:
        self._first = checker
        self._checker = checker
        self._may_touch = may_touch
        self._allows = allows
        self._now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        self._links = checker.vault.link_writer()
        self._refused: set[tuple[Identity, tuple[int, ...], type]] = set()
        self._to_revisit: set[str] = set()
        self.draft = FixDraft({}, {})
        self.originals: dict[str, bytes] = {}
        self.fixed: Counter[str] = Counter()
        """How many findings were fixed in each file."""
        self.withheld: dict[str, str] = {}
        """The writer's status for each file in which a fix was wanted and could not be made."""

    def plan(self, findings: list[Finding]) -> None:
        refusals_since = self._checker
        for _ in range(_MAX_ROUNDS):
            if batches := self._batches(findings):
                self._accept(batches)
            elif self._refused and self._checker is not refusals_since:
                # What did harm before the other fixes may do none after them, and a second run would find that.
                self._to_revisit = {path for (_, path, _, _), _, _ in self._refused}
                self._refused.clear()
                refusals_since = self._checker
            else:
                return
            findings = self._checker.check_documents(sorted(filter(self._may_touch, self._to_revisit)))

    def was_refused(self, finding: Finding) -> bool:
        steps = [FixStep(finding, fix.action) for fix in finding.fixes]
        return bool(steps) and all(
            _key(step) in self._refused or is_barred(self._checker, step) for step in steps
        )

    def rewrites(self, draft: FixDraft) -> list[Rewrite]:
        """The draft as the saver takes it."""
        vault = self._first.vault
        repaired = {
            path: log.latest_rows(data) for path, data in draft.files.items() if path.endswith(log.STATE_LOG)
        }
        rewrites = []
        for path in sorted({*draft.files, *draft.rows}):
            old, topic = self.originals[path], vault.catalog.topic_of(path)
            assert topic
            rewrite = Rewrite(path, old, draft.files.get(path, old), topic.root, draft.rows.get(path))
            if rewrite.row:
                stored = (
                    repaired[topic.log_path].get if topic.log_path in repaired else vault.index(topic).log.row
                )
                rewrite = rewrite._replace(replaces=stored(rewrite.row.path))
            rewrites.append(rewrite)
        return rewrites

    def edits(self, rewrites: list[Rewrite]) -> dict[str, bytes]:
        """The files as the rewrites leave them, the logs among them."""
        files = {one.path: one.new for one in rewrites if one.old != one.new}
        for topic_root, with_rows in by_topic(rewrites).items():
            path = topic_root + log.STATE_LOG
            if path not in self.originals:
                self.originals[path] = self._first.vault.tree.read_or_empty(path, MAX_LOG_BYTES)
            data = files.get(path, self.originals[path])
            kept, tail = log.plan_append(data, [one.row for one in with_rows if one.row])
            files[path] = data[:kept] + tail
        return files

    def _batches(self, findings: list[Finding]) -> _Batches:
        batches: _Batches = {}
        for finding in in_order(findings):
            if step := self._step(finding):
                batches.setdefault(step.path, []).append(step)
        self._to_revisit = {step.finding.path for steps in batches.values() for step in steps}
        # Rows can be trusted only once the log is readable.
        repairs = {path: steps for path, steps in batches.items() if isinstance(steps[0].action, RepairLog)}
        return repairs or {path: compatible(steps) for path, steps in batches.items()}

    def _step(self, finding: Finding) -> FixStep | None:
        if not (finding.fixes or finding.withheld) or not self._may_touch(finding.path):
            return None
        unsafe = self._checker.options.unsafe_fixes
        for fix in reversed(finding.fixes):
            step = FixStep(finding, fix.action)
            is_open = (fix.is_safe or unsafe) and _key(step) not in self._refused
            if is_open and self._allows(step) and not is_barred(self._checker, step):
                return step
        if finding.withheld:
            self.withheld[finding.path] = finding.withheld
        return None

    def _accept(self, batches: _Batches) -> None:
        """Takes the steps that do no harm. Those that are neither taken nor refused wait for the next round."""
        drafts = self._drafts(batches)
        while drafts:
            steps = [step for path in drafts for step in batches[path]]
            draft = self.draft.plus(*drafts.values())
            trial = try_out(self._checker, self._first.vault.tree, self.edits(self.rewrites(draft)), steps)
            if not trial.harm:
                self._checker, self.draft = trial.checker, draft
                self._to_revisit |= trial.reached
                self.fixed.update(step.path for step in steps)
                return
            lines: dict[str, set[int]] = {}
            for harm in trial.harm:
                lines.setdefault(harm.path, set()).add(harm.line)
            blamed = lines.keys() & drafts.keys()
            if not blamed and len(drafts) > 1:
                paths = sorted(drafts)
                for half in (paths[: len(paths) // 2], paths[len(paths) // 2 :]):
                    self._accept({path: batches[path] for path in half})
                return
            for path in blamed or set(drafts):
                del drafts[path]
                batches[path] = self._narrowed(batches[path], lines.get(path, set()))
                drafts |= self._drafts(batches, path)

    def _narrowed(self, steps: list[FixStep], harmed_lines: set[int]) -> list[FixStep]:
        """Fewer of one file's steps. A step is refused if it alone can have done the harm."""
        if len(steps) == 1:
            self._refused.add(_key(steps[0]))
            return []
        by_line: dict[int, list[FixStep]] = {}
        for step in steps:
            by_line.setdefault(step.finding.span[0], []).append(step)
        # Only an edit within a line leaves the harm on the line of its cause.
        if harmed_lines.isdisjoint(by_line) or not all(isinstance(step.action, TextAction) for step in steps):
            return steps[: len(steps) // 2]
        return [
            step
            for line, on_line in by_line.items()
            for step in (self._narrowed(on_line, set()) if line in harmed_lines else on_line)
        ]

    def _unrefused(self, steps: list[FixStep]) -> list[FixStep]:
        return [step for step in steps if _key(step) not in self._refused]

    def _drafts(self, batches: _Batches, *only: str) -> dict[str, FixDraft]:
        """Cuts each batch down to the steps that can be carried out."""
        drafts = {}
        for path in only or list(batches):
            steps = batches[path]
            draft = self._draft(path, steps) if steps else None
            if draft is None:
                self._refused.update(_key(step) for step in steps if not self._draft(path, [step]))
                steps = self._unrefused(steps)
                while steps and not (draft := self._draft(path, steps)):
                    steps = steps[: len(steps) // 2]
            batches[path] = steps
            if draft:
                drafts[path] = draft
        return drafts

    def _draft(self, path: str, steps: list[FixStep]) -> FixDraft | None:
        data = self._checker.vault.tree.read_or_empty(path, MAX_LOG_BYTES)
        page = page_at(self._checker.vault, path)
        if page is None:
            self.originals.setdefault(path, data)
            mended = log.repaired(data)
            return None if mended in (None, data) else FixDraft({path: mended or b""}, {})
        # Spans are good only for the bytes that were checked, and an editor may have saved since.
        if crc32(data) != page.record.checksum:
            self.withheld[path] = SKIPPED_CHANGED
            return None
        self.originals.setdefault(path, data)
        edit = DocumentEdit(page, data, self._links)
        try:
            edit.apply([step.action for step in steps])
        except WriteError as error:
            if isinstance(error, UserKeyError):
                self.withheld[path] = SKIPPED_USER_KEY
            return None
        stored = page.index.log.row(page.topic.relative(path))
        draft = FixDraft({path: edit.data} if edit.data != data else {}, {})
        if edit.row and (stored is None or edit.row != stored.pinned()):
            draft.rows[path] = edit.row._replace(updated=self._now)
        return draft if any(draft) else None


def _key(step: FixStep) -> tuple[Identity, tuple[int, ...], type]:
    return step.finding.identity, tuple(step.finding.span), type(step.action)
