"""`--fix` and `--diff`, for a whole run and for a change."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from kbcheck.engine.checker import Checker
from kbcheck.engine.fixing.patch import patch_for
from kbcheck.engine.fixing.planning import Planner
from kbcheck.engine.fixing.saving import Saver, recover
from kbcheck.engine.options import Report
from kbcheck.kb.writer import SKIPPED_CHANGED, STATUSES
from kbcheck.rules.model import Finding
from kbcheck.vault.atomic import writable_name
from kbcheck.vault.disk_tree import read_file
from kbcheck.vault.locks import locked_folder
from kbcheck.vault.tree import MAX_LOG_BYTES, EditedTree
from kbcheck.vault.workspace import Workspace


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
    ) -> None:
        self._shown = workspace.shown
        self._planner = planner = Planner(checker, may_touch)
        planner.plan(findings)
        self.statuses = dict(planner.withheld)
        self._failures: dict[str, str] = {}
        self._patch = b""
        self._fixed = sum(planner.fixed.values())
        self.edits: dict[str, bytes] = {}
        """The files that were written."""
        tree = checker.vault.tree
        if checker.options.diff:
            for path, data in sorted(planner.edits(planner.draft).items()):
                self._patch += patch_for(workspace.shown(path), tree.read_or_empty(path, MAX_LOG_BYTES), data)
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
        return report._replace(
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
    """Fixes go to the disk, so they are planned on the disk's log and on files that it holds as they are staged."""
    vault = head.vault
    wanted = {finding.path for finding in findings if finding.fixes or finding.withheld}
    topics = {topic.root: topic for path in wanted if (topic := vault.catalog.topic_of(path))}
    logs = {topic.log_path for topic in topics.values() if topic.is_kb}
    on_disk = {}
    partly_staged = set()
    candidates = (
        {path for path in changed if workspace.selects(path) and vault.record(path)} if wanted else set()
    )
    for path in (candidates | logs) - vault.tree.symlinks:
        data, staged = _disk_bytes(workspace.root, path), vault.tree.read_or_empty(path, MAX_LOG_BYTES)
        if data is None or (
            path not in logs and data.replace(b"\r\n", b"\n") != staged.replace(b"\r\n", b"\n")
        ):
            partly_staged.add(path)
        elif data != staged:
            on_disk[path] = data
    checker = head.on(vault.with_tree(EditedTree(vault.tree, on_disk))) if on_disk else head
    touchable = (candidates | logs) - partly_staged
    current = checker.check_documents(sorted(touchable))
    current += [
        found for root in topics for found in checker.check_topic(checker.vault.catalog.by_root[root])
    ]
    fixing = Fixing(workspace, checker, current, touchable.__contains__)
    applicable = (
        found for found in findings if found.fix == "safe" or (found.fix and head.options.unsafe_fixes)
    )
    fixing.statuses |= {found.path: SKIPPED_CHANGED for found in applicable if found.path in partly_staged}
    return fixing


def _disk_bytes(root: str, path: str) -> bytes | None:
    try:
        data = read_file(writable_name(root, path), MAX_LOG_BYTES)
    except OSError:
        return None
    return data if isinstance(data, bytes) else None
