"""What `pack` prints."""

from collections.abc import Sequence
from typing import NamedTuple

from kbcheck.report.retrieval.quoting import json_document
from kbcheck.rules.base.finding import list_paths, plural
from kbcheck.text.escaping import inert

_LISTED_PATHS = 3


class Packed(NamedTuple):
    path: str
    name: str
    version: str
    documents: int
    withheld: int
    chunks: int
    tokens: int
    written: list[str]
    removed: list[str]
    """In a check, these two are what a build would write and remove."""
    left_out: dict[str, int]
    """The number of pages for each reason."""

    @property
    def was_current(self) -> bool:
        return not (self.written or self.removed)


def packed_text(packs: Sequence[Packed], *, was_checked: bool) -> str:
    lines = []
    for pack in packs:
        sizes = plural(pack.documents, "document"), plural(pack.chunks, "chunk"), plural(pack.tokens, "token")
        withheld = f"; {plural(pack.withheld, 'page')} left out" if pack.withheld else ""
        lines.append(f"{pack.path}: {pack.name} {pack.version}, {', '.join(sizes)}{withheld}")
        lines += (f"  {count:,} left out: {reason}" for reason, count in pack.left_out.items())
        if pack.was_current:
            lines.append("  up to date")
        elif was_checked:
            lines.append(f"  out of date: {list_paths([*pack.written, *pack.removed], _LISTED_PATHS)}")
            lines.append("  to build it again, run this command without --check")
        else:
            lines.append(f"  wrote {plural(len(pack.written), 'file')}, removed {len(pack.removed):,}")
    return "".join(f"{inert(line)}\n" for line in lines)


def packed_json(packs: Sequence[Packed], *, was_checked: bool) -> str:
    rows = [{**pack._asdict(), "current": pack.was_current or not was_checked} for pack in packs]
    return json_document({"packs": rows})
