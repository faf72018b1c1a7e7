"""How a report is to be shown."""

from typing import NamedTuple

FORMATS = ("text", "concise", "json", "github", "sarif", "gitlab")
DEFAULT_MAX_PATHS = 5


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
