"""What a rule reports, and the finding that the engine makes of it."""

from typing import NamedTuple

from kbcheck.rules.base.actions import Fix
from kbcheck.text.spans import Span

ERROR = "error"
WARNING = "warning"
NOTICE = "notice"
SEVERITY_ORDER = {ERROR: 0, WARNING: 1, NOTICE: 2}
FOLD_FROM = 3
"""So many findings with one cause are shown as one entry."""

Identity = tuple[str, str, str | None, str | None]
"""What makes two findings the same one, wherever in the file they stand."""


class Cause(NamedTuple):
    """One thing behind many findings of a rule, onto which the digest folds them."""

    key: str
    """The rule's findings in one topic that have the same key share the cause."""
    message: str
    """`{count}` stands for the number of findings."""
    help: str
    place: tuple[str, Span] | None = None
    """Where one edit caused them all, as in the contract or the index."""
    setting: str = ""
    """The name of the setting that cures it, if one does."""
    is_each_a_task: bool = False
    """Without the setting each finding needs a remedy of its own, so only the digest folds them."""

    @property
    def is_one_edit(self) -> bool:
        """Whether one edit caused or cures them all. Every readable format then folds them."""
        return bool(self.place or self.setting) and not self.is_each_a_task


class Problem(NamedTuple):
    """What a rule yields. The fields are those of `Finding`."""

    span: Span
    message: str
    help: str
    subject: str | None = None
    reason: str | None = None
    severity: str = ""
    """Empty for the rule's own."""
    path: str = ""
    """Empty for the page under check."""
    fixes: tuple[Fix, ...] = ()
    cause: Cause | None = None
    habit: Cause | None = None
    other: str | None = None
    is_capped: bool = False
    withheld: str | None = None
    missing_page: str | None = None
    is_reason_advice: bool = False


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
    """Without one, findings that have the same reason and help share a cause."""
    habit: Cause | None = None
    """Set for a matter of convention: its cause, should most pages turn out to do the same."""
    other: str | None = None
    """The other document involved."""
    is_capped: bool = False
    """Configuration may lower the severity but not raise it."""
    withheld: str | None = None
    """The writer's status for a fix that it would have to refuse."""
    missing_page: str | None = None
    """The name of the page that a dead link wants."""
    is_reason_advice: bool = False
    """The reason may come and go while the fault stays the same."""
    new: bool = True

    @property
    def identity(self) -> Identity:
        return self.rule, self.path, self.subject, None if self.is_reason_advice else self.reason

    @property
    def marks_text(self) -> bool:
        """False for one about a whole file or line."""
        return self.span[:2] != self.span[2:]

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
