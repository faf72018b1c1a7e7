"""One piece of work."""

import shlex
from typing import NamedTuple

from kbcheck.text.escaping import inert


class Item(NamedTuple):
    """Paths are relative to the working directory, in the sentences too."""

    subject: str
    """A path, or the name of a tag or an unwritten page."""
    reason: str
    action: str
    weight: int
    """What its list is ranked by."""
    path: str | None = None
    """The file or folder that the subject is."""
    related: tuple[str, ...] = ()
    """The other files that the work involves."""
    command: str | None = None
    """It does what the action ends with."""

    def split_at_path(self, sentence: str) -> tuple[str, str, str]:
        """Its reason or action before, at and after the one path that it may name: the first related one."""
        return sentence.partition(self.related[0]) if self.related else (sentence, "", "")


def command(name: str, *paths: str) -> str | None:
    """None if the line could not be printed as it must be typed."""
    line = f"kbcheck {name} {shlex.join(f'./{path}' if path.startswith('-') else path for path in paths)}"
    return line if inert(line) == line else None


def ranked(items: list[Item]) -> list[Item]:
    return sorted(items, key=lambda item: (-item.weight, item.subject, item.related))
