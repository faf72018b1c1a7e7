"""What each page is taken for, without checking any."""

from collections.abc import Callable
from typing import NamedTuple

from kbcheck.engine.options import Options
from kbcheck.engine.summaries import pages_in_no_topic
from kbcheck.engine.whole import require_topics
from kbcheck.pages.roles import Role
from kbcheck.topics.topic import Topic
from kbcheck.topics.workspace import Workspace
from kbcheck.vault.session import Session, in_session
from kbcheck.vault.vault import Vault


class FileRoles(NamedTuple):
    topics: list[tuple[Topic, dict[str, Role]]]
    in_no_topic: list[str]
    notes: list[str]
    shown: Callable[[str], str]


def file_roles(options: Options, workspace: Workspace) -> FileRoles:
    def work(session: Session) -> FileRoles:
        vault = session.disk_vault()
        catalog = vault.catalog
        topics = []
        for topic in require_topics(workspace, catalog):
            paths = filter(workspace.selects, catalog.listing(topic).paths)
            topics.append((topic, {path: role for path in paths if (role := _role(vault, topic, path))}))
        return FileRoles(topics, pages_in_no_topic(workspace, catalog), catalog.problems, workspace.shown)

    return in_session(workspace, work, use_cache=options.use_cache, layout=options.layout)


def _role(vault: Vault, topic: Topic, path: str) -> Role | None:
    """That of its path, unless its contents show another."""
    role = topic.explained_role(path)
    record = role and vault.index(topic).record(path)
    return Role(record.role, "by its contents") if record and record.role != record.path_role else role
