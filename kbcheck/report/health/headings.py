"""What every format says of each list."""

from typing import NamedTuple

from kbcheck.health.item import Item
from kbcheck.rules.base.finding import plural


class ListHeading(NamedTuple):
    summary: str
    weight: str
    """What the list's weights count; empty if they only rank."""


HEADINGS = {
    "wanted": ListHeading("pages that are linked to, and not written", "Links"),
    "revisit": ListHeading("pages that may no longer be right", "Links"),
    "thin": ListHeading("articles that say too little", "Links"),
    "uncited": ListHeading("articles that name no source", "Links"),
    "unused": ListHeading("sources and attachments that no page uses", "KB"),
    "isolated": ListHeading("articles that no other article leads to", ""),
    "similar": ListHeading("pairs to merge, or to read for contradictions", ""),
    "tags": ListHeading("variants of one tag", "Pages"),
}


def first(items: list[Item], limit: int) -> list[Item]:
    return items[: limit or None]


def total(lists: dict[str, list[Item]], pages: int) -> str:
    count = sum(map(len, lists.values()))
    if not count:
        return f"No upkeep to do in {plural(pages, 'page')}."
    empty = [name for name, items in lists.items() if not items]
    return f"{plural(count, 'item')} in {plural(pages, 'page')}" + (
        f"; none under {', '.join(empty)}." if empty else "."
    )
