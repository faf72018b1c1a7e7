"""What an edit loses of text that git never had, going by the copies of the uncommitted pages."""

import os
from functools import partial

from kbcheck.engine.checker import Checker
from kbcheck.engine.options import Report
from kbcheck.engine.run import with_session
from kbcheck.hosts.agents.copies import Copies
from kbcheck.repo.changes import Base
from kbcheck.repo.tree import EditedTree
from kbcheck.repo.working_change import working_change
from kbcheck.rules.base.finding import Finding
from kbcheck.rules.damage.lost_content import LostContent
from kbcheck.rules.damage.tool_residue import GAPS
from kbcheck.system.paths import is_markdown, native, portable
from kbcheck.topics.workspace import Workspace
from kbcheck.vault.session import Session

_MAX_PAGES = 200


class Drafts:
    def __init__(self, workspace: Workspace, session: str, stamps: dict[str, str]) -> None:
        self._workspace, self._copies = workspace, Copies(workspace.root, session, stamps)

    def with_losses(self, report: Report, uncommitted: list[str], written: list[str]) -> Report:
        """Adds what pages have lost since their copies. A copy stays for as long as its loss does.

        `written` are the files that an editing tool has just named, which may be as the commit has them again.
        """
        real = set(map(os.path.realpath, written))
        overwritten = [path for path in self._copies.stamps if native(report.root, path) in real]
        names = {path: native(report.root, path) for path in filter(is_markdown, uncommitted + overwritten)}
        pages = {path: name for path, name in names.items() if os.path.isfile(name)}
        edited = {path for path in pages if not self._copies.is_current(path)}
        longer = {path: copy for path in edited if (copy := self._copies.longer(path))}
        lost: list[Finding] = []
        if longer:
            lost = with_session(
                report.options, self._workspace, partial(self._losses, report, longer)
            ).findings
        gutted = {finding.path for finding in lost}
        # The copy is later than the commit that the rule itself would advise.
        others = [one for one in report.findings if one.rule != LostContent.name or one.path not in gutted]
        gaps = [one for one in others if one.path in longer and one.reason in GAPS]
        # Several small cuts add up to a loss.
        held = set(filter(self._copies.is_cut_down, longer))
        held |= gutted | {one.path for one in gaps}
        latest = {*sorted(pages, key=lambda path: os.path.getmtime(pages[path]))[-_MAX_PAGES:], *gutted}
        findings = [*(self._advised(one) if one in gaps else one for one in others), *lost]
        for path in self._copies.stamps.keys() - latest:
            self._copies.release(path)
        for path in (latest & edited) - held:
            self._copies.keep(path)
        return report._replace(findings=findings)

    def _losses(self, report: Report, copies: dict[str, bytes], session: Session, _: object) -> Report:
        change = working_change(self._workspace.require_git())
        # Text may have moved to any other uncommitted file.
        changed = {path for path in change.bases[0].changed if path in change.head.files}
        changed |= copies.keys() & change.head.files.keys()
        base = Base(EditedTree(change.head, copies), changed, {}, "HEAD")
        before = session.vault(base.tree, configured_by=change.head)
        head = Checker(before.with_tree(change.head), change.history, report.options, sides=[(base, before)])
        found = head.check_documents(sorted(changed.intersection(copies)), {LostContent.name})
        lost = (one for one in found if one.rule == LostContent.name)
        return report._replace(findings=[self._advised(one, "was that meant? If not, ") for one in lost])

    def _advised(self, finding: Finding, opening: str = "") -> Finding:
        copy = portable(self._copies.name(finding.path) or "")
        advice = f"{opening}the earlier text, which no commit holds, is in {copy}"
        return finding._replace(help=advice, cause=None)
