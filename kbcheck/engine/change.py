"""A run over a change: every finding in the changed files, and every new finding elsewhere."""

import os
from collections.abc import Iterator

from kbcheck.engine.checker import Checker
from kbcheck.engine.compare import Comparison
from kbcheck.engine.summaries import skipped_note, summarise
from kbcheck.engine.whole import Outcome
from kbcheck.pages.roles import SOURCE
from kbcheck.pages.scanning import page_of
from kbcheck.repo.changes import Base
from kbcheck.repo.tree import EditedTree
from kbcheck.rules.base.finding import Finding
from kbcheck.rules.freshness import SOURCE_CHANGED, check_edit
from kbcheck.rules.registry import ADVISING_RULES, STATE_RULES
from kbcheck.system.files import MAX_LOG_BYTES, read_file
from kbcheck.system.paths import is_markdown, native
from kbcheck.topics.topic import Topic
from kbcheck.topics.workspace import Workspace
from kbcheck.vault.vault import Vault

_FEW_PATHS = 5


def changed_paths(bases: list[Base]) -> set[str]:
    """In a merge, a file that one parent already had is not this change's."""
    return set.intersection(*(base.changed for base in bases))


def check_change(workspace: Workspace, head: Checker, sides: list[tuple[Base, Vault]]) -> Outcome:
    vault = head.vault
    changed = changed_paths([base for base, _ in sides])
    comparisons = [
        Comparison(head.on(old, advises=False), vault, base.changed, base.renames) for base, old in sides
    ]
    reached = set.intersection(*(comparison.reach.paths for comparison in comparisons))
    roots = set.union(*(comparison.reach.roots for comparison in comparisons))
    touched = [topic for topic in vault.catalog.topics if topic.root in roots]
    selected = sorted(filter(workspace.selects, reached))
    findings = head.check_documents([path for path in selected if path in changed])
    # Most of what is found in other files is old and is dropped, so advice on it can wait.
    findings += head.on(vault, advises=False).check_documents(
        [path for path in selected if path not in changed]
    )
    for topic in touched:
        findings += (finding for finding in head.check_topic(topic) if workspace.selects(finding.path))
    new = set.intersection(*(comparison.new_among(findings) for comparison in comparisons))
    reported = [
        finding if position in new else finding._replace(new=False)
        for position, finding in enumerate(findings)
        if position in new or finding.path in changed
    ]
    reported = _with_advice(head, reported, changed)
    for path in filter(workspace.selects, sorted(changed)):
        reported += _edited_source(head, sides, path)
    in_topic: dict[Topic | None, list[str]] = {}
    for path in filter(workspace.selects, changed):
        in_topic.setdefault(vault.catalog.topic_of(path), []).append(path)
    for finding in reported:
        in_topic.setdefault(vault.catalog.topic_of(finding.path), [])
    topics = [topic for topic in vault.catalog.topics if topic in in_topic]
    return Outcome(
        reported,
        [summarise(head, topic, changed=in_topic[topic]) for topic in topics if topic.settings.mode != "okf"],
        [skipped_note(topic) for topic in topics if topic.settings.mode == "okf"]
        + _distant_fixes_note(workspace, reported, changed),
    )


def _distant_fixes_note(workspace: Workspace, findings: list[Finding], changed: set[str]) -> list[str]:
    distant = [
        finding
        for finding in findings
        if finding.fixes
        and is_markdown(finding.path)
        and finding.path not in changed
        and finding.rule not in STATE_RULES
    ]
    if not distant:
        return []

    from shlex import join

    paths = sorted({workspace.shown(finding.path) for finding in distant})
    flags = ["--fix", *(["--unsafe-fixes"] if any(finding.fix == "unsafe" for finding in distant) else [])]
    named = (
        [f"./{path}" if path.startswith("-") else path for path in paths] if len(paths) <= _FEW_PATHS else []
    )
    return [
        f"a run over a change fixes only its own files; for the others, run `{join(['kbcheck', *flags, *named])}`"
    ]


def _with_advice(head: Checker, findings: list[Finding], advised_paths: set[str]) -> list[Finding]:
    paths = {finding.path for finding in findings if finding.rule in ADVISING_RULES} - advised_paths
    advised = {_place(finding): finding for finding in head.check_documents(sorted(paths))}
    return [advised.get(_place(finding), finding) for finding in findings]


def _place(finding: Finding) -> tuple[object, ...]:
    return finding.rule, finding.path, finding.subject, finding.reason, *finding.span


def _edited_source(head: Checker, sides: list[tuple[Base, Vault]], path: str) -> list[Finding]:
    page = head.page(path)
    if (
        not page
        or page.record.role != SOURCE
        or SOURCE_CHANGED.name not in head.selection(page.topic).enabled
    ):
        return []
    findings: list[Finding] = []
    for base, old in sides:
        old_path = (
            next((was for was, now in base.renames.items() if now == path), path)
            if path not in old.tree.files
            else path
        )
        record = old.record(old_path)
        if (
            not record
            or not record.body_hash
            or not page.record.body_hash
            or record.body_hash == page.record.body_hash
        ):
            return []
        bodies = _body(old, old_path, record.body_line), _body(head.vault, path, page.record.body_line)
        if not (findings := list(check_edit(page, *bodies, base.changed))):
            return []
    return head.wanted(page, findings)


def _body(vault: Vault, path: str, body_line: int) -> str:
    page = page_of(vault.tree.read_or_empty(path), body_line)
    return page.text[page.body_start :]


def advise_staging_logs(workspace: Workspace, head: Checker, findings: list[Finding]) -> list[Finding]:
    """Where the log on the disk would clear a finding, all that is missing is a `git add`."""
    vault = head.vault
    paths = {finding.path for finding in findings if finding.rule in STATE_RULES}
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
        if finding.rule not in STATE_RULES or (finding.rule, finding.path, finding.subject) in remaining:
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
