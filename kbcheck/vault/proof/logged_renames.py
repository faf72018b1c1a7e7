"""Renames that kb's log shows: a row whose path is gone, and whose body a page now has."""

from kbcheck.index.postings import BODY
from kbcheck.kb.verdicts import kb_wrote
from kbcheck.pages.names import names_of
from kbcheck.pages.record import BLANK_BODY, Link
from kbcheck.repo.past.likeness import page_name
from kbcheck.repo.past.step import NOW
from kbcheck.repo.past.timeline import Timeline
from kbcheck.repo.past.versions import File, share_own_prose
from kbcheck.topics.topic import Topic
from kbcheck.vault.vault import Vault


class LoggedRenames:
    def __init__(self, vault: Vault, topic: Topic) -> None:
        self._vault, self._topic = vault, topic
        self._index = vault.index(topic)
        self.gone: dict[str, list[str]] = {}
        """By name: the paths that have a row and no file."""
        for row_path in self._index.log.paths():
            if (path := topic.root + row_path) not in vault.tree.files:
                for name in names_of(path):
                    self.gone.setdefault(name, []).append(path)

    def successor(self, path: str) -> str | None:
        """The one page with the body that was logged for a path."""
        log = self._index.log
        old = log.row(self._topic.relative(path))
        holders = self._index.postings.get(BODY + old.body_hash) if old else []
        if not old or len(holders) != 1:
            return None
        own, record = log.row(self._topic.relative(holders[0])), self._vault.record(holders[0])
        # Two documents can share a body by chance, but then kb judged each for itself.
        is_judged_apart = own is not None and own.written.get("summary") != old.written.get("summary")
        return None if is_judged_apart or not record or BLANK_BODY in record.traits else holders[0]

    def keeps_name(self, timeline: Timeline, path: str, successor: str) -> bool:
        page = timeline.versions.page(File(successor, timeline.id_now(successor)))
        return page is not None and bool(page.answers_to({page_name(path)}))

    def keeps_own_prose(self, timeline: Timeline, path: str, successor: str) -> bool:
        """Whether the successor has enough words that no other page has, or had by the log."""
        file = File(successor, timeline.id_now(successor))
        record = self._vault.record(successor)
        assert record
        had_it = {self._topic.root + one for one in self._index.log.paths_with_body(record.body_hash)}
        return had_it <= {path, successor} and share_own_prose(
            timeline.versions, file, file, lambda: [timeline.snapshot(NOW).around(successor)], {successor}
        )

    def kb_wrote(self, origin: str, link: Link) -> bool:
        """Whether kb wrote the link, which shows that its target existed then."""
        record = self._vault.record(origin)
        return record is not None and kb_wrote(
            record.owned, self._vault.row(self._topic, origin, record), link.key
        )

    def was_in_body(self, origin: str, link: Link, path: str) -> bool:
        """Whether the page had its present body by the time that the path's last row was written."""
        record, old = self._vault.record(origin), self._index.log.row(self._topic.relative(path))
        row = self._vault.row(self._topic, origin, record) if record else None
        if link.key or not (record and row and old):
            return False
        return row.body_hash == record.body_hash and "" < row.updated <= old.updated
