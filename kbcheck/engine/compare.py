"""Telling a change's new findings from old debt."""

from collections.abc import Callable, Mapping

from kbcheck.engine.checker import Checker
from kbcheck.engine.reach import Reach
from kbcheck.pages.record import UNPARSED
from kbcheck.rules.base.finding import Finding
from kbcheck.rules.registry import CLASSIFICATION_RULES, RULES, STATE_RULES
from kbcheck.vault.vault import Vault

_Identity = tuple[str, str, str | None, str | None]

_ABOUT_THE_FILE = ("invalid-frontmatter", "unreadable")
_NEED_NO_FRONTMATTER = ("invalid-fact", "dead-link", "dead-anchor", "ambiguous-link", "table-pipe")
_NEED_SETTINGS = ("topic-setup", "criterion-missing", *CLASSIFICATION_RULES, "private-link", "stale-pack")
_NEED_LOG = (*STATE_RULES, "invalid-key")


class Comparison:
    """One base of a change. Both vaults are indexed as far as the change reaches."""

    def __init__(self, base: Checker, head: Vault, changed: set[str], renames: Mapping[str, str]) -> None:
        self._base = base
        self._head = head
        self._renames = renames
        self._origins = {new: old for old, new in renames.items()}
        self.reach = Reach(base.vault, head, changed)

    def new_among(self, findings: list[Finding]) -> set[int]:
        """The positions of the findings that the base did not have. They come whole for each file."""
        if not findings:
            return set()
        vault = self._base.vault
        paths = {self._origins.get(finding.path, finding.path) for finding in findings}
        topics = {topic.root: topic for path in paths if (topic := vault.catalog.topic_of(path))}
        old = self._base.check_documents(sorted(paths))
        old += [finding for topic in topics.values() for finding in self._base.check_topic(topic)]
        before: dict[_Identity, list[Finding]] = {}
        for finding in old:
            before.setdefault(self._identity_at_head(finding), []).append(finding)
        after: dict[_Identity, list[int]] = {}
        for position, finding in enumerate(findings):
            after.setdefault((finding.rule, finding.path, finding.subject, finding.reason), []).append(
                position
            )
        new: set[int] = set()
        for identity, positions in after.items():
            earlier = before.get(identity, [])
            if earlier and len(positions) > len(earlier):
                positions = self._familiar_first(positions, findings, earlier)
            new.update(at for at in positions[len(earlier) :] if not self._was_out_of_sight(findings[at]))
        return new

    def _identity_at_head(self, finding: Finding) -> _Identity:
        path, subject = self._renames.get(finding.path, finding.path), finding.subject
        if (
            RULES[finding.rule].subject_is_path
            and finding.other
            and (topic := self._head.catalog.topic_of(path))
        ):
            other = self._renames.get(finding.other, finding.other)
            subject = topic.relative(other) if other.startswith(topic.root) else other
        return finding.rule, path, subject, finding.reason

    def _familiar_first(
        self, positions: list[int], findings: list[Finding], earlier: list[Finding]
    ) -> list[int]:
        """Of several equal findings, the new ones are best taken to be those on lines that the base lacks."""
        old_line = _line_reader(self._base.vault, earlier[0].path)
        new_line = _line_reader(self._head, findings[positions[0]].path)
        known = {old_line(finding) for finding in earlier}
        return sorted(positions, key=lambda at: new_line(findings[at]) not in known)

    def _was_out_of_sight(self, finding: Finding) -> bool:
        """What the base could not evaluate is old, so that a repair is never punished for what it reveals."""
        vault = self._base.vault
        path = self._origins.get(finding.path, finding.path)
        topic = vault.catalog.topic_of(path)
        if topic is None:
            return False
        existed = path in vault.tree.files
        if existed and finding.rule in _NEED_LOG and not vault.index(topic).log.is_readable:
            return True
        if existed and finding.rule in _NEED_SETTINGS and topic.settings.error:
            return True
        if (
            finding.rule == "state-log"
            and finding.reason == "torn tail"
            and not vault.index(topic).log.is_readable
        ):
            return True
        record = vault.record(path)
        if record and UNPARSED in record.traits:
            if finding.rule in _ABOUT_THE_FILE:
                return not record.body_hash and finding.rule == "invalid-frontmatter"
            now = self._head.record(finding.path)
            in_body = now is not None and finding.span[0] >= now.body_line
            return not (record.body_hash and in_body and finding.rule in _NEED_NO_FRONTMATTER)
        if not (existed and finding.other):
            return False
        was, now = (
            vault.record(self._origins.get(finding.other, finding.other)),
            self._head.record(finding.other),
        )
        if not (was and now and UNPARSED in was.traits and UNPARSED not in now.traits):
            return False
        return not was.body_hash or finding.rule not in _NEED_NO_FRONTMATTER


def _line_reader(vault: Vault, path: str) -> Callable[[Finding], bytes]:
    lines = vault.tree.read_or_empty(path).splitlines()
    return lambda finding: b"".join(lines[finding.span[0] - 1 : finding.span[0]])
