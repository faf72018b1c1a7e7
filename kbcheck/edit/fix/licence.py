"""What fixes declare that they will change, for the guard to hold them to."""

from collections.abc import Iterator

from kbcheck.edit.fix.draft import FixStep
from kbcheck.edit.guard import Licence
from kbcheck.rules.base import actions
from kbcheck.rules.base.actions import Action
from kbcheck.text.decoding import decode, with_lf_breaks
from kbcheck.text.frontmatter import read_frontmatter
from kbcheck.text.spans import Span
from kbcheck.vault.vault import Vault


def licence_for(vault: Vault, steps: list[FixStep], symlinks: dict[str, str]) -> Licence:
    """Made from the actions alone, never from the bytes that they gave. `symlinks` has each link's file."""
    lines: dict[str, set[int]] = {}
    retargets: dict[tuple[str, Span], str] = {}
    for step in steps:
        path, action = step.path, step.action
        retargets.update(((path, span), goal) for span, goal in _retargets(vault, path, action))
        if (free := _lines(vault, path, action)) is not None:
            lines.setdefault(path, set()).update(free)
        if (topic := vault.catalog.topic_of(path)) and topic.policy.keeps_state_log:
            lines.setdefault(topic.log_path, set())
    for symlink, path in symlinks.items():
        lines[symlink] = lines.get(path, set()) | {span[0] for page, span in retargets if page == path}
    return Licence(retargets=retargets, lines=lines)


def declared_spans(action: actions.TextAction) -> list[Span]:
    return [span for span, _ in action.edits] if isinstance(action, actions.Replace) else [action.span]


def _retargets(vault: Vault, path: str, action: Action) -> Iterator[tuple[Span, str]]:
    if isinstance(action, actions.Retarget):
        yield action.span, action.path
    elif isinstance(action, actions.ReplaceItem) and action.path and (record := vault.record(path)):
        items = (link for link in record.links if (link.key, link.target) == (action.key, action.target))
        yield from ((link.span, action.path) for link in items)


def _lines(vault: Vault, path: str, action: Action) -> list[int] | None:
    """The lines that the action may rewrite. With None, it may not add any either."""
    # In a table, a mended link also has its pipes escaped, which is more than its address.
    if isinstance(action, actions.Retarget) and not action.in_table:
        return None
    if isinstance(action, actions.TextAction):
        return [line for first, _, last, _ in declared_spans(action) for line in range(first, last + 1)]
    if isinstance(action, actions.ReplaceItem):
        return _lines_of_key(vault, path, action.key)
    if isinstance(action, actions.AddRelated):
        return _lines_of_key(vault, path, "related")
    return [] if isinstance(action, actions.AddEntry | actions.RepairLog) else None


def _lines_of_key(vault: Vault, path: str, key: str) -> list[int]:
    text = with_lf_breaks(decode(vault.tree.read_or_empty(path)))
    frontmatter = read_frontmatter(text)
    if key not in frontmatter.pairs:
        return []
    name, value = frontmatter.pairs[key]
    first, last = (
        text.count("\n", 0, frontmatter.start + at) for at in (name.start, max(name.end, value.end) - 1)
    )
    return list(range(first + 1, last + 2))
