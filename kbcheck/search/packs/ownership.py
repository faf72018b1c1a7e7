"""Telling what `pack` wrote, in this release or an earlier one, from what else a folder holds."""

import re

from kbcheck.search.packs.folder import PackFolder
from kbcheck.search.packs.manifest import CHUNKS, CONTENTS, MANIFEST, Manifest, PackError, read_manifest
from kbcheck.text.patterns import pattern

PAGES_HEADING = f"Each link is to a page's first chunk. Its others come next in `{MANIFEST}`.\n\n## Pages"
CHUNKS_HEADING = "## Chunks"

_CHUNK_PATH = pattern(rf"{re.escape(CHUNKS)}(?:[a-z0-9-]+-)?[0-9a-f]{{12}}\.md")
_CHUNK_START = pattern(r"(?i)[^\n]* \([^\n]+\.\w+\)\n\n")
_CONTENTS_START = pattern(rf"# [^\n]*\n\n> [^\n]*\n\n(?:{CHUNKS_HEADING}|{re.escape(PAGES_HEADING)})\n\n")
_CONTENTS_LINE = pattern(rf"- \[(?:[^\\\]]|\\.)*+\]\({_CHUNK_PATH.pattern}\).*")


def own_manifest(folder: PackFolder) -> Manifest | None:
    """That of the build before, if it can be read. Raises `PackError` if a build would replace another's file."""
    contents = _text(folder, CONTENTS)
    start = _CONTENTS_START.match(contents)
    if contents and not (
        start and all(map(_CONTENTS_LINE.fullmatch, filter(None, contents[start.end() :].split("\n"))))
    ):
        raise _foreign(CONTENTS)
    try:
        manifest = read_manifest(folder)
    except PackError:
        # Beside kbcheck's own llms.txt it is a damaged build, and building again is the cure.
        if not start:
            raise _foreign(MANIFEST) from None
        return None
    if manifest and not all(_CHUNK_PATH.fullmatch(chunk.path) for chunk in manifest.chunks):
        raise _foreign(MANIFEST)
    return manifest


def own_chunks(folder: PackFolder, manifest: Manifest | None, but: set[str]) -> list[str]:
    """Going by the manifest alone would leave a page that has turned private, if the manifest is lost."""
    listed = {chunk.path for chunk in manifest.chunks} if manifest else set()
    paths = filter(_CHUNK_PATH.fullmatch, (CHUNKS + name for name in folder.names_in(CHUNKS)))
    return [
        path
        for path in paths
        if path not in but and (path in listed or _CHUNK_START.match(_text(folder, path)))
    ]


def _text(folder: PackFolder, path: str) -> str:
    data = folder.read(path) or b""
    if not isinstance(data, bytes):
        raise PackError(path, f"cannot be read: {data}")
    return data.decode("utf-8-sig", "replace").replace("\r\n", "\n")


def _foreign(path: str) -> PackError:
    return PackError(
        path, "kbcheck did not write all of it, so nothing is replaced; move it, or pack elsewhere"
    )
