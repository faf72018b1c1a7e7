"""Copies of the uncommitted pages, against which a later edit can be seen to lose text that git never had."""

import os
from contextlib import suppress
from functools import partial

from kbcheck.engine.checker import Checker
from kbcheck.engine.options import Report
from kbcheck.engine.run import with_session
from kbcheck.hosts.agents.memory import KIND
from kbcheck.repo.changes import Base
from kbcheck.repo.tree import EditedTree
from kbcheck.repo.working_change import working_change
from kbcheck.rules.base.finding import Finding
from kbcheck.rules.damage.lost_content import LostContent
from kbcheck.system.files import read_file
from kbcheck.system.jottings import file_beside, stamp_of
from kbcheck.system.paths import is_markdown, native, portable
from kbcheck.topics.workspace import Workspace
from kbcheck.vault.session import Session

_MAX_PAGES = 200


class Drafts:
    def __init__(self, workspace: Workspace, session: str, stamps: dict[str, str]) -> None:
        self._workspace, self._session, self._stamps = workspace, session, stamps

    def with_losses(self, report: Report, uncommitted: list[str]) -> Report:
        """Adds what pages have lost since their copies. A copy stays for as long as its loss does."""
        names = {path: native(report.root, path) for path in filter(is_markdown, uncommitted)}
        pages = {path: name for path, name in names.items() if os.path.isfile(name)}
        edited = {path: stamp for path in pages if (stamp := stamp_of(pages[path])) != self._stamps.get(path)}
        longer = {path: copy for path in edited if (copy := self._longer_copy(path, pages[path]))}
        lost: list[Finding] = []
        if longer:
            lost = with_session(
                report.options, self._workspace, partial(self._losses, report, longer)
            ).findings
        gutted = {finding.path for finding in lost}
        latest = {*sorted(pages, key=lambda path: os.path.getmtime(pages[path]))[-_MAX_PAGES:], *gutted}
        for path in self._stamps.keys() - latest:
            self._discard(path)
        for path in latest.intersection(edited) - gutted:
            self._keep(path, pages[path], edited[path])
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
        copy = portable(self._name(finding.path) or "")
        advice = f"was that meant? If not, the earlier text, which no commit holds, is in {copy}"
        return finding._replace(help=advice, cause=None)

    def _name(self, path: str) -> str | None:
        return file_beside(KIND, f"{self._session} {self._workspace.root} {path}", [self._workspace.root])

    def _longer_copy(self, path: str, page: str) -> bytes | None:
        name = self._name(path) if path in self._stamps else None
        data = read_file(name) if name else None
        return data if isinstance(data, bytes) and len(data) > os.path.getsize(page) else None

    def _keep(self, path: str, page: str, stamp: str) -> None:
        if (name := self._name(path)) and isinstance(data := read_file(page), bytes):
            with suppress(OSError), open(name, "wb") as file:
                file.write(data)
                self._stamps[path] = stamp

    def _discard(self, path: str) -> None:
        del self._stamps[path]
        with suppress(OSError):
            os.remove(self._name(path) or "")
