"""Moving annotations from a pull request's test merge, which is checked, to its own commit, which shows them."""

from collections.abc import Callable
from difflib import SequenceMatcher

from kbcheck.repo.git import Git, GitError
from kbcheck.repo.remotes import Origin
from kbcheck.report.folding import Entry
from kbcheck.text.decoding import encode
from kbcheck.text.spans import Span

# Comparing lines is quadratic at worst.
_MAX_LINES = 20_000


def on_proposed_lines(
    git: Git, proposed: str, entries: list[Entry], read: Callable[[str], bytes]
) -> list[Entry]:
    """The lines differ where the base branch changed the same file. What cannot be placed stays as it is."""
    try:
        Origin(git).obtain(proposed)
    except GitError:
        return entries
    moved = []
    for entry in entries:
        try:
            own = encode(git.run("cat-file", "blob", f"{proposed}:{entry.path}"))
        except GitError:
            moved.append(entry)
        else:
            moved.append(
                entry._replace(span=_moved(entry.span, read(entry.path).splitlines(), own.splitlines()))
            )
    return moved


def _moved(span: Span, merged: list[bytes], own: list[bytes]) -> Span:
    if merged == own or len(merged) > _MAX_LINES:
        return span
    line, column, end_line, end_column = span
    for start, own_start, size in SequenceMatcher(None, merged, own).get_matching_blocks():
        if start < line <= start + size:
            shift = own_start - start
            return line + shift, column, min(end_line + shift, len(own)), end_column
    return span
