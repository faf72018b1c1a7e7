"""What to run next. Each step is a command that does what it says and nothing more."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kbcheck.engine.options import Changed, Range, Report, Staged
from kbcheck.report.folding import fold
from kbcheck.rules.base import reads
from kbcheck.rules.base.actions import AddEntry
from kbcheck.rules.base.finding import NOTICE, SEVERITY_ORDER, Finding, plural
from kbcheck.rules.registry import RULES
from kbcheck.setup.worthwhile import is_worth_a_setting
from kbcheck.text.escaping import inert

MAX_STEPS = 3
_FEW_PATHS = 5
_MOST_PATHS = 30
_ABBREVIATED_COMMIT = 12

# Of steps for equally grave findings, these come in this order.
_SETTING, _SAFE_FIX, _UNSAFE_FIX, _FILE, _RULE = range(5)


class NextStep(NamedTuple):
    command: str
    effect: str

    def __str__(self) -> str:
        return f"`{self.command}` {self.effect}"


_Ranked = tuple[tuple[int, int, int], NextStep]


def next_steps(report: Report, wanted: list[Finding], unlisted: list[Finding]) -> list[NextStep]:
    """For the `wanted` findings, of which the `unlisted` found no room. The gravest come first."""
    cured = _cured_by_settings(report, wanted) if report.in_repository else {}
    if cured:
        gone = {finding.identity for found in cured.values() for finding in found}
        wanted, unlisted = ([one for one in some if one.identity not in gone] for some in (wanted, unlisted))
    ranked = [
        *_setting_steps(cured),
        *_fixing_steps(report, wanted, name_files=True),
        *_listing_steps(report, unlisted),
    ]
    return [step for _, step in sorted(ranked)][:MAX_STEPS]


def fixing_steps(report: Report, wanted: list[Finding]) -> list[NextStep]:
    """With no file's name in them."""
    return [step for _, step in sorted(_fixing_steps(report, wanted, name_files=False))]


def repeating(report: Report, *flags: str, paths: Sequence[str] = ()) -> str:
    """The command that repeats the run with these flags, and on these paths if any are given."""
    options = report.options
    scope = _scope(options.change)
    for flag, names in (("--select", options.select), ("--ignore", options.ignore)):
        if names and "--select" not in flags:
            scope += [flag, ",".join(names)]
    return _command(report, [*scope, *flags], paths)


def _scope(change: Staged | Changed | Range | None) -> list[str]:
    if isinstance(change, Staged | Changed):
        return [f"--{change.name}"]
    if change is None or change.from_ref is None:
        return []
    end = [] if change.to_ref == "HEAD" else ["--to-ref", _abbreviated(change.to_ref)]
    return ["--from-ref", _abbreviated(change.from_ref), *end]


def _command(report: Report, flags: list[str], paths: Sequence[str]) -> str:
    options = report.options
    words = ["kbcheck", *flags]
    if options.layout:
        words += ["--layout", options.layout]
    if options.config_file:
        words += ["--config", options.config_file]
    names = list(map(report.shown, paths)) or options.paths
    return shlex.join([*words, *(f"./{name}" if name.startswith("-") else name for name in names)])


def _abbreviated(ref: str) -> str:
    is_id = len(ref) >= 40 and not ref.strip("0123456789abcdef")
    return ref[:_ABBREVIATED_COMMIT] if is_id else ref


def _cured_by_settings(report: Report, findings: list[Finding]) -> dict[str, list[Finding]]:
    """By setting. Only those that `init --infer` will write down."""
    cured: dict[str, list[Finding]] = {}
    for entry in fold(report, [finding for finding in findings if finding.cause and finding.cause.setting]):
        first = entry.findings[0]
        _, documents = max(
            ((one.root, one.documents) for one in report.topics if first.path.startswith(one.root)),
            default=("", 0),
        )
        if (cause := first.cause) and is_worth_a_setting(entry.findings, documents):
            cured.setdefault(cause.setting, []).extend(entry.findings)
    return cured


def _setting_steps(cured: dict[str, list[Finding]]) -> Iterator[_Ranked]:
    if findings := [finding for found in cured.values() for finding in found]:
        effect = f"sets {', '.join(f'`{name}`' for name in cured)}, for {plural(len(findings), 'finding')}"
        yield _rank(findings, _SETTING), NextStep("kbcheck init --infer", effect)


