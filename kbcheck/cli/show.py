"""`kbcheck show`: a table of contents, part of a page, or its links."""

import os
import sys
from argparse import ArgumentTypeError, Namespace
from unicodedata import normalize

from kbcheck.cli.arguments import Parser, count
from kbcheck.cli.main import EXIT_TROUBLE, complain
from kbcheck.cli.retrieval import add_shared_arguments, open_packs, wants_packs, with_topics
from kbcheck.errors import KbcheckError
from kbcheck.report.retrieval import pages
from kbcheck.search.lookup import PageLink, SeveralPagesError, find_file, links_in, links_out
from kbcheck.search.passages import anchor_of
from kbcheck.search.reading import (
    ContentsEntry,
    Extract,
    extract,
    is_same_place,
    is_withheld,
    open_page,
    table_of_contents,
)
from kbcheck.search.topic_library import TopicLibrary
from kbcheck.text.escaping import inert
from kbcheck.text.spans import Range


def main(arguments: list[str]) -> int:
    parsed = _parse(arguments)
    as_json = parsed.format == "json"
    if wants_packs(parsed):
        packs, code = open_packs(parsed)
        if packs or not code:
            sys.stdout.write(pages.packs_json(packs) if as_json else pages.packs_text(packs))
        return code
    file, fragment = _locate(parsed.target, parsed.topic) if parsed.target else (parsed.topic, "")
    wants_page = bool(parsed.lines or parsed.max_tokens or parsed.links or fragment)
    if not parsed.target or (file and os.path.isdir(file) and not wants_page):
        if wants_page:
            raise KbcheckError("--lines, --max-tokens and --links need the NAME of a page")
        entries = with_topics(parsed, file, lambda library: _contents(library, narrows=bool(parsed.target)))
        sys.stdout.write(pages.contents_json(entries) if as_json else pages.contents_text(entries))
        return 0
    is_path = file is not None and not os.path.isdir(file)

    def render(library: TopicLibrary) -> str:
        found = (
            (library.session.workspace.paths[0], fragment) if is_path else find_file(library, parsed.target)
        )
        if parsed.links:
            return _links(library, parsed, *found)
        part = _extract(library, parsed, *found)
        return pages.extract_json(part) if as_json else pages.extract_text(part, parsed.max_tokens)

    try:
        sys.stdout.write(with_topics(parsed, file if is_path else parsed.topic, render))
    except SeveralPagesError as error:
        complain(str(error))
        sys.stderr.writelines(f"  {inert(path)}\n" for path in error.paths)
        return EXIT_TROUBLE
    return 0


def _parse(arguments: list[str]) -> Namespace:
    description = "Print a page or a part of it. With a folder or no name, print the table of contents."
    parser = Parser("show", description, "kbcheck show [OPTION...] [NAME[#HEADING]]")
    add = parser.add_argument
    add(
        "target",
        nargs="?",
        metavar="NAME[#HEADING]",
        help="a path, a wikilink's target, a title or an alias",
    )
    add("--links", action="store_true", help="list the links out of it and into it, in place of its text")
    add(
        "--lines", type=_line_range, metavar="A-B", help="these lines of the file; also A, or A- for the rest"
    )
    add("--max-tokens", type=count, default=0, metavar="N", help="an excerpt that fits, with its provenance")
    add(
        "--term",
        action="append",
        default=[],
        metavar="T",
        help="in an excerpt, prefer sections that hold this",
    )
    add_shared_arguments(parser)
    parsed = parser.parse_args(arguments)
    if wants_packs(parsed) and (parsed.target or parsed.lines or parsed.max_tokens or parsed.links):
        parser.error("--pack and --installed only list packs; to read their text, use `kbcheck ask`")
    if parsed.links and (parsed.lines or parsed.max_tokens):
        parser.error("--links prints no text, so it takes neither --lines nor --max-tokens")
    return parsed


def _line_range(text: str) -> Range:
    first, dash, last = text.partition("-")
    last = last or (str(sys.maxsize) if dash else first)
    if not (first.isdecimal() and last.isdecimal() and 1 <= int(first) <= int(last)):
        raise ArgumentTypeError(f"`{text}` is not a range of lines like 12-40")
    return int(first), int(last)


def _locate(target: str, topic: str | None) -> tuple[str | None, str]:
    """The file, if there is one, and the heading. Its name may hold `#` too, and its `.md` may be left out."""
    cuts = [len(target), *(at for at, char in enumerate(target) if char == "#" and at)]
    for folder in ("", topic) if topic else ("",):
        for cut in cuts:
            for ending in ("", ".md"):
                typed = os.path.join(folder, target[:cut] + ending)
                for file in (typed, normalize("NFC", typed), normalize("NFD", typed)):
                    if os.path.lexists(file):
                        return file, target[cut + 1 :].strip()
    return None, ""


def _links(library: TopicLibrary, parsed: Namespace, path: str, fragment: str) -> str:
    vault, shown = library.vault, library.session.workspace.shown
    vault.load(vault.catalog.topics)
    outgoing: list[PageLink] = []
    if vault.record(path) or path not in vault.tree.files or is_withheld(vault, path):
        part = _extract(library, parsed, path, fragment)
        outgoing = [link for link in links_out(vault, path) if part.line <= link.line <= part.end_line]
        fragment = part.fragment
    incoming = [
        link for link in links_in(vault, path) if not fragment or is_same_place(link.fragment, fragment)
    ]
    outgoing, incoming = (
        [link._replace(path=link.path and shown(link.path)) for link in links]
        for links in (outgoing, incoming)
    )
    anchor = anchor_of(shown(path), fragment)
    if parsed.format == "json":
        return pages.links_json(shown(path), anchor, outgoing, incoming)
    return pages.links_text(anchor, outgoing, incoming)


def _extract(library: TopicLibrary, parsed: Namespace, path: str, fragment: str) -> Extract:
    if fragment and parsed.lines:
        raise KbcheckError("give a heading or --lines, not both")
    vault, workspace = library.vault, library.session.workspace
    topic, shown = vault.catalog.topic_of(path), workspace.shown(path)
    if topic is None or path not in vault.tree.files or topic.role_of(path) is None:
        raise KbcheckError(
            f"{shown}: cannot be shown: it is not a Markdown page, or is excluded or git-ignored"
        )
    document = open_page(vault, topic, path, shown)
    return extract(document, shown, fragment, parsed.lines, parsed.max_tokens, parsed.term)


def _contents(library: TopicLibrary, *, narrows: bool) -> list[ContentsEntry]:
    workspace = library.session.workspace
    library.vault.load(library.topics)
    return [
        entry._replace(path=workspace.shown(entry.path))
        for topic in library.topics
        for entry in table_of_contents(library.vault, topic, workspace.selects if narrows else None)
    ]
