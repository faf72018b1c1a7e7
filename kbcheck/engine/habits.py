"""Lowering the warnings that are a wiki's habit.

A rule marks the findings that are matters of convention. One is a habit where most pages have it: of its page's
folder, or of one above it. A habit never hides a finding, and never lowers an error.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice

from kbcheck.engine.checker import Checker
from kbcheck.rules.base.finding import FOLD_FROM, NOTICE, WARNING, Finding
from kbcheck.rules.registry import RULES
from kbcheck.system.paths import folder_of, folders_up, is_markdown
from kbcheck.topics.discovery import paths_under
from kbcheck.topics.topic import Topic

_SAMPLE_SIZE = 100


def with_habits(
    findings: list[Finding], head: Checker, bases: Sequence[Checker] = (), *, checked: Iterable[str] = ()
) -> list[Finding]:
    """Make notices of the warnings that are habits. A change is held to those of its bases.

    Without bases, `checked` are pages that have no findings but these.
    """
    known, found = set(checked), {(finding.rule, finding.path) for finding in findings}

    def may_break(rule: str, path: str) -> bool:
        return path not in known or (rule, path) in found

    sides = [Habits(checker, may_break) for checker in bases or [head.on(head.vault, advises=False)]]

    def judged(finding: Finding) -> Finding:
        if finding.habit is None or finding.severity != WARNING:
            return finding
        topic = head.vault.catalog.topic_of(finding.path)
        if topic is None or topic.config.severity.get(finding.rule, "off") != "off":
            return finding
        if not all(side.include(finding, topic.root) for side in sides):
            return finding
        return finding._replace(severity=NOTICE, cause=finding.habit)

    return list(map(judged, findings))


class Habits:
    """Those of one tree, worked out as they are asked about."""

    def __init__(self, checker: Checker, may_break: Callable[[str, str], bool]) -> None:
        """`may_break` says of a rule and a page whether there can be a finding."""
        self._checker, self._may_break = checker, may_break
        self._of_page = cache(self._conventions_broken)
        self._of_folder = cache(self._habits_of)

    def include(self, finding: Finding, root: str) -> bool:
        """Whether the finding is a habit of its page's folder, or of one above it in the topic at `root`."""
        assert finding.habit
        topic = self._checker.vault.catalog.by_root.get(root)
        return topic is not None and any(
            finding.habit.key in self._of_folder(finding.rule, topic, folder)
            for folder in reversed(list(folders_up(folder_of(finding.path))))
            if folder.startswith(root)
        )

    def _habits_of(self, rule: str, topic: Topic, folder: str) -> set[str]:
        """The keys of the rule's conventions that most pages under the folder break."""
        pages = list(islice(self._spread(rule, topic, folder), _SAMPLE_SIZE))
        suspects = [path for path in pages if self._may_break(rule, path)]
        if not _is_most(len(suspects), len(pages)):
            return set()
        broken = [self._of_page(rule, path) for path in suspects]
        counts = {key: sum(key in keys for keys in broken) for key in set[str]().union(*broken)}
        return {key for key, count in counts.items() if _is_most(count, len(pages))}

    def _spread(self, rule: str, topic: Topic, folder: str) -> Iterator[str]:
        """The pages that the rule looks at, in an order in which the first ones lie evenly over all."""
        vault = self._checker.vault
        paths = paths_under(vault.tree.paths, folder)
        step = len(paths) // _SAMPLE_SIZE + 1
        for path in (path for first in range(step) for path in paths[first::step]):
            is_own = is_markdown(path) and vault.catalog.topic_of(path) is topic
            record = vault.index(topic).record(path) if is_own else None
            if record and RULES[rule].sees(record.role, topic.policy):
                yield path

    def _conventions_broken(self, rule: str, path: str) -> set[str]:
        findings = self._checker.check_documents([path], (rule,))
        return {finding.habit.key for finding in findings if finding.habit and finding.rule == rule}


def _is_most(count: int, total: int) -> bool:
    return count >= FOLD_FROM and 2 * count > total
