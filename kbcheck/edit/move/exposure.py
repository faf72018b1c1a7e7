"""Whether a move would let out a file that git or a setting keeps in, by its path alone."""

from collections.abc import Iterator

from kbcheck.edit.move.sides import Sides
from kbcheck.errors import KbcheckError
from kbcheck.search.packs.visibility import Visibility
from kbcheck.system.paths import folder_of, folders_up, is_markdown


def exposures(sides: Sides) -> Iterator[str]:
    """A note for a file that is itself moved to another folder, which is how a page is published.

    Raises `KbcheckError` for one that is only renamed, or goes along with its folder.
    """
    request = sides.request
    is_meant = request.is_gone or (not request.is_folder and folder_of(request.old) != folder_of(request.new))
    was, now = Visibility(sides.before), Visibility(sides.after)
    for old, new in sides.moves.items():
        if not is_meant and _leaves_the_ignored(sides, old, new):
            raise KbcheckError(
                f"{sides.shown(old)}: git ignores it, and would not ignore {sides.shown(new)}; "
                "change .gitignore first"
            )
        if is_markdown(old) and (reason := was.holdback(old)) and not now.holdback(new):
            if not is_meant:
                raise KbcheckError(
                    f"{sides.shown(old)}: it is withheld, since {reason}, and {sides.shown(new)} would not be; "
                    "change that first"
                )
            if old == request.old:
                yield f"{sides.shown(new)} may now be published; {sides.shown(old)} was withheld, since {reason}"


def _leaves_the_ignored(sides: Sides, old: str, new: str) -> bool:
    git = sides.disk.tree.git
    if git is None or old in sides.disk.tree.files or not git.is_ignored(old) or git.is_ignored(new):
        return False
    # A .gitignore that moves too is not yet where git can be asked about it.
    return all(f"{up}.gitignore" not in sides.moves for up in folders_up(folder_of(old)))
