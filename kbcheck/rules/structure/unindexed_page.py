"""Articles that the index leaves out."""

from collections.abc import Callable, Iterable, Iterator

from kbcheck.pages.folder_names import is_archived
from kbcheck.pages.record import DRAFT, INDEX_PAGE, POINTER, PRIVATE
from kbcheck.pages.roles import ARTICLE, SUMMARY, PagePath
from kbcheck.pages.visibility_flags import HIDDEN
from kbcheck.rules.base import reads
from kbcheck.rules.base.actions import AddEntry, Fix
from kbcheck.rules.base.finding import WARNING, Cause, Problem
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import Rule
from kbcheck.system.paths import folder_of
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import FILE_START
from kbcheck.topics.topic import Topic

_FOLD_FROM = 3
_NOT_TO_LIST = {DRAFT, HIDDEN, PRIVATE, POINTER, INDEX_PAGE}
_ABOUT_THE_WIKI = pattern(
    r"(?:wiki[-_ ])?(?:about|purpose|conventions|(?:style[-_ ]?)?guide|start[-_ ]here|getting[-_ ]started|tags)"
    r"|manifest|welcome[-_ ]to[-_ ].*|(?:\w+[-_ ])?(?:instructions|reading[-_ ]list)(?:[-_ ]\d+)?"
)


class UnindexedPage(Rule):
    name = "unindexed-page"
    severity = WARNING
    summary = "The index does not reach an article, directly or through other hubs."
    why = (
        "An agent reads the index first, and does not find what it leaves out. The rule is on where the index lists "
        "most articles, and passes over a folder that it leaves out on purpose, such as `queries/`. An index that "
        "leaves out over 30 pages and over a quarter is taken for a selection. Where the setting `index` names the "
        "page, it covers every folder. Drafts, archived and private pages and redirects need no entry, nor do "
        "pages on the wiki's own upkeep, such as `_glossary.md`, or a backlog in a folder of which nothing is listed."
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
        """None, since an edit to the index does not reach every page. But a mistyped path must not pass."""
        config = topic.config
        if config.index_page and read(config.folder + config.index_page) is None:
            config.refuse(
                "index", f"the index {config.index_page} cannot be read: it is missing or git-ignored"
            )
        return ()

    def check_page(self, page: Page) -> Iterator[Problem]:
        coverage, folder = page.index_coverage, folder_of(page.path)
        if not coverage.roots or not page.record.is_read or page.is_symlink:
            return
        if not _NOT_TO_LIST.isdisjoint(page.record.traits) or coverage.reaches(page.path):
            return
        if not coverage.is_named and (folder not in coverage.folders or is_archived(page.name_of(page.path))):
            return
        if coverage.names_in_code(page.path):
            return
        hub, has_siblings = coverage.hub_for(folder)
        if not coverage.is_named and _is_housekeeping(PagePath(page.name_of(page.path)), has_siblings):
            return
        remedy = "add an entry for each; list a folder that is left out on purpose in `per-path-ignores`"
        config = page.topic.config
        can_add = (
            page.advises and coverage.has_place_for(folder) and not config.matches(config.immutable, hub)
        )
        yield Problem(
            FILE_START,
            "the index does not list this page",
            f"add an entry for it to {page.name_of(hub)}",
            fixes=(Fix(AddEntry(hub, page.path), is_safe=False),) if can_add else (),
            cause=Cause(hub, FILE_START, "{count} pages are missing from this index", remedy, _FOLD_FROM),
        )


def _is_housekeeping(path: PagePath, has_listed_siblings: bool) -> bool:
    if path.is_on_a_subject:
        return False
    is_named_so = path.is_work_list() or bool(_ABOUT_THE_WIKI.fullmatch(path.stem))
    return path.stem.startswith("_") or (is_named_so and not has_listed_siblings)