def _fixing_steps(report: Report, wanted: list[Finding], *, name_files: bool) -> Iterator[_Ranked]:
    safe = [finding for finding in wanted if finding.fix == "safe"]
    if safe:
        yield _rank(safe, _SAFE_FIX), _fixing_step(report, safe, name_files=name_files)
    for found in _by_rule([finding for finding in wanted if finding.fix == "unsafe"]):
        yield _rank(found, _UNSAFE_FIX), _fixing_step(report, found, name_files=name_files)


def _fixing_step(report: Report, wanted: list[Finding], *, name_files: bool) -> NextStep:
    """Only `--changed` mends what a change broke in other files, so for commits the files are named in a whole run."""
    change, is_safe = report.options.change, wanted[0].fix == "safe"
    rules, paths = {finding.rule for finding in wanted}, sorted({finding.path for finding in wanted})
    flags = ["--changed"] if isinstance(change, Staged | Changed) else []
    if isinstance(change, Range) and any(
        {reads.CHANGE, reads.ANY_CHANGE}.intersection(RULES[rule].reads) for rule in rules
    ):
        flags = _scope(change)
    if isinstance(change, Range) and not flags:
        paths = list(filter(_can_be_typed, paths))[:_MOST_PATHS]
    elif not name_files or len(paths) > _FEW_PATHS or not all(map(_can_be_typed, paths)):
        paths = []
    fixed = [
        _edited_file(finding)
        for finding in report.findings
        if finding.rule in rules and finding.fix in ("safe", wanted[0].fix)
        if not paths or finding.path in paths
    ]
    amount = f"{plural(len(fixed), 'finding')} in {plural(len(set(fixed)), 'file')}"
    if is_safe:
        flags, effect = [*flags, "--fix"], f"fixes {amount}"
    elif all(finding.severity == NOTICE for finding in wanted):
        flags, effect = [*flags, "--diff", "--unsafe-fixes"], f"shows the edits that would clear {amount}"
    else:
        flags, effect = [*flags, "--fix", "--unsafe-fixes"], f"fixes {amount}; review its edits"
    return NextStep(_command(report, [*flags, "--select", ",".join(sorted(rules))], paths), effect)


def _edited_file(finding: Finding) -> str:
    action = finding.fixes[0].action
    return action.hub if isinstance(action, AddEntry) else finding.path


def _listing_steps(report: Report, unlisted: list[Finding]) -> Iterator[_Ranked]:
    """For what needs a hand: the file to start with, and each rule by itself."""
    by_hand = [finding for finding in unlisted if not finding.fixes]
    if not by_hand:
        return
    new = [finding for finding in report.findings if finding.new]
    only_new = ["--new-only"] if len(new) < len(report.findings) else []
    gravest = min((finding.severity for finding in by_hand), key=SEVERITY_ORDER.__getitem__)
    in_file = Counter(finding.path for finding in by_hand if finding.severity == gravest)
    path, most = in_file.most_common(1)[0]
    if most >= _FEW_PATHS and len(in_file) > 1 and gravest != NOTICE and _can_be_typed(path):
        count = sum(finding.path == path and finding.severity == gravest for finding in new)
        command = repeating(report, *only_new, "--min-severity", gravest, "--max-findings", "0", paths=[path])
        effect = f"lists a file to start with, which has {plural(count, gravest)}"
        yield (SEVERITY_ORDER[gravest], _FILE, 0), NextStep(command, effect)
    totals = Counter(finding.rule for finding in new)
    for found in _by_rule(by_hand):
        command = repeating(report, *only_new, "--select", found[0].rule, "--max-findings", "0")
        yield (
            _rank(found, _RULE),
            NextStep(command, f"lists that rule's {plural(totals[found[0].rule], 'finding')}"),
        )


def _by_rule(findings: list[Finding]) -> list[list[Finding]]:
    groups: dict[str, list[Finding]] = {}
    for finding in findings:
        groups.setdefault(finding.rule, []).append(finding)
    return list(groups.values())


def _rank(findings: list[Finding], kind: int) -> tuple[int, int, int]:
    levels = Counter(SEVERITY_ORDER[finding.severity] for finding in findings)
    return min(levels), kind, -levels[min(levels)]


def _can_be_typed(path: str) -> bool:
    """Whether the path is printed as it is, and does not end the backticks around its command."""
    return inert(path) == path and "`" not in path
