"""Markdown for the results, and progress for whoever waits."""

import sys
from collections.abc import Iterable, Iterator, Sequence

from benchmarks.field.repositories import Repository
from benchmarks.field.sides import Finding


def table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [f"| {' | '.join(map(str, row))} |" for row in (heading, *rows)]
    return "\n".join([lines[0], "|---" * len(heading) + "|", *lines[1:]])


def section(title: str, lines: Iterable[str]) -> str:
    """A list under a heading, or nothing if it is empty."""
    items = "\n".join(f"- {line}" for line in lines)
    return items and f"### {title}\n\n{items}"


def document(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({100 * part // whole}%)" if whole else "-"


def title(repository: Repository) -> str:
    return f"{repository.name} (sealed)" if repository.is_sealed else repository.name


def describe(finding: Finding) -> str:
    return "{path}:{line}: {severity} {rule} {message}".format_map(finding)


def with_progress(repositories: list[Repository]) -> Iterator[Repository]:
    for number, repository in enumerate(repositories, 1):
        if sys.stderr.isatty():
            print(f"{number}/{len(repositories)} {repository.name}", file=sys.stderr)
        yield repository
