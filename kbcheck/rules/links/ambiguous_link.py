"""Links whose name fits several files."""

from collections.abc import Iterator

from kbcheck.rules.base.finding import WARNING, Cause, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.links.link_rule import LinkRule, enters_quarantine, is_followed
from kbcheck.system.paths import without_page_ending


class AmbiguousLink(LinkRule):
    name = "ambiguous-link"
    severity = WARNING
    summary = "A link's name fits several files, and none is the clear winner."
    why = (
        "Each tool then picks its own. A file in the same topic, language tree or folder wins clearly, and outside kb "
        "topics so does an article over a source. kb takes the first path, so there a source hides an article of the "
        "same name. `subject` is the target as written."
    )
    bad = {
        "wiki/bees/Queen.md": "A bee.\n",
        "wiki/chess/Queen.md": "A piece.\n",
        "wiki/Hive.md": "One [[Queen]].\n",
    }
    good = {"wiki/Hive.md": "One [[bees/Queen|Queen]].\n"}

    def check_page(self, page: Page) -> Iterator[Problem]:
        for link, found in page.links:
            if not (found.rivals and found.path and is_followed(page, link, found)) or enters_quarantine(
                page, found.path
            ):
                continue
            names = [page.name_of(path) for path in (found.path, *found.rivals[:2])]
            more = f" (+{len(found.rivals) - 2} more)" if len(found.rivals) > 2 else ""
            choice = f"`{shortened(link.target)}` could be any of {', '.join(names)}{more}"
            example = without_page_ending(page.name_of(found.rivals[-1]))
            advice = f"write the path, like `[[{example}]]`, or rename one of the files"
            cause = Cause(" ".join(names), f"in {{count}} links, {choice}", advice)
            yield Problem(link.span, choice, advice, subject=link.target, cause=cause)
