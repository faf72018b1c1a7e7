"""Precision: the share of labelled findings that are right and useful."""

from collections import Counter

from benchmarks.field.labels import VERDICTS, with_extras
from benchmarks.field.output import describe, document, section, share, table
from benchmarks.field.sides import SEVERITIES
from benchmarks.field.views import VIEWS, Item

_HEADING = (
    "Rule",
    "Severity",
    "Shown",
    "Labelled",
    "Right",
    "Useless",
    "Wrong",
    "Right, unsealed",
    "Right, sealed",
)


def report(views: dict[str, list[Item]], verdicts: dict[str, str], samples: int) -> str:
    """A label counts only in the view, and for the rules, that it was drawn for: elsewhere it would skew."""
    of_rules = with_extras(verdicts)
    blocks = ["Model-labelled. Each sample is spread evenly over the repositories."]
    for view, items in views.items():
        groups = {("Every rule", "any"): items}
        for severity in SEVERITIES:
            groups["Every rule", severity] = [item for item in items if item.finding["severity"] == severity]
        rows = [(*names, *_cells(some, verdicts)) for names, some in groups.items() if some]
        rules: dict[tuple[str, str], list[Item]] = {}
        for item in sorted(
            items, key=lambda item: (item.finding["rule"], SEVERITIES.index(item.finding["severity"]))
        ):
            rules.setdefault((f"`{item.finding['rule']}`", item.finding["severity"]), []).append(item)
        rows += [(*names, *_cells(some, of_rules)) for names, some in rules.items()]
        blocks += [f"### {VIEWS[view]}", table(_HEADING, rows)]
    faulty: dict[str, dict[str, str]] = {}
    for item in (item for items in views.values() for item in items if not item.repository.is_sealed):
        if (verdict := of_rules.get(item.name, "right")) != "right":
            lines = faulty.setdefault(f"{item.finding['rule']}, {verdict}", {})
            lines[item.name] = f"{item.repository.name} {describe(item.finding)}"
    return document(*blocks, *(section(name, [*faulty[name].values()][:samples]) for name in sorted(faulty)))


def _cells(items: list[Item], verdicts: dict[str, str]) -> list[object]:
    labelled = {item.name: item.repository.is_sealed for item in items if item.name in verdicts}
    counts = Counter(verdicts[name] for name in labelled)
    halves = (
        [verdicts[name] for name in labelled if labelled[name] == is_sealed] for is_sealed in (False, True)
    )
    shares = (share(half.count("right"), len(half)) for half in halves)
    return [len(items), len(labelled), *(counts[verdict] for verdict in VERDICTS), *shares]
