"""What a run over a change may fix. It reads git, but its fixes go to the disk, so both have a say."""

from functools import cached_property

from kbcheck.edit.fix.draft import FixStep
from kbcheck.engine.checker import Checker
from kbcheck.engine.options import Changed
from kbcheck.pages.names import link_path, name_key, names_of
from kbcheck.pages.record import MARKDOWN, PLAIN
from kbcheck.repo.tree import EditedTree
from kbcheck.rules.base import actions, reads
from kbcheck.rules.base.finding import Finding
from kbcheck.rules.registry import RULES
from kbcheck.system.atomic import writable_name
from kbcheck.system.files import MAX_LOG_BYTES, read_file
from kbcheck.topics.workspace import Workspace

_ROW_ONLY = (actions.RestoreEntry, actions.AdoptRow, actions.CarryJudgments)


class ChangeScope:
    def __init__(
        self, workspace: Workspace, head: Checker, findings: list[Finding], changed: set[str]
    ) -> None:
        self._workspace, self._changed = workspace, changed
        # A change that is the disk itself takes in whatever is written there, so its new findings are its own.
        is_on_disk = isinstance(head.options.change, Changed)
        self._brought = {_identity(finding) for finding in findings if finding.new and is_on_disk}
        vault = head.vault
        wanted = {finding.path for finding in findings if finding.fixes or finding.withheld}
        edited = {FixStep(finding, fix.action).path for finding in findings for fix in finding.fixes}
        self._topics = {topic.root: topic for path in wanted if (topic := vault.catalog.topic_of(path))}
        logs = {topic.log_path for topic in self._topics.values() if topic.policy.keeps_state_log}
        documents = {
            path
            for path in wanted | changed | edited
            if (topic := vault.catalog.topic_of(path)) and topic.root in self._topics
            if (path in edited or workspace.selects(path)) and vault.record(path)
        }
        on_disk = {}
        self.partly_staged: set[str] = set()
        for path in (documents | logs) - vault.tree.symlinks:
            data, staged = self._disk_bytes(path), vault.tree.read_or_empty(path, MAX_LOG_BYTES)
            if data is None or (path not in logs and _with_lf(data) != _with_lf(staged)):
                self.partly_staged.add(path)
            elif data != staged:
                on_disk[path] = data
        self._touchable = (documents | logs) - self.partly_staged
        self.checker = head.on(vault.with_tree(EditedTree(vault.tree, on_disk))) if on_disk else head
        """The change with the disk's log, and with the line ends that the disk gives its files."""

    def findings(self) -> list[Finding]:
        checker = self.checker
        topics = [checker.vault.catalog.by_root[root] for root in self._topics]
        found = checker.check_documents(sorted(self._touchable))
        return found + [finding for topic in topics for finding in checker.check_topic(topic)]

    def may_touch(self, path: str) -> bool:
        return path in self._touchable

    def allows(self, step: FixStep) -> bool:
        finding, action = step
        if isinstance(action, (*_ROW_ONLY, actions.RepairLog)):
            return True
        # What only a change can show, no later run could fix.
        is_own = _identity(finding) in self._brought or reads.CHANGE in RULES[finding.rule].reads
        if finding.path not in self._changed and not is_own:
            return False
        if isinstance(action, actions.AddEntry):
            return self.may_touch(action.hub) and action.page in self._on_disk
        if isinstance(action, actions.AddRelated | actions.LinkInPlace):
            return action.article in self._on_disk
        if isinstance(action, actions.ReplaceItem | actions.Retarget):
            # A link to a page that has only not been added yet is not one to drop or to point elsewhere.
            names = {name_key(link_path(form, finding.subject or "")) for form in (PLAIN, MARKDOWN)}
            return names.isdisjoint(self._names_only_on_disk) and (
                action.path is None or action.path in self._on_disk
            )
        return True

    @cached_property
    def _on_disk(self) -> set[str]:
        return set(self._workspace.disk_tree().files)

    @cached_property
    def _names_only_on_disk(self) -> set[str]:
        return {
            name for path in self._on_disk - self.checker.vault.tree.files.keys() for name in names_of(path)
        }

    def _disk_bytes(self, path: str) -> bytes | None:
        try:
            data = read_file(writable_name(self._workspace.root, path), MAX_LOG_BYTES)
        except OSError:
            return None
        return data if isinstance(data, bytes) else None


def _identity(finding: Finding) -> tuple[str, str, str | None]:
    return finding.rule, finding.path, finding.subject


def _with_lf(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n")
