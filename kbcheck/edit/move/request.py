"""What OLD and NEW name: the repository that holds them, and their paths in it."""

import os
import posixpath
from typing import NamedTuple

from kbcheck.errors import KbcheckError
from kbcheck.pages.link_reader import has_extension
from kbcheck.pages.names import hyphenated
from kbcheck.repo.git import find_root
from kbcheck.rules.base.finding import list_paths
from kbcheck.system.paths import (
    as_stored,
    exists,
    folder_of,
    is_markdown,
    is_taken,
    is_within,
    native,
    tree_path,
    without_page_ending,
)
from kbcheck.text.chars import fold
from kbcheck.topics.workspace import Workspace


class Wish(NamedTuple):
    """The command line. It names the same move before, during and after the move."""

    old: str
    """An absolute name, as is `new`."""
    new: str
    into: bool
    """NEW ends in a slash."""
    old_heading: str
    new_heading: str
    merges: bool


class Request(NamedTuple):
    old: str
    """A path in the tree, with no final `/`, as is `new`."""
    new: str
    is_folder: bool = False
    is_gone: bool = False
    """OLD is no longer on the disk, so only links are left to mend."""
    merges: bool = False
    old_heading: str = ""
    new_heading: str = ""
    removes: bool = False
    """OLD and its links go, and `new` is the same path."""


def read_wish(old: str, new: str, *, merges: bool) -> Wish:
    if "\0" in old + new:
        raise KbcheckError("a path cannot hold a NUL byte")
    old_name, old_heading = _split(old)
    new_name, new_heading = _split(new)
    if not old_name or not (new_name or new_heading):
        raise KbcheckError("OLD and NEW must each name a file, a folder or `PAGE#Heading`")
    if new_heading and not old_heading:
        raise KbcheckError(
            f"{new}: only a heading can move to a heading, and a name with `#` cannot be linked"
        )
    into = new_name.endswith(("/", os.sep))
    # The commands in a finding's help give paths from the top of the repository.
    is_lost = not any(os.path.lexists(page_or_same(name)) for name in (old_name, new_name))
    if (
        is_lost
        and new_name
        and (top := find_root(os.getcwd()))
        and os.path.isfile(os.path.join(top, new_name))
    ):
        old_name, new_name = os.path.join(top, old_name), os.path.join(top, new_name)
    return Wish(absolute(old_name), absolute(new_name or old_name), into, old_heading, new_heading, merges)


def workspace_of(old: str, new: str, config_file: str | None) -> Workspace:
    """Outside git it takes in the working directory, as a check run there would."""
    folders = [_nearest_folder(os.path.dirname(name)) for name in (old, new)]
    repositories = {find_root(folder) for folder in folders}
    if len(repositories) > 1:
        raise KbcheckError("OLD and NEW must lie in one repository")
    cwd = os.path.realpath(os.getcwd())
    is_too_wide = cwd in (os.path.dirname(cwd), os.path.realpath(os.path.expanduser("~")))
    if repositories == {None} and is_within(cwd, old) and not is_too_wide:
        folders.append(cwd)
    return Workspace(folders, config_file)


def read_request(wish: Wish, workspace: Workspace) -> Request:
    root = workspace.root
    old_name = page_or_same(wish.old)
    old, new = (path_in(root, name) for name in (old_name, wish.new))
    if os.path.islink(old_name):
        raise KbcheckError(f"{workspace.shown(old)}: it is a symlink; move the file that it points at")
    if wish.old_heading:
        new = path_in(root, page_or_same(wish.new))
        is_gone = not exists(root, old)
        return Request(old, new, False, is_gone, wish.merges, wish.old_heading, wish.new_heading)
    is_gone = not exists(root, old)
    if is_gone and (request := _by_names(wish, workspace)):
        return request
    inside = f"{new}/{old.rpartition('/')[2]}".lstrip("/")
    is_new_a_folder = exists(root, new) and os.path.isdir(native(root, new))
    if is_gone and not is_markdown(old):
        if exists(root, f"{inside}.md") and not exists(root, inside):
            old, inside = f"{old}.md", f"{inside}.md"
        elif not is_new_a_folder and (page := page_or_same(wish.new)) and is_markdown(page):
            old += page[len(without_page_ending(page)) :]
    was_renamed_to_it = is_gone and is_new_a_folder and not (exists(root, inside) or is_markdown(old))
    is_folder = os.path.isdir(old_name)
    if old != new and (is_new_a_folder or (wish.into and not is_folder)) and not was_renamed_to_it:
        new = inside
    if is_markdown(old) and not is_markdown(new) and not is_folder:
        if has_extension(new):
            raise KbcheckError(f"{workspace.shown(new)}: a page's name must end in .md, .markdown or .mdx")
        new += old[len(without_page_ending(old)) :]
    is_folder = os.path.isdir(native(root, new if is_gone else old))
    request = Request(old, new, is_folder, is_gone, wish.merges)
    _check(request, workspace)
    return request


