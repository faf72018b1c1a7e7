"""The Python interface. Whatever is here can never be taken back."""

import os
from collections.abc import Iterable
from dataclasses import dataclass

from kbcheck.engine.options import Options, Range, Staged
from kbcheck.engine.run import run
from kbcheck.errors import KbcheckError
from kbcheck.report.json_format import finding_fields
from kbcheck.topics.workspace import Workspace


@dataclass(frozen=True, kw_only=True)
class Finding:
    """The fields of a finding in the `json` format."""

    rule: str
    severity: str
    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    message: str
    help: str
    subject: str | None
    reason: str | None
    new: bool
    fix: str | None


def check(
    *paths: str | os.PathLike[str],
    staged: bool = False,
    from_ref: str | None = None,
    to_ref: str = "HEAD",
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
) -> list[Finding]:
    """What `kbcheck` would report. Changes no document, and raises `KbcheckError` where that would exit with 2."""
    if staged and from_ref is not None:
        raise KbcheckError("`staged` and `from_ref` cannot be used together")
    change = Staged() if staged else None if from_ref is None else Range(from_ref, to_ref)
    options = Options([os.fspath(path) for path in paths], change, list(select), list(ignore))
    workspace = Workspace(options.paths)
    try:
        report = run(options, workspace)
    finally:
        workspace.close()
    return [Finding(**finding_fields(report, finding)) for finding in report.findings]
