"""One run of `kbcheck health`."""

from functools import partial
from typing import NamedTuple

from kbcheck.engine.options import Options
from kbcheck.engine.run import disk_checker
from kbcheck.engine.selection import needs_of
from kbcheck.engine.whole import check_whole, require_topics
from kbcheck.health.growth import GrowthSample, growth
from kbcheck.health.item import Item
from kbcheck.health.lists import isolated, revisit, similar, tags, thin, uncited, unused, wanted
from kbcheck.health.survey import WikiSurvey
from kbcheck.topics.workspace import Workspace
from kbcheck.vault.session import Session, in_session

_LISTS = {
    "wanted": wanted,
    "revisit": revisit,
    "thin": thin,
    "uncited": uncited,
    "unused": unused,
    "isolated": isolated,
    "similar": similar,
    "tags": tags,
}
_RULES = (
    "outdated-article",
    "uningested-source",
    "unlinked-mention",
    "duplicate-title",
    "duplicate-document",
)


class Health(NamedTuple):
    survey: WikiSurvey
    lists: dict[str, list[Item]]
    history: list[GrowthSample]
    """Empty unless it was asked for."""


def examine(workspace: Workspace, options: Options, *, with_history: bool) -> Health:
    def work(session: Session) -> Health:
        checker = disk_checker(session, options)
        vault = checker.vault
        topics = require_topics(workspace, vault.catalog)
        vault.load(topics)
        if with_history:
            findings = check_whole(workspace, checker).findings
        else:
            paths = [path for topic in topics for path in vault.index(topic).documents()]
            findings = checker.check_documents(list(filter(workspace.selects, paths)), _RULES)
            findings += (one for topic in topics for one in checker.check_topic(topic))
            findings = [finding for finding in findings if workspace.selects(finding.path)]
        survey = WikiSurvey(workspace, checker, topics, findings)
        lists = {name: module.items(survey) for name, module in _LISTS.items()}
        session.keep(vault)
        return Health(survey, lists, growth(workspace, checker, findings) if with_history else [])

    return in_session(
        workspace,
        work,
        use_cache=options.use_cache,
        progress=options.progress,
        needs=partial(needs_of, options),
    )
