"""What a run says about each topic that it looked at."""

from collections.abc import Collection

from kbcheck.engine.checker import Checker
from kbcheck.engine.options import TopicSummary
from kbcheck.pages.roles import ARTICLE, SOURCE, UNCHECKED
from kbcheck.topics.topic import Topic

_FEW_UNCHECKED = 6


def summarise(
    checker: Checker,
    topic: Topic,
    selected: Collection[str] | None = None,
    changed: Collection[str] | None = None,
) -> TopicSummary:
    """`selected` narrows the count of documents to these paths."""
    index = checker.vault.index(topic)

    def is_counted(role: str) -> bool:
        return not topic.is_kb or role in (SOURCE, ARTICLE)

    def count(paths: Collection[str]) -> int:
        return sum(1 for path in paths if (record := index.record(path)) and is_counted(record.role))

    documents = sum(number for role, number in index.roles.items() if is_counted(role))
    return TopicSummary(
        topic.root,
        topic.name,
        topic.layout,
        documents if selected is None else count(selected),
        None if changed is None else count(changed),
        _notes(checker, topic) + _unchecked_note(topic, index.roles.get(UNCHECKED, 0)),
        topic.dialect,
    )


def _notes(checker: Checker, topic: Topic) -> list[str]:
    if checker.is_log_ignored(topic):
        return ["the state rules are off: git ignores .decisions/state.jsonl; commit it to turn them on"]
    if not checker.vault.index(topic).log.is_readable:
        return ["the state rules are off until .decisions/state.jsonl can be read"]
    if checker.selection(topic).classifies:
        return []
    return [
        "unclassified and stale-judgment are off: kb has not been adopted here (`--layout kb` turns them on)"
    ]


def _unchecked_note(topic: Topic, pages: int) -> list[str]:
    """A log and a few instruction files go without saying."""
    if topic.is_kb or pages <= _FEW_UNCHECKED:
        return []
    return [
        f"{pages} pages are not checked, as logs, templates or outside the wiki (the setting `roles` adds them)"
    ]
