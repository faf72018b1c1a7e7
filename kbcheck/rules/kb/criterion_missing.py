"""Articles that kb cannot file sources under."""

from collections.abc import Iterator

from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.pages.roles import ARTICLE
from kbcheck.rules.base import reads
from kbcheck.rules.base.examples import ADOPTED_TOPIC
from kbcheck.rules.base.finding import WARNING, Problem
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import Rule
from kbcheck.rules.kb.commands import NEEDS_KEY, topic_argument
from kbcheck.text.scalars import text_of
from kbcheck.text.spans import FILE_START
from kbcheck.topics.topic import Topic


class CriterionMissing(Rule):
    name = "criterion-missing"
    severity = WARNING
    summary = "An article has no `criterion`."
    why = (
        "kb files sources under an article by asking whether they meet its criterion. Stubs need one too. Needs a "
        "topic that has adopted kb's decisions."
    )
    bad = {**ADOPTED_TOPIC, "wiki/concepts/Hive.md": "A box.\n"}
    good = {"wiki/concepts/Hive.md": "---\ncriterion: The document is about hives.\n---\nA box.\n"}
    reads = (reads.FRONTMATTER, reads.SETTINGS)
    roles = (ARTICLE,)

    def applies(self, topic: Topic) -> bool:
        return topic.adopted

    def inspect(self, document: Document) -> Iterator[Flaw]:
        if not text_of(document.values.get("criterion")):
            yield Flaw(FILE_START, "the article has no `criterion`")

    def check_page(self, page: Page) -> Iterator[Problem]:
        for problem in super().check_page(page):
            advice = f"run `kb classify {topic_argument(page.topic)} --only-missing`; {NEEDS_KEY}"
            yield problem._replace(help=advice)
