"""Sources that nothing has been made of."""

from collections.abc import Iterator

from kbcheck.pages.marks import IS_EMPTY_CAPTURE
from kbcheck.pages.record import BLANK_BODY
from kbcheck.pages.roles import SOURCE
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import NOTICE, Cause, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import Rule
from kbcheck.rules.base.topic_view import TopicView
from kbcheck.system.paths import folder_of
from kbcheck.text.spans import FILE_START
from kbcheck.topics.topic import Topic

_FOLD_FROM = 4


class UningestedSource(Rule):
    name = "uningested-source"
    severity = NOTICE
    summary = "No page cites a source or links to it."
    why = (
        "What it says has not reached the wiki. A page that gives its path or its URL counts, and so does a summary "
        "of the same name; another source does not. The rule is silent in a kb topic, where `unclassified` does "
        "this job, and in a wiki that cites less than a tenth of its ten or more sources. So it is in an inner "
        "folder of ten or more of which less than half are cited, unless that is named for reading matter, like "
        "`inbox/` or `papers/`, or by a date."
    )
    bad = {
        "raw/talk.md": "A talk.\n",
        "raw/paper.md": "A paper.\n",
        "wiki/Hive.md": "---\nsources: [raw/talk.md]\n---\nA box.\n",
    }
    good = {"wiki/Hive.md": "---\nsources: [raw/talk.md, raw/paper.md]\n---\nA box.\n"}
    may_follow_a_fix = True
    reads = (reads.BACKLINKS, reads.MARKS, reads.CITATIONS)
    roles = (SOURCE,)

    def applies(self, topic: Topic) -> bool:
        has_sources = bool(topic.source_folders or topic.config.roles.get("sources"))
        return has_sources and not topic.is_kb and topic.dialect != "site"

    def check_page(self, page: Page) -> Iterator[Problem]:
        is_empty = BLANK_BODY in page.record.traits or IS_EMPTY_CAPTURE in page.record.marks
        if page.record.is_read and not is_empty and not page.is_symlink:
            yield from _uncited(page, page.path)

    def check_topic(self, view: TopicView) -> Iterator[Problem]:
        for path in view.ingestion.unread_files():
            yield from _uncited(view, path)


def _uncited(view: TopicView, path: str) -> Iterator[Problem]:
    ingestion = view.ingestion
    if not ingestion.is_source(path) or ingestion.is_cited(path) or not ingestion.is_tracked:
        return
    if ingestion.is_only_kept(folder_of(path)):
        return
    top = next((folder for folder in view.topic.source_folders if path.startswith(folder)), folder_of(path))
    folder = top + "".join(folder_of(path)[len(top) :].partition("/")[:2])
    many = f"{{count}} sources in {shortened(view.name_of(folder))} are cited by no page"
    remedy = "ingest them; if they are only kept, list the folder in `per-path-ignores`"
    yield Problem(
        FILE_START,
        "no page cites this source or links to it",
        "ingest it, and name it in `sources` of the pages that rest on it",
        path=path,
        cause=Cause(path, FILE_START, many, remedy, _FOLD_FROM, key=folder),
    )
