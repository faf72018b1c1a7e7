"""A run over all that is on the disk."""

import os
from typing import NamedTuple

from kbcheck.engine.checker import Checker
from kbcheck.engine.habits import with_habits
from kbcheck.engine.options import TopicSummary
from kbcheck.engine.summaries import pages_in_no_topic, summarise
from kbcheck.errors import KbcheckError, NothingToCheckError
from kbcheck.repo.tree import Tree
from kbcheck.rules.base.finding import Finding, list_paths
from kbcheck.system.paths import is_markdown, native
from kbcheck.topics.catalog import Catalog
from kbcheck.topics.discovery import paths_under
from kbcheck.topics.topic import Topic
from kbcheck.topics.workspace import Workspace


class Outcome(NamedTuple):
    findings: list[Finding]
    topics: list[TopicSummary]
    notes: list[str]


def selected_topics(workspace: Workspace, catalog: Catalog) -> list[Topic]:
    """The topic that holds each path, and every topic under it."""
    holders = [catalog.topic_of(f"{path}/") for path in workspace.paths if path]
    return [
        topic for topic in catalog.topics if topic in holders or workspace.selects(topic.root.rstrip("/"))
    ]


def require_paths(workspace: Workspace, trees: list[Tree]) -> None:
    """A mistyped path must not pass for one with no findings."""
    for path in workspace.paths:
        if not os.path.lexists(native(workspace.root, path)) and not any(
            _holds(tree, path) for tree in trees
        ):
            raise KbcheckError(f"{workspace.shown(path)}: no such file or folder")


def _holds(tree: Tree, path: str) -> bool:
    return path in tree.files or bool(paths_under(tree.paths, f"{path}/"))


def require_topics(workspace: Workspace, catalog: Catalog) -> list[Topic]:
    require_paths(workspace, [catalog.tree])
    topics = selected_topics(workspace, catalog)
    if not topics:
        ignoring = " that git does not ignore" if workspace.git else ""
        raise NothingToCheckError(
            f"nothing to check: found no Markdown{ignoring} in a kb topic, a wiki or a folder of notes"
        )
    return topics


def check_whole(workspace: Workspace, checker: Checker) -> Outcome:
    vault = checker.vault
    topics = require_topics(workspace, vault.catalog)
    vault.load(topics)
    outcome = Outcome([], [], list(vault.catalog.problems))
    wanted: list[str] = []
    for topic in topics:
        documents = vault.index(topic).documents()
        is_whole = workspace.selects(topic.root.rstrip("/"))
        wanted += documents if is_whole else filter(workspace.selects, documents)
        selected = None if is_whole else list(filter(workspace.selects, vault.catalog.listing(topic).paths))
        findings = [finding for finding in checker.check_topic(topic) if workspace.selects(finding.path)]
        outcome.findings.extend(findings)
        if documents or findings or not topic.config.exclude:
            outcome.topics.append(summarise(checker, topic, selected))
    outcome.findings.extend(with_habits(checker.check_documents(wanted), checker, checked=wanted))
    named = [path for path in workspace.paths if is_markdown(path) and not checker.page(path)]
    # Even a log is read for damage.
    passed_over = [path for path in named if all(finding.path != path for finding in outcome.findings)]
    outcome.notes.extend(
        f"{workspace.shown(path)} is not checked: it is excluded, git-ignored, or a log, template or the like"
        for path in passed_over
        if not checker.options.is_hook
    )
    if homeless := [path for path in pages_in_no_topic(workspace, vault.catalog) if path not in passed_over]:
        outcome.notes.append(
            f"in no topic, and not checked: {list_paths(list(map(workspace.shown, homeless)), 3)}"
        )
    return outcome
