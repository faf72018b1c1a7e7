"""What NAME names: a file, or else the page that some dead links ask for."""

import os
import posixpath
from typing import NamedTuple

from kbcheck.edit.move.request import absolute, ends_with, file_named, page_or_same, path_in, workspace_of
from kbcheck.errors import KbcheckError
from kbcheck.pages.link_reader import has_extension
from kbcheck.pages.names import link_path, name_key
from kbcheck.pages.record import Link
from kbcheck.repo.git import find_root
from kbcheck.system.paths import exists, is_markdown, is_within, native, portable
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
    if not is_markdown(name) and not name.startswith(".") and (found := file_named(name, workspace)):
        return Doomed(found, False, name)
    # The commands in a finding's help give paths from the top of the repository.
    first = name.partition("/")[0]
    if not os.path.lexists(first) and os.path.isdir(native(root, first)) and not exists(root, name):
        path = posixpath.normpath(name)
    return Doomed(path if has_extension(path) else f"{path}.md", True, name)


def spells(link: Link, name: str) -> bool:
    """Whether the link's path ends in the name."""
    path = link_path(link.form, link.target)
    return name_key(path) == name_key(name) and (link.target == name or ends_with(path, name))
