"""Putting a draft on the disk. Each file ends as its old self or its new self, whatever happens."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress

from kbcheck.edit.fix.draft import Draft
from kbcheck.edit.fix.state_file import JOURNAL, Intent, StateFile, locked_state
from kbcheck.kb import log
from kbcheck.kb.rows import Row
from kbcheck.kb.statuses import SKIPPED_CHANGED, UNCHANGED, WRITTEN
from kbcheck.system.atomic import clear_temporaries, replace_file, writable_name
from kbcheck.system.paths import folder_of
from kbcheck.topics.topic import Topic
from kbcheck.vault.vault import Vault


def recover(root: str, paths: Iterable[str]) -> list[str]:
    """Finish what a killed run began. Returns the logs that it appended to."""
    logs = []
    for folder in {folder_of(path) for path in paths}:
        with suppress(OSError):
            clear_temporaries(writable_name(root, folder))
            topic_root = folder.removesuffix(".decisions/")
            if topic_root != folder and os.path.lexists(writable_name(root, topic_root + JOURNAL)):
                with locked_state(root, topic_root) as state:
                    if state.settle():
                        logs.append(topic_root + log.STATE_LOG)
    return logs


class Saver:
    def __init__(self, vault: Vault, draft: Draft, originals: dict[str, bytes]) -> None:
        self._vault, self._draft, self._originals = vault, draft, originals
        self._root = vault.tree.root
        self.statuses: dict[str, str] = {}
        self.failures: dict[str, str] = {}
        """By path: why the system refused the write."""
        self.saved = Draft({}, {}, {})

    def save(self) -> None:
        draft = self._draft
        by_topic: dict[Topic | None, list[str]] = {}
        for path in sorted({*draft.files, *draft.rows, *draft.repaired_logs}):
            by_topic.setdefault(self._vault.catalog.topic_of(path), []).append(path)
        for topic, paths in by_topic.items():
            assert topic
            documents = [path for path in paths if path != topic.log_path]
            if topic.log_path in paths or any(path in draft.rows for path in paths):
                try:
                    with locked_state(self._root, topic.root) as state:
                        self._save_with_log(topic, state, documents)
                except OSError as error:
                    self.failures[topic.log_path] = error.strerror or str(error)
            else:
                for path in documents:
                    self._save_document(path)

    def _save_with_log(self, topic: Topic, state: StateFile, documents: list[str]) -> None:
        draft, path = self._draft, topic.log_path
        planned: Callable[[str], Row | None] = self._vault.index(topic).log.row
        if path in draft.repaired_logs:
            if not state.rewrite(draft.repaired_logs[path], self._originals[path]):
                self.statuses |= dict.fromkeys([path, *documents], SKIPPED_CHANGED)
                return
            self.statuses[path] = WRITTEN
            self.saved.repaired_logs[path] = draft.repaired_logs[path]
            planned = log.latest_rows(draft.repaired_logs[path]).get
        # A killed run's journal is still here if the log was unreadable until now, and must not be overwritten.
        state.settle()
        try:
            stored = log.latest_rows(state.read())
        except log.LogError:
            self.statuses |= dict.fromkeys(documents, SKIPPED_CHANGED)
            return
        intents = {}
        for document in documents:
            relative = topic.relative(document)
            # kb may have judged the document again while this run was planning.
            if stored.get(relative) != planned(relative):
                self.statuses[document] = SKIPPED_CHANGED
            elif document in draft.rows:
                old = self._originals[document]
                new = draft.files.get(document, old)
                intents[document] = Intent(draft.rows[document], stored.get(relative), old, new)
        if intents:
            state.announce(list(intents.values()))
        try:
            for document in documents:
                if document not in self.statuses:
                    self._save_document(document)
        finally:
            settled = {topic.root + row.path for row in state.settle()}
        for document in intents:
            if document in settled:
                self.saved.rows[document] = draft.rows[document]
            elif document not in draft.files:
                self.statuses[document] = SKIPPED_CHANGED

    def _save_document(self, path: str) -> None:
        data = self._draft.files.get(path)
        if data is None:
            self.statuses[path] = UNCHANGED
            return
        try:
            replaced = replace_file(writable_name(self._root, path), data, expected=self._originals[path])
        except OSError as error:
            self.failures[path] = error.strerror or str(error)
            return
        self.statuses[path] = WRITTEN if replaced else SKIPPED_CHANGED
        if replaced:
            self.saved.files[path] = data
