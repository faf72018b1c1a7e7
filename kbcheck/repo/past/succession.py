"""Going forward with a file from the step in which it left its path, to where it is now."""

from typing import NamedTuple

from kbcheck.pages.names import name_key
from kbcheck.repo.past.likeness import Version
from kbcheck.repo.past.step import NOW, Step
from kbcheck.repo.past.timeline import Timeline
from kbcheck.repo.past.versions import File, Pool, share_own_prose
from kbcheck.system.paths import is_markdown

TOO_LITTLE = "the two files have too little of their own in common to prove a rename"
UNREADABLE = "an earlier file cannot be read, as in a partial clone"


class Ending(NamedTuple):
    path: str | None
    """Where the file is now, or may be; None if no step gives it a successor."""
    doubt: str = ""


def follow(timeline: Timeline, path: str, route: tuple[Step, ...]) -> Ending:
    """Follows a file along a route whose first step removes it, and says how it ended."""
    doubt = ""
    by_prose: list[tuple[File, File]] = []
    for step in route:
        if path in step.edited:
            doubt = doubt or _doubt_about_edit(timeline, step, path)
        elif path in step.removed:
            old, move = File(path, step.removed[path]), timeline.moves(step).of(path)
            if move.is_unreadable:
                return Ending(None, UNREADABLE)
            if move.path is None or is_in_trash(move.path):
                return Ending(None, doubt)
            path = move.path
            if not move.is_proven:
                doubt = doubt or TOO_LITTLE
            elif move.rests_on_prose and step.newer != NOW:
                by_prose.append((old, File(path, step.added[path])))

    def pools() -> list[Pool]:
        return [timeline.snapshot(NOW).around(path)]

    if not doubt and not all(share_own_prose(timeline.versions, *pair, pools, {path}) for pair in by_prose):
        doubt = "other pages have the same words"
    return Ending(path, doubt)


def is_in_trash(path: str) -> bool:
    """Whether the path lies in `.trash/`, where Obsidian moves a deleted page."""
    return "/.trash/" in f"/{path}"


def _doubt_about_edit(timeline: Timeline, step: Step, path: str) -> str:
    """Why an edit may be one page leaving the path as another takes it; empty if it cannot be."""
    is_merge = len(timeline.steps_into(step.newer)) > 1
    if not is_markdown(path) or not (is_merge or step.added or len(step.edited) > 1):
        return ""
    versions = timeline.versions
    old, new = (File(path, blob) for blob in step.edited[path])
    before, after = versions.page(old), versions.page(new)
    if not (before and after):
        return UNREADABLE
    if versions.content(old) == versions.content(new) or before.shares_prose(after):
        return ""
    doubt = f"another page may have taken the place of {path}"
    removals = timeline.steps_removing(name_key(path))
    if is_merge and any(
        path in other.removed
        and timeline.positions[other] > timeline.positions[step]
        and other.newer != step.newer
        for other in removals
    ):
        return doubt
    for file in timeline.written_pages(step).closest(versions.words(old), {path}):
        other = versions.page(file)
        was = versions.page(File(file.path, step.edited[file.path][0])) if file.path in step.edited else None
        if other and _may_continue(before, other) and not (was and _may_continue(before, was)):
            return doubt
    return ""


def _may_continue(old: Version, new: Version) -> bool:
    return old.has_trace_in(new) or bool(new.answers_to(old.names))
