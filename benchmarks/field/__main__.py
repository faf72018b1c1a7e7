"""Measure the working tree's kbcheck on the field set, or on the folders that are named."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks.field import diff, labels, plant, replay, score
from benchmarks.field.output import with_progress
from benchmarks.field.planters import PLANTERS
from benchmarks.field.repositories import KINDS, FieldError, Repository, clone_if_absent, named, read_set
from benchmarks.field.sides import PROJECT, RunError, Side
from benchmarks.field.views import VIEWS, Item, items

_HERE = Path(__file__).parent


def main(arguments: Sequence[str] | None = None, project: Path = PROJECT) -> int:
    options = _parser().parse_args(arguments)
    try:
        print(options.command(options, Side(project, options.cache), project))
    except (FieldError, OSError) as error:
        print(f"field: {error}", file=sys.stderr)
        return 2
    return 0


def _diff(options: argparse.Namespace, side: Side, project: Path) -> str:
    old = Side.at(options.against, project, options.cache)
    _require_rules(options.select, side, old)
    return diff.report(old, side, _repositories(options), options.select, options.samples)


def _plant(options: argparse.Namespace, side: Side, project: Path) -> str:
    kinds = [
        kind
        for kind, planter in PLANTERS.items()
        if (not options.select or planter.rule in options.select) and kind in (options.fault or PLANTERS)
    ]
    _require_rules(options.select, side)
    if not kinds:
        raise FieldError("no planter fits these options")
    scales = [scale for scale in plant.SCALES if scale in (options.scale or plant.SCALES)]
    return plant.report(side, _repositories(options), kinds, scales, options.seed, options.samples)


def _replay(options: argparse.Namespace, side: Side, project: Path) -> str:
    _require_rules(options.select, side)
    return replay.report(side, _repositories(options), options.commits, options.select, options.samples)


def _score(options: argparse.Namespace, side: Side, project: Path) -> str:
    if options.read:
        labels.store(options.labels, verdicts := labels.read(options.read))
        return f"Verdicts stored in {options.labels}: {len(verdicts)}."
    if options.draw and options.draw.is_relative_to(project.resolve()):
        raise FieldError("a worksheet quotes the repositories, so it must lie outside the project")
    _require_rules(options.select, side)
    verdicts = labels.read(options.labels)
    views: dict[str, list[Item]] = {view: [] for view in options.view or VIEWS}
    for repository in with_progress(_repositories(options)):
        for view, some in views.items():
            try:
                found = items(side, repository, view, options.commits)
            except RunError as error:
                raise FieldError(f"kbcheck broke down on {repository.name}: {error}") from error
            some += (item for item in found if not options.select or item.finding["rule"] in options.select)
    if not options.draw:
        return score.report(views, verdicts, options.samples)
    known, ending = (labels.with_extras(verdicts), labels.EXTRA) if options.select else (verdicts, "")
    drawn = [
        item for some in views.values() for item in labels.draw(some, known, options.count, options.seed)
    ]
    sheet = labels.worksheet(drawn, options.cache, ending)
    options.draw.write_text(sheet, encoding="utf-8", errors="replace")
    return f"Findings to label in {options.draw}: {len(drawn)}."


def _require_rules(rules: list[str], *sides: Side) -> None:
    for rule in rules:
        if not any(rule in side.rules for side in sides):
            raise FieldError(f"there is no rule `{rule}`")


def _repositories(options: argparse.Namespace) -> list[Repository]:
    members = read_set(options.set, options.clones or options.cache / "clones")
    chosen = [
        repository
        for repository in [named(folder, members, options.cache) for folder in options.folders] or members
        if options.kind in (None, repository.kind) and options.sealed in (None, repository.is_sealed)
    ]
    if not chosen:
        raise FieldError("no repository fits these options")
    for repository in chosen:
        clone_if_absent(repository, options.base)
    return chosen


def _absolute(path: str) -> Path:
    return Path(path).expanduser().resolve()


def _names(text: str) -> list[str]:
    return text.split(",")


def _parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False)
    add = common.add_argument
    add("folders", nargs="*", type=Path, metavar="FOLDER", help="a folder, or OWNER/NAME of the set")
    add("--kind", choices=KINDS, help="only repositories of this kind")
    add("--sealed", action="store_const", const=True, help="only those that are never tuned on")
    add("--unsealed", action="store_const", const=False, dest="sealed", help="only the others")
    add("--select", type=_names, default=[], metavar="RULES", help="only these rules")
    add("--samples", type=int, default=5, metavar="N", help="examples to list of each sort (5)")
    add("--set", type=Path, default=_HERE / "repositories.tsv", metavar="FILE", help="another table")
    add("--base", default="https://github.com", metavar="URL", help="where absent clones are fetched from")
    add(
        "--clones",
        type=_absolute,
        default=os.environ.get("FIELD_CLONES"),
        metavar="FOLDER",
        help="holds clones named OWNER+NAME ($FIELD_CLONES, or a folder in the cache)",
    )
    add(
        "--cache",
        type=_absolute,
        default=os.environ.get("FIELD_CACHE", "~/.cache/kbcheck-field"),
        metavar="FOLDER",
        help="holds copies and results, and may be deleted ($FIELD_CACHE, or ~/.cache/kbcheck-field)",
    )
    parser = argparse.ArgumentParser(prog="python -m benchmarks.field", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser("diff", parents=[common], help="what differs from another revision")
    command.set_defaults(command=_diff)
    command.add_argument("--against", required=True, metavar="REV", help="a revision of this project")

    command = commands.add_parser("plant", parents=[common], help="how many planted faults are reported")
    command.set_defaults(command=_plant)
    add = command.add_argument
    add("--fault", action="append", choices=PLANTERS, metavar="KIND", help="only this kind; may be repeated")
    add("--scale", action="append", choices=plant.SCALES, help="only this many; may be repeated")
    add("--seed", type=int, default=0, help="chooses the pages (0)")

    history = argparse.ArgumentParser(add_help=False, parents=[common])
    history.add_argument(
        "--commits", type=int, default=5, metavar="N", help="to replay in each repository (5)"
    )
    command = commands.add_parser("replay", parents=[history], help="which real commits would be blocked")
    command.set_defaults(command=_replay)

    command = commands.add_parser("score", parents=[history], help="the share of findings that are right")
    command.set_defaults(command=_score)
    add = command.add_argument
    add("--view", action="append", choices=VIEWS, help="only these findings; may be repeated")
    add("--draw", type=_absolute, metavar="FILE", help="write a worksheet of unlabelled findings")
    add("--count", type=int, default=50, metavar="N", help="findings to draw from each view (50)")
    add("--seed", type=int, default=0, help="chooses them (0)")
    add("--read", type=Path, metavar="FILE", help="store the verdicts in this file")
    add("--labels", type=Path, default=_HERE / "labels.tsv", metavar="FILE", help="another table of verdicts")
    return parser


if __name__ == "__main__":
    sys.exit(main())
