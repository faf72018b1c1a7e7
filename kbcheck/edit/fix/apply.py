"""`--fix` and `--diff`, for a whole run and for a change."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from kbcheck.edit.fix.change_scope import ChangeScope
from kbcheck.edit.fix.draft import Step
from kbcheck.edit.fix.patch import patch_for
from kbcheck.edit.fix.planning import Planner
from kbcheck.edit.fix.saving import Saver, recover
from kbcheck.engine.checker import Checker
from kbcheck.engine.options import Report
from kbcheck.kb.statuses import SKIPPED_CHANGED, STATUSES
from kbcheck.rules.base.finding import Finding, plural
from kbcheck.system.locks import locked_folder
from kbcheck.topics.workspace import Workspace


@contextmanager
def exclusive(workspace: Workspace) -> Iterator[list[str]]:
    """Held from before the files are read until the last is written. Gives the logs that recovery added to."""
    with locked_folder(workspace.root):
        yield recover(workspace.root, workspace.disk_tree().files)


class Fixing:
    """Plans the fixes and, unless the run is a `--diff`, writes them."""

    def __init__(
        self,
        workspace: Workspace,
        checker: Checker,
        findings: list[Finding],
        may_touch: Callable[[str], bool],
        allows: Callable[[Step], bool] = lambda step: True,
    ) -> None:
        self._shown = workspace.shown
        self._planner = planner = Planner(checker, may_touch, allows)
        planner.plan(findings)
        self.statuses = dict(planner.withheld)
        self._failures: dict[str, str] = {}
        self._patch = b""
        self._fixed = sum(planner.fixed.values())
        self.edits: dict[str, bytes] = {}
        """The files that were written."""
        if checker.options.diff:
            for path, data in sorted(planner.edits(planner.draft).items()):
                self._patch += patch_for(workspace.shown(path), planner.originals[path], data)
            return
        saver = Saver(checker.vault, planner.draft, planner.originals)
        saver.save()
        self.statuses |= saver.statuses
        self._failures = saver.failures
        self.edits = planner.edits(saver.saved)
        self._fixed = sum(
            planner.fixed.get(path, 0) for path in {path for part in saver.saved for path in part}
        )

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
            failures=[
                f"{self._shown(path)}: not written: {cause.lower()}" for path, cause in self._failures.items()
            ],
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
