"""Changes to files that must stay as they are, or only grow."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from posixpath import splitext

from kbcheck.config import Config
from kbcheck.rules.base import reads
from kbcheck.rules.base.change_view import ChangeView
from kbcheck.rules.base.finding import ERROR, Cause, Problem, plural, shortened
from kbcheck.rules.base.rule import Rule
from kbcheck.text.dates import EDIT_KEYS
from kbcheck.text.decoding import decode, with_lf_breaks
from kbcheck.text.frontmatter import find_block
from kbcheck.text.spans import FILE_START

_LFS_POINTER = b"version https://git-lfs"


class ProtectedFile(Rule):
    name = "protected-file"
    severity = ERROR
    summary = "A change edits or deletes an `immutable` file, or takes a line from an `append-only` one."
    why = (
        "Sources and logs are the record that everything else is checked against. A file of any type or role can be "
        "protected. Moving it or converting its line ends is no edit, and a log may gain lines anywhere. `reason` is "
        "`immutable` or `append-only`. Only a run over a change reports it."
    )
    committed = {
        "kbcheck.toml": 'append-only = ["wiki/log.md"]\n',
        "wiki/Hive.md": "A box.\n",
        "wiki/log.md": "- Added Hive.\n",
    }
    bad = {"wiki/log.md": "- Added Smoker.\n"}
    good = {"wiki/log.md": "- Added Hive.\n- Added Smoker.\n"}
    reads = (reads.CHANGE,)
    roles = ()

    def check_file(self, change: ChangeView, path: str, config: Config) -> Iterator[Problem]:
        now = change.renames.get(path, path)
        if config.matches(config.immutable, path):
            if not _is_intact(change, path, now):
                yield _immutable(change, path, now, config)
        elif config.matches(config.append_only, path):
            yield from _append_only(change, path, now)


def lost_lines(old: bytes, new: bytes) -> list[str]:
    """The lines that are gone, or else the first that is out of its order."""
    before, after = list(filter(None, log_lines(old))), log_lines(new)
    remaining = iter(after)
    first = next((line for line in before if line not in remaining), None)
    return list((Counter(before) - Counter(after)).elements()) or [first] if first else []


def _place_of_loss(old: bytes, new: bytes) -> int:
    """The line after the last of those that are still as they were."""
    after = log_lines(new)
    remaining, place = enumerate(after, 1), 0
    for line in filter(None, log_lines(old)):
        found = next((number for number, other in remaining if other == line), None)
        if found is None:
            break
        place = found
    following = (number for number, line in enumerate(after, 1) if number > place and line)
    return next(following, max(place, 1))


def log_lines(data: bytes) -> list[str]:
    """Blank lines are no entries, and neither is the date of the last edit, which each entry changes."""
    text = with_lf_breaks(decode(data))
    block = find_block(text)
    head = text.count("\n", 0, block.end) if block else 0
    return [
        "" if number < head and line.partition(":")[0] in EDIT_KEYS else line.rstrip()
        for number, line in enumerate(text.split("\n"))
    ]


def _is_intact(change: ChangeView, path: str, now: str) -> bool:
    if not change.exists(now):
        return False
    if change.is_same(path, now):
        return True
    old, new = change.old_bytes(path), change.new_bytes(now)
    if old is None or new is None:
        return False
    return old == new if b"\0" in old else _without_cr(old) == _without_cr(new)


def _without_cr(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _immutable(change: ChangeView, path: str, now: str, config: Config) -> Problem:
    verb = "edited" if change.exists(now) else "deleted"
    advice = "restore it; a correction belongs in a page, or in a new file"
    span = FILE_START
    old, new = change.old_bytes(path), change.new_bytes(now)
    if old and new and b"\0" not in new:
        pairs = enumerate(zip_longest(old.splitlines(), new.splitlines()), 1)
        line = min(next((number for number, (was, has) in pairs if was != has), 1), len(new.splitlines()))
        span = line, 1, line, 1
    many = f"{{count}} immutable files were {verb}"
    return Problem(
        span,
        f"this file is immutable, and the change {verb} it",
        advice,
        reason="immutable",
        path=now,
        cause=Cause(verb, many, "restore them"),
    )


def _append_only(change: ChangeView, path: str, now: str) -> Iterator[Problem]:
    old = change.old_bytes(path)
    # What git holds of an encrypted file, or of one in LFS, has none of its lines.
    is_opaque = old is None or old.startswith((b"\0GITCRYPT", _LFS_POINTER))
    if change.exists(now) and is_opaque:
        return
    lost = lost_lines(old or b"", change.new_bytes(now) or b"")
    if change.exists(now) and not lost:
        return
    # A log that is moved aside for a new one of its name is still whole.
    ending = splitext(path)[1]
    archives = (change.new_bytes(place) for place in change.added if place.endswith(ending) and place != now)
    if any(data is not None and not lost_lines(old or b"", data) for data in archives):
        return
    advice = "restore what was there, and put the correction in a new entry"
    if not change.exists(now):
        yield Problem(
            FILE_START,
            "this file is append-only, and the change deleted it",
            "restore it",
            None,
            "append-only",
            path=now,
        )
        return
    line = _place_of_loss(old or b"", change.new_bytes(now) or b"")
    what = f"{plural(len(lost), 'line')}, starting with" if len(lost) > 1 else "the line"
    message = f"this file is append-only, and the change removed or altered {what} `{shortened(lost[0], 60)}`"
    yield Problem((line, 1, line, 1), message, advice, reason="append-only", path=now)
