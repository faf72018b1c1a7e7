"""Time kbcheck beside rumdl and markdownlint-cli2, on a folder or on generated vaults.

Exits with 1 if a target is missed, and with 2 if a run fails.
"""

import argparse
import os
import platform
import sys
from collections.abc import Sequence
from pathlib import Path
from subprocess import CalledProcessError
from tempfile import TemporaryDirectory, gettempdir

from benchmarks.measurements import Measurements
from benchmarks.results import Result, table
from benchmarks.rows import FULL_SIZE, MANY_TOPICS, Rows, folder_rows, generated_rows
from benchmarks.store import Store
from benchmarks.tools import BenchmarkError, Tools
from benchmarks.vaults.spec import LAYOUTS, MIN_TOPIC_DOCUMENTS

_FAILED = "failed"


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    if objection := _objection(options):
        parser.error(objection)
    options.work.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=options.work, prefix="scratch-") as scratch:
        try:
            measure = Measurements(Tools(Path(scratch)), options.rounds)
            if options.folder:
                rows = folder_rows(measure, options.folder)
            else:
                rows = generated_rows(measure, Store(options.work), options.documents, options.layout)
            results = _measure(_selected(rows, options.only))
        except BenchmarkError as error:
            parser.exit(2, f"{error}\n")
    print(table(results), _method(options), sep="\n\n")
    verdicts = {result.verdict for _, result in results}
    return 2 if _FAILED in verdicts else int("missed" in verdicts)


def _parser() -> argparse.ArgumentParser:
    def absolute(path: str) -> Path:
        return Path(path).resolve()

    parser = argparse.ArgumentParser(prog="python -m benchmarks.run", description=__doc__)
    add = parser.add_argument
    add("folder", nargs="?", type=absolute, metavar="FOLDER", help="time whole runs on it; it is only read")
    add("--rounds", type=int, default=5, metavar="N", help="default: %(default)s")
    add("--only", default="", metavar="NAME,...", help="rows by name or first word, as in `edit-54,scale`")
    add(
        "--documents",
        type=int,
        default=FULL_SIZE,
        metavar="N",
        help="scales every vault (default: %(default)s)",
    )
    add("--layout", choices=LAYOUTS, default="kb", help="for rows that name none (default: %(default)s)")
    work = os.path.join(gettempdir(), "kbcheck-benchmarks")
    add("--work", type=absolute, default=work, metavar="DIR", help="keeps the vaults (default: %(default)s)")
    return parser


def _objection(options: argparse.Namespace) -> str:
    if not hasattr(os, "wait4"):
        return "measuring needs Linux or macOS"
    if options.rounds < 1:
        return "--rounds must be at least 1"
    if options.documents < (fewest := MANY_TOPICS * MIN_TOPIC_DOCUMENTS):
        return f"--documents must be at least {fewest}"
    if options.folder and not options.folder.is_dir():
        return f"{options.folder} is not a folder"
    if options.folder and options.work.is_relative_to(options.folder):
        return "--work must lie outside FOLDER"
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
    subject = options.folder or f"{options.documents:,} documents, {options.layout} layout"
    lines = [
        f"{subject}; Python {platform.python_version()}, {platform.system()}, {os.cpu_count()} cores",
        f"Times are medians; rounds: {options.rounds} (memory: 1). Peak is that of kbcheck's largest process.",
    ]
    if not options.folder and options.documents != FULL_SIZE:
        lines.append(f"The targets are meant for {FULL_SIZE:,} documents.")
    return "\n".join(lines)


if __name__ == "__main__":
    sys.exit(main())
