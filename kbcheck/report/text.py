"""The `text` and `concise` formats, as pieces of text with their roles."""

from collections import Counter
from collections.abc import Iterator

from kbcheck.engine.options import Report
from kbcheck.report.excerpts import excerpt, source_lines
from kbcheck.report.folding import Entry, fold
from kbcheck.report.next_steps import MAX_STEPS, NextStep, next_steps, repeating
from kbcheck.report.presentation import DEFAULT_MAX_FINDINGS, Presentation
from kbcheck.report.selection import most_telling_first, visible
from kbcheck.report.summary import (
    Line,
    count_by_rule,
    count_by_severity,
    describe_severities,
    statistics_lines,
    summary_lines,
    totals,
)
from kbcheck.rules.base.finding import NOTICE, Finding, list_paths, plural
from kbcheck.system.paths import is_markdown
from kbcheck.text.escaping import inert

Piece = tuple[str, str]

MAX_LINES = 120
_NOTICES_OF_A_RULE = 3
# The count of what is left out and a blank line, then the next steps with their heading.
_CLOSING_LINES = 2 + 1 + MAX_STEPS


def render_text(report: Report, presentation: Presentation) -> Iterator[Piece]:
    shown = report._replace(findings=visible(report.findings, presentation))
    total = _total_lines(report, shown, presentation)
    if presentation.statistics:
        yield from _pieces([*statistics_lines(shown), *total])
        return
    if presentation.is_hook and not (shown.findings or report.writes):
        yield from _pieces([] if presentation.quiet else [*((note, "note") for note in report.notes), *total])
        return
    is_digest = presentation.format == "text"
    is_bounded = is_digest and 0 not in (presentation.max_findings, presentation.max_paths)
    summary = [*summary_lines(shown, presentation.max_paths, is_bounded=is_bounded), *total]
    entries = fold(report, shown.findings, is_digest=is_digest and not _asks_for_each(report, presentation))
    if is_digest:
        entries = most_telling_first(entries)
        room = MAX_LINES - _CLOSING_LINES - (len(summary) if is_bounded else 0)
        entries, wanted = _few_notices_first(report, entries, presentation)
        blocks = _digest(report, entries[:wanted], presentation, room)
    else:
        limit = presentation.max_findings or len(entries)
        if limit < len(entries):
            entries = most_telling_first(entries)
        blocks = [_one_line(report, entry, presentation) for entry in entries[:limit]]
    for block in blocks:
        yield from block
    unlisted = [finding for entry in entries[len(blocks) :] for finding in entry.findings]
    if unlisted:
        flag = repeating(report, "--max-findings", "0") if presentation.is_hook else "--max-findings 0"
        amounts = describe_severities(count_by_severity(unlisted))
        yield from _pieces(
            [(f"(+{len(unlisted)} more) {amounts}; `{flag}` shows all", "total"), ("", "plain")]
        )
    if not presentation.quiet:
        yield from _pieces([*summary, *_step_lines(report, shown.findings, unlisted, presentation)])


def _few_notices_first(
    report: Report, entries: list[Entry], presentation: Presentation
) -> tuple[list[Entry], int]:
    """The entries with each rule's surplus notices last, and the number before those. Unasked advice is a sample."""
    options = report.options
    if options.select or presentation.max_findings is not None or _asks_for_each(report, presentation):
        return entries, len(entries)
    seen: Counter[str] = Counter()
    first: list[Entry] = []
    last: list[Entry] = []
    for entry in entries:
        seen[entry.rule] += entry.severity == NOTICE
        (last if entry.severity == NOTICE and seen[entry.rule] > _NOTICES_OF_A_RULE else first).append(entry)
    return first + last, len(first)


def _asks_for_each(report: Report, presentation: Presentation) -> bool:
    """Whether the command asks to see every finding, or those of pages that it names."""
    paths = report.options.paths
    names_pages = bool(paths) and all(map(is_markdown, paths)) and not presentation.is_hook
    return presentation.max_findings == 0 or names_pages


def _pieces(lines: list[Line]) -> Iterator[Piece]:
    return ((f"{inert(text)}\n", role) for text, role in lines)


def _total_lines(report: Report, shown: Report, presentation: Presentation) -> list[Line]:
    """What is kept out of sight is still counted, since it may be why the run fails."""
    kept = visible(report.findings, presentation._replace(min_severity=NOTICE))
    parts = [totals(shown)] if shown.findings or not report.findings else []
    if len(shown.findings) < len(kept):
        graver = count_by_severity(shown.findings)
        milder = {name: count for name, count in count_by_severity(kept).items() if name not in graver}
        parts.append(f"Not shown, below --min-severity: {describe_severities(milder)}")
    if old := len(report.findings) - len(kept):
        how = f"see `{repeating(report)}`" if presentation.is_hook else "hidden by --new-only"
        count = f"{plural(old, 'old finding')} in the changed files ({how})"
        parts.append(f"Also {count}" if kept else f"No new findings; {count}")
    return [(part, "total") for part in parts]


def _step_lines(
    report: Report, shown: list[Finding], unlisted: list[Finding], presentation: Presentation
) -> list[Line]:
    """In a change, only what it brings in is the author's to mend."""
    new, unlisted = ([finding for finding in some if finding.new] for some in (shown, unlisted))
    steps = next_steps(report, new, unlisted)
    if new and len(steps) < MAX_STEPS and presentation.format == "text" and not presentation.is_hook:
        steps.append(NextStep(f"kbcheck rule {count_by_rule(new)[0].rule}", "explains that rule"))
    lines = [(f"  {number}. {step}", "plain") for number, step in enumerate(steps, 1)]
    return [("Next:", "total"), *lines] if lines else []


def _digest(report: Report, entries: list[Entry], presentation: Presentation, room: int) -> list[list[Piece]]:
    """With no `--max-findings`, only as many entries as there is room for."""
    limit = presentation.max_findings
    entries = entries[: DEFAULT_MAX_FINDINGS if limit is None else limit or None]
    blocks = []
    for entry, line in zip(entries, source_lines(report, entries), strict=True):
        block = [*_heading(report, entry), (f"{inert(_message(entry))}\n", "plain"), *excerpt(entry, line)]
        if paths := _other_paths(report, entry, presentation):
            block.append((inert(f"  in: {paths}") + "\n", "plain"))
        block.append((inert(f"  help: {entry.help}") + "\n\n", "note"))
        room -= sum(text.count("\n") for text, _ in block)
        if room < 0 and limit is None:
            break
        blocks.append(block)
    return blocks


def _one_line(report: Report, entry: Entry, presentation: Presentation) -> list[Piece]:
    message, paths = _message(entry), _other_paths(report, entry, presentation)
    text = f"{message}: {paths}; {entry.help}" if paths else message
    return [*_heading(report, entry), (f"{inert(text)}\n", "plain")]


def _heading(report: Report, entry: Entry) -> list[Piece]:
    return [
        (inert(f"{report.shown(entry.path)}:{entry.span[0]}:{entry.span[1]}: "), "place"),
        (f"{entry.severity} {entry.rule} ", entry.severity),
    ]


def _message(entry: Entry) -> str:
    return entry.message if entry.new else f"{entry.message} (not new)"


def _other_paths(report: Report, entry: Entry, presentation: Presentation) -> str:
    if len(entry.findings) == 1:
        return ""
    if len(entry.findings) <= presentation.max_paths and all(one.marks_text for one in entry.findings):
        return ", ".join(dict.fromkeys(f"{report.shown(one.path)}:{one.span[0]}" for one in entry.findings))
    return list_paths(list(map(report.shown, entry.other_paths)), presentation.max_paths)
