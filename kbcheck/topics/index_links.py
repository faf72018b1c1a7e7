"""Which of some pages an index links to. It decides their roles, so it cannot wait for the resolver."""

from kbcheck.system.paths import without_page_ending
from kbcheck.text.chars import fold
from kbcheck.text.links import percent_decoded
from kbcheck.text.patterns import pattern

_TARGET = pattern(r"\[\[([^\[\]|#\\\n]++)|\]\(<?([^()<>#\"\n]++)|\]: ++<?([^\s<>#]++)")


def linked_pages(index: str, pages: list[str]) -> list[tuple[str, bool]]:
    """Those whose path ends as a link's target does, and for each whether the target is a name alone."""
    targets = set()
    for wikilink, inline, defined in _TARGET.findall(index):
        target = without_page_ending(fold((wikilink or percent_decoded(inline or defined)).strip()))
        targets.add((target.rpartition("./")[2].strip("/"), "/" not in target))
    found = []
    for page in pages:
        names = without_page_ending(fold(page)).split("/")
        endings = ["/".join(names[first:]) for first in range(len(names))]
        found += [
            (page, is_bare) for is_bare in (False, True) if any((one, is_bare) in targets for one in endings)
        ]
    return found
