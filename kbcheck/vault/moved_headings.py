"""The page that a heading went to in the change under check, or since the last commit."""

from functools import cached_property

from kbcheck.pages.parsing import parse_record
from kbcheck.repo.history import History
from kbcheck.system.paths import is_markdown
from kbcheck.text.anchors import GENERATED, anchor_keys, has_anchor
from kbcheck.text.links import percent_decoded
from kbcheck.vault.vault import Vault


class MovedHeadings:
    def __init__(self, vault: Vault, history: History) -> None:
        self._vault, self._history = vault, history
        self._old_keys: dict[str, set[str]] = {}

    def new_page(self, path: str, fragment: str) -> str | None:
        """The one page that has gained the heading or block which the page at `path` has lost."""
        if not (is_markdown(path) and has_anchor(self._keys_before(path), fragment)):
            return None
        keys = anchor_keys([percent_decoded(fragment).rpartition("#")[2]])
        holders = {page for key in keys for page in self._edited_pages_by_key.get(key, ())} - {path}
        gainers = [page for page in holders if keys.isdisjoint(self._keys_before(page))]
        return gainers[0] if len(gainers) == 1 else None

    @cached_property
    def _edited_pages_by_key(self) -> dict[str, list[str]]:
        pages: dict[str, list[str]] = {}
        for path in filter(is_markdown, self._history.edited):
            record = self._vault.record(path)
            for key in anchor_keys(record.anchors) if record else ():
                pages.setdefault(key, []).append(path)
        return pages

    def _keys_before(self, path: str) -> set[str]:
        """The keys of the page's anchors before the change; empty if the change leaves it as it is."""
        if path not in self._old_keys:
            topic, record = self._vault.catalog.topic_of(path), self._vault.record(path)
            data = self._history.before_the_change(path)
            anchors = []
            if topic and record and data:
                settings = self._vault.plan(topic).settings._replace(checks=())
                anchors = parse_record(data, topic.relative(path), record.path_role, settings).anchors
            self._old_keys[path] = anchor_keys(anchors) - {GENERATED}
        return self._old_keys[path]
