"""The `github` format: annotations within GitHub's caps, a log to read, and the job summary."""

from collections import Counter

from kbcheck.engine.options import Report
from kbcheck.report.folding import Entry, fold
from kbcheck.report.github.job_summary import append_job_summary
from kbcheck.report.github.workflow_commands import command
from kbcheck.report.presentation import DEFAULT_MAX_PATHS, Presentation
from kbcheck.report.selection import as_on_host, host_path, most_telling_first, visible
from kbcheck.report.text import render_text
from kbcheck.rules.base.finding import list_paths, shortened
from kbcheck.text.escaping import inert

ANNOTATIONS_PER_SEVERITY = 10
_MAX_FINDINGS_WITH_EXCERPTS = 200
_MAX_SENTENCE = 600


def render(report: Report, presentation: Presentation) -> str:
    """Also appends to the job summary, where the runner offers one."""
    entries = entries_of(report, presentation)
    append_job_summary(report, entries, presentation.max_paths)
    return annotations(report, annotated(entries), len(entries)) + log(report, presentation)


def entries_of(report: Report, presentation: Presentation) -> list[Entry]:
    """Each finding has its own, unless there are more than GitHub would annotate."""
    findings = visible(report.findings, presentation)
    entries = fold(report, findings, is_digest=False)
    if len(annotated(entries)) < len(entries):
        entries = fold(report, findings)
    return most_telling_first(entries)[: presentation.max_findings] if presentation.max_findings else entries


def annotated(entries: list[Entry]) -> list[Entry]:
    """GitHub keeps the first ten of each severity, so the choice is better made here."""
    taken: Counter[str] = Counter()
    chosen = []
    for entry in most_telling_first(entries):
        taken[entry.severity] += 1
        if taken[entry.severity] <= ANNOTATIONS_PER_SEVERITY:
            chosen.append(entry)
    return chosen


def annotations(report: Report, chosen: list[Entry], total: int) -> str:
    """In a closed group, because the log shows an annotation without its file and line."""
    if not chosen:
        return ""
    title = "Annotations"
    if len(chosen) < total:
        title += f" for {len(chosen)} of {total:,} (GitHub shows ten of each severity)"
    lines = [_annotation(report, entry) for entry in chosen]
    return "".join([command("group", title), *lines, command("endgroup")])


def log(report: Report, presentation: Presentation) -> str:
    layout = "text" if len(report.findings) <= _MAX_FINDINGS_WITH_EXCERPTS else "concise"
    in_full = presentation._replace(format=layout, max_findings=presentation.max_findings or 0)
    text = "".join([piece for piece, _ in render_text(as_on_host(report), in_full)])
    return "\n".join(map(inert, text.split("\n")))


def _annotation(report: Report, entry: Entry) -> str:
    line, column, end_line, end_column = entry.span
    place = {"line": line, "endLine": max(line, end_line)}
    if end_line == line:
        place |= {"col": column, "endColumn": max(column, end_column)}
    sentences = [entry.message, f"help: {entry.help}"]
    if entry.findings[1:] and (others := entry.other_paths):
        sentences.insert(1, f"in: {list_paths([host_path(report, p) for p in others], DEFAULT_MAX_PATHS)}")
    return command(
        entry.severity,
        "\n".join(shortened(inert(sentence), _MAX_SENTENCE) for sentence in sentences),
        file=host_path(report, entry.path),
        **place,
        title=f"kbcheck ({entry.rule}{'' if entry.new else ', not new'})",
    )
