"""The written pages of a wiki, and the links between them: what every list starts from."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from kbcheck.engine.checker import Checker
from kbcheck.health.reading import PageReading, read_page
from kbcheck.pages.document import Document
from kbcheck.pages.folder_names import is_archived
from kbcheck.pages.record import INDEX_PAGE, POINTER, UNPARSED
from kbcheck.pages.roles import ARTICLE, HUB, SUMMARY, is_diary_entry
from kbcheck.repo.differences import differences
from kbcheck.repo.git_tree import parse_listing
from kbcheck.rules.base import reads
from kbcheck.rules.base.context import Context
from kbcheck.rules.base.finding import Finding
from kbcheck.rules.base.page import Page
from kbcheck.system.paths import exists, folder_of
from kbcheck.text.patterns import pattern
from kbcheck.topics.topic import Topic
from kbcheck.topics.workspace import Workspace

_DATE = pattern(r"20\d\d-\d\d-\d\d")
_YOUNG_WIKI = 10
_FEW_LINKS = 5
_WORDS_TO_A_LINK = 8


class WikiSurvey:
    def __init__(
        self, workspace: Workspace, checker: Checker, topics: list[Topic], findings: list[Finding]
    ) -> None:
        self.workspace = workspace
        self.shown = workspace.shown
        self.vault = vault = checker.vault
        self.topics = topics
        self._findings = findings
        self.context = Context(vault, checker.history, [], advises=True)
        self.context.declared = reads.ANYTHING
        self.pages: dict[str, Page] = {}
        """Articles and summaries, by path."""
        self.hubs: list[Page] = []
        for topic in topics:
            index = vault.index(topic)
            for path in index.documents():
                record = index.record(path)
                if not record or not record.is_read or path in vault.tree.symlinks:
                    continue
                if record.role == HUB or INDEX_PAGE in record.traits:
                    self.hubs.append(Page(self.context, topic, path, record))
                elif record.role in (ARTICLE, SUMMARY):
                    self.pages[path] = Page(self.context, topic, path, record)
        self.targets: dict[str, list[str]] = {}
        """The other pages that each page links to."""
        self.linkers: dict[str, list[str]] = {path: [] for path in self.pages}
        for path, page in self.pages.items():
            reached = {one for _, found in page.links for one in (found.meant, *found.rivals)}
            self.targets[path] = sorted(one for one in reached if one and one in self.pages and one != path)
            for target in self.targets[path]:
                self.linkers[target].append(path)

    @property
    def size(self) -> int:
        """How many of the pages were asked about."""
        return sum(map(self.workspace.selects, self.pages))

    @cached_property
    def articles(self) -> list[Page]:
        """Those that were asked about, and that their owner keeps up."""
        return [
            page
            for path, page in self.pages.items()
            if page.record.role == ARTICLE
            and self.workspace.selects(path)
            and {POINTER, UNPARSED}.isdisjoint(page.record.traits)
            and not is_archived(page.topic.relative(path))
            and not is_diary_entry(page.topic.relative(path))
        ]

    @cached_property
    def readings(self) -> dict[str, PageReading]:
        contents = self.vault.tree.contents(list(self.pages))
        return {
            path: read_page(
                Document(
                    data, page.topic.relative(path), page.record.role, self.vault.plan(page.topic).settings
                ),
                page.record,
            )
            for (path, page), data in zip(self.pages.items(), contents, strict=True)
        }

    @property
    def is_young(self) -> bool:
        return len(self.pages) <= _YOUNG_WIKI

    def is_usual(self, count: int, among: list[Page], share: float) -> bool:
        """Whether so many of a folder's pages show the way of that folder. A few pages show no way yet."""
        return not self.is_young and count > share * len(among)

    def is_list(self, path: str) -> bool:
        """Whether the page is mostly links, as a map of contents is."""
        return len(self.targets[path]) >= max(_FEW_LINKS, self.readings[path].words / _WORDS_TO_A_LINK)

    def findings(self, *rules: str) -> Iterator[Finding]:
        return (finding for finding in self._findings if finding.rule in rules)

    def is_committed(self, path: str) -> bool:
        """Whether the last commit holds the file as it is, without which `kbcheck rm` refuses."""
        is_here = self.workspace.git is not None and exists(self.workspace.root, path)
        return is_here and path in self._committed and path not in self._edited

    @cached_property
    def _committed(self) -> dict[str, str]:
        git = self.workspace.require_git()
        return parse_listing(git.commit_listing("HEAD"))[0] if git.commit_id("HEAD") else {}

    @cached_property
    def _edited(self) -> set[str]:
        return {
            one.path for one in differences(self.workspace.require_git().start_disk_diff("HEAD").output())
        }


def by_folder(pages: Iterable[Page]) -> Iterable[list[Page]]:
    """A folder's pages are of one kind, so what is usual there is no work to do."""
    folders: defaultdict[str, list[Page]] = defaultdict(list)
    for page in pages:
        folders[folder_of(page.path)].append(page)
    return folders.values()


def is_dated(page: Page) -> bool:
    """Whether its path has a date, as the record of a decision or a meeting does."""
    return bool(_DATE.search(page.topic.relative(page.path)))


def linked_from(count: int) -> str:
    return (
        "1 page links to it"
        if count == 1
        else f"{f'{count:,} pages link' if count else 'no page links'} to it"
    )
