"""Tags that are spelled in several ways."""

from collections import defaultdict

from kbcheck.health.item import Item, ranked
from kbcheck.health.spelling import name_words
from kbcheck.health.survey import WikiSurvey
from kbcheck.rules.base.finding import plural, shortened


def items(survey: WikiSurvey) -> list[Item]:
    tagged: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for path, reading in survey.readings.items():
        for tag in reading.tags:
            tagged[survey.pages[path].topic.root, tag].append(path)
    variants: defaultdict[tuple[str, str], dict[str, list[str]]] = defaultdict(dict)
    for (root, tag), paths in tagged.items():
        variants[root, "/".join("".join(name_words(part)) for part in tag.split("/"))][tag] = paths
    found = (_item(survey, group) for (_, key), group in variants.items() if key and len(group) > 1)
    return ranked([item for item in found if item])


def _item(survey: WikiSurvey, pages: dict[str, list[str]]) -> Item | None:
    # Obsidian and others allow no space in a tag.
    usual, *others = sorted(pages, key=lambda tag: (" " in tag, -len(pages[tag]), tag != tag.lower(), tag))
    strays = sorted({path for tag in others for path in pages[tag] if survey.workspace.selects(path)})
    if not strays:
        return None
    related = list(map(survey.shown, strays))
    spellings = ", ".join(f"`{shortened(tag)}` on {len(pages[tag]):,}" for tag in others)
    return Item(
        usual,
        f"on {plural(len(pages[usual]), 'page')}, but {spellings}",
        f"write `{shortened(usual)}` in {related[0]}"
        + f" and {len(related) - 1:,} more" * (len(related) > 1),
        sum(map(len, pages.values())),
        related=tuple(related),
    )
