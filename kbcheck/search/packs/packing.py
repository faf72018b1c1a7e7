"""A topic's pack: what its files should hold, how a folder differs from that, and making it so."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple
from zlib import crc32

from kbcheck.errors import KbcheckError
from kbcheck.kb.retrieval import estimate_tokens
from kbcheck.search.packs.chunks import chunks_of
from kbcheck.search.packs.folder import PackFolder, WritableFolder
from kbcheck.search.packs.manifest import (
    CHUNKS,
    CONTENTS,
    LLMS,
    MANIFEST,
    PACKAGE,
    Manifest,
    Package,
    read_package,
)
from kbcheck.search.packs.ownership import CHUNKS_HEADING, PAGES_HEADING, own_chunks, own_manifest
from kbcheck.search.packs.public_document import PublicDocument, holds_link
from kbcheck.search.packs.redaction import IsBeyondGit, Redactor
from kbcheck.search.packs.visibility import Visibility
from kbcheck.search.page_text import plain_line
from kbcheck.text.patterns import pattern
from kbcheck.topics.topic import Topic
from kbcheck.vault.vault import Vault

SCHEMA = "https://docspack.dev/schema/v1.json"
FIRST_VERSION = "0.0.0"
KNOWLEDGE_MARK = "written for agents"

_MOST_CHUNKS_LISTED = 100
_FILES_AT_ONCE = 500
_PAGES_AT_ONCE = 100
_SURROGATE = pattern("[\ud800-\udfff]")
_LINK_MARKUP = pattern(r"[\\\[\]<]")


class StaleFile(NamedTuple):
    path: str
    """Relative to the pack."""
    data: bytes | None
    """What it should hold; None for a chunk that is gone."""


class Packing:
    """Raises `PackError` if the folder has a `package.json` that cannot be read."""

    def __init__(
        self,
        vault: Vault,
        topic: Topic,
        folder: PackFolder,
        visibility: Visibility,
        is_beyond_git: IsBeyondGit,
    ) -> None:
        self._vault = vault
        self._topic = topic
        self._folder = folder
        self._visibility = visibility
        self._redactor = Redactor(vault, topic, visibility, is_beyond_git)
        found = read_package(folder)
        self._has_package = found is not None
        name, version, description = found or Package()
        self.package = Package(name or topic.name, version or FIRST_VERSION, description)
        self.documents: list[str] = []
        self.chunks: list[dict[str, Any]] = []
        """These two are complete once the differences have all been taken."""

    def differences(self, old: Manifest | None) -> Iterator[StaleFile]:
        """The manifest comes last, so that a build which is cut short still knows the chunks of the one before."""
        if not self._has_package:
            yield StaleFile(PACKAGE, _json({"name": self.package.name, "version": self.package.version}))
        chunk_lines: list[str] = []
        page_lines: list[str] = []
        yield from self._differing(self._chunk_files(chunk_lines, page_lines))
        current = {LLMS + chunk["file"] for chunk in self.chunks}
        yield from (StaleFile(path, None) for path in own_chunks(self._folder, old, but=current))
        if len(chunk_lines) > _MOST_CHUNKS_LISTED:
            contents = self._contents(PAGES_HEADING, page_lines)
        else:
            contents = self._contents(CHUNKS_HEADING, chunk_lines)
        yield from self._differing(iter([(CONTENTS, contents), (MANIFEST, self._manifest())]))

    def _differing(self, files: Iterator[tuple[str, bytes]]) -> Iterator[StaleFile]:
        while batch := list(islice(files, _FILES_AT_ONCE)):
            yield from (
                StaleFile(*file)
                for file, is_held in zip(batch, self._folder.holds(batch), strict=True)
                if not is_held
            )

    def _chunk_files(self, chunk_lines: list[str], page_lines: list[str]) -> Iterator[tuple[str, bytes]]:
        for path, document in self._pages():
            chunks = list(chunks_of(document))
            if not chunks:
                continue
            self.documents.append(document.name)
            labels = {key: document.items(key) for key in ("tags", "entities")}
            summary = "" if holds_link(document.summary) else plain_line(document.summary)
            mark = f" ({KNOWLEDGE_MARK})" if self._visibility.is_knowledge(path) else ""
            size = f" ({len(chunks):,} chunks)" if len(chunks) > 1 else ""
            page_lines.append(_line(document.title, f"{CHUNKS}{chunks[0].id}.md", size + mark, summary))
            for chunk in chunks:
                file = f"{CHUNKS}{chunk.id}.md"
                tokens = estimate_tokens(chunk.text)
                self.chunks.append(
                    {"id": chunk.id, "file": file.removeprefix(LLMS), "tokens": tokens, **labels}
                )
                chunk_lines.append(_line(chunk.heading, file, mark, summary if chunk is chunks[0] else ""))
                yield file, _encoded(chunk.text)

    def _pages(self) -> Iterator[tuple[str, PublicDocument]]:
        paths = self._visibility.pages(self._topic)
        for first in range(0, len(paths), _PAGES_AT_ONCE):
            batch = paths[first : first + _PAGES_AT_ONCE]
            for path, data in zip(batch, list(self._vault.tree.contents(batch)), strict=True):
                record = self._vault.record(path)
                if not (record and isinstance(data, bytes) and crc32(data) == record.checksum):
                    raise KbcheckError(f"{path}: it changed while it was being packed; run the command again")
                yield path, PublicDocument(self._topic, path, data, self._redactor)

    def _contents(self, heading: str, lines: list[str]) -> bytes:
        name, _, description = (" ".join(field.split()) for field in self.package)
        description = description or f"The pages of {name}, in chunks for agents to read."
        return _encoded(f"# {name}\n\n> {description}\n\n{heading}\n\n{''.join(lines)}")

    def _manifest(self) -> bytes:
        name, version, _ = self.package
        return _json(
            {
                "$schema": SCHEMA,
                "name": name,
                "version": version,
                "documents": self.documents,
                "chunks": self.chunks,
            }
        )


def write_pack(packing: Packing, folder: WritableFolder) -> list[tuple[str, bool]]:
    """Each path that it changed, and whether it was removed."""
    folder.require_no_symlinks(
        [CONTENTS, MANIFEST, CHUNKS, *(CHUNKS + name for name in folder.names_in(CHUNKS))]
    )
    done = []
    for path, data in packing.differences(own_manifest(folder)):
        if data is None:
            folder.remove(path)
        else:
            folder.write(path, data)
        done.append((path, data is None))
    return done


def _line(name: str, file: str, marks: str, summary: str) -> str:
    escaped = _LINK_MARKUP.sub(r"\\\g<0>", name)
    return f"- [{escaped}]({file}){marks}{summary and ': '}{summary}\n"


def _json(fields: dict[str, Any]) -> bytes:
    return _encoded(f"{json.dumps(fields, indent=2, ensure_ascii=False)}\n")


def _encoded(text: str) -> bytes:
    return _SURROGATE.sub("\ufffd", text).encode()
