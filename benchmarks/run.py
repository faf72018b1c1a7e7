"""Time kbcheck beside its previous release and rumdl, on folders or on generated vaults.

It installs both versions, so it needs a package index. Exits with 1 if a target is missed,
and with 2 if a run fails.
"""

import argparse
import os
import platform
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from subprocess import CalledProcessError
from tempfile import TemporaryDirectory, gettempdir

from benchmarks.installing import install_checkout, install_release
from benchmarks.measurements import Measurements
from benchmarks.results import Result, table
from benchmarks.rows import FULL_SIZE, MIN_DOCUMENTS, Rows, folder_rows, generated_rows
from benchmarks.store import Store
from benchmarks.tools import BenchmarkError, Tools
from benchmarks.vaults.spec import LAYOUTS

_FAILED = "failed"


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    if objection := _objection(options):
        parser.error(objection)
    options.work.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=options.work, prefix="scratch-") as scratch:
        try:
            tools = partial(Tools, by_processor=options.processor_time)
            ours = tools(install_checkout(options.work), Path(scratch, "checkout"))
            released = tools(install_release(options.work), Path(scratch, "release"))
            measure = Measurements(ours, released, options.rounds)
            if options.folders:
                rows = folder_rows(measure, options.folders)
            else:
                rows = generated_rows(measure, Store(options.work), options.documents, options.layout)
            results = _measure(_selected(rows, options.only))
        except (BenchmarkError, CalledProcessError) as error:
            parser.exit(2, f"{error}\n")
    print(table(results), _method(options), sep="\n\n")
    verdicts = {result.verdict for _, result in results}
    return 2 if _FAILED in verdicts else int("missed" in verdicts)


def _parser() -> argparse.ArgumentParser:
    def absolute(path: str) -> Path:
        return Path(path).resolve()

    parser = argparse.ArgumentParser(prog="python -m benchmarks.run", description=__doc__)
    add = parser.add_argument
    add("folders", nargs="*", type=absolute, metavar="FOLDER", help="time whole runs on it; it is only read")
    add("--rounds", type=int, default=3, metavar="N", help="default: %(default)s")
    add(
        "--only", default="", metavar="NAME,...", help="rows by name or first word, as in `commit-edit,scale`"
    )
    add("--processor-time", action="store_true", help="in place of the clock's, for a busy machine")
    add(
        "--documents",
        type=int,
        default=FULL_SIZE,
        metavar="N",
        help="scales every vault (default: %(default)s)",
    )
    add("--layout", choices=LAYOUTS, default="wiki", help="for rows that name none (default: %(default)s)")
    work = os.path.join(gettempdir(), "kbcheck-benchmarks")
    add(
        "--work",
        type=absolute,
        default=work,
        metavar="DIR",
        help="keeps what it makes (default: %(default)s)",
    )
    return parser


def _objection(options: argparse.Namespace) -> str:
    if not hasattr(os, "wait4"):
        return "measuring needs Linux or macOS"
    if options.rounds < 1:
        return "--rounds must be at least 1"
    if options.documents < MIN_DOCUMENTS:
        return f"--documents must be at least {MIN_DOCUMENTS}"
    for folder in options.folders:
        if not folder.is_dir():
            return f"{folder} is not a folder"
        if options.work.is_relative_to(folder):
            return "--work must lie outside FOLDER"
    if len({folder.name for folder in options.folders}) < len(options.folders):
        return "the folders need different names"
    return ""


def _selected(rows: Rows, only: str) -> Rows:
    chosen: Rows = {}
    for word in only.split(",") if only else rows:
        matches = {name: row for name, row in rows.items() if f"{name}-".startswith(f"{word.strip()}-")}
        if not matches:
            raise BenchmarkError(f"no row is called `{word}`; the rows are {', '.join(rows)}")
        chosen |= matches
    return chosen


def _measure(rows: Rows) -> list[tuple[str, Result]]:
    results = []
    for name, row in rows.items():
        print(f"measuring {name}", file=sys.stderr)
        try:
            results += [(name, result) for result in row()]
        except (BenchmarkError, CalledProcessError) as error:
            print(error, file=sys.stderr)
            results.append((name, Result("", remark=_FAILED)))
    return results


def _method(options: argparse.Namespace) -> str:
    subject = "" if options.folders else f"{options.documents:,} documents, {options.layout} layout; "
    times = "processor time with children" if options.processor_time else "the clock's time"
    lines = [
        f"{subject}Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores",
        f"Medians of {times}; rounds: {options.rounds}. Peak is that of kbcheck's largest process.",
    ]
    if not options.folders and options.documents != FULL_SIZE:
        lines.append(f"The targets are meant for {FULL_SIZE:,} documents.")
    return "\n".join(lines)


if __name__ == "__main__":
    sys.exit(main())
