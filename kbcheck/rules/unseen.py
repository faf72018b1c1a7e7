"""Whether a link's target may lie where git does not look, in which case it is not known to be dead."""

from kbcheck.rules.page import Context, Page
from kbcheck.vault.link_reader import has_extension
from kbcheck.vault.names import link_name, link_path, name_key
from kbcheck.vault.paths import folder_of, is_markdown, joined
from kbcheck.vault.record import MARKDOWN, Link
from kbcheck.vault.topic import Topic

_SOURCE_FOLDERS = ("raw/", "_raw/", "Clippings/", "archive/")


def is_beyond_git(page: Page, link: Link) -> bool:
    history, topic = page.context.history, page.topic
    path = link_path(link.form, link.target)
    name = path if has_extension(path) else f"{path}.md"
    bases = page.vault.resolver.bases(topic, folder_of(page.path), path, link.form)
    places = dict.fromkeys(full for base in bases if (full := joined(base, name.lstrip("/"))))
    for place in places:
        # A rule that ignores everything but a list says nothing about a folder that may not exist.
        in_sources = topic.relative(place).startswith(_SOURCE_FOLDERS)
        if history.is_ignored(place) if in_sources else history.is_ignored_by_name(place):
            return True
    if any(map(history.has_ignored_file, places if link.form == MARKDOWN else [name.lstrip("./")])):
        return True
    if link.form == MARKDOWN or "/" in path or not page.context.once(has_unseen_sources, topic):
        return False
    cited = any(other.key == "sources" and link_name(other) == name_key(path) for other in page.record.links)
    return cited or not is_markdown(name)


def has_unseen_sources(context: Context, topic: Topic) -> bool:
    """In a fresh clone an ignored source folder is absent, and any bare name might lie in it."""
    folders = [topic.root + folder for folder in _SOURCE_FOLDERS]
    if topic.layout == "notes" or not context.vault.catalog.folders.isdisjoint(folders[:2]):
        return False
    ignored = [folder for folder in folders if context.history.is_ignored(f"{folder}source.md")]
    return bool(ignored) and not any(map(context.history.has_ignored_files_in, ignored))


def is_obsidian_vault(context: Context, topic: Topic) -> bool:
    """Its settings folder is often kept out of git, which is as good a sign."""
    settings = topic.obsidian_folders
    is_tracked = not context.vault.catalog.folders.isdisjoint(settings)
    return is_tracked or any(
        context.history.is_ignored_by_name(f"{folder}workspace.json") for folder in settings
    )
