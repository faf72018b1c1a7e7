"""Telling a change's new findings from old debt."""

from collections.abc import Mapping
from functools import lru_cache

from kbcheck.engine.checker import Checker
from kbcheck.engine.reach import Reach
from kbcheck.pages.names import name_key
from kbcheck.pages.record import UNPARSED, Record
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import Finding, Identity
from kbcheck.rules.base.rule import Rule
from kbcheck.rules.registry import RULES
from kbcheck.text.decoding import decode
from kbcheck.vault.vault import Vault


class Comparison:
    """One base of a change. Both vaults are indexed as far as the change reaches."""

    def __init__(self, base: Checker, head: Vault, changed: set[str], renames: Mapping[str, str]) -> None:
        self._base = base
        self._head = head
        self._changed = changed
        self._renames = renames
        self._origins = {new: old for old, new in renames.items()}
        self._lines = lru_cache(maxsize=64)(_lines_of)
        self.reach = Reach(base.vault, head, changed, base.options)

    def new_among(self, findings: list[Finding]) -> set[int]:
        """The positions of the findings that the base did not have. They come whole for each file."""
        paths = {self._origins.get(finding.path, finding.path) for finding in findings}
        before: dict[Identity, list[Finding]] = {}
        for finding in self._base_findings(paths):
            before.setdefault(self._identity_at_head(finding), []).append(finding)
        after: dict[Identity, list[int]] = {}
        for position, finding in enumerate(findings):
            after.setdefault(finding.identity, []).append(position)
        new: list[int] = []
        for identity, positions in after.items():
            earlier = before.pop(identity, [])
            if earlier and len(positions) > len(earlier):
                positions = self._familiar_first(positions, findings, earlier)
            new += (at for at in positions[len(earlier) :] if not self._was_out_of_sight(findings[at]))
            before[identity] = earlier[len(positions) :]
        if any(findings[at].path in self._changed for at in new):
            gone = [
                finding for earlier in before.values() for finding in earlier if finding.path in self._changed
            ]
            gone += self._base.check_documents(sorted(self._changed - paths))
            return set(new) - self._moved(new, findings, gone)
        return set(new)

    def _base_findings(self, paths: set[str]) -> list[Finding]:
        topics = {topic.root: topic for path in paths if (topic := self._base.vault.catalog.topic_of(path))}
        of_topics = [finding for topic in topics.values() for finding in self._base.check_topic(topic)]
        return self._base.check_documents(sorted(paths)) + of_topics

    def _identity_at_head(self, finding: Finding) -> Identity:
        path, subject = self._renames.get(finding.path, finding.path), finding.subject
        if (
            RULES[finding.rule].subject_is_path
            and finding.other
            and (topic := self._head.catalog.topic_of(path))
        ):
            other = self._renames.get(finding.other, finding.other)
            subject = topic.relative(other) if other.startswith(topic.root) else other
        return finding._replace(path=path, subject=subject).identity

    def _familiar_first(
        self, positions: list[int], findings: list[Finding], earlier: list[Finding]
    ) -> list[int]:
        """Of several equal findings, the new ones are best taken to be those on lines that the base lacks."""
        known = {self._line(self._base.vault, finding) for finding in earlier}
        return sorted(positions, key=lambda at: self._line(self._head, findings[at]) not in known)

    def _moved(self, new: list[int], findings: list[Finding], gone: list[Finding]) -> set[int]:
        """A finding that leaves one changed file and appears in another is old; one more of it is new."""
        left: dict[tuple[object, ...], list[Finding]] = {}
        for finding in gone:
            left.setdefault(self._moving_key(self._base.vault, finding), []).append(finding)
        arrived: dict[tuple[object, ...], list[int]] = {}
        for at in new:
            if findings[at].path in self._changed:
                arrived.setdefault(self._moving_key(self._head, findings[at]), []).append(at)
        return {
            at
            for key, positions in arrived.items()
            if key in left
            for at in self._familiar_first(positions, findings, left[key])[: len(left[key])]
        }

    def _moving_key(self, vault: Vault, finding: Finding) -> tuple[object, ...]:
        """One about a whole file moves only with the file's name, and one with no subject only with its line."""
        carrier = None
        if not finding.marks_text:
            carrier = name_key(finding.path)
        elif finding.subject is None:
            carrier = self._line(vault, finding)
        return finding.rule, finding.subject, finding.message, carrier

    def _was_out_of_sight(self, finding: Finding) -> bool:
        """What the base could not evaluate is old, so that a repair is never punished for what it reveals."""
        vault, rule = self._base.vault, RULES[finding.rule]
        path = self._origins.get(finding.path, finding.path)
        if path not in vault.tree.files or reads.CHANGE in rule.reads:
            return False
        topic = vault.catalog.topic_of(path)
        if topic is None or not self._base.runs(rule, path):
            if finding.marks_text:
                return self._line(self._head, finding) in self._lines(vault, path)
            return path == finding.path
        if (reads.LOG in rule.reads or reads.ROW in rule.reads) and not vault.index(topic).log.is_readable:
            return True
        if reads.SETTINGS in rule.reads and topic.settings.error:
            return True
        record, now = vault.record(path), self._head.record(finding.path)
        if record and UNPARSED in record.traits:
            in_body = now is not None and finding.span[0] >= now.body_line
            return _needs_more_of(record, rule) or (reads.TEXT in rule.reads and not in_body)
        if finding.other is None:
            return False
        was, now = (
            vault.record(self._origins.get(finding.other, finding.other)),
            self._head.record(finding.other),
        )
        return bool(was and now and UNPARSED not in now.traits and _needs_more_of(was, rule))

    def _line(self, vault: Vault, finding: Finding) -> str:
        return "".join(self._lines(vault, finding.path)[finding.span[0] - 1 : finding.span[0]])


def _needs_more_of(record: Record, rule: Rule) -> bool:
    """Whether the rule reads a part of the document that could not be read."""
    if reads.FRONTMATTER in rule.reads:
        return UNPARSED in record.traits
    return reads.TEXT in rule.reads and not record.is_read


def _lines_of(vault: Vault, path: str) -> list[str]:
    return [decode(line).strip() for line in vault.tree.read_or_empty(path).splitlines()]
