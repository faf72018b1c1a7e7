"""`--fix` and `--diff`, for a whole run and for a change."""

from collections import Counter
from collections.abc import Callable

from kbcheck.edit.fix.change_scope import ChangeScope
from kbcheck.edit.fix.draft import FixStep
from kbcheck.edit.fix.patch import patch_for
from kbcheck.edit.fix.planning import FixPlanner
from kbcheck.edit.saving import Saver
from kbcheck.edit.writes import Writes
from kbcheck.engine.checker import Checker
from kbcheck.engine.options import Report
from kbcheck.kb.statuses import SKIPPED_CHANGED, STATUSES, UNCHANGED, WRITTEN
from kbcheck.rules.base.finding import Finding, plural
from kbcheck.topics.workspace import Workspace


class Fixing:
    """Plans the fixes and, unless the run is a `--diff`, writes them."""

    def __init__(
        self,
        workspace: Workspace,
        checker: Checker,
        findings: list[Finding],
        may_touch: Callable[[str], bool],
        allows: Callable[[FixStep], bool] = lambda step: True,
    ) -> None:
        self._planner = planner = FixPlanner(checker, may_touch, allows)
        planner.plan(findings)
        self.statuses = dict(planner.withheld)
        self._failures: dict[str, str] = {}
        self._patch = b""
        self._fixed = sum(planner.fixed.values())
        self.edits: dict[str, bytes] = {}
        """The files that were written."""
        rewrites = planner.rewrites(planner.draft)
        if checker.options.diff:
            for path, data in sorted(planner.edits(rewrites).items()):
                self._patch += patch_for(workspace.shown(path), planner.originals[path], data)
            return
        saver = Saver(workspace, Writes([], rewrites))
        saver.save()
        saved = [one for one in saver.saved if one.row or one.old != one.new]
        self.statuses |= {one.path: UNCHANGED if one.old == one.new else WRITTEN for one in saved}
        self.statuses |= dict.fromkeys(saver.changed, SKIPPED_CHANGED)
        self._failures = saver.failures
        self.edits = planner.edits(saved)
        self._fixed = sum(planner.fixed[one.path] for one in saved)

    def added_to(self, report: Report) -> Report:
        counts = Counter(self.statuses.values())
        refused = sum(map(self._planner.was_refused, report.findings))
        note = f"{plural(refused, 'finding')} must be fixed by hand: the fix would cause another, or do harm"
        return report._replace(
            notes=[*report.notes, note] if refused else report.notes,
            findings=[
                found._replace(fixes=()) if self._planner.was_refused(found) else found
                for found in report.findings
            ],
            writes={status: counts[status] for status in STATUSES},
            written=sorted(self.edits),
            fixed=self._fixed,
            patch=self._patch,
            failures=[f"{path}: not written: {cause}" for path, cause in self._failures.items()],
        )


def fix_change(workspace: Workspace, head: Checker, findings: list[Finding], changed: set[str]) -> Fixing:
    scope = ChangeScope(workspace, head, findings, changed)
    fixing = Fixing(workspace, scope.checker, scope.findings(), scope.may_touch, scope.allows)
    applicable = (
        found for found in findings if found.fix == "safe" or (found.fix and head.options.unsafe_fixes)
    )
    fixing.statuses |= {
        found.path: SKIPPED_CHANGED for found in applicable if found.path in scope.partly_staged
    }
    return fixing
