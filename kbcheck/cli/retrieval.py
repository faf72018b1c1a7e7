"""What `search`, `ask`, `show` and `pack` share: their arguments, and opening the topics or packs."""

import os
import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from kbcheck.cli.arguments import Parser
from kbcheck.cli.main import EXIT_TROUBLE, complain
from kbcheck.cli.progress import ProgressLine
from kbcheck.errors import KbcheckError
from kbcheck.pages.roles import ARTICLE, HUB, NOTE, SOURCE, SUMMARY, UNCHECKED
from kbcheck.search.conditions import Condition
from kbcheck.search.library import Library, Query
from kbcheck.search.topic_library import TopicLibrary
from kbcheck.system.paths import native, portable
from kbcheck.topics.catalog import Catalog
from kbcheck.topics.topic import Topic
from kbcheck.topics.workspace import Workspace
from kbcheck.vault.session import Session, in_session

if TYPE_CHECKING:
    from kbcheck.search.packs.library import OpenedPack

_ROLES = (ARTICLE, SUMMARY, SOURCE, HUB, NOTE, UNCHECKED)

Result = TypeVar("Result")


def add_shared_arguments(parser: Parser, *, reads_packs: bool = True) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--topic",
        metavar="PATH",
        help="the topic that holds this path, or every topic under it (default: here)",
    )
    if reads_packs:
        add("--pack", metavar="DIR", help="read this pack in place of a topic")
        add("--installed", action="store_true", help="read the packs in every node_modules, from here upward")
    add = parser.add_argument
    add(
        "--format",
        choices=("text", "json"),
        default="text",
        metavar="FORMAT",
        help="text (the default) or json",
    )
    add("--config", metavar="FILE", help="read this configuration and no other")
    add("--no-cache", action="store_true", help="neither read nor write the cache")


def parse_query(parser: Parser, arguments: list[str], name: str) -> tuple[Namespace, Query]:
    """The words need no quotes, and may stand between options."""
    parser.add_argument("paths", nargs="*", metavar=name, help="words, in any order and any inflection")
    parser.add_argument(
        "--where",
        type=_condition,
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="only pages whose frontmatter has this value; if repeated, all must hold",
    )
    parser.add_argument(
        "--role",
        choices=_ROLES,
        action="append",
        default=[],
        metavar="ROLE",
        help=f"only pages of this role: {', '.join(_ROLES)}; may be repeated",
    )
    parsed = parser.parse_with_paths(arguments)
    query = " ".join(parsed.paths).strip()
    if not (query or parsed.where):
        parser.error(f"the {name} is missing")
    if parsed.role and wants_packs(parsed):
        parser.error("--role needs a topic, since a pack has only chunks")
    return parsed, Query(query, parsed.where, parsed.role)


def _condition(text: str) -> Condition:
    key, equals, value = text.partition("=")
    if not (equals and key.strip()) or key.rstrip().endswith(("!", "<", ">")) or value.startswith("="):
        raise ArgumentTypeError(f"`{text}` is not KEY=VALUE, like type=person")
    return Condition(key.strip(), value.strip())


def with_topics(parsed: Namespace, place: str | None, work: Callable[[TopicLibrary], Result]) -> Result:
    """`work` runs again if the cache proves damaged, so it must not print."""
    if place is not None and not os.path.lexists(place):
        raise KbcheckError(f"{place}: no such file or folder")
    workspace = Workspace([place] if place else [], parsed.config)
    progress = ProgressLine() if sys.stderr.isatty() else None

    def start(session: Session) -> Result:
        vault = session.disk_vault()
        result = work(TopicLibrary(session, vault, _topics(workspace, vault.catalog)))
        session.keep(vault)
        return result

    try:
        return in_session(workspace, start, use_cache=not parsed.no_cache, progress=progress)
    finally:
        workspace.close()
        if progress:
            progress.clear()


def _topics(workspace: Workspace, catalog: Catalog) -> list[Topic]:
    (path,) = workspace.paths
    holder = catalog.topic_of(f"{path}/") if path else None
    topics = [
        topic for topic in catalog.topics if topic is holder or workspace.selects(topic.root.rstrip("/"))
    ]
    if not topics:
        ignoring = " that git does not ignore" if workspace.git else ""
        raise KbcheckError(
            f"{shown_folder(native(workspace.root, path))}: found no Markdown{ignoring} "
            "in a kb topic, a wiki or a folder of notes"
        )
    return topics


def open_packs(parsed: Namespace) -> tuple[list["OpenedPack"], int]:
    """With the exit code. An installed pack that is refused is named, and does not hide the others."""
    from kbcheck.search.packs.folder import installed_packs
    from kbcheck.search.packs.library import open_pack

    if not parsed.installed:
        if not os.path.isdir(parsed.pack):
            raise KbcheckError(f"{parsed.pack}: no such folder")
        return [open_pack(parsed.pack, shown_folder(parsed.pack))], 0
    packs, code = [], 0
    for name, folder in installed_packs(os.getcwd()).items():
        try:
            packs.append(open_pack(folder, shown_folder(folder), name))
        except KbcheckError as error:
            complain(str(error))
            code = EXIT_TROUBLE
    return packs, code


def wants_packs(parsed: Namespace) -> bool:
    return bool(parsed.installed) or parsed.pack is not None


def print_from_library(parsed: Namespace, render: Callable[[Library], str]) -> int:
    if not wants_packs(parsed):
        sys.stdout.write(with_topics(parsed, parsed.topic, render))
        return 0

    from kbcheck.search.packs.library import PackLibrary

    packs, code = open_packs(parsed)
    if not packs:
        if code:
            return code
        raise KbcheckError("no node_modules from here upward has `@*/docspack` or `@docspack-community/*`")
    library = PackLibrary(packs)
    sys.stdout.write(render(library))
    for sentence in library.skipped:
        complain(sentence)
    return code


def shown_folder(name: str) -> str:
    try:
        return portable(os.path.relpath(name))
    except ValueError:
        # Windows has no relative path from one drive to another.
        return portable(name)
