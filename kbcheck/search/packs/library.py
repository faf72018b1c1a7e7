"""Packs on the disk, as something to search."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from kbcheck.errors import KbcheckError
from kbcheck.pages.roles import ARTICLE
from kbcheck.search.index import Analysis, Index, database_in_memory
from kbcheck.search.library import HitOrigin
from kbcheck.search.packs.chunks import title_of_chunk
from kbcheck.search.packs.folder import COMMUNITY_SCOPE, DiskFolder
from kbcheck.search.packs.manifest import (
    MANIFEST,
    Chunk,
    Manifest,
    Package,
    PackError,
    read_manifest,
    read_package,
)
from kbcheck.search.passage_index import analyse_chunk
from kbcheck.text.decoding import UnreadableError


class OpenedPack(NamedTuple):
    path: str
    """Its folder, as it is shown."""
    folder: DiskFolder
    name: str
    version: str
    manifest: Manifest
    is_unreviewed: bool

    @property
    def version_note(self) -> str:
        if self.manifest.version in ("", self.version):
            return ""
        return f"package.json says {self.version} and the manifest says {self.manifest.version}; package.json wins"


def open_pack(name: str, shown: str, installed_as: str = "") -> OpenedPack:
    """The name that a pack is installed under counts for more than the one that it gives itself."""
    folder = DiskFolder(name)
    try:
        package, manifest = read_package(folder) or Package(), read_manifest(folder)
    except PackError as error:
        raise error.within(shown) from None
    if manifest is None:
        raise KbcheckError(f"{shown}: this is not a pack, since it has no {MANIFEST}")
    names = [installed_as, package.name, manifest.name, shown]
    is_unreviewed = any(f"/{COMMUNITY_SCOPE}/" in f"/{one}" for one in names)
    return OpenedPack(
        shown, folder, next(filter(None, names)), package.version or manifest.version, manifest, is_unreviewed
    )


class PackLibrary:
    def __init__(self, packs: Sequence[OpenedPack]) -> None:
        self.skipped: list[str] = []
        """A sentence for each chunk that could not be read."""
        self._chunks: dict[str, tuple[OpenedPack, Chunk]] = {
            f"{pack.path}/{chunk.path}".removeprefix("./"): (pack, chunk)
            for pack in packs
            for chunk in pack.manifest.chunks
        }

    @contextmanager
    def passage_index(self) -> Iterator[Index]:
        with database_in_memory() as database:
            index = Index(database)
            index.clear()
            for name, analysis in self._analyses():
                index.add(name, "", analysis)
            index.finish("")
            yield index

    def read(self, name: str) -> bytes:
        pack, chunk = self._chunks[name]
        data = pack.folder.read(chunk.path)
        return data if isinstance(data, bytes) else b""

    def origin(self, name: str) -> HitOrigin:
        pack = self._chunks[name][0]
        return HitOrigin(
            name, pack=f"{pack.name}@{pack.version}".rstrip("@"), is_unreviewed=pack.is_unreviewed
        )

    def role(self, name: str) -> str:
        """A pack does not say what its pages were."""
        return ARTICLE

    def is_signpost(self, name: str) -> bool:
        return False

    def _analyses(self) -> Iterator[tuple[str, Analysis]]:
        for name, (pack, chunk) in self._chunks.items():
            data = pack.folder.read(chunk.path)
            try:
                if not isinstance(data, bytes):
                    raise data or UnreadableError("there is no such file", "")
                yield name, analyse_chunk(title_of_chunk(data) or chunk.id, data, chunk.labels)
            except UnreadableError as error:
                self.skipped.append(f"{name} is skipped: {error}")
