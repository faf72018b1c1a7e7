"""What a rule is, and what it reports."""

from collections.abc import Mapping
from typing import NamedTuple

from kbcheck.rules.base.actions import Fix
from kbcheck.text.spans import Span

ERROR = "error"
WARNING = "warning"
NOTICE = "notice"
SEVERITY_ORDER = {ERROR: 0, WARNING: 1, NOTICE: 2}


class Rule(NamedTuple):
    """The one text behind `kbcheck rule`, the docs and SARIF. The tests run its examples."""

    name: str
    severity: str
    summary: str
    why: str
    bad: Mapping[str, str]
    """Files that draw the finding."""
    good: Mapping[str, str | None]
    """The changes to those files that clear it; None deletes one."""
    fix: str = ""
    committed: Mapping[str, str] = {}
    """For a rule about a change: the files that `bad` is staged over."""
    subject_is_path: bool = False


class Cause(NamedTuple):
    """One thing behind many findings, onto which readable formats fold them."""

    path: str
    span: Span
    message: str
    """`{count}` stands for the number of findings."""
    help: str
    fold_from: int
    key: str = ""
    """Where it is set, findings with this key share the cause, and the first one's place stands for all."""


class Finding(NamedTuple):
    rule: str
    severity: str
    path: str
    span: Span
    message: str
    help: str
    subject: str | None = None
    reason: str | None = None
    fixes: tuple[Fix, ...] = ()
    """Alternatives, the safe one first."""
    cause: Cause | None = None
    other: str | None = None
    """The other document involved."""
    is_capped: bool = False
    """Configuration may lower the severity but not raise it."""
    withheld: str | None = None
    """The writer's status for a fix that it would have to refuse."""
    new: bool = True

    @property
    def fix(self) -> str | None:
        if not self.fixes:
            return None
        return "safe" if self.fixes[0].is_safe else "unsafe"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def list_paths(paths: list[str], limit: int) -> str:
    """A limit of 0 lists all."""
    if limit <= 0 or len(paths) <= limit:
        return ", ".join(paths)
    return f"{', '.join(paths[:limit])} (+{len(paths) - limit} more)"


def shortened(text: str, limit: int = 120) -> str:
    """Document text, on one line and of a length to stand in a message."""
    if "\n" in text:
        text = " ".join(text.split())
    return text if len(text) <= limit else f"{text[: limit - 3]}..."
