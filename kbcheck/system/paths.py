"""Paths in a tree use `/` and UTF-8 on every system. A folder is empty or ends in `/`."""

import os
import sys
from bisect import bisect_left
from collections.abc import Iterator
from unicodedata import normalize

from kbcheck.text.chars import fold

PAGE_ENDINGS = (".md", ".markdown", ".mdx")

_PATHS_AT_ONCE = 256
_UTF8_NAMES = sys.getfilesystemencoding().lower().replace("-", "") == "utf8"


def native(root: str, path: str) -> str:
    """The name by which the operating system knows a path in the tree."""
    if not _UTF8_NAMES:
        path = os.fsdecode(path.encode("utf-8", "surrogateescape"))
    return os.path.join(root, path.replace("/", os.sep))


def native_names(root: str, paths: list[str]) -> Iterator[str]:
    """`native` for many paths, which on most systems is plain concatenation."""
    if _UTF8_NAMES and os.sep == "/":
        return map(os.path.join(root, "").__add__, paths)
    return (native(root, path) for path in paths)


def portable(name: str) -> str:
    if not _UTF8_NAMES:
        name = os.fsencode(name).decode("utf-8", "surrogateescape")
    return name.replace(os.sep, "/")


def is_within(root: str, name: str) -> bool:
    """For absolute names that hold no symlinks."""
    root, name = os.path.normcase(root), os.path.normcase(name)
    return name == root or name.startswith(root.rstrip(os.sep) + os.sep)


def as_stored(name: str) -> str:
    """An absolute name as the disk spells it, whether it was typed composed, decomposed or in another case.

    Case is overlooked only where the file system overlooks it. Git on macOS lists every name composed.
    """
    folder, last = os.path.split(name)
    if not last:
        return name
    folder = as_stored(folder)
    try:
        stored = os.listdir(folder)
    except OSError:
        stored = []
    if last not in stored:
        alike = [other for other in stored if fold(other) == fold(last)]
        exists = any(os.path.lexists(os.path.join(folder, normalize(form, last))) for form in ("NFC", "NFD"))
        same = [other for other in alike if normalize("NFC", other) == normalize("NFC", last)]
        last = next(iter(same or (alike if exists else [])), last)
    return os.path.join(folder, normalize("NFC", last) if sys.platform == "darwin" else last)


def tree_path(root: str, name: str) -> str:
    """The path in the tree of an absolute name inside it; empty for the root."""
    return portable(name[len(root.rstrip(os.sep)) + 1 :])


def folder_of(path: str) -> str:
    return path[: path.rfind("/") + 1]


def parent_of(folder: str) -> str:
    return folder[: folder.rfind("/", 0, -1) + 1]


def folders_up(folder: str) -> list[str]:
    """The folder, then each one above it, ending with the root."""
    chain = [folder]
    while folder:
        chain.append(folder := parent_of(folder))
    return chain


def folders_of(paths: list[str]) -> Iterator[str]:
    """Of sorted paths. Most folders hold no other, which counting slashes shows without a look at each path."""
    waiting = [("", 0, len(paths))] if paths else []
    while waiting:
        folder, position, end = waiting.pop()
        yield folder
        while position < end:
            some = paths[position : min(position + _PATHS_AT_ONCE, end)]
            slash = some[0].find("/", len(folder))
            if slash >= 0:
                following = bisect_left(paths, f"{some[0][:slash]}0", position)
                waiting.append((some[0][: slash + 1], position, following))
                position = following
            elif "".join(some).count("/") == folder.count("/") * len(some):
                position += len(some)
            else:
                position += next(at for at, path in enumerate(some) if path.find("/", len(folder)) >= 0)


def joined(folder: str, relative: str) -> str | None:
    """Follows `.` and `..`; None if that leaves the tree."""
    if "./" not in relative and "//" not in relative and not relative.endswith((".", "/")):
        return folder + relative
    names = folder.split("/")[:-1]
    for name in relative.split("/"):
        if name == "..":
            if not names:
                return None
            names.pop()
        elif name not in ("", "."):
            names.append(name)
    return "/".join(names)


def relative_to(folder: str, path: str) -> str:
    ups = ""
    while not path.startswith(folder):
        folder, ups = parent_of(folder), f"../{ups}"
    return ups + path[len(folder) :]


def is_markdown(path: str) -> bool:
    return path[-9:].lower().endswith(PAGE_ENDINGS)


def without_page_ending(path: str) -> str:
    return path[: path.rfind(".")] if is_markdown(path) else path


def exists(root: str, path: str) -> bool:
    """Whether the file is there under this very name, which counts where the file system overlooks case."""
    name = os.path.normpath(native(root, path))
    return os.path.lexists(name) and os.path.basename(as_stored(name)) == os.path.basename(name)


def is_taken(old_name: str, new_name: str) -> bool:
    """Whether a rename would replace a file. A name that differs only in case may be the old file's own."""
    return os.path.lexists(new_name) and as_stored(new_name) != as_stored(old_name)
