"""Pages, links and findings at a few commits, spread over the history."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from kbcheck.engine.checker import Checker
from kbcheck.engine.whole import check_whole, selected_topics
from kbcheck.errors import KbcheckError
from kbcheck.health.edits import Commit, recent_commits
from kbcheck.pages.roles import ARTICLE, SUMMARY
from kbcheck.repo.git_tree import GitTree, parse_listing
from kbcheck.repo.history import History
from kbcheck.rules.base.finding import Finding
from kbcheck.system.paths import is_markdown
from kbcheck.topics.workspace import Workspace

_CHECKING = 0.35
"""The work of checking a document that is indexed already, as a share of that of indexing and checking it."""
_BUDGET = 1.7
"""In cold checks of today's wiki. Work is estimated and not timed, so that every run takes the same samples."""
_SMALL_WIKI = 100


class GrowthSample(NamedTuple):
    commit: str | None
    """None for the files on the disk, which have the date of the last commit."""
    date: str
    pages: int
    links: int
    findings: int


def growth(workspace: Workspace, head: Checker, findings: list[Finding]) -> list[GrowthSample]:
    """The oldest first. Earlier commits are read with today's configuration."""
    git, commits = workspace.git, recent_commits(workspace.git)
    if git is None or not commits:
        return []
    samples = []
    vault = head.vault
    with git.without_fetching():
        for commit, tree in _affordable(workspace, head, commits[1:]):
            try:
                vault = vault.with_tree(tree)
                history = History(git, commit.id, list, is_committed=True)
                samples.append(
                    _sample(workspace, Checker(vault, history, head.options, advises=False), commit)
                )
            except KbcheckError:
                # The wiki, or a file that today's settings name, was not there yet.
                continue
    return [*reversed(samples), _counted(workspace, head, commits[0], findings)._replace(commit=None)]


def _affordable(workspace: Workspace, head: Checker, commits: list[Commit]) -> list[tuple[Commit, GitTree]]:
    """As many evenly spread commits as the budget allows, the newest first."""
    git = workspace.require_git()
    if git.partial:
        return []
    trees: dict[str, GitTree] = {}

    def pages_of(files: dict[str, str]) -> set[tuple[str, str]]:
        return {file for file in files.items() if is_markdown(file[0]) and workspace.selects(file[0])}

    latest = pages_of(parse_listing(git.commit_listing("HEAD"))[0])
    chosen: dict[int, set[tuple[str, str]]] = {}
    for position in _halving(len(commits)):
        tree = trees[commits[position].id] = GitTree(
            git, *parse_listing(git.commit_listing(commits[position].id))
        )
        trial = chosen | {position: pages_of(tree.files)}
        states = [latest, *(trial[one] for one in sorted(trial))]
        work = sum(
            _CHECKING * len(older) + (1 - _CHECKING) * len(older - newer)
            for newer, older in itertools.pairwise(states)
        )
        if work <= _BUDGET * max(len(latest), _SMALL_WIKI):
            chosen = trial
    return [(commits[one], trees[commits[one].id]) for one in sorted(chosen)]


def _halving(count: int) -> Iterator[int]:
    """Positions below `count`: the last, then the middle, then the quarters."""
    shares = [1, 1 / 2, 3 / 4, 1 / 4, 7 / 8, 3 / 8, 5 / 8, 1 / 8]
    positions = dict.fromkeys(max(round(share * count) - 1, 0) for share in shares)
    return iter(positions if count else ())


def _sample(workspace: Workspace, checker: Checker, commit: Commit) -> GrowthSample:
    return _counted(workspace, checker, commit, check_whole(workspace, checker).findings)


def _counted(workspace: Workspace, checker: Checker, commit: Commit, findings: list[Finding]) -> GrowthSample:
    vault = checker.vault
    pages = {
        path: record
        for topic in selected_topics(workspace, vault.catalog)
        for path in filter(workspace.selects, vault.index(topic).documents())
        if (record := vault.record(path)) and record.role in (ARTICLE, SUMMARY)
    }
    links = sum(
        len({found.meant for _, found in vault.links(path)} & pages.keys() - {path}) for path in pages
    )
    return GrowthSample(commit.id, commit.day.isoformat(), len(pages), links, len(findings))
