"""What a run says about each topic that it looked at."""

from collections.abc import Collection

from kbcheck.engine.checker import Checker
from kbcheck.engine.options import TopicSummary
from kbcheck.pages.roles import ARTICLE, SOURCE, UNCHECKED
from kbcheck.rules.base.finding import list_paths, plural
from kbcheck.system.paths import folder_of, is_markdown
from kbcheck.topics.catalog import Catalog
from kbcheck.topics.folders import is_passed_over, name_of
from kbcheck.topics.topic import Topic
from kbcheck.topics.workspace import Workspace

_PLAIN_SOURCE_FOLDERS = ("raw", "_raw")


def summarise(
    checker: Checker,
    topic: Topic,
    selected: Collection[str] | None = None,
    changed: Collection[str] | None = None,
) -> TopicSummary:
    """`selected` narrows the count of documents to these paths."""
    index = checker.vault.index(topic)

    def count(paths: Collection[str]) -> int:
        return sum(1 for path in paths if (record := index.record(path)) and _is_counted(topic, record.role))

    documents = sum(number for role, number in index.roles.items() if _is_counted(topic, role))
    return TopicSummary(
        topic.root,
        topic.name,
        topic.layout,
        documents if selected is None else count(selected),
        None if changed is None else count(changed) + _deleted_pages(checker, topic, changed),
        _notes(checker, topic) + _unchecked_notes(checker, topic, selected if changed is None else changed),
        topic.dialect,
    )


def _deleted_pages(checker: Checker, topic: Topic, changed: Collection[str]) -> int:
    moved = {old for base, _ in checker.sides for old in base.renames}
    gone = (path for path in changed if path not in checker.vault.tree.files and path not in moved)
    return sum(_is_counted(topic, role) for role in map(topic.role_of, gone) if role)


def _is_counted(topic: Topic, role: str) -> bool:
    return not topic.policy.has_fixed_folders or role in (SOURCE, ARTICLE)


def _notes(checker: Checker, topic: Topic) -> list[str]:
    if checker.is_log_ignored(topic):
        return ["the state rules are off: git ignores .decisions/state.jsonl; commit it to turn them on"]
    if not checker.vault.index(topic).log.is_readable:
        return ["the state rules are off until .decisions/state.jsonl can be read"]
    if checker.selection(topic).classifies or not topic.policy.keeps_state_log:
        return []
    return [
        "unclassified and stale-judgment are off: kb has not been adopted here (`--layout kb` turns them on)"
    ]


def _unchecked_notes(checker: Checker, topic: Topic, paths: Collection[str] | None) -> list[str]:
    """`paths` are those that the run is about, if not all. What kb loads and what not is kb's to say."""
    if topic.policy.has_fixed_folders:
        return []
    catalog, index = checker.vault.catalog, checker.vault.index(topic)
    if paths is None:
        paths = catalog.listing(topic).paths
        pages = index.roles.get(UNCHECKED, 0)
    else:
        pages = sum(1 for path in paths if (record := index.record(path)) and record.role == UNCHECKED)
    hidden = (path for path in paths if "/." in f"/{topic.relative(path)}" and is_markdown(path))
    pages += sum(is_passed_over(folder_of(topic.relative(path))) for path in hidden)
    notes = []
    if pages:
        count = plural(pages, "page") + (f" of {topic.root}" if topic.root else "")
        notes.append(
            f"{count} {'is' if pages == 1 else 'are'} not checked"
            " (`--show-files` says which and why; the setting `roles` overrides that)"
        )
    plain = tuple(one for one in topic.source_folders if name_of(one) in _PLAIN_SOURCE_FOLDERS)
    others = [path for path in paths if not path.startswith(plain)] if index.roles.get(SOURCE) else []
    if sources := [path for path in others if (record := index.record(path)) and record.role == SOURCE]:
        places = (
            next(filter(path.startswith, topic.source_folders), folder_of(path) or "./") for path in sources
        )
        folders = list(dict.fromkeys(places))
        notes.append(
            f"the links of {plural(len(sources), 'page')} in {list_paths(folders, 3)} are not checked,"
            " since those are taken for sources (the setting `roles` overrides that)"
        )
    return notes


def pages_in_no_topic(workspace: Workspace, catalog: Catalog) -> list[str]:
    roots = tuple(catalog.by_root)
    outside = [] if "" in roots else [path for path in catalog.tree.paths if not path.startswith(roots)]
    return [
        path
        for path in outside
        if is_markdown(path) and not is_passed_over(folder_of(path)) and workspace.selects(path)
    ]
