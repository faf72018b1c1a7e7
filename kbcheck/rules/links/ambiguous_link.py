"""Links whose name fits several files."""

from collections.abc import Iterator

from kbcheck.kb.targets import without_md
from kbcheck.rules.base.finding import WARNING, Cause, Problem, list_paths, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.links.link_rule import LinkRule, enters_quarantine, is_followed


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
            names = [page.name_of(path) for path in (found.path, *found.rivals)]
            choice = f"`{shortened(link.target)}` could be any of {list_paths(names, 3)}"
            advice = f"write the path, like `[[{without_md(names[-1])}]]`, or rename one of the files"
            message = f"in {{count}} links, {choice}"
            cause = Cause(
                page.path, link.span, message, advice, fold_from=6, key=f"{page.topic.root}\0{names}"
            )
            yield Problem(link.span, choice, advice, subject=link.target, cause=cause)
