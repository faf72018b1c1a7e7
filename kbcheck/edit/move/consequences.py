"""What a move leaves for its user to do or to know."""

from collections.abc import Iterator

from kbcheck.config import Config
from kbcheck.edit.move.sides import Sides
from kbcheck.edit.references import References
from kbcheck.pages.record import Link
from kbcheck.rules.base.finding import list_paths, plural
from kbcheck.rules.base.ignores import entry_key
from kbcheck.text.chars import fold
from kbcheck.text.patterns import pattern
from kbcheck.vault.vault import Vault

_NAMES_A_PAGE = pattern(r'"[a-z]++-[a-z-]++:[^"]*\.md"')


def consequences(sides: Sides, final: Vault, homeless: list[Link]) -> Iterator[str]:
    """`homeless` are the links to places that a merged page had, and the other has not."""
    request, git = sides.request, sides.disk.tree.git
    new = sides.shown(request.new)
    if homeless:
        yield (
            f"{new} lacks the heading or block of {plural(len(homeless), 'link')}, "
            f"such as `#{homeless[0].fragment}`: `kbcheck --select dead-anchor` lists them"
        )
    if git and not request.is_gone and git.is_ignored(request.new) and not git.is_ignored(request.old):
        yield f"git ignores {new}: add it with `git add -f`"
    if git and not request.is_gone and git.is_ignored(request.old) and not git.is_ignored(request.new):
        yield f"git ignored {sides.shown(request.old)}, and does not ignore {new}"
    yield from (
        f"{sides.shown(old)} is now {sides.shown(path)}" for old, path in list(sides.renames.items())[1:]
    )
    yield from _off_the_site(sides, References(final))
    yield from _outgrown_settings(sides)
    yield from _outgrown_ignores(sides)
    if _kinds(final) != _kinds(sides.before):
        yield "the move changes a topic's layout or dialect, and so what is checked: see `kbcheck --show-files`"


def _outgrown_settings(sides: Sides) -> Iterator[str]:
    named: set[str] = set()
    for old, new in sides.moves.items():
        config, now = sides.config_at(sides.before, old), sides.config_at(sides.after, new)
        for setting in sorted(_settings_naming(config, old) - _settings_naming(now, new) - named):
            named.add(setting)
            yield f"`{setting}` in {config.name} names {sides.shown(old)}, but not {sides.shown(new)}"


def _outgrown_ignores(sides: Sides) -> Iterator[str]:
    """An entry may give a page's path as its subject."""
    vault = sides.before
    for topic in vault.catalog.topics:
        names = {fold(topic.relative(old)): old for old in sides.successors if old.startswith(topic.root)}
        # Decoding every record would be a tenth of the move's time.
        for path in (path for path, text in vault.index(topic).records.items() if _NAMES_A_PAGE.search(text)):
            for entry, span in record.ignores if (record := vault.record(path)) else ():
                if old := names.get(entry_key(entry)[1]):
                    place, new = sides.shown(sides.new_place(path)), topic.relative(sides.successor(old))
                    yield f"`kbcheck-ignore` at {place}:{span[0]} names the old path: change it to {new}"


def _settings_naming(config: Config, path: str) -> set[str]:
    patterns: dict[str, list[tuple[str, ...]]] = {
        "exclude": [config.exclude],
        "immutable": [config.immutable],
        "append-only": [config.append_only],
        "per-path-ignores": [(one,) for one in config.per_path_ignores],
        "roles": list(config.roles.values()),
        "pack.exclude": [config.pack.exclude],
    }
    found = {name for name, lists in patterns.items() if any(config.matches(one, path) for one in lists)}
    files = {"index": config.index_page, "log": config.log}
    return found | {name for name, file in files.items() if config.folder + file == path}


def _off_the_site(sides: Sides, final: References) -> Iterator[str]:
    """A link from a site's content to a file that has left it works in the repository, and not on the site."""
    gone = {
        new: topic
        for old, new in sides.successors.items()
        if (topic := sides.was.topic_of(old)).is_published
        and topic.content_root_of(old) is not None
        and not (final.topic_of(new).is_published and final.topic_of(new).content_root_of(new) is not None)
    }
    if not gone:
        return
    pages = final.vault.documents_naming({name for path in gone for name in final.vault.names_reaching(path)})
    places = [
        f"{sides.shown(page)}:{link.line}"
        for page in sorted(pages)
        for link, found in final.of(page)
        if found.path in gone and page not in gone and gone[found.path].content_root_of(page) is not None
    ]
    dead = (
        f", so {plural(len(places), 'link')} will be dead there: {list_paths(places, 10)}" if places else ""
    )
    yield f"{sides.shown(sides.request.new)} lies outside the site's content and is not built{dead}"


def _kinds(vault: Vault) -> list[tuple[str, str]]:
    return sorted((topic.layout, topic.dialect) for topic in vault.catalog.topics)
