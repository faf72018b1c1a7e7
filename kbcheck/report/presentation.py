"""How a report is to be shown."""

from typing import NamedTuple

FORMATS = ("text", "concise", "json", "github", "sarif", "gitlab")
DEFAULT_MAX_PATHS = 5
DEFAULT_MAX_FINDINGS = 20


class Presentation(NamedTuple):
    format: str = "text"
    max_paths: int = DEFAULT_MAX_PATHS
    statistics: bool = False
    quiet: bool = False
    """Findings only, without the summary."""
    color: str = "auto"
    output: str | None = None
    show_files: bool = False
    """The role of each folder's pages, in place of a check."""
    max_findings: int | None = None
    """0 for all. None is a digest in `text`, and all in the other formats."""
    new_only: bool = False
    min_severity: str = "notice"
    is_hook: bool = False
    """The reader typed no kbcheck command, so advice names a whole one and not a flag."""
