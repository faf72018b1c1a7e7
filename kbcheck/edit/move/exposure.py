"""Whether a move, a merge or a removal would let out what git, a setting or a key keeps in."""

from collections.abc import Iterator

from kbcheck.edit.move.sides import Sides
from kbcheck.errors import KbcheckError
from kbcheck.pages.record import DRAFT, PRIVATE
from kbcheck.pages.visibility_flags import HIDDEN, RESTRICTED, UNBUILT
from kbcheck.pages.vocabulary import FOLDER_PAGES, spellings
from kbcheck.rules.base.finding import list_paths
from kbcheck.search.packs.visibility import IN_A_PRIVATE_FOLDER, Visibility
from kbcheck.system.paths import folder_of, folders_up, is_markdown
from kbcheck.topics.discovery import paths_under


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
    yield from left_uncovered(sides)


def left_uncovered(sides: Sides) -> Iterator[str]:
    """Raises `KbcheckError` if a folder loses the index that withholds its pages; a note if it has already."""
    old = sides.request.old
    if old.rpartition("/")[2] not in spellings(*FOLDER_PAGES):
        return
    was, now = Visibility(sides.before), Visibility(sides.after)
    pages = filter(is_markdown, paths_under(sides.after.tree.paths, folder_of(old)))
    if exposed := [sides.shown(page) for page in pages if was.holdback(page) and not now.is_withheld(page)]:
        cause = f"without {sides.shown(old)}, nothing withholds {list_paths(exposed, 10)}"
        if not sides.request.is_gone:
            raise KbcheckError(f"{cause}; mark those pages as private, or change that index first")
        yield cause


def secrecy(sides: Sides, old: str, new: str) -> str:
    """Why OLD is kept from readers whom NEW reaches, as a clause.

    NEW must be kept in by as sure a means: a draft is published later, and a hidden or unlisted page is already.
    """
    git, visibility = sides.disk.tree.git, Visibility(sides.before)
    own, other = (set(record.traits if (record := sides.before.record(path)) else ()) for path in (old, new))
    is_ignored = [bool(git and git.is_ignored(path)) for path in (old, new)]
    if is_ignored[0] or is_ignored[1]:
        return "" if is_ignored[1] else "git ignores it"
    held, also_held = visibility.holdback(old), visibility.holdback(new)
    if RESTRICTED in other or also_held == IN_A_PRIVATE_FOLDER:
        return ""
    if (own - other) & {RESTRICTED, UNBUILT, PRIVATE} or held == IN_A_PRIVATE_FOLDER:
        return "it is private"
    if UNBUILT in other:
        return ""
    if DRAFT in own - other:
        return "it is a draft"
    if HIDDEN in own - other and other.isdisjoint((DRAFT, PRIVATE)):
        return "it is hidden"
    return "" if held == also_held else held


def _leaves_the_ignored(sides: Sides, old: str, new: str) -> bool:
    git = sides.disk.tree.git
    if git is None or old in sides.disk.tree.files or not git.is_ignored(old) or git.is_ignored(new):
        return False
    # A .gitignore that moves too is not yet where git can be asked about it.
    return all(f"{up}.gitignore" not in sides.moves for up in folders_up(folder_of(old)))
