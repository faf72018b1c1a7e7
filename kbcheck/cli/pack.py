"""`kbcheck pack`: the visible pages of a topic, as a package for agents elsewhere."""

import os
import sys
from argparse import Namespace

from kbcheck.cli.arguments import Parser
from kbcheck.cli.retrieval import add_shared_arguments, shown_folder, with_topics
from kbcheck.errors import KbcheckError
from kbcheck.repo.changes import disk_history
from kbcheck.repo.disk_tree import DiskTree
from kbcheck.report.retrieval.packed import Packed, packed_json, packed_text
from kbcheck.search.packs.folder import DiskFolder, WritableFolder
from kbcheck.search.packs.manifest import MANIFEST, PackError, read_manifest
from kbcheck.search.packs.packing import Packing, write_pack
from kbcheck.search.packs.visibility import Visibility
from kbcheck.search.topic_library import TopicLibrary
from kbcheck.system.paths import native
from kbcheck.topics.topic import Topic
from kbcheck.vault.beyond_git import BeyondGit


def main(arguments: list[str]) -> int:
    description = "Write the visible pages of a topic as a docspack package."
    parser = Parser("pack", description, "kbcheck pack [OPTION...]")
    parser.add_argument("--out", metavar="DIR", help="the pack's folder (default: the setting pack.out)")
    parser.add_argument(
        "--check", action="store_true", help="write nothing, and exit 1 if the pack is out of date"
    )
    add_shared_arguments(parser, reads_packs=False)
    parsed = parser.parse_args(arguments)
    if parsed.out == "":
        parser.error("--out needs a folder")
    packs = with_topics(parsed, parsed.topic, lambda library: _pack_all(library, parsed))
    render = packed_json if parsed.format == "json" else packed_text
    sys.stdout.write(render(packs, was_checked=parsed.check))
    return int(parsed.check and not all(pack.was_current for pack in packs))


def _pack_all(library: TopicLibrary, parsed: Namespace) -> list[Packed]:
    workspace = library.session.workspace
    topics = list(library.topics)
    if parsed.out:
        named = [topic for topic in topics if topic.root.rstrip("/") == workspace.paths[0]] or topics
        # Settings or notes around a site make a topic too, and its empty pack would pass for the site's.
        is_first = not (parsed.topic or os.path.lexists(os.path.join(parsed.out, MANIFEST)))
        if is_first and len(named) == 1 < len(topics) and not Visibility(library.vault).pages(named[0]):
            named = topics
        if len(named) > 1:
            roots = ", ".join(shown_folder(native(workspace.root, topic.root)) for topic in named)
            raise KbcheckError(
                f"a pack holds one topic, and there are several here; name one with --topic: {roots}"
            )
        return [_pack(library, named[0], parsed.out, checks=parsed.check)]
    topics = [topic for topic in topics if topic.config.pack.out]
    if not topics:
        raise KbcheckError(
            'say where the pack goes: --out DIR, or `out = "DIR"` under `[pack]` in kbcheck.toml'
        )
    return [
        _pack(library, topic, native(workspace.root, topic.root + topic.config.pack.out), checks=parsed.check)
        for topic in topics
    ]


def _pack(library: TopicLibrary, topic: Topic, name: str, *, checks: bool) -> Packed:
    vault, shown = library.vault, shown_folder(name)
    visibility = Visibility(vault)
    if problem := visibility.problem(topic):
        raise KbcheckError(f"{problem}; until it is corrected there is no telling which pages are published")
    assert isinstance(vault.tree, DiskTree)
    beyond_git = BeyondGit(vault, disk_history(vault.tree))
    folder = DiskFolder(name) if checks else WritableFolder(name, library.session.workspace.root)
    try:
        packing = Packing(vault, topic, folder, visibility, beyond_git.holds)
        if isinstance(folder, WritableFolder):
            changes = write_pack(packing, folder)
        else:
            changes = [(path, data is None) for path, data in packing.differences(read_manifest(folder))]
    except PackError as error:
        raise error.within(shown) from None
    return Packed(
        shown,
        packing.package.name,
        packing.package.version,
        len(packing.documents),
        len(vault.index(topic).documents()) - len(packing.documents),
        len(packing.chunks),
        sum(chunk["tokens"] for chunk in packing.chunks),
        [path for path, is_gone in changes if not is_gone],
        [path for path, is_gone in changes if is_gone],
        visibility.left_out(topic),
    )
