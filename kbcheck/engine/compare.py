"""Telling a change's new findings from old debt.

A finding is new if the base has none, or fewer, with its rule, path, subject and reason. Paths are followed through
renames, and lines do not count.
"""

from collections.abc import Mapping
from functools import cached_property, lru_cache

from kbcheck.engine.checker import Checker
from kbcheck.engine.reach import Reach
from kbcheck.links.lookup import Resolution
from kbcheck.pages.names import link_path, name_key
from kbcheck.pages.record import MARKDOWN, UNPARSED, Link, Record
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import Finding, Identity
from kbcheck.rules.base.rule import Rule
from kbcheck.rules.registry import RULES
from kbcheck.system.paths import folder_of, is_markdown, joined
from kbcheck.text.decoding import decode, with_lf_breaks
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import BLANK, blank_out
from kbcheck.topics.topic import Topic
from kbcheck.vault.vault import Vault

_ASCII_WORD = pattern(r"[A-Za-z0-9]+")


class Comparison:
    """One base of a change. Both vaults are indexed as far as the change reaches."""

    def __init__(self, base: Checker, head: Vault, changed: set[str], renames: Mapping[str, str]) -> None:
        self._base = base
        self._head = head
        self._changed = changed
        self._renames = renames
        self._origins = {new: old for old, new in renames.items()}
        recent = lru_cache(maxsize=64)
        self._text = recent(_text_of)
        self._lines = recent(lambda vault, path: self._text(vault, path).split("\n"))
        self._links_by_line = recent(_links_by_line)
        self._words_before = recent(self._read_words_before)
        self._stripped_lines = recent(
            lambda vault, path, after: {line.strip() for line in self._lines(vault, path)[after:]}
        )
        self.reach = Reach(base.vault, head, changed, base.options)

    def new_among(self, findings: list[Finding]) -> set[int]:
        """The positions of the findings that the base did not have. They come whole for each file."""
        paths = {self._origins.get(finding.path, finding.path) for finding in findings}
        rules = {finding.rule for finding in findings}
        before: dict[Identity, list[Finding]] = {}
        for finding in self._base_findings(paths, rules):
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
            new = self._without_respelled(new, findings, gone)
            gone += self._base.check_documents(sorted(self._changed - paths), rules)
            return set(new) - self._moved(new, findings, gone)
        return set(new)

    def _base_findings(self, paths: set[str], rules: set[str]) -> list[Finding]:
        topics = {topic.root: topic for path in paths if (topic := self._base.vault.catalog.topic_of(path))}
        of_topics = [finding for topic in topics.values() for finding in self._base.check_topic(topic, rules)]
        return self._base.check_documents(sorted(paths), rules) + of_topics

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

    def _without_respelled(self, new: list[int], findings: list[Finding], gone: list[Finding]) -> list[int]:
        """A fault stays old when its link is only spelled anew. Takes the earlier finding of each out of `gone`."""
        earlier: dict[object, list[Finding]] = {}
        for finding in gone:
            if key := self._link_key(
                self._base.vault, finding, self._renames.get(finding.path, finding.path)
            ):
                earlier.setdefault(key, []).append(finding)
        rest = []
        for at in new:
            alike = (
                earlier.get(self._link_key(self._head, findings[at], findings[at].path), [])
                if earlier
                else []
            )
            if same := [one for one in alike if not self._is_redirected(one, findings[at])]:
                gone.remove(same[-1])
                alike.remove(same[-1])
            else:
                rest.append(at)
        return rest

    def _is_redirected(self, old: Finding, new: Finding) -> bool:
        """Whether the link now reaches another file, though its earlier one is as it was."""
        was, now = (
            next(
                found.meant
                for link, found in self._links_by_line(vault, one.path)[one.span[0]]
                if link.span == one.span
            )
            for vault, one in ((self._base.vault, old), (self._head, new))
        )
        return was != now and was not in self._changed

    def _link_key(self, vault: Vault, finding: Finding, path: str) -> object:
        """For a finding on a link, all that no spelling of the link changes; otherwise None.

        That is the words around a link that reaches a file, or the path that one to nothing spells.
        """
        on_line = self._links_by_line(vault, finding.path).get(finding.span[0], [])
        link, found = next((pair for pair in on_line if pair[0].span == finding.span), (None, None))
        if link is None or found is None:
            return None
        if found.meant:
            text = self._lines(vault, finding.path)[link.line - 1]
            spans = [(other.column - 1, other.end_column - 1) for other, _ in on_line]
            place: object = blank_out(text, spans).replace(BLANK, "").strip(), on_line.index((link, found))
        elif link.form == MARKDOWN or link.target.startswith(("./", "../")):
            place = joined(folder_of(finding.path), link_path(link.form, link.target))
        else:
            return None
        return finding.rule, finding.reason, path, place, finding.other and link.fragment

    def _moved(self, new: list[int], findings: list[Finding], gone: list[Finding]) -> set[int]:
        """A finding that leaves one changed file and appears in another is old; one more of it is new."""
        left: dict[tuple[object, ...], list[Finding]] = {}
        for finding in gone:
            left.setdefault(self._moving_key(self._base.vault, finding), []).append(finding)
        arrived: dict[tuple[object, ...], list[int]] = {}
        for at in new:
            if findings[at].path in self._changed:
                key = self._moving_key(self._head, findings[at])
                if key in left and self._is_an_arrival(findings[at]):
                    arrived.setdefault(key, []).append(at)
        return {
            at
            for key, positions in arrived.items()
            for at in self._familiar_first(positions, findings, left[key])[: len(left[key])]
        }

    def _moving_key(self, vault: Vault, finding: Finding) -> tuple[object, ...]:
        """One about a whole file moves only with the file, and one with no subject only with its line."""
        carrier = None
        if not finding.marks_text:
            carrier = self._later_names.get(finding.path) or name_key(finding.path)
        elif finding.subject is None:
            carrier = self._line(vault, finding)
        return finding.rule, finding.subject, finding.message, carrier

    def _is_an_arrival(self, finding: Finding) -> bool:
        """What stood in the file before, with no finding, has not come from elsewhere: the change broke it."""
        base, path = self._base.vault, self._origins.get(finding.path, finding.path)
        if path not in base.tree.files:
            return True
        if not finding.marks_text:
            return False
        marked = self._marked(finding)
        return self._text(self._head, finding.path).count(marked) > self._text(base, path).count(marked)

    def _was_out_of_sight(self, finding: Finding) -> bool:
        """What the base could not evaluate is old, so that a repair is never punished for what it reveals."""
        vault, rule = self._base.vault, RULES[finding.rule]
        path = self._origins.get(finding.path, finding.path)
        if reads.CHANGE in rule.reads:
            return False
        if path not in vault.tree.files:
            # git does not pair a short page that grows as it moves.
            return finding.marks_text and any(
                not self._base.runs(rule, old) and self._has_line_of(finding, old)
                for old in self._deleted.get(name_key(path), ())
            )
        topic = vault.catalog.topic_of(path)
        if topic is None or not self._base.runs(rule, path):
            return self._has_line_of(finding, path) if finding.marks_text else path == finding.path
        now_in = self._head.catalog.topic_of(finding.path)
        if now_in and _is_blind(rule, vault, topic) and not _is_blind(rule, self._head, now_in):
            return True
        record, now = vault.record(path), self._head.record(finding.path)
        if record and UNPARSED in record.traits:
            in_body = now is not None and finding.span[0] >= now.body_line
            was_unread = _needs_more_of(record, rule) or (reads.TEXT in rule.reads and not in_body)
            if was_unread:
                return self._has_words_of(finding, path)
        if record and now and self._was_hidden(finding, path, record, now):
            return True
        if finding.other is None:
            return False
        was, now = (
            vault.record(self._origins.get(finding.other, finding.other)),
            self._head.record(finding.other),
        )
        return bool(was and now and UNPARSED not in now.traits and _needs_more_of(was, rule))

    @cached_property
    def _later_names(self) -> dict[str, str]:
        """For each page that git takes to be deleted, the name that it most likely has now, or else its own."""
        base, head = self._base.vault.tree, self._head.tree
        unpaired = sorted(filter(is_markdown, self._changed.difference(self._renames, self._origins)))
        gone = [path for path in unpaired if path not in head.files]
        arrived = [path for path in unpaired if path not in base.files]
        moves: dict[str, str] = {}
        if gone and arrived:
            from kbcheck.repo.past.unstaged_moves import moved_files

            moves = moved_files(head, base, gone, arrived)
        return {path: name_key(moves.get(path, path)) for path in gone}

    @cached_property
    def _deleted(self) -> dict[str, list[str]]:
        """By those names."""
        deleted: dict[str, list[str]] = {}
        for path, name in self._later_names.items():
            deleted.setdefault(name, []).append(path)
        return deleted

    def _was_hidden(self, finding: Finding, old_path: str, old: Record, now: Record) -> bool:
        """By a flaw that the change has mended."""
        hiding = (name for name in old.flaws if RULES[name].hides in RULES[finding.rule].reads)
        return finding.marks_text and any(
            self._has_line_of(finding, old_path, after=flaw.span[0] - 1)
            for name in hiding
            if not now.flaws.get(name)
            for flaw in old.flaws[name]
        )

    def _has_line_of(self, finding: Finding, old_path: str, *, after: int = 0) -> bool:
        return self._line(self._head, finding) in self._stripped_lines(self._base.vault, old_path, after)

    def _has_words_of(self, finding: Finding, old_path: str) -> bool:
        """A repair changes the quotes or the encoding, and leaves the ASCII words."""
        old = self._words_before(old_path, finding.path)
        return old is None or old.issuperset(_ASCII_WORD.findall(self._marked(finding)))

    def _read_words_before(self, old_path: str, path: str) -> set[str] | None:
        """None where the base holds something else than the text, such as an LFS pointer or ciphertext."""
        base = self._base.vault
        # UTF-16 has a NUL beside each ASCII letter.
        old = set(_ASCII_WORD.findall(self._text(base, old_path).replace("\0", "")))
        kept = old.intersection(_ASCII_WORD.findall(self._text(self._head, path)))
        record = base.record(old_path)
        return old if (record and record.is_read) or 2 * len(kept) > len(old) else None

    def _marked(self, finding: Finding) -> str:
        """As far as it lies on the finding's first line."""
        line, column, end_line, end_column = finding.span
        text = "".join(self._lines(self._head, finding.path)[line - 1 : line])
        return text[column - 1 : end_column - 1 if end_line == line else None]

    def _line(self, vault: Vault, finding: Finding) -> str:
        return "".join(self._lines(vault, finding.path)[finding.span[0] - 1 : finding.span[0]]).strip()


def _is_blind(rule: Rule, vault: Vault, topic: Topic) -> bool:
    """Whether the rule reads a file of the topic's that does not parse."""
    if (reads.LOG in rule.reads or reads.ROW in rule.reads) and not vault.index(topic).log.is_readable:
        return True
    return reads.SETTINGS in rule.reads and bool(topic.settings.error)


def _needs_more_of(record: Record, rule: Rule) -> bool:
    """Whether the rule reads a part of the document that could not be read."""
    if reads.FRONTMATTER in rule.reads:
        return UNPARSED in record.traits
    return reads.TEXT in rule.reads and not record.is_read


def _links_by_line(vault: Vault, path: str) -> dict[int, list[tuple[Link, Resolution]]]:
    lines: dict[int, list[tuple[Link, Resolution]]] = {}
    for link, found in vault.links(path):
        lines.setdefault(link.line, []).append((link, found))
    return lines


def _text_of(vault: Vault, path: str) -> str:
    return with_lf_breaks(decode(vault.tree.read_or_empty(path)))
