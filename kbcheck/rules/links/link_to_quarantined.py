"""Links to sources that kb has set aside."""

from collections.abc import Iterator

from kbcheck.kb.targets import QUARANTINE
from kbcheck.rules.base.examples import KB_TOPIC
from kbcheck.rules.base.finding import WARNING, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.kb.commands import topic_argument
from kbcheck.rules.links.link_rule import LinkRule, enters_quarantine, is_followed


class LinkToQuarantined(LinkRule):
    name = "link-to-quarantined"
    severity = WARNING
    summary = "A link reaches a source that kb has quarantined."
    why = (
        "The page rests on something that was judged off topic or broken. `subject` is the target as written."
    )
    bad = {**KB_TOPIC, "raw/_quarantine/advert.md": "Buy!\n", "wiki/concepts/Hive.md": "See [[advert]].\n"}
    good = {"wiki/concepts/Hive.md": "A box for bees.\n"}

    def check_page(self, page: Page) -> Iterator[Problem]:
        for link, found in page.links:
            path = found.path or ""
            if QUARANTINE in path and enters_quarantine(page, path) and is_followed(page, link, found):
                yield Problem(
                    link.span,
                    f"`{shortened(link.target)}` is in quarantine, as {page.name_of(path)}",
                    f"remove the link, or look at why with `kb review {topic_argument(page.topic)}`",
                    subject=link.target,
                )
