"""The Python interface. Whatever is here can never be taken back."""

import os
from collections.abc import Iterable
from dataclasses import dataclass

from kbcheck.engine.options import Changed, Options, Range, Staged
from kbcheck.engine.run import run
from kbcheck.errors import KbcheckError
from kbcheck.report.json_format import fields_of_findings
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
    group: str | None = None


def check(
    *paths: str | os.PathLike[str],
    staged: bool = False,
    changed: bool = False,
    from_ref: str | None = None,
    to_ref: str = "HEAD",
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
) -> list[Finding]:
    """What `kbcheck` would report. Changes no document, and raises `KbcheckError` where that would exit with 2."""
    asked = {"staged": staged, "changed": changed, "from_ref": from_ref is not None}
    if len(names := [f"`{name}`" for name in asked if asked[name]]) > 1:
        raise KbcheckError(f"{' and '.join(names)} cannot be used together")
    change: Staged | Changed | Range | None = None
    if from_ref is not None:
        change = Range(from_ref, to_ref)
    elif staged or changed:
        change = Staged() if staged else Changed()
    options = Options([os.fspath(path) for path in paths], change, list(select), list(ignore))
    workspace = Workspace(options.paths)
    try:
        report = run(options, workspace)
    finally:
        workspace.close()
    return [Finding(**fields) for fields in fields_of_findings(report)]
