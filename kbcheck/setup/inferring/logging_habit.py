"""`log`, for the page in which history shows that new pages and sources are written down."""

from collections.abc import Iterator

from kbcheck.pages.names import name_key
from kbcheck.pages.vocabulary import LOG_PAGES
from kbcheck.repo.past.step import Step
from kbcheck.rules.base.change_view import role_by_path
from kbcheck.rules.base.finding import plural
from kbcheck.rules.conventions.unlogged_change import needs_an_entry
from kbcheck.setup.inferring.survey import Survey
from kbcheck.setup.inferring.toml_text import Setting
from kbcheck.topics.topic import Topic

_LEAST_COMMITS = 3
_MOST_COMMITS = 30
_COMMITS_FOR_A_LAPSE = 10


def propose_log(survey: Survey) -> Iterator[Setting]:
    """Only where the configuration governs one log, since the setting names one."""
    logs = [
        (topic, path)
        for topic in survey.topics
        for path in survey.records(topic)
        if topic.is_log(path) and name_key(path) in LOG_PAGES and path.startswith(survey.config.folder)
    ]
    if len(logs) != 1 or survey.evolution.is_shallow:
        return
    topic, log = logs[0]
    commits = survey.evolution.commits
    born = next((age for age, one in enumerate(commits) if log in one.added), len(commits))
    due = [one for one in commits[:born] if _is_due(survey, topic, one)][:_MOST_COMMITS]
    kept = sum(log in one.edited for one in due)
    if kept >= _LEAST_COMMITS and (len(due) - kept) * _COMMITS_FOR_A_LAPSE <= len(due):
        comments = [
            f"Of the last {plural(len(due), 'commit')} that added or removed a page or source, "
            f"{'all' if kept == len(due) else kept} wrote to {survey.shown(log)}.",
            "One that does not now draws a warning.",
        ]
        yield Setting(("log",), survey.shown(log), comments)


def _is_due(survey: Survey, topic: Topic, commit: Step) -> bool:
    """Whether a page or source comes or goes. One whose name or bytes turn up elsewhere was moved."""
    for files, others in ((commit.added, commit.removed), (commit.removed, commit.added)):
        moved = {*others.values(), *map(name_key, others)}
        if any(
            path.startswith(topic.root)
            and moved.isdisjoint((blob, name_key(path)))
            and needs_an_entry(path, role_by_path(survey.vault, path))
            for path, blob in files.items()
        ):
            return True
    return False
