"""A run over a change: every finding in the changed files, and every new finding elsewhere."""

import os
from collections.abc import Iterator

from kbcheck.engine.changed_files import check_changed_files
from kbcheck.engine.checker import Checker
from kbcheck.engine.compare import Comparison
from kbcheck.engine.habits import with_habits
from kbcheck.engine.options import Changed
from kbcheck.engine.summaries import summarise
from kbcheck.engine.whole import Outcome
from kbcheck.repo.changes import Base
from kbcheck.repo.tree import EditedTree
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import Finding, list_paths, plural, shortened
from kbcheck.rules.registry import RULES
from kbcheck.system.files import MAX_LOG_BYTES, read_file
from kbcheck.system.paths import native
from kbcheck.topics.topic import Topic
from kbcheck.topics.workspace import Workspace
from kbcheck.vault.vault import Vault

_FEW_PATHS = 5


def changed_paths(bases: list[Base]) -> set[str]:
    """In a merge, a file that one parent already had is not this change's."""
    return set.intersection(*(base.changed for base in bases))


def check_change(workspace: Workspace, head: Checker) -> Outcome:
    vault = head.vault
    changed = changed_paths([base for base, _ in head.sides])
    bases = [Checker(old, head.history, head.options, advises=False) for _, old in head.sides]
    comparisons = [
        Comparison(checker, vault, base.changed, base.renames)
        for checker, (base, _) in zip(bases, head.sides, strict=True)
    ]
    reached = set.intersection(*(comparison.reach.paths for comparison in comparisons))
    roots = set.union(*(comparison.reach.roots for comparison in comparisons))
    # With no path named, a change is judged whole, so that it cannot pass for being run from a subfolder.
    is_checked = workspace.selects if head.options.paths else lambda path: True
    if not head.options.paths and (around := vault.catalog.topic_of(f"{workspace.paths[0]}/".lstrip("/"))):
        workspace.widen_to(around.root)
    selected = sorted(filter(is_checked, reached))
    findings = head.check_documents([path for path in selected if path in changed])
    # Most of what is found in other files is old and is dropped, so advice on it can wait.
    findings += head.on(vault, advises=False).check_documents(
        [path for path in selected if path not in changed]
    )
    for topic in vault.catalog.topics:
        if topic.root in roots:
            findings += (finding for finding in head.check_topic(topic) if is_checked(finding.path))
    new = set.intersection(*(comparison.new_among(findings) for comparison in comparisons))
    findings, new = _on_added_pages(head, findings, new)
    reported = [
        finding if position in new else finding._replace(new=False)
        for position, finding in enumerate(findings)
        if (position in new or finding.path in changed) and workspace.selects(finding.path)
    ]
    reported, notes = _without_filtered(workspace, head, _with_advice(head, reported, changed))
    reported = with_habits(reported, head, bases) + check_changed_files(workspace, head)
    if outside := [findings[at].path for at in new if not workspace.selects(findings[at].path)]:
        paths = list_paths(sorted(set(map(workspace.shown, outside))), _FEW_PATHS)
        notes.append(
            f"not counted, for lying outside this folder: {plural(len(outside), 'new finding')} in {paths}"
        )
    in_topic: dict[Topic | None, list[str]] = {}
    for path in filter(workspace.selects, changed):
        in_topic.setdefault(vault.catalog.topic_of(path), []).append(path)
    for finding in reported:
        in_topic.setdefault(vault.catalog.topic_of(finding.path), [])
    topics = [topic for topic in vault.catalog.topics if topic in in_topic]
    return Outcome(reported, [summarise(head, topic, changed=in_topic[topic]) for topic in topics], notes)


