"""What a run is asked to do, and what it comes back with."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from kbcheck.rules.base.finding import SEVERITY_ORDER, Finding
from kbcheck.system.workers import Progress

if TYPE_CHECKING:
    from kbcheck.engine.change_summary import ChangeSummary
else:
    # A quoted name in a named tuple would start Python's compiler, on every run.
    ChangeSummary = object


class Staged(NamedTuple):
    """The index against HEAD."""

    name: str = "staged"


class Changed(NamedTuple):
    """The working tree, with its untracked files, against HEAD."""

    name: str = "changed"


class Range(NamedTuple):
    from_ref: str | None
    """None makes everything in `to_ref` new."""
    to_ref: str = "HEAD"
    from_merge_base: bool = True
    """False compares with `from_ref` itself, which needs no history."""
    other_bases: tuple[str, ...] = ()
    """More commits that a finding must be absent from to be new."""


class Options(NamedTuple):
    paths: Sequence[str] = ()
    change: Staged | Changed | Range | None = None
    """None checks all that is on the disk."""
    select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    layout: str = ""
    fail_on: str = ""
    config_file: str | None = None
    use_cache: bool = True
    fix: bool = False
    unsafe_fixes: bool = False
    diff: bool = False
    """Plan the fixes, and write nothing."""
    progress: Progress | None = None
    is_hook: bool = False
    """A hook is handed every Markdown file, so that some are not checked is no news."""


class TopicSummary(NamedTuple):
    root: str
    name: str
    layout: str
    documents: int
    changed: int | None
    """None in a whole run."""
    notes: list[str]
    dialect: str = "plain"


class Report(NamedTuple):
    """Paths are relative to `root`: the repository's, or outside git, the folder above all that was read."""

    findings: list[Finding]
    topics: list[TopicSummary]
    notes: list[str]
    fail_on: str
    is_change: bool
    root: str
    in_repository: bool
    shown: Callable[[str], str]
    """A path, relative to the working directory."""
    read: Callable[[str], bytes]
    """A file as it was checked; empty if it cannot be read."""
    writes: Mapping[str, int] = {}
    """How many files had each of the writer's statuses."""
    written: Sequence[str] = ()
    fixed: int = 0
    patch: bytes = b""
    failures: Sequence[str] = ()
    """Fixes that could not be written, each as a sentence."""
    options: Options = Options()
    """What the run was asked to do."""
    change: ChangeSummary | None = None
    """None in a whole run, and where nothing has changed."""

    @property
    def fails(self) -> bool:
        threshold = SEVERITY_ORDER.get(self.fail_on, -1)
        return any(finding.new and SEVERITY_ORDER[finding.severity] <= threshold for finding in self.findings)
