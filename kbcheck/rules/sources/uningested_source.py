"""Sources that nothing has been made of."""

from collections.abc import Iterator

from kbcheck.pages.folder_names import is_archived
from kbcheck.pages.record import BLANK_BODY
from kbcheck.pages.roles import SOURCE
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import NOTICE, Cause, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import Rule
from kbcheck.rules.base.silencing import silencing
from kbcheck.rules.base.topic_view import TopicView
from kbcheck.system.paths import folder_of
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import FILE_START
from kbcheck.topics.topic import Topic

_PART_OF_A_SAVED_PAGE = pattern(r"(?:_files|-Dateien|_fichiers|_archivos)/[^/]*\.html?\Z")


class UningestedSource(Rule):
    name = "uningested-source"
    severity = NOTICE
    summary = "No page cites a source or links to it."
    why = (
        "What it says has not reached the wiki. A source is cited where a page links to it, or gives its path, its "
        "file name, its `id` or the URL that it came from, and by a summary of its name. Another source does not "
        "count. In a kb topic, `unclassified` does this job."
    )
    bad = {
        "raw/talk.md": "A talk.\n",
        "raw/paper.md": "A paper.\n",
        "wiki/Hive.md": "---\nsources: [raw/talk.md]\n---\nA box.\n",
    }
    good = {"wiki/Hive.md": "---\nsources: [raw/talk.md, raw/paper.md]\n---\nA box.\n"}
    may_follow_a_fix = True
    reads = (reads.BACKLINKS, reads.MARKS)
    roles = (SOURCE,)

    def applies(self, topic: Topic) -> bool:
        has_sources = bool(topic.source_folders or topic.config.roles.get("sources"))
        return has_sources and not topic.policy.edits_sources and topic.dialect != "site"

    def check_page(self, page: Page) -> Iterator[Problem]:
        if page.record.is_read and BLANK_BODY not in page.record.traits and not page.is_symlink:
            yield from _uncited(page, page.path)

    def check_topic(self, view: TopicView) -> Iterator[Problem]:
        for path in view.ingestion.unread_files():
            if not _PART_OF_A_SAVED_PAGE.search(path):
                yield from _uncited(view, path)


def _uncited(view: TopicView, path: str) -> Iterator[Problem]:
    ingestion = view.ingestion
    if not ingestion.is_source(path) or is_archived(view.topic.relative(path)) or ingestion.is_cited(path):
        return
    folder = next(
        (folder for folder in view.topic.source_folders if path.startswith(folder)), folder_of(path)
    )
    many = f"{{count}} sources in {shortened(view.name_of(folder))} are cited by no page"
    remedy = f"ingest them; if they are only kept, {silencing(view, folder, UningestedSource.name)}"
    yield Problem(
        FILE_START,
        "no page cites this source or links to it",
        "ingest it, and name it in `sources` of the pages that rest on it",
        path=path,
        cause=Cause(folder, many, remedy),
    )
