"""What NAME names: a file, or else the page that some dead links ask for."""

import os
import posixpath
from typing import NamedTuple

from kbcheck.edit.move.request import absolute, page_or_same, path_in, workspace_of
from kbcheck.errors import KbcheckError
from kbcheck.pages.link_reader import has_extension
from kbcheck.pages.names import hyphenated, link_path, name_key
from kbcheck.pages.record import Link
from kbcheck.repo.git import find_root
from kbcheck.rules.base.finding import list_paths
from kbcheck.system.paths import exists, is_markdown, is_within, native, portable, without_page_ending
from kbcheck.text.chars import fold
from kbcheck.topics.workspace import Workspace


class Doomed(NamedTuple):
    path: str
    """In the tree. For a page that is not there, it is where NAME would put it."""
    is_gone: bool
    name: str = ""
    """NAME as links may spell it; empty if it is the path of a file."""


def workspace_for(argument: str, config_file: str | None) -> Workspace:
    name = absolute(argument)
    top = find_root(os.getcwd())
    if top and not is_within(top, name) and not os.path.isabs(argument) and not os.path.lexists(name):
        raise KbcheckError(f"{argument}: it lies outside the repository")
    return workspace_of(name, name, config_file)


def read_name(argument: str, workspace: Workspace) -> Doomed:
    root, name = workspace.root, portable(argument)
    path = path_in(root, page_or_same(absolute(argument)))
    if exists(root, path):
        if os.path.isdir(native(root, path)):
            raise KbcheckError(f"{argument}: it is a folder; name one page or attachment")
        return Doomed(path, False)
    if not is_markdown(name) and not name.startswith("."):
        files = workspace.disk_tree().files
        found = sorted(file for file in files if _ends_with(file, name))
        if len(found) > 1:
            paths = list_paths([workspace.shown(file) for file in found], 5)
            raise KbcheckError(f"{argument}: several files have that name, so give the path: {paths}")
        if found:
            return Doomed(found[0], False, name)
    # The commands in a finding's help give paths from the top of the repository.
    first = name.partition("/")[0]
    if not os.path.lexists(first) and os.path.isdir(native(root, first)) and not exists(root, name):
        path = posixpath.normpath(name)
    return Doomed(path if has_extension(path) else f"{path}.md", True, name)


def spells(link: Link, name: str) -> bool:
    """Whether the link's path ends in the name."""
    path = link_path(link.form, link.target)
    return name_key(path) == name_key(name) and (link.target == name or _ends_with(path, name))


def _ends_with(path: str, name: str) -> bool:
    whole, end = (hyphenated(fold(without_page_ending(posixpath.normpath(one)))) for one in (path, name))
    return f"/{whole}".endswith(f"/{end}")
