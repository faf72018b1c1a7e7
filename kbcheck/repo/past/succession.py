"""Going forward with a file from the step in which it left its path: where it is now, or that it is gone."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from kbcheck.pages.names import name_key
from kbcheck.repo.past.commits import SHALLOW
from kbcheck.repo.past.likeness import Version
from kbcheck.repo.past.step import INDEX, NOW, Step
from kbcheck.repo.past.timeline import Timeline
from kbcheck.repo.past.versions import File, Pool, share_own_prose
from kbcheck.system.paths import folder_of, is_markdown

_MOST_EDITS = 1000
TOO_LITTLE = "the two files have too little of their own in common to prove a rename"
UNREADABLE = "an earlier file cannot be read, as in a partial clone"


class Ending(NamedTuple):
    path: str | None
    """Where the file is now, or may be; None if no step gives it a successor."""
    doubt: str = ""
    last: File | None = None
    """Its last version, if it has no successor."""
    since: tuple[Step, ...] = ()
    """Then also the step that deleted it, and each one after."""


def follow(timeline: Timeline, path: str, route: tuple[Step, ...]) -> Ending:
    """The route's first step removes the path."""
    doubt = ""
    by_prose: list[tuple[File, File]] = []
    for position, step in enumerate(route):
        if path in step.edited:
            doubt = doubt or _doubt_about_edit(timeline, step, path)
        elif path in step.removed:
            old, move = File(path, step.removed[path]), timeline.moves(step).of(path)
            if move.is_unreadable:
                return Ending(None, UNREADABLE)
            if move.path is None or is_in_trash(move.path):
                return Ending(None, doubt, old, route[position:])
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


def doubt_about_deletion(timeline: Timeline, ending: Ending, may_succeed: Callable[[str], bool]) -> str:
    """Why a page with no known successor may have one; empty if it cannot. `may_succeed` takes a path."""
    assert ending.last
    versions, (deletion, *later) = timeline.versions, ending.since
    if timeline.gap == SHALLOW:
        return SHALLOW
    if not (page := versions.page(ending.last)):
        return UNREADABLE
    if deletion.updates_submodule:
        return "it may have moved into a submodule"
    # A rename with a rewrite leaves no trace but its time, and its second half is easily left out of a commit.
    near = [deletion, *later[:1], *(step for step in later if step.newer in (NOW, INDEX))]
    for step in near:
        if new := next(filter(may_succeed, timeline.moves(step).new_pages()), None):
            return f"{new} was added as it went, and may be the same page rewritten"
        if new := next(_without_page_ending(ending.last, step), None):
            return f"{new} was added as it went, and may be the same page with another ending"
    pools = [
        timeline.snapshot(NOW).around(ending.last.path),
        Pool(versions, _possible_copies(timeline, deletion)),
    ]
    if not all(pool.is_readable for pool in pools):
        return UNREADABLE
    words = versions.words(ending.last)
    for other in versions.pages(file for pool in pools for file in pool.closest(words)):
        if not is_in_trash(other.path) and (
            page.has_trace_in(other) or (may_succeed(other.path) and other.answers_to(page.names))
        ):
            return f"{other.path} has some of its text or its title"
    return ""


def is_in_trash(path: str) -> bool:
    """Obsidian deletes a page by moving it there."""
    return "/.trash/" in f"/{path}"


def _without_page_ending(page: File, step: Step) -> Iterator[str]:
    """The added files that are no pages, and have the page's bytes or lie in its folder."""
    folder = folder_of(page.path)
    for path, blob in step.added.items():
        if not (is_markdown(path) or is_in_trash(path)) and (blob == page.id or folder_of(path) == folder):
            yield path


def _possible_copies(timeline: Timeline, deletion: Step) -> Iterator[File]:
    """Pages as they were when added, since a copy may be rewritten later, and those that the deletion edited."""
    gone: set[str] = set()
    for step in timeline.steps:
        if timeline.positions[step] >= timeline.positions[deletion] or step.older == deletion.older:
            gone.update(step.removed)
        yield from (
            File(*file) for file in step.added.items() if is_markdown(file[0]) and file[0] not in gone
        )
    if len(deletion.edited) <= _MOST_EDITS:
        yield from (File(path, new) for path, (_, new) in deletion.edited.items() if is_markdown(path))


def _doubt_about_edit(timeline: Timeline, step: Step, path: str) -> str:
    """What looks like an edit may be one page leaving a path as another takes it."""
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
