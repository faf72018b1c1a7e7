"""`kbcheck show`: a table of contents, or part of a page."""

import os
import sys
from argparse import ArgumentTypeError, Namespace
from unicodedata import normalize

from kbcheck.cli.arguments import Parser, count
from kbcheck.cli.retrieval import add_shared_arguments, open_packs, wants_packs, with_topics
from kbcheck.errors import KbcheckError
from kbcheck.report.retrieval import pages
from kbcheck.search.reading import Entry, Extract, extract, open_page, table_of_contents
from kbcheck.search.topic_library import TopicLibrary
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
    if parsed.target and (fragment or not os.path.isdir(file)):
        if fragment and parsed.lines:
            raise KbcheckError("give a heading or --lines, not both")
        part = with_topics(parsed, file, lambda library: _extract(library, parsed, fragment))
        sys.stdout.write(pages.extract_json(part) if as_json else pages.extract_text(part, parsed.max_tokens))
    elif parsed.lines or parsed.max_tokens:
        raise KbcheckError("--lines and --max-tokens need the PATH of a page")
    else:
        entries = with_topics(parsed, file, lambda library: _contents(library, narrows=bool(parsed.target)))
        sys.stdout.write(pages.contents_json(entries) if as_json else pages.contents_text(entries))
    return 0


def _parse(arguments: list[str]) -> Namespace:
    description = "Print a page or a part of it. With a folder or no path, print the table of contents."
    parser = Parser("show", description, "kbcheck show [OPTION...] [PATH[#HEADING]]")
    add = parser.add_argument
    add("target", nargs="?", metavar="PATH[#HEADING]", help="a page, or a section with its subsections")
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
    if wants_packs(parsed) and (parsed.target or parsed.lines or parsed.max_tokens):
        parser.error("--pack and --installed only list packs; to read their text, use `kbcheck ask`")
    return parsed


def _line_range(text: str) -> Range:
    first, dash, last = text.partition("-")
    last = last or (str(sys.maxsize) if dash else first)
    if not (first.isdecimal() and last.isdecimal() and 1 <= int(first) <= int(last)):
        raise ArgumentTypeError(f"`{text}` is not a range of lines like 12-40")
    return int(first), int(last)


def _locate(target: str, topic: str | None) -> tuple[str, str]:
    """The file and the heading. A file's name may hold `#` too, and its `.md` may be left out."""
    cuts = [len(target), *(at for at, char in enumerate(target) if char == "#" and at)]
    for folder in ("", topic) if topic else ("",):
        for cut in cuts:
            for ending in ("", ".md"):
                typed = os.path.join(folder, target[:cut] + ending)
                for file in (typed, normalize("NFC", typed), normalize("NFD", typed)):
                    if os.path.lexists(file):
                        return file, target[cut + 1 :].strip()
    raise KbcheckError(
        f"{target.partition('#')[0] or target}: no such file; `kbcheck search` finds pages by title"
    )


def _extract(library: TopicLibrary, parsed: Namespace, fragment: str) -> Extract:
    vault, workspace = library.vault, library.session.workspace
    (path,) = workspace.paths
    topic, shown = vault.catalog.topic_of(path), workspace.shown(path)
    if topic is None or path not in vault.tree.files or topic.role_of(path) is None:
        raise KbcheckError(
            f"{shown}: cannot be shown: it is not a Markdown page, or is excluded or git-ignored"
        )
    document = open_page(vault, topic, path, shown)
    return extract(document, shown, fragment, parsed.lines, parsed.max_tokens, parsed.term)


def _contents(library: TopicLibrary, *, narrows: bool) -> list[Entry]:
    workspace = library.session.workspace
    library.vault.load(library.topics)
    return [
        entry._replace(path=workspace.shown(entry.path))
        for topic in library.topics
        for entry in table_of_contents(library.vault, topic, workspace.selects if narrows else None)
    ]
