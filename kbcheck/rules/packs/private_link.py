"""Links that a configured pack cannot keep."""

from collections.abc import Iterator

from kbcheck.links.lookup import DEAD
from kbcheck.pages.link_reader import has_extension
from kbcheck.pages.names import link_path
from kbcheck.pages.record import EMBED, WIKILINK, Link
from kbcheck.rules.base import reads
from kbcheck.rules.base.examples import PACKED_TOPIC
from kbcheck.rules.base.finding import WARNING, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import Rule
from kbcheck.system.paths import is_markdown
from kbcheck.topics.topic import Topic


class PrivateLink(Rule):
    name = "private-link"
    severity = WARNING
    summary = "A page in the pack links to or embeds a page that is not in it."
    why = (
        "The link leads nowhere for whoever reads the pack, and if that page is withheld, the pack has `[withheld]` in "
        "its place. Links in frontmatter and comments are not packed, and do not count. A source's Markdown links, and "
        "links in unchecked pages, are not read. `subject` is the other page, or the link's target if git ignores it. "
        "On only where `pack.out` is set."
    )
    bad = {
        **PACKED_TOPIC,
        "wiki/Hive.md": "A box for bees. See [[Hive sites]].\n",
        "wiki/Hive sites.md": "---\nprivate: true\n---\nBehind the barn.\n",
    }
    good = {"wiki/Hive.md": "A box for bees.\n"}
    subject_is_path = True
    reads = (reads.FRONTMATTER, reads.LINKS, reads.SETTINGS, reads.REPOSITORY)

    def applies(self, topic: Topic) -> bool:
        return bool(topic.config.pack.out)

    def check_page(self, page: Page) -> Iterator[Problem]:
        visibility = page.visibility()
        if visibility.objection(page.path):
            return
        for link, found in page.links:
            if link.key:
                continue
            if found.path and is_markdown(found.path):
                if objection := visibility.objection(found.path):
                    yield _private_link(link, page.name_of(found.path), objection)._replace(other=found.path)
            elif found == DEAD and _names_a_page(link) and page.is_beyond_git(link):
                yield _private_link(link, link.target, "git ignores it")


def _names_a_page(link: Link) -> bool:
    path = link_path(link.form, link.target)
    return is_markdown(path) or (link.form == WIKILINK and not has_extension(path))


def _private_link(link: Link, name: str, objection: str) -> Problem:
    relation = "embeds" if link.flags & EMBED else "links to"
    message = f"this page is packed, and {relation} {shortened(name, 300)}, which is not: {objection}"
    advice = "remove the link, or make that page visible"
    return Problem(link.span, message, advice, subject=name)
