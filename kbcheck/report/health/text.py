"""The lists for a terminal."""

from collections.abc import Iterator

from kbcheck.health.item import Item
from kbcheck.health.run import Health
from kbcheck.report.health.headings import HEADINGS, first, total
from kbcheck.text.escaping import inert

_ROOM = 24
"""The items that fit two screens."""
_MOST = 10


def pieces(health: Health, limit: int | None) -> Iterator[tuple[str, str]]:
    if limit is None:
        sizes = [len(items) for items in health.lists.values()]
        limit = max(one for one in range(_MOST + 1) if sum(min(one, size) for size in sizes) <= _ROOM)
    for name, items in health.lists.items():
        if items:
            shown = first(items, limit)
            count = f"{len(shown)} of {len(items):,}" if len(shown) < len(items) else f"{len(items):,}"
            yield name, "notice"
            yield f": {HEADINGS[name].summary} ({count})\n", ""
            yield from (piece for item in shown for piece in _item(item))
            yield "\n", ""
    yield f"{total(health.lists, health.survey.size)}\n", "total"
    if any(len(first(items, limit)) < len(items) for items in health.lists.values()):
        yield "`--limit 0` shows all, and `--format html --output health.html` adds a map.\n", "note"


def _item(item: Item) -> Iterator[tuple[str, str]]:
    yield f"  {inert(item.subject)}", "place"
    yield f": {inert(item.reason)}\n", ""
    yield f"    {inert(item.action)}{':' if item.command else ''}", "note"
    yield f" {item.command}\n" if item.command else "\n", ""
