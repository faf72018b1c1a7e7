"""What a configured pack would give away, and whether it is current."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from kbcheck.links.resolver import DEAD
from kbcheck.pages.link_reader import has_extension
from kbcheck.pages.names import link_path
from kbcheck.pages.record import EMBED, WIKILINK, Link
from kbcheck.rules.base.finding import WARNING, Finding, Rule, shortened
from kbcheck.rules.base.page import Context, Family, Page
from kbcheck.system.paths import is_markdown
from kbcheck.topics.topic import Topic

if TYPE_CHECKING:
    from kbcheck.search.packs.visibility import Visibility

_CONFIGURED = {"kbcheck.toml": '[pack]\nout = "pack"\n'}

PRIVATE_LINK = Rule(
    "private-link",
    WARNING,
    "A page in the pack links to or embeds a page that is not in it.",
    "The link gives that page's name away, and leads nowhere for whoever reads the pack. Links in frontmatter and "
    "comments are not packed, and do not count. A source's Markdown links, and links in unchecked pages, are not "
    "read. `subject` is the other page, or the link's target if git ignores it. On only where `pack.out` is set.",
    bad={
        **_CONFIGURED,
        "wiki/Hive.md": "A box for bees. See [[Hive sites]].\n",
        "wiki/Hive sites.md": "---\nprivate: true\n---\nBehind the barn.\n",
    },
    good={"wiki/Hive.md": "A box for bees.\n"},
    subject_is_path=True,
)
STALE_PACK = Rule(
    "stale-pack",
    WARNING,
    "The configured pack is missing, invalid or out of date.",
    "Agents elsewhere would read old text, or a page that has since been made private. The cure is to run "
    "`kbcheck pack` and commit what it writes; a topic that no longer has a pack drops the setting, as below. "
    "`reason` is `missing`, `invalid` or `out of date`. On only where `pack.out` is set, and neither git nor "
    "`exclude` leaves it out.",
    bad={**_CONFIGURED, "wiki/Hive.md": "A box for bees.\n"},
    good={"kbcheck.toml": None},
)


def check_page(page: Page) -> Iterator[Finding]:
    if not page.topic.config.pack.out or page.context.once(_visibility, page.topic, True).objection(
        page.path
    ):
        return
    for link, found in page.links:
        if link.key:
            continue
        if found.path and is_markdown(found.path):
            owner = page.vault.catalog.topic_of(found.path)
            # A change to an index page has only its own topic checked again, so it must not count across topics.
            visibility = owner and page.context.once(_visibility, owner, owner is page.topic)
            if visibility and (objection := visibility.objection(found.path)):
                yield _private_link(page, link, page.name_of(found.path), objection)._replace(
                    other=found.path
                )
        elif (
            found == DEAD
            and _names_a_page(link)
            and page.context.beyond_git.holds(page.topic, page.path, link)
        ):
            yield _private_link(page, link, link.target, "git ignores it")


def _names_a_page(link: Link) -> bool:
    path = link_path(link.form, link.target)
    return is_markdown(path) or (link.form == WIKILINK and not has_extension(path))


def _private_link(page: Page, link: Link, name: str, objection: str) -> Finding:
    relation = "embeds" if link.flags & EMBED else "links to"
    message = f"this page is packed, and {relation} {shortened(name, 300)}, which is not: {objection}"
    advice = "remove the link, or make that page visible"
    return Finding(PRIVATE_LINK.name, WARNING, page.path, link.span, message, advice, name)


def _visibility(context: Context, topic: Topic, inherits: bool) -> "Visibility":
    from kbcheck.search.packs.visibility import Visibility

    return Visibility(context.vault, topic, inherits=inherits)


def check_topic(context: Context, topic: Topic) -> Iterator[Finding]:
    # With a broken topic.yaml there is no telling what the pack should hold, and `invalid-settings` says so.
    if not topic.config.pack.out or not context.once(_visibility, topic, True).is_known:
        return

    from kbcheck.search.packs.folder import TreeFolder
    from kbcheck.search.packs.manifest import MANIFEST, PACKAGE, PackError, read_manifest
    from kbcheck.search.packs.packing import Packing

    root = topic.root + f"{topic.config.pack.out}/".removeprefix("./")
    folder = TreeFolder(context.vault.tree, root)
    advice = f"run `kbcheck pack`, and commit {root or 'what it writes'}"

    def finding(reason: str, message: str, file: str = MANIFEST, line: int = 1) -> Finding:
        remedy = f"correct it, then {advice}" if file == PACKAGE else advice
        return Finding(
            STALE_PACK.name, WARNING, root + file, (line, 1, line, 1), message, remedy, reason=reason
        )

    try:
        manifest = read_manifest(folder)
        if manifest is None:
            if not context.history.is_ignored(root + MANIFEST):
                yield finding("missing", "the pack has not been built")
        elif difference := next(Packing(context.vault, topic, folder).differences(manifest), None):
            change = "is left over" if difference.data is None else "is not what the pages now give"
            yield finding("out of date", f"the pack is out of date: {difference.path} {change}")
    except PackError as error:
        yield finding(
            "invalid", f"the pack is invalid: {shortened(error.cause, 200)}", error.file, error.line
        )


FAMILY = Family((PRIVATE_LINK, STALE_PACK), check_page, check_topic)