def _by_names(wish: Wish, workspace: Workspace) -> Request | None:
    """For two names as links spell them: that of no page, and that of a page in any folder."""
    wrong, right = (os.path.relpath(name, workspace.cwd) for name in (wish.old, wish.new))
    if wish.into or os.sep in wrong + right or os.path.lexists(page_or_same(wish.new)):
        return None
    if found := file_named(wrong, workspace):
        raise KbcheckError(f"{wrong}: no such file or folder; did you mean {workspace.shown(found)}?")
    if not (page := file_named(right, workspace)) or not is_markdown(page):
        return None
    old = folder_of(page) + without_page_ending(wrong) + page[len(without_page_ending(page)) :]
    return Request(old, page, is_gone=True, merges=wish.merges)


def file_named(name: str, workspace: Workspace) -> str | None:
    """The one file, in any folder, whose path ends in the name."""
    found = sorted(file for file in workspace.disk_tree().files if ends_with(file, name))
    if len(found) > 1:
        paths = list_paths([workspace.shown(file) for file in found], 5)
        raise KbcheckError(f"{name}: several files have that name, so give the path: {paths}")
    return found[0] if found else None


def ends_with(path: str, name: str) -> bool:
    whole, end = (hyphenated(fold(without_page_ending(posixpath.normpath(one)))) for one in (path, name))
    return f"/{whole}".endswith(f"/{end}")


def _check(request: Request, workspace: Workspace) -> None:
    root, old, new = workspace.root, workspace.shown(request.old), workspace.shown(request.new)
    old_name, new_name = native(root, request.old), native(root, request.new)
    if request.old == request.new:
        raise KbcheckError(f"{old}: OLD and NEW are the same")
    if f"{request.new}/".startswith(f"{request.old}/".lstrip("/")):
        raise KbcheckError(f"{old}: it cannot be moved into itself")
    if request.is_gone and not exists(root, request.new):
        raise KbcheckError(f"{old}: no such file or folder")
    if request.merges and request.is_folder:
        raise KbcheckError("--merge takes two files, not folders")
    if request.merges and not (exists(root, request.new) and os.path.isfile(new_name)):
        raise KbcheckError(f"{new}: no such file to merge into; leave out --merge to move {old} there")
    if request.merges and os.path.islink(new_name):
        raise KbcheckError(f"{new}: it is a symlink; merge into the file that it points at")
    if not (request.is_gone or request.merges) and is_taken(old_name, new_name):
        advice = "" if request.is_folder else "; with --merge, OLD's text and links go there"
        raise KbcheckError(f"{new}: it exists, and nothing is overwritten{advice}")
    above = os.path.dirname(new_name)
    while not os.path.lexists(above):
        above = os.path.dirname(above)
    if not os.path.isdir(above):
        raise KbcheckError(f"{workspace.shown(tree_path(root, above))}: it is a file, not a folder")


def _split(argument: str) -> tuple[str, str]:
    """A page and its heading. A `#` in the name of a file or folder that exists is part of that name."""
    if os.path.lexists(argument):
        return argument, ""
    for at in (at for at, char in enumerate(argument) if char == "#"):
        page = argument[:at]
        if not page or is_markdown(page) or any(map(os.path.isfile, (page, f"{page}.md"))):
            if not (heading := argument[at + 1 :].strip()):
                raise KbcheckError(f"{argument}: a heading must follow the `#`")
            return page, heading
    return argument, ""


def absolute(argument: str) -> str:
    """The last name stays as it was typed, since its case may be all that changes."""
    cwd = os.path.realpath(os.getcwd())
    folder, last = os.path.split(os.path.join(cwd, argument).rstrip(f"/{os.sep}") or os.sep)
    above = folder
    while above != os.path.dirname(above):
        # One that leads to the working directory is only how the user got here.
        if os.path.islink(above) and not is_within(os.path.realpath(above), cwd):
            raise KbcheckError(f"{argument}: kbcheck does not write through a symlink")
        above = os.path.dirname(above)
    return os.path.normpath(os.path.join(as_stored(os.path.realpath(folder)), last))


def page_or_same(name: str) -> str:
    """A page may be named without its ending, and with its accents encoded otherwise than on the disk."""
    stored = (as_stored(one) for one in (name, f"{name}.md"))
    found = next((one for one in stored if os.path.lexists(one)), name)
    # After a change of case alone, OLD still opens the file where the file system overlooks case.
    return name if found != name and found.isascii() and found.lower() == name.lower() else found


def path_in(root: str, name: str) -> str:
    if not is_within(root, name):
        raise KbcheckError(f"{name}: it lies outside the repository")
    path = tree_path(root, name)
    if ".git" in path.lower().split("/"):
        raise KbcheckError(f"{path}: git's own files are not touched")
    return path


def _nearest_folder(name: str) -> str:
    while not os.path.isdir(name):
        name = os.path.dirname(name)
    return name
