"""Write an invented vault. The same arguments give the same bytes."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from benchmarks.vaults.spec import LAYOUTS, Spec
from benchmarks.vaults.writing import write_vault


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.generate", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    for flag, default, meaning in (
        ("--documents", Spec.documents, "articles and sources in all topics (default: %(default)s)"),
        ("--topics", Spec.topics, "topics of equal size (default: %(default)s)"),
        ("--terms", None, "titles and aliases (default: a title per article, an alias per eight)"),
        ("--log-rows", None, "rows in all state logs (default: a tenth more than the classified documents)"),
        ("--large-page", 0, "give one source about this many bytes"),
        ("--seed", Spec.seed, "default: %(default)s"),
    ):
        parser.add_argument(flag, type=int, default=default, metavar="N", help=meaning)
    parser.add_argument("--layout", choices=LAYOUTS, default=Spec.layout, help="default: %(default)s")
    parser.add_argument("--git", action="store_true", help="commit and pack it in a new repository")
    options = vars(parser.parse_args(arguments))
    try:
        write_vault(options.pop("folder"), Spec(**options))
    except (ValueError, OSError) as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
