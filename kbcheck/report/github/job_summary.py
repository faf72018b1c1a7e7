"""The run summary as Markdown, for the page of a GitHub job."""

import os
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from kbcheck.engine.options import Report
from kbcheck.errors import KbcheckError
from kbcheck.report.folding import Entry
from kbcheck.report.github.markdown_text import code, prose, table_row
from kbcheck.report.next_steps import next_steps
from kbcheck.report.selection import as_on_host, host_path, most_telling_first
from kbcheck.report.summary import (
    count_by_rule,
    describe_severities,
    describe_topic,
    describe_writes,
    findings_by_topic,
    totals,
)
from kbcheck.rules.base.finding import SEVERITY_ORDER, shortened

# GitHub drops the whole of a summary that is over 1 MiB.
MAX_BYTES = 1_000_000
_MAX_PATHS = 200
_MAX_ROWS = 1000
_MAX_OPEN_ROWS = 30
_MAX_SENTENCE = 400
_CUT = "\nThe rest does not fit in a job summary. The log of this step has every finding.\n"


class JobDetails(NamedTuple):
    """What the Action knows about a run and the report does not."""

    scope: str = ""
    """A sentence on what was checked."""
    command: str = "kbcheck"
    """Repeats the run in a clone."""
    commit: str = ""


def append_job_summary(
    report: Report, entries: list[Entry], max_paths: int, context: JobDetails | None = None
) -> None:
    if not (name := os.environ.get("GITHUB_STEP_SUMMARY")):
        return
    try:
        with open(name, "ab") as file:
            # Another command of the same step may have written to it, and the limit is on the file.
            used = file.tell()
            summary = _Summary(report, max_paths, context or JobDetails())
            file.write(_fitted(summary.blocks(entries), MAX_BYTES - used, b"\n" if used else b""))
    except OSError as error:
        raise KbcheckError(f"{name}: the job summary cannot be written: {error.strerror}") from None


def _fitted(blocks: Iterator[str], room: int, start: bytes) -> bytes:
    """Whole blocks, for as long as they fit."""
    if room <= len(_CUT):
        return b""
    data = bytearray(start)
    for block in blocks:
        encoded = block.encode(errors="backslashreplace")
        if len(data) + len(encoded) + len(_CUT) > room:
            return bytes(data) + _CUT.encode()
        data += encoded
    return bytes(data)


class _Summary:
    def __init__(self, report: Report, max_paths: int, context: JobDetails) -> None:
        self._report = report
        self._max_paths = min(max_paths or _MAX_PATHS, _MAX_PATHS)
        self._context = context
        server = os.environ.get("GITHUB_SERVER_URL", "https://github.com")
        repository = os.environ.get("GITHUB_REPOSITORY")
        commit = context.commit or os.environ.get("GITHUB_SHA")
        can_link = report.in_repository and repository and commit
        self._files_url = f"{server}/{repository}/blob/{commit}" if can_link else ""

    def blocks(self, entries: list[Entry]) -> Iterator[str]:
        yield from self._verdict()
        yield from self._topics()
        if entries:
            yield from self._next_steps()
            yield from self._findings(entries)

    def _verdict(self) -> Iterator[str]:
        report = self._report
        yield f"## kbcheck {'failed' if report.fails else 'passed'}\n\n"
        yield f"**{totals(report)}**\n\n"
        notes = [self._context.scope, describe_writes(report) if report.writes else "", *report.notes]
        yield from (f"{prose(note)}\n\n" for note in notes if note)

    def _topics(self) -> Iterator[str]:
        for topic, findings in findings_by_topic(self._report):
            label = host_path(self._report, topic.root).rstrip("/")
            yield f"### {code(label if label.strip('./') else topic.name)}: {describe_topic(topic)}\n\n"
            if findings:
                yield "| Rule | Severity | Findings | Files |\n|---|---|--:|---|\n"
            new = Counter(finding.rule for finding in findings if finding.new)
            for count in count_by_rule(findings):
                number = f"{count.findings:,}"
                if new[count.rule] < count.findings:
                    number += f" ({new[count.rule]:,} new)"
                is_mixed = len(count.severities) > 1
                severity = describe_severities(count.severities) if is_mixed else count.severity
                yield table_row(code(count.rule), severity, number, self._links(count.paths, topic.root))
            yield "\n" if findings else ""
            yield from (f"Note: {prose(note)}\n\n" for note in topic.notes)

    def _next_steps(self) -> Iterator[str]:
        report = self._report
        new = [finding for finding in report.findings if finding.new]
        steps = [f"{code(self._context.command)} shows these findings in your clone."]
        steps += (
            f"{code(step.command)} {prose(step.effect)}." for step in next_steps(as_on_host(report), new, [])
        )
        steps.append(
            f"`kbcheck rule {count_by_rule(new or report.findings)[0].rule}` explains that rule, with an example."
        )
        yield "### What to run next\n\n" + "".join(f"- {step}\n" for step in steps) + "\n"

    def _findings(self, entries: list[Entry]) -> Iterator[str]:
        listed = most_telling_first(entries)[:_MAX_ROWS]
        listed.sort(key=lambda entry: (not entry.new, SEVERITY_ORDER[entry.severity], entry.path, entry.span))
        title = (
            "Every finding" if len(listed) == len(entries) else f"{len(listed):,} of {len(entries):,} entries"
        )
        yield (
            f"<details{' open' if len(listed) <= _MAX_OPEN_ROWS else ''}><summary>{title}</summary>\n\n"
            "| Where | Rule | Finding | What to do |\n|---|---|---|---|\n"
        )
        yield from map(self._row, listed)
        yield "\n</details>\n"
        if len(listed) < len(entries):
            yield _CUT

    def _row(self, entry: Entry) -> str:
        message = prose(shortened(entry.message, _MAX_SENTENCE))
        if entry.findings[1:] and (others := entry.other_paths):
            message += f": {self._links(others, '')}"
        return table_row(
            self._link(entry.path, f"{host_path(self._report, entry.path)}:{entry.span[0]}", entry.span[0]),
            f"{entry.severity} {code(entry.rule)}{'' if entry.new else ' (not new)'}",
            message,
            prose(shortened(entry.help, _MAX_SENTENCE)),
        )

    def _links(self, paths: list[str], folder: str) -> str:
        shown = ", ".join(self._link(path, path.removeprefix(folder)) for path in paths[: self._max_paths])
        more = len(paths) - self._max_paths
        return f"{shown} (+{more} more)" if more > 0 else shown

    def _link(self, path: str, label: str, line: int = 0) -> str:
        if not self._files_url:
            return code(label)
        # Without `plain`, GitHub renders a Markdown file and has no lines to point at.
        anchor = f"?plain=1#L{line}" if line else ""
        return f"[{code(label)}]({self._files_url}/{quote(path, errors='surrogateescape')}{anchor})"
