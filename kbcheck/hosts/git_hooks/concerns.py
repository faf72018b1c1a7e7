"""Writing down which files a check can depend on, so that a commit of others needs none.

The list is made at the first such commit after the wiki has changed. There is none where the hook is given options,
a pack is set up, the clone is partial, or a large wiki is not yet in the cache.
"""

from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial

from kbcheck.config import CONFIG_NAMES
from kbcheck.engine.options import Options
from kbcheck.engine.selection import evaluated_rules, needs_of
from kbcheck.errors import KbcheckError
from kbcheck.hosts.git_hooks.idle import KIND, Concerns
from kbcheck.index.postings import LINK_KINDS
from kbcheck.pages.names import names_reaching
from kbcheck.pages.roles import SOURCE
from kbcheck.pages.vocabulary import DATA_ENDINGS
from kbcheck.repo.git_tree import GitTree, parse_listing
from kbcheck.rules.base import reads
from kbcheck.system.jottings import installation_stamp, jotting
from kbcheck.system.paths import PAGE_ENDINGS, folder_of, is_markdown
from kbcheck.topics.markers import MARKERS
from kbcheck.topics.workspace import Workspace
from kbcheck.vault.session import Session, in_session
from kbcheck.vault.vault import Vault

# Reading a large wiki for the first time would hold the commit up. Any check of its pages fills the cache.
_MAX_UNREAD_PAGES = 1000


def note_concerns(options: Options) -> None:
    """As of HEAD. Where they cannot be told, every commit goes on being checked."""
    with closing(Workspace(())) as workspace, suppress(KbcheckError):
        commit = workspace.require_git().require_commit("HEAD")
        concerns = in_session(
            workspace, partial(_concerns, commit, options), needs=partial(needs_of, options)
        )
        if concerns:
            with jotting(KIND, workspace.root, [workspace.root]) as noted:
                noted.clear()
                noted.update(concerns._asdict())


def _concerns(commit: str, options: Options, session: Session) -> Concerns | None:
    git = session.workspace.require_git()
    vault = session.vault(GitTree(git, *parse_listing(git.commit_listing(commit))))
    topics = vault.catalog.topics
    rules = (rule for topic in topics for rule in evaluated_rules(topic, options))
    if git.partial or any(reads.REPOSITORY in rule.reads for rule in rules):
        return None
    unread = (topic for topic in topics if not vault.is_indexed(topic))
    if sum(sum(map(is_markdown, vault.catalog.listing(topic).paths)) for topic in unread) > _MAX_UNREAD_PAGES:
        return None
    vault.load(topics)
    session.keep(vault)
    names = {key[1:] for topic in topics for key in vault.index(topic).postings if key[0] in LINK_KINDS}
    return Concerns(
        installation_stamp(),
        commit,
        list(_loose_pages(session.workspace, vault)),
        sorted({*_read_files(vault), *_watched_files(session.workspace, vault, names)}),
        [folder for folder in sorted(vault.catalog.folders) if _is_open(vault, folder)],
        sorted(set(_telling_endings(vault))),
        "\n".join(["", *sorted(names), ""]),
    )


def _read_files(vault: Vault) -> Iterator[str]:
    yield from vault.catalog.settings_files
    for topic in vault.catalog.topics:
        yield from vault.plan(topic).settings.files
        yield from vault.catalog.navigation_files(topic)


def _loose_pages(workspace: Workspace, vault: Vault) -> Iterator[str]:
    """Such as a README beside the topics."""
    for path in filter(is_markdown, vault.tree.paths):
        is_loose = vault.catalog.topic_of(path) is None and not _is_protected(workspace, vault, path)
        if is_loose and not any(vault.pages_linking_to(path)):
            yield path


def _watched_files(workspace: Workspace, vault: Vault, names: set[str]) -> Iterator[str]:
    """Those that a page may link to, that are protected, or that a topic may read."""
    tree = vault.tree
    behind_symlinks = {tree.files.get(path) for path in tree.symlinks}
    for path in tree.paths:
        if tree.files[path] in behind_symlinks or (
            not is_markdown(path)
            and (
                path.endswith(CONFIG_NAMES)
                or not names.isdisjoint(names_reaching(path))
                or _is_protected(workspace, vault, path)
                or (vault.catalog.topic_of(path) and _is_a_topics_own(vault, path))
            )
        ):
            yield path


def _is_protected(workspace: Workspace, vault: Vault, path: str) -> bool:
    config = workspace.config_for(vault.tree, folder_of(path))
    return config.matches((*config.immutable, *config.append_only), path)


def _is_a_topics_own(vault: Vault, path: str) -> bool:
    return (
        path.endswith(DATA_ENDINGS) or vault.record(path) is not None or not _is_open(vault, folder_of(path))
    )


def _is_open(vault: Vault, folder: str) -> bool:
    """A topic at the top holds the repository's code too."""
    topic = vault.catalog.topic_of(folder)
    if topic is None:
        return True
    is_plain = not (topic.root or topic.config.roles or topic.dialect == "site" or "/." in f"/{folder}")
    return is_plain and topic.role_of(f"{folder}page.md") != SOURCE


def _telling_endings(vault: Vault) -> Iterator[str]:
    """A new file with such an ending may be a page, show that a tool is in use, or be its settings."""
    yield from (*PAGE_ENDINGS, *(ending for ending in DATA_ENDINGS if ending != ".txt"))
    if any(topic.dialect == "site" for topic in vault.catalog.topics):
        # A site's menus are scripts.
        yield from ("js", "ts")
    for marker in MARKERS:
        for path in (*marker.names, *marker.settings, *marker.needs, *marker.unless):
            yield from filter(None, [path.rpartition("/")[2].lower()])
