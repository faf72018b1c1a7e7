"""The folders that a repository's `.gitignore` files spell out, which a clone may know of in no other way."""

from collections.abc import Iterator

from kbcheck.repo.tree import Tree
from kbcheck.system.paths import folders_up
from kbcheck.text.patterns import pattern

_CONTENTS = pattern(r"(?:/\*\*?)*(?:/\*\.\w+)?/?\Z")
_PLAIN_PATH = pattern(r"[^#!*?\[\\./][^*?\[\\.]*")
_MADE_BY_PROGRAMS = pattern(
    r"(?i)(?:^|/)_*(?:node_modules|site|public|build|dist|target|out|outputs?|exports?|generated|venv|env|vendor"
    r"|bin|obj|debug|release|te?mp|trash|logs?|backups?|bak|\w*cache\w*|templates?|(?:lint[-_])?reports?|lint|graph"
    r"|scripts|tools|manifest|icon|network trash folder|temporary items)/"
)


def named_folders(tree: Tree, folder: str) -> list[str]:
    """Those below `folder` that may hold a person's files. Whether a pattern is in force is for git to say."""
    files = [file for up in folders_up(folder) if (file := f"{up}.gitignore") in tree.files]
    named = (
        file.removesuffix(".gitignore") + path
        for file, content in zip(files, tree.contents(files), strict=True)
        if isinstance(content, bytes)
        for path in _paths_in(content)
    )
    below = (one for one in named if one.startswith(folder) and one != folder)
    return [one for one in dict.fromkeys(below) if not _MADE_BY_PROGRAMS.search(one[len(folder) :])]


def _paths_in(content: bytes) -> Iterator[str]:
    for line in content.decode("utf-8-sig", "replace").splitlines():
        path = _CONTENTS.sub("", line[:300].strip()).removeprefix("**/").lstrip("/")
        if _PLAIN_PATH.fullmatch(path):
            yield f"{path}/"
