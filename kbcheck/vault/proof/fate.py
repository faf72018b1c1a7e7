"""What is known of the file that a dead link once reached."""

from typing import NamedTuple


class Fate(NamedTuple):
    successor: str | None = None
    is_proven: bool = False
    """That the file was renamed to `successor`."""
    doubt: str = ""
    """Why no rename is proven, as a clause for the help."""
    distrusts_name: bool = False
    """Another file may once have had the link's name, so one that has it now, or as its title, may be a stranger."""
