"""The run summary as Markdown, for the page of a GitHub job."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import quote

from kbcheck.engine.change_summary import ADDED, EDITED, MOVED, REMOVED, ChangedFile, ChangeSummary
from kbcheck.engine.options import Report
from kbcheck.errors import KbcheckError
from kbcheck.report.folding import Entry, entry_of
from kbcheck.report.github.markdown_text import code, prose, table_row
from kbcheck.report.next_steps import next_steps
from kbcheck.report.review import concerns_of, describe_change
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
_MAX_CONCERNS = 10
_MAX_FILES_OF_A_KIND = 25
_TABLE_FRAME_BYTES = 400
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
            room = MAX_BYTES - used
            data = _fitted(summary.blocks(bool(entries)), room, b"\n" if used else b"")
            if entries and not data.endswith(_CUT.encode()):
                data += _encoded(summary.table(entries, room - len(data) - _TABLE_FRAME_BYTES))
            file.write(data)
    except OSError as error:
        raise KbcheckError(f"{name}: the job summary cannot be written: {error.strerror}") from None


def _encoded(text: str) -> bytes:
    return text.encode(errors="backslashreplace")


def _fitted(blocks: Iterator[str], room: int, start: bytes) -> bytes:
    """Whole blocks, for as long as they fit."""
    if room <= len(_CUT):
        return b""
    data = bytearray(start)
    for block in blocks:
        encoded = _encoded(block)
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

    def blocks(self, has_findings: bool) -> Iterator[str]:
        """All that comes before the table of findings."""
        yield from self._verdict()
        if self._report.change:
            yield from self._change(self._report.change)
        yield from self._topics()
        if has_findings:
            yield from self._next_steps()

    def table(self, entries: list[Entry], room: int) -> str:
        """A row for each finding, or for the most telling ones that fit into so many bytes."""
        each = most_telling_first([entry_of(finding) for entry in entries for finding in entry.findings])
        rows = []
        for entry in each:
            row = self._row(entry)
            if (room := room - len(_encoded(row))) < 0:
                break
            rows.append((not entry.new, SEVERITY_ORDER[entry.severity], entry.path, entry.span, row))
        if not rows:
            return ""
        is_whole = len(rows) == len(each)
        title = "Every finding" if is_whole else f"{len(rows):,} of {len(each):,} findings"
        return (
            f"<details{' open' if len(rows) <= _MAX_OPEN_ROWS else ''}><summary>{title}</summary>\n\n"
            "| Where | Rule | Finding | What to do |\n|---|---|---|---|\n"
            f"{''.join(row for *_, row in sorted(rows))}\n</details>\n{'' if is_whole else _CUT}"
        )

    def _verdict(self) -> Iterator[str]:
        report = self._report
        yield f"## kbcheck {'failed' if report.fails else 'passed'}\n\n"
        yield f"**{totals(report)}**\n\n"
        notes = [self._context.scope, describe_writes(report) if report.writes else "", *report.notes]
        yield from (f"{prose(note)}\n\n" for note in notes if note)

    def _change(self, change: ChangeSummary) -> Iterator[str]:
        if not (deeds := describe_change(change)):
            return
        yield f"### What this change does\n\n{deeds}.\n\n"
        if concerns := concerns_of(change):
            limit = max(_MAX_CONCERNS, self._max_paths)
            items = [
                f"- {self._file(one.path, one.line, is_gone=one.is_gone)}: {prose(one.reason)}\n"
                for one in concerns[:limit]
            ]
            more = f"- (+{len(concerns) - limit} more)\n" if len(concerns) > limit else ""
            yield f"**Read first**\n\n{''.join(items)}{more}\n"
        if pages := [file for file in change.files if not file.is_source]:
            yield "| Page | Change | Words gained | Words lost |\n|---|---|--:|--:|\n"
            yield from self._file_rows(pages, lambda page: (f"{page.gained:,}", f"{page.lost:,}"))
        if sources := [file for file in change.files if file.is_source]:
            yield "| Source | Change | Taken up by |\n|---|---|---|\n"
            yield from self._file_rows(sources, self._takers)

    def _file_rows(
        self, files: list[ChangedFile], cells: Callable[[ChangedFile], tuple[str, ...]]
    ) -> Iterator[str]:
        limit = max(_MAX_FILES_OF_A_KIND, self._max_paths)
        for kind in (REMOVED, EDITED, MOVED, ADDED):
            some = sorted(
                (one for one in files if one.kind == kind), key=lambda one: (-one.lost, -one.gained)
            )
            for file in some[:limit]:
                deed = f"moved from {code(file.old_path)}" if kind == MOVED else kind
                yield table_row(self._file(file.path, is_gone=kind == REMOVED), deed, *cells(file))
            if len(some) > limit:
                yield table_row(f"(+{len(some) - limit} more)", kind, *("" for _ in cells(some[0])))
        yield "\n"

    def _takers(self, source: ChangedFile) -> tuple[str]:
        return (self._links(list(source.cited_by), "") or ("no page" if source.kind == ADDED else ""),)

    def _file(self, path: str, line: int = 0, *, is_gone: bool = False) -> str:
        return code(path) if is_gone else self._link(path, path, line)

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

    def _row(self, entry: Entry) -> str:
        return table_row(
            self._link(entry.path, f"{host_path(self._report, entry.path)}:{entry.span[0]}", entry.span[0]),
            f"{entry.severity} {code(entry.rule)}{'' if entry.new else ' (not new)'}",
            prose(shortened(entry.message, _MAX_SENTENCE)),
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
