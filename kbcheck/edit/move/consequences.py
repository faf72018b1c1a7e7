"""What a move leaves for its user to do or to know."""

from collections.abc import Iterator

from kbcheck.config import Config
from kbcheck.edit.move.plan import LeftAlone
from kbcheck.edit.move.sides import A_SOURCE, Sides
from kbcheck.pages.record import Link
from kbcheck.rules.base.finding import plural
from kbcheck.vault.vault import Vault


def consequences(
    sides: Sides, final: Vault, left_alone: list[LeftAlone], homeless: list[Link]
) -> Iterator[str]:
    """`homeless` are the links to places that a merged page had, and the other has not."""
    request, git = sides.request, sides.disk.tree.git
    new = sides.shown(request.new)
    if homeless:
        yield (
            f"{new} lacks the heading or block of {plural(len(homeless), 'link')}, "
            f"such as `#{homeless[0].fragment}`: `kbcheck --select dead-anchor` lists them"
        )
    if any(_has_row(final, entry.path) for entry in left_alone if entry.reason == A_SOURCE):
        yield "`kbcheck --fix` mends the lists that kb wrote in its sources"
    if git and not request.is_gone and git.is_ignored(request.new) and not git.is_ignored(request.old):
        yield f"git ignores {new}: add it with `git add -f`"
    yield from _outgrown_settings(sides)
    if _kinds(final) != _kinds(sides.before):
        yield "the move changes a topic's layout or dialect, and so what is checked: see `kbcheck --show-files`"


def _outgrown_settings(sides: Sides) -> Iterator[str]:
    named: set[str] = set()
    for old, new in sides.moves.items():
        config, now = sides.config_at(sides.before, old), sides.config_at(sides.after, new)
        for setting in sorted(_settings_naming(config, old) - _settings_naming(now, new) - named):
            named.add(setting)
            yield f"`{setting}` in {config.name} names {sides.shown(old)}, but not {sides.shown(new)}"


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
    return found | {"index"} if config.folder + config.index_page == path else found


def _has_row(vault: Vault, path: str) -> bool:
    topic, record = vault.catalog.topic_of(path), vault.record(path)
    return bool(topic and record and vault.row(topic, path, record))


def _kinds(vault: Vault) -> list[tuple[str, str]]:
    return sorted((topic.layout, topic.dialect) for topic in vault.catalog.topics)
