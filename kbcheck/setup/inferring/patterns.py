"""Paths as the gitignore patterns that mean them and nothing else."""

from collections.abc import Iterable

from kbcheck.system.paths import folder_of
from kbcheck.text.patterns import pattern

_SPECIAL = pattern(r"[\\*?\[\]]")
_UNWRITABLE = pattern("[\0-\x1f\ud800-\udfff]")


def can_be_named(path: str) -> bool:
    """A pattern is one line, and TOML has no way to spell bytes that are not UTF-8."""
    return not _UNWRITABLE.search(path)


def pattern_for(path: str, base: str) -> str:
    """A file, or a folder with its final `/`, for the configuration in the folder `base`."""
    relative = _SPECIAL.sub(r"\\\g<0>", path[len(base) :])
    is_anchored = folder_of(relative.rstrip("/")) and not relative.startswith(("!", "#", " "))
    return relative if is_anchored else f"/{relative}"


def all_but(paths: Iterable[str], base: str) -> list[str]:
    return [f"!{pattern_for(path, base)}" for path in sorted(paths) if can_be_named(path)]
