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
from kbcheck.system.paths import is_markdown, native, portable
from kbcheck.topics.workspace import Workspace
from kbcheck.vault.session import Session

_MAX_PAGES = 200


class Drafts:
    def __init__(self, workspace: Workspace, session: str, stamps: dict[str, str]) -> None:
        self._workspace, self._copies = workspace, Copies(workspace.root, session, stamps)

    def with_losses(self, report: Report, uncommitted: list[str]) -> Report:
        """Adds what pages have lost since their copies. A copy stays for as long as its loss does."""
        names = {path: native(report.root, path) for path in filter(is_markdown, uncommitted)}
        pages = {path: name for path, name in names.items() if os.path.isfile(name)}
        edited = {path for path in pages if not self._copies.is_current(path)}
        longer = {path: copy for path in edited if (copy := self._copies.longer(path))}
        lost: list[Finding] = []
        if longer:
            lost = with_session(
                report.options, self._workspace, partial(self._losses, report, longer)
            ).findings
        gutted = {finding.path for finding in lost}
        latest = {*sorted(pages, key=lambda path: os.path.getmtime(pages[path]))[-_MAX_PAGES:], *gutted}
        for path in self._copies.stamps.keys() - latest:
            self._copies.discard(path)
        for path in (latest & edited) - gutted:
            self._copies.keep(path)
        # The copy is later than the commit that the rule itself would advise.
        others = [one for one in report.findings if one.rule != LostContent.name or one.path not in gutted]
        return report._replace(findings=[*others, *lost])

    def _losses(self, report: Report, copies: dict[str, bytes], session: Session, _: object) -> Report:
        change = working_change(self._workspace.require_git())
        # Text may have moved to any other uncommitted file.
        changed = {path for path in change.bases[0].changed if path in change.head.files}
        base = Base(EditedTree(change.head, copies), changed, {}, "HEAD")
        before = session.vault(base.tree, configured_by=change.head)
        head = Checker(before.with_tree(change.head), change.history, report.options, sides=[(base, before)])
        found = head.check_documents(sorted(changed.intersection(copies)), {LostContent.name})
        return report._replace(findings=[self._advised(one) for one in found if one.rule == LostContent.name])

    def _advised(self, finding: Finding) -> Finding:
        copy = portable(self._copies.name(finding.path) or "")
        advice = f"was that meant? If not, the earlier text, which no commit holds, is in {copy}"
        return finding._replace(help=advice, cause=None)
