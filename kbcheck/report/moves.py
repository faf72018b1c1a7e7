"""What `kbcheck mv` or `rm` did, or would do."""

from collections.abc import Callable, Iterator

from kbcheck.edit.move.run import MoveOutcome
from kbcheck.rules.base.finding import plural
from kbcheck.text.escaping import inert


def move_text(outcome: MoveOutcome, shown: Callable[[str], str], *, is_preview: bool) -> str:
    return "".join(f"{inert(line)}\n" for line in _lines(outcome, shown, is_preview))


def _lines(outcome: MoveOutcome, shown: Callable[[str], str], is_preview: bool) -> Iterator[str]:
    request, plan = outcome.request, outcome.plan
    old, new = shown(request.old), shown(request.new)

    def did(past: str, verb: str) -> str:
        return f"Would {verb}" if is_preview else past

    if plan.writes.removal and outcome.changed:
        yield f"{old} is not removed yet"
    elif request.removes and request.is_gone:
        yield f"{old} is not there, so only its links go"
    elif request.removes:
        yield f"{did('Removed', 'remove')} {old}"
    elif request.old_heading:
        heading = f"#{request.new_heading}" if request.new_heading else ""
        yield f"{did('Moved', 'move')} {old}#{request.old_heading} to {new}{heading}"
    elif request.is_gone:
        yield f"{old} is not there, so only its links are sent to {new}"
    elif request.merges:
        removal = f", and {'remove' if is_preview else 'removed'} it" if plan.writes.removal else ""
        yield f"{did('Merged', 'merge')} {old} into {new}{removal}"
    else:
        yield f"{did('Moved', 'move')} {old} to {new}"
    if plan.links:
        verb = did("Took out", "take out") if request.removes else did("Rewrote", "rewrite")
        yield f"{verb} {plural(plan.links, 'link')} in {plural(plan.files, 'file')}"
    elif not plan.left_alone:
        yield "No link has to change"
    if plan.left_alone:
        yield "Left alone:"
    for path, line, links, reason in plan.left_alone:
        yield (
            f"  {shown(path)}:{line}: {plural(links, 'link')}, {reason}"
            if line
            else f"  {shown(path)}: {reason}"
        )
    yield from (f"note: {note}" for note in plan.notes)