def _on_added_pages(head: Checker, findings: list[Finding], new: set[int]) -> tuple[list[Finding], set[int]]:
    """Move each new finding on a pair of pages to the one that the change adds, which is surely the newer."""

    def is_added(path: str) -> bool:
        return all(
            path not in old.tree.files and path not in base.renames.values() for base, old in head.sides
        )

    findings, new = list(findings), set(new)
    on_pairs = [at for at in sorted(new) if RULES[findings[at].rule].has_own("turned")]
    taken = {(findings[at].rule, findings[at].path) for at in on_pairs}
    for at in on_pairs:
        rule, other = findings[at].rule, findings[at].other
        if other and is_added(other) and not is_added(findings[at].path):
            if (rule, other) in taken:
                new.remove(at)
            elif turned := head.turned(findings[at]):
                findings[at] = turned[0]
                taken.add((rule, other))
    return findings, new


def _with_advice(head: Checker, findings: list[Finding], advised_paths: set[str]) -> list[Finding]:
    paths = {
        finding.path for finding in findings if reads.ADVICE in RULES[finding.rule].reads
    } - advised_paths
    rules = {finding.rule for finding in findings if finding.path in paths}
    found = head.check_documents(sorted(paths), rules)
    advised = {(finding.identity, finding.span): finding for finding in found}
    kept = (
        finding
        for finding in findings
        if finding.path not in paths or (finding.identity, finding.span) in advised
    )
    return [advised.get((finding.identity, finding.span), finding) for finding in kept]


def _without_filtered(
    workspace: Workspace, head: Checker, findings: list[Finding]
) -> tuple[list[Finding], list[str]]:
    """What git holds of a file under a clean filter is not what its author wrote. Also gives a note for each filter."""
    paths = {finding.path for finding in findings}
    unread = sorted(path for path in paths if (record := head.vault.record(path)) and not record.is_read)
    filters = (
        head.history.clean_filters(unread) if unread and not isinstance(head.options.change, Changed) else {}
    )
    by_filter: dict[str, list[str]] = {}
    for path, name in sorted(filters.items()):
        by_filter.setdefault(name, []).append(workspace.shown(path))
    notes = [
        f"{list_paths(shown, _FEW_PATHS)}: skipped, since git stores it through the filter `{shortened(name)}`"
        for name, shown in by_filter.items()
    ]
    return [finding for finding in findings if finding.path not in filters], notes


def _needs_log(finding: Finding) -> bool:
    rule = RULES[finding.rule]
    return reads.LOG in rule.reads and rule.checks_pages


def advise_staging_logs(workspace: Workspace, head: Checker, findings: list[Finding]) -> list[Finding]:
    """Where the log on the disk would clear a finding, all that is missing is a `git add`."""
    vault = head.vault
    paths = {finding.path for finding in findings if _needs_log(finding)}
    topics = {topic.root: topic for path in paths if (topic := vault.catalog.topic_of(path))}
    logs = dict(_other_logs_on_disk(vault, list(topics.values())))
    if not logs:
        return findings
    with_logs = head.on(vault.with_tree(EditedTree(vault.tree, logs)), advises=False)
    remaining = {
        (found.rule, found.path, found.subject) for found in with_logs.check_documents(sorted(paths))
    }

    def advised(finding: Finding) -> Finding:
        topic = vault.catalog.topic_of(finding.path)
        if not _needs_log(finding) or (finding.rule, finding.path, finding.subject) in remaining:
            return finding
        if topic is None or topic.log_path not in logs or not with_logs.vault.index(topic).log.is_readable:
            return finding
        advice = f"the log on the disk already covers it: run `git add {workspace.shown(topic.log_path)}`"
        cause = finding.cause and finding.cause._replace(help=advice)
        return finding._replace(help=advice, cause=cause, fixes=())

    return list(map(advised, findings))


def _other_logs_on_disk(vault: Vault, topics: list[Topic]) -> Iterator[tuple[str, bytes]]:
    """A log that kb has written to has another size, and asking for the size is far cheaper than reading it."""
    for topic in topics:
        name = native(vault.tree.root, topic.log_path)
        if os.path.isfile(name) and os.path.realpath(name) == name:
            staged_size = vault.index(topic).log.header.size
            if os.path.getsize(name) != staged_size and isinstance(
                data := read_file(name, MAX_LOG_BYTES), bytes
            ):
                yield topic.log_path, data
