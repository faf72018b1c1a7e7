"""Where a change loosens the configuration or adds an ignore."""

from collections.abc import Iterator
from posixpath import basename
from typing import NamedTuple

from kbcheck.config import CONFIG_NAMES, Config
from kbcheck.engine.checker import Checker
from kbcheck.errors import KbcheckError
from kbcheck.repo.changes import Base
from kbcheck.rules.base.change_view import ChangeView
from kbcheck.rules.base.finding import shortened
from kbcheck.rules.base.ignores import entry_key
from kbcheck.rules.registry import RULES
from kbcheck.system.paths import folder_of, is_markdown
from kbcheck.text.spans import Span
from kbcheck.topics.workspace import Workspace

IGNORE = "kbcheck-ignore"


class Relaxation(NamedTuple):
    path: str
    span: Span
    setting: str
    deed: str
    rules: tuple[str, ...]
    """Those that it bears on; empty if it may be any."""
    entry: str = ""
    """Of `kbcheck-ignore`."""

    def __str__(self) -> str:
        return f"`{self.setting}` {shortened(self.deed, 200)}"


def relaxations_of(workspace: Workspace, head: Checker) -> list[Relaxation]:
    """In a merge, what one parent already had is not this change's."""
    first, *others = (
        [*_of_settings(workspace, head, base), *_of_ignores(head, ChangeView(base, before, head.vault))]
        for base, before in head.sides
    )
    known = [set(other) for other in others]
    return [
        one for one in first if all(one in other for other in known) and _was_checked(workspace, head, one)
    ]


def _was_checked(workspace: Workspace, head: Checker, relaxation: Relaxation) -> bool:
    """A wiki that comes with its settings and ignores, as in a first commit, had no check to relax."""
    base, before = head.sides[0]
    if relaxation.entry:
        topic = head.vault.catalog.topic_of(relaxation.path)
        return topic is not None and topic.root in before.catalog.by_root
    folder = "" if workspace.given_config_path else folder_of(relaxation.path)
    roots = before.catalog.by_root.keys() & head.vault.catalog.by_root.keys()
    return relaxation.path in base.tree.files or any(root.startswith(folder) for root in roots)


def _of_settings(workspace: Workspace, head: Checker, base: Base) -> Iterator[Relaxation]:
    given = workspace.given_config_path
    files = sorted(
        path for path in base.changed if (path == given if given else basename(path) in CONFIG_NAMES)
    )
    if not files:
        return

    from kbcheck.config.loosening import loosenings

    earlier, defaults = workspace.as_configured_in(base.tree), {name: RULES[name].severity for name in RULES}
    seen = set()
    # A file that is still there comes before one that it replaces.
    for path in sorted(files, key=lambda path: path not in head.vault.tree.files):
        try:
            old = earlier.config_for(base.tree, folder_of(path))
            new = workspace.config_for(head.vault.tree, folder_of(path))
        except KbcheckError:
            # A configuration that was refused checked nothing.
            continue
        if (repr(old), repr(new)) not in seen:
            seen.add((repr(old), repr(new)))
            for setting, deed, rules in loosenings(old, new, defaults):
                yield Relaxation(path, _place(new, path, setting), setting, deed, rules)


def _place(config: Config, path: str, setting: str) -> Span:
    line = config.line_of(setting) if config.folder == folder_of(path) else 1
    return line, 1, line, 1


def _of_ignores(head: Checker, change: ChangeView) -> Iterator[Relaxation]:
    for path in sorted(filter(is_markdown, change.paths)):
        record = head.vault.record(path)
        if record and record.ignores:
            old = change.old_record(change.survivors[path]) if path in change.survivors else None
            known = {entry_key(entry) for entry, _ in old.ignores} if old else set()
            for entry, span in record.ignores:
                rule, subject = entry_key(entry)
                if known.isdisjoint([(rule, subject), (rule, "")]):
                    yield Relaxation(path, span, IGNORE, f"gains `{shortened(entry)}`", (rule,), entry)
