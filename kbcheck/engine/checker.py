"""Running the rules over one vault."""

from collections.abc import Callable, Container, Iterable, Sequence
from functools import partial
from itertools import islice
from typing import TypeVar

from kbcheck.engine.options import Options
from kbcheck.engine.selection import Selection
from kbcheck.pages.roles import UNCHECKED
from kbcheck.repo.changes import Base
from kbcheck.repo.history import History
from kbcheck.rules.base import reads
from kbcheck.rules.base.change_view import ChangeView
from kbcheck.rules.base.context import Context
from kbcheck.rules.base.finding import Finding, Problem
from kbcheck.rules.base.ignores import entry_key, silencing_keys
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import Rule
from kbcheck.rules.base.topic_view import TopicView
from kbcheck.rules.registry import RULES
from kbcheck.topics.topic import Topic
from kbcheck.vault.indexed_page import IndexedPage
from kbcheck.vault.vault import Vault

_BATCH_SIZE = 16
# Much of the work is to resolve names and read history, which each process would do again.
_WEIGHT = 0.5

View = TypeVar("View", bound=TopicView)


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(
        findings, key=lambda f: (f.path, f.span[0], f.span[1], f.rule, f.subject or "", f.reason or "")
    )


class Checker:
    def __init__(
        self,
        vault: Vault,
        history: History,
        options: Options,
        *,
        advises: bool = True,
        sides: Sequence[tuple[Base, Vault]] = (),
    ) -> None:
        """`sides` are the bases of the change that led to the vault."""
        self.vault = vault
        self.history = history
        self.options = options
        self.sides = sides
        self._changes = [ChangeView(base, before, vault) for base, before in sides]
        self._context = Context(vault, history, self._changes, advises=advises)
        self._selections: dict[str, Selection] = {}

    @property
    def is_repeatable(self) -> bool:
        """Whether the ids of the tree's files stand for all that the rules have read."""
        return not self.vault.tree.has_read_unhashed and all(
            index.is_cacheable for index in self.vault.indexes.values()
        )

    def on(self, vault: Vault, *, advises: bool = True) -> "Checker":
        return Checker(vault, self.history, self.options, advises=advises, sides=self.sides)

    def selection(self, topic: Topic) -> Selection:
        if topic.root not in self._selections:
            self._selections[topic.root] = Selection(
                topic, self.options, has_log=not self.is_log_ignored(topic)
            )
        return self._selections[topic.root]

    def is_log_ignored(self, topic: Topic) -> bool:
        return (
            topic.policy.keeps_state_log
            and topic.log_path not in self.vault.tree.files
            and self.history.is_ignored(topic.log_path)
        )

    def page(self, path: str) -> IndexedPage | None:
        """None for a path that is not checked."""
        page = self._document(path)
        if page is None or page.record.role == UNCHECKED:
            return None
        return IndexedPage(self.vault, page.topic, path, page.record)

    def runs(self, rule: Rule, path: str) -> bool:
        """Whether the rule looks at the file."""
        topic = self.vault.catalog.topic_of(path)
        if topic is None or rule not in self.selection(topic).enabled:
            return False
        if rule.has_own("check_topic"):
            return True
        page = self._document(path)
        if page is None:
            return False
        return rule.sees(page.record.role, topic.policy)

    def check_documents(self, paths: Sequence[str], wanted: Container[str] = RULES) -> list[Finding]:
        """In the order of the paths. Rules that are not `wanted` may be left out."""
        batches = [paths[first : first + _BATCH_SIZE] for first in range(0, len(paths), _BATCH_SIZE)]
        check = partial(self._check_batch, wanted)
        results = self.vault.workers.each(
            check, batches.__getitem__, len(batches), len(paths), can_spawn=False, weight=_WEIGHT
        )
        findings: list[Finding] = []
        for _, (found, answers, has_read_unhashed) in sorted(results, key=lambda result: result[0]):
            findings += found
            self.history.answers |= answers
            self.vault.tree.has_read_unhashed |= has_read_unhashed
        return findings

    def check_topic(self, topic: Topic, wanted: Container[str] = RULES) -> list[Finding]:
        """The findings that belong to no document."""
        selection, view = self.selection(topic), TopicView(self._context, topic)
        findings = [
            finding
            for rule in selection.enabled
            if rule.name in wanted and rule.has_own("check_topic")
            for finding in self._findings(rule, rule.check_topic, view, "")
            if not topic.config.matches(topic.config.exclude, finding.path)
        ]
        return selection.apply(findings, None)

    def turned(self, finding: Finding) -> list[Finding]:
        """The finding as it reads on its other page, if the rule has it stand on either."""
        rule, page = RULES[finding.rule], self._document(finding.other or "")
        if page is None:
            return []
        found = self._findings(rule, partial(rule.turned, finding=finding), page, page.path)
        return self.selection(page.topic).apply(found, page)

    def _document(self, path: str) -> Page | None:
        topic = self.vault.catalog.topic_of(path)
        record = self.vault.index(topic).record(path) if topic else None
        return Page(self._context, topic, path, record) if topic and record else None

    def _check_batch(
        self, wanted: Container[str], paths: Sequence[str]
    ) -> tuple[list[Finding], dict[str, bool], bool]:
        """Also what it has learned on the way, in case this is a worker process."""
        known = len(self.history.answers)
        pages = filter(None, map(self._document, paths))
        findings = [finding for page in pages for finding in self._check_page(page, wanted)]
        answers = dict(islice(self.history.answers.items(), known, None))
        return findings, answers, self.vault.tree.has_read_unhashed

    def _check_page(self, page: Page, wanted: Container[str]) -> list[Finding]:
        selection, record = self.selection(page.topic), page.record
        findings: list[Finding] = []
        for rule in selection.page_rules(record.role, bool(record.ignores)):
            # Whether an entry of `kbcheck-ignore` is idle takes every rule to tell.
            if rule.name in wanted or record.ignores:
                findings += self._findings(rule, rule.check_page, page, page.path)
        if record.ignores:
            findings = self._silenced(page, selection, findings)
        if not findings:
            return []
        return selection.apply(findings, page)

    def _silenced(self, page: Page, selection: Selection, findings: list[Finding]) -> list[Finding]:
        is_log_readable = self.vault.index(page.topic).log.is_readable
        tested = {
            name: selection.can_run(rule)
            and reads.CHANGE not in rule.reads
            and reads.ANY_CHANGE not in rule.reads
            and (is_log_readable or reads.LOG not in rule.reads)
            for name, rule in RULES.items()
        }
        for rule in selection.enabled:
            if reads.FINDINGS in rule.reads and rule.sees(page.record.role, page.topic.policy):
                check = partial(rule.check_findings, findings=findings, tested=tested)
                findings = [*findings, *self._findings(rule, check, page, page.path)]
        entries = {entry_key(entry) for entry, _ in page.record.ignores}
        return [finding for finding in findings if entries.isdisjoint(silencing_keys(finding))]

    def _findings(
        self, rule: Rule, check: Callable[[View], Iterable[Problem]], view: View, path: str
    ) -> list[Finding]:
        context = self._context
        context.declared = rule.reads
        if reads.CHANGE not in rule.reads and not (self._changes and reads.ANY_CHANGE in rule.reads):
            return [finding_from(rule, path, problem) for problem in check(view)]
        # In a merge, what one parent already had is not this change's.
        found: list[Finding] = []
        for number, change in enumerate(self._changes):
            context.change = change
            against_base = [finding_from(rule, path, problem) for problem in check(view)]
            identities = {finding.identity for finding in against_base}
            found = (
                [finding for finding in found if finding.identity in identities] if number else against_base
            )
        return found


def finding_from(rule: Rule, path: str, problem: Problem) -> Finding:
    return Finding(
        rule=rule.name,
        severity=problem.severity or rule.severity,
        path=problem.path or path,
        span=problem.span,
        message=problem.message,
        help=problem.help,
        subject=problem.subject,
        reason=problem.reason,
        fixes=problem.fixes,
        cause=problem.cause,
        habit=problem.habit,
        other=problem.other,
        is_capped=problem.is_capped,
        withheld=problem.withheld,
        missing_page=problem.missing_page,
        is_reason_advice=problem.is_reason_advice,
    )
