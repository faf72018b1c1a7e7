"""Articles that the index leaves out."""

from collections.abc import Callable, Iterable, Iterator

from kbcheck.config import Config
from kbcheck.pages.folder_names import is_archived
from kbcheck.pages.record import DRAFT, INDEX_PAGE, POINTER, PRIVATE
from kbcheck.pages.roles import ARTICLE, SUMMARY
from kbcheck.pages.visibility_flags import HIDDEN
from kbcheck.rules.base import reads
from kbcheck.rules.base.actions import AddEntry, Fix
from kbcheck.rules.base.change_view import ChangeView
from kbcheck.rules.base.finding import WARNING, Cause, Problem
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import Rule
from kbcheck.rules.damage.losses import restoring
from kbcheck.system.paths import folder_of
from kbcheck.text.spans import FILE_START
from kbcheck.topics.topic import Topic

_NOT_TO_LIST = {DRAFT, HIDDEN, PRIVATE, POINTER, INDEX_PAGE}


class UnindexedPage(Rule):
    name = "unindexed-page"
    severity = WARNING
    summary = "The index does not reach an article, directly or through other hubs."
    why = (
        "An agent reads the index first, and does not find what it leaves out. An index answers for the pages in and "
        "below its folder, and for all pages where the setting `index` names it. Drafts, archived and private pages "
        "and redirects need no entry. A site has menus for this, so there the rule needs that setting. A change "
        "that deletes a wiki's index is reported once."
    )
    bad = {
        "wiki/index.md": "- [[Hive]]\n- [[Wax]]\n",
        "wiki/Hive.md": "A box.\n",
        "wiki/Smoker.md": "A tin.\n",
        "wiki/Wax.md": "A fat.\n",
    }
    good = {"wiki/index.md": "- [[Hive]]\n- [[Smoker]]\n- [[Wax]]\n"}
    fix = "Unsafe: adds an entry like those of the pages in the same folder, if one section holds them."
    may_follow_a_fix = True
    reads = (reads.FRONTMATTER, reads.BACKLINKS, reads.INDEX, reads.ADVICE)
    roles = (ARTICLE, SUMMARY)

    def files(self, topic: Topic, read: Callable[[str], bytes | None]) -> Iterable[str]:
        """Refuse a mistyped `index`. It is not among the files, since an edit to it does not reach every page."""
        config = topic.config
        if config.index_page and read(config.folder + config.index_page) is None:
            config.refuse(
                "index", f"the index {config.index_page} cannot be read: it is missing or git-ignored"
            )
        return ()

    def check_file(self, change: ChangeView, path: str, config: Config) -> Iterator[Problem]:
        if change.takes_the_index(path):
            advice = f"was that meant? If not, {restoring(change.base_commit, path, path)}"
            yield Problem(FILE_START, "the change deletes the index, so none lists the articles", advice)

    def check_page(self, page: Page) -> Iterator[Problem]:
        coverage, folder = page.index_coverage, folder_of(page.path)
        hub = coverage.root_for(folder)
        if (
            not hub
            or not page.record.is_read
            or page.is_symlink
            or is_archived(page.topic.relative(page.path))
        ):
            return
        if not _NOT_TO_LIST.isdisjoint(page.record.traits) or coverage.reaches(page.path):
            return
        selection = Cause(
            "selection",
            "{count} pages are missing from this index, which lists few of their kind",
            "add an entry for each; if it leaves them out on purpose, list their folders for this rule in "
            "`per-path-ignores`",
            (hub, FILE_START),
        )
        config, fixes = page.topic.config, []
        if page.advises and (lister := coverage.hub_for(folder)):
            hub = lister
            if coverage.has_place_for(folder) and not config.matches(config.immutable, hub):
                fixes.append(Fix(AddEntry(hub, page.path), is_safe=False))
        yield Problem(
            FILE_START,
            "the index does not list this page",
            f"add an entry for it to {page.name_of(hub)}",
            fixes=tuple(fixes),
            cause=Cause(hub, "{count} pages are missing from this index", selection.help, (hub, FILE_START)),
            habit=None if coverage.is_named else selection,
        )
