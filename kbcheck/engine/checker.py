"""Running the rules over one vault."""

from collections.abc import Iterable, Sequence
from itertools import islice

from kbcheck.engine.options import Options
from kbcheck.engine.selection import Selection
from kbcheck.pages.roles import UNCHECKED
from kbcheck.repo.history import History
from kbcheck.rules.base.finding import Finding
from kbcheck.rules.base.page import Context, Page
from kbcheck.rules.freshness import SOURCE_CHANGED
from kbcheck.rules.ignores import silence
from kbcheck.rules.registry import FAMILIES, RULES, STATE_RULES
from kbcheck.topics.topic import Topic
from kbcheck.vault.vault import Vault

_BATCH_SIZE = 64


def in_order(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(
        findings, key=lambda f: (f.path, f.span[0], f.span[1], f.rule, f.subject or "", f.reason or "")
    )


class Checker:
    def __init__(self, vault: Vault, history: History, options: Options, *, advises: bool = True) -> None:
        self.vault = vault
        self.history = history
        self.options = options
        self._context = Context(vault, history, advises=advises)
        self._selections: dict[str, Selection] = {}

    def on(self, vault: Vault, *, advises: bool = True) -> "Checker":
        return Checker(vault, self.history, self.options, advises=advises)

    def selection(self, topic: Topic) -> Selection:
        if topic.root not in self._selections:
            self._selections[topic.root] = Selection(
                topic, self.options, has_log=not self.is_log_ignored(topic)
            )
        return self._selections[topic.root]

    def is_log_ignored(self, topic: Topic) -> bool:
        return (
            topic.is_kb
            and topic.log_path not in self.vault.tree.files
            and self.history.is_ignored(topic.log_path)
        )

    def page(self, path: str) -> Page | None:
        """None for a path that is not checked."""
        topic = self.vault.catalog.topic_of(path)
        record = self.vault.index(topic).record(path) if topic else None
        if topic is None or record is None or record.role == UNCHECKED:
            return None
        return Page(self._context, topic, path, record, classifies=self.selection(topic).classifies)

    def check_documents(self, paths: Sequence[str]) -> list[Finding]:
        """In the order of the paths."""
        batches = [paths[first : first + _BATCH_SIZE] for first in range(0, len(paths), _BATCH_SIZE)]
        results = self.vault.workers.each(
            self._check_batch, batches.__getitem__, len(batches), len(paths), can_spawn=False
        )
        findings: list[Finding] = []
        for _, (found, answers) in sorted(results, key=lambda result: result[0]):
            findings += found
            self.history.answers |= answers
        return findings

    def _check_batch(self, paths: Sequence[str]) -> tuple[list[Finding], dict[str, bool]]:
        """Also what it newly learned about ignored files, in case this is a worker process."""
        known = len(self.history.answers)
        findings = [
            finding for path in paths if (page := self.page(path)) for finding in self._check_page(page)
        ]
        return findings, dict(islice(self.history.answers.items(), known, None))

    def check_topic(self, topic: Topic) -> list[Finding]:
        """The findings that belong to no document."""
        selection = self.selection(topic)
        checks = [family.check_topic for family in selection.families if family.check_topic]
        findings = [finding for check in checks for finding in check(self._context, topic)]
        kept = [found for found in findings if not topic.config.matches(topic.config.exclude, found.path)]
        return selection.apply(kept, None)

    def wanted(self, page: Page, findings: list[Finding]) -> list[Finding]:
        """Of a page's findings from outside the usual checks, those that nothing silences."""
        if page.record.ignores:
            findings = [found for found in silence(page, findings, RULES, RULES) if found in findings]
        return self.selection(page.topic).apply(findings, page)

    def _check_page(self, page: Page) -> list[Finding]:
        selection = self.selection(page.topic)
        findings: list[Finding] = []
        # Whether an entry is idle must not depend on which rules this run selects.
        for family in FAMILIES if page.record.ignores else selection.families:
            if family.check_page:
                findings += family.check_page(page)
        if page.record.ignores:
            untested = {SOURCE_CHANGED.name, *selection.unavailable}
            findings = silence(
                page, findings, RULES, untested if page.index.log.is_readable else untested | STATE_RULES
            )
        return selection.apply(findings, page) if findings else findings
