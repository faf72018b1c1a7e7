"""What `show` prints."""

from collections.abc import Sequence
from typing import Any

from kbcheck.kb.retrieval import estimate_tokens
from kbcheck.report.retrieval.quoting import inert_lines, json_document
from kbcheck.rules.base.finding import plural, shortened
from kbcheck.search.lookup import PageLink
from kbcheck.search.packs.library import OpenedPack
from kbcheck.search.packs.packing import KNOWLEDGE_MARK
from kbcheck.search.passages import anchor_of
from kbcheck.search.reading import ContentsEntry, Extract
from kbcheck.text.escaping import inert

_LONGEST_SUMMARY = 300


def contents_text(entries: Sequence[ContentsEntry]) -> str:
    lines = []
    for entry in entries:
        mark = f", {KNOWLEDGE_MARK}" if entry.is_knowledge else ""
        lines.append(f"{entry.path}: {shortened(entry.title)}  ({plural(entry.lines, 'line')}{mark})")
        if entry.summary:
            lines.append(f"  > {shortened(entry.summary, _LONGEST_SUMMARY)}")
        lines += (
            f"  {'#' * heading.level} {shortened(heading.fragment)}  ({heading.line}-{heading.end_line})"
            for heading in entry.headings
        )
    return "".join(f"{inert(line)}\n" for line in [*lines, plural(len(entries), "document")])


def contents_json(entries: Sequence[ContentsEntry]) -> str:
    return json_document({"documents": list(map(_entry_fields, entries))})


def _entry_fields(entry: ContentsEntry) -> dict[str, Any]:
    sections = [
        {
            "heading": text,
            "level": level,
            "anchor": anchor_of(entry.path, fragment),
            "line": line,
            "end_line": end,
        }
        for level, text, fragment, line, end in entry.headings
    ]
    return {
        "path": entry.path,
        "title": entry.title,
        "summary": entry.summary,
        "lines": entry.lines,
        "knowledge": entry.is_knowledge,
        "sections": sections,
    }


def extract_text(extract: Extract, budget: int) -> str:
    """With no budget there is only the text, so that it can be piped."""
    if not budget:
        return inert_lines(extract.text)
    fields = {
        "title": extract.title,
        **extract.provenance,
        "lines": f"{extract.line}-{extract.end_line}{', in part' if extract.is_excerpt else ''}",
        "tokens": f"{estimate_tokens(extract.text):,} (cap {budget:,})",
    }
    header = "".join(inert(f"{key}: {value}") + "\n" for key, value in fields.items())
    return f"{header}\n{inert_lines(extract.text)}"


def extract_json(extract: Extract) -> str:
    return json_document(
        {
            "path": extract.path,
            "title": extract.title,
            "anchor": anchor_of(extract.path, extract.fragment),
            "line": extract.line,
            "end_line": extract.end_line,
            "tokens": estimate_tokens(extract.text),
            "excerpt": extract.is_excerpt,
            "provenance": extract.provenance,
            "text": extract.text,
        }
    )


def links_text(anchor: str, outgoing: Sequence[PageLink], incoming: Sequence[PageLink]) -> str:
    """One line for each place that is linked to, and for each page that links here."""
    lines = [anchor]
    for heading, links, label in (("Links out", outgoing, _destination), ("Links in", incoming, _origin)):
        numbers: dict[str, list[int]] = {}
        for link in links:
            numbers.setdefault(label(link), []).append(link.line)
        lines += ["", f"{heading}: {len(links):,}" if links else f"{heading}: none"]
        lines += (f"  {place}  ({_line_numbers(found)})" for place, found in numbers.items())
    return "".join(f"{inert(line)}\n" for line in lines)


def _destination(link: PageLink) -> str:
    if link.path:
        return anchor_of(link.path, link.fragment)
    return (
        f"{anchor_of(link.target, link.fragment)}  [{'dead' if link.is_dead else 'not a file of the wiki'}]"
    )


def _origin(link: PageLink) -> str:
    return link.path or ""


def _line_numbers(numbers: list[int]) -> str:
    distinct = sorted(set(numbers))
    return f"{'line' if len(distinct) == 1 else 'lines'} {', '.join(map(str, distinct))}"


def links_json(path: str, anchor: str, outgoing: Sequence[PageLink], incoming: Sequence[PageLink]) -> str:
    links = {"links_out": list(map(_link_fields, outgoing)), "links_in": list(map(_link_fields, incoming))}
    return json_document({"path": path, "anchor": anchor, **links})


def _link_fields(link: PageLink) -> dict[str, Any]:
    return {
        "path": link.path,
        "line": link.line,
        "target": link.target,
        "fragment": link.fragment or None,
        "key": link.key or None,
        "dead": link.is_dead,
    }


def packs_text(packs: Sequence[OpenedPack]) -> str:
    lines = []
    for pack in packs:
        sizes = f"{plural(len(pack.manifest.documents), 'document')}, {plural(len(pack.manifest.chunks), 'chunk')}"
        lines.append(
            f"{pack.name} {pack.version}  ({sizes}{', unreviewed' if pack.is_unreviewed else ''})  {pack.path}"
        )
        if pack.version_note:
            lines.append(f"  {pack.version_note}")
    return "".join(f"{inert(line)}\n" for line in lines) or "No packs are installed.\n"


def packs_json(packs: Sequence[OpenedPack]) -> str:
    rows = [
        {
            "name": pack.name,
            "version": pack.version,
            "path": pack.path,
            "documents": pack.manifest.documents,
            "chunks": len(pack.manifest.chunks),
            "unreviewed": pack.is_unreviewed,
            "note": pack.version_note or None,
        }
        for pack in packs
    ]
    return json_document({"packs": rows})
