"""The lists as tasks, for an agent or a job summary."""

from kbcheck.health.item import Item
from kbcheck.health.run import Health
from kbcheck.report.github.markdown_text import code, prose
from kbcheck.report.health.headings import HEADINGS, first, total

_LIMIT = 10
_RELATED = 5


def render(health: Health, limit: int | None) -> str:
    lines = ["# Wiki health", "", total(health.lists, health.survey.size)]
    for name, items in health.lists.items():
        if items:
            shown = first(items, _LIMIT if limit is None else limit)
            lines += ["", f"## {name}: {HEADINGS[name].summary} ({len(items):,})", "", *map(_task, shown)]
            if len(shown) < len(items):
                lines += ["", f"(+{len(items) - len(shown):,} more; `--limit 0` shows all)"]
    return "\n".join(lines) + "\n"


def _task(item: Item) -> str:
    action = _sentence(item.action, item) + (f": {code(item.command)}" if item.command else "")
    task = f"- [ ] {code(item.subject)}: {_sentence(item.reason, item)}\n  - Next: {action}"
    others = [path for path in item.related if path not in item.reason and path not in item.action]
    more = f" (+{len(others) - _RELATED:,} more)" if len(others) > _RELATED else ""
    return f"{task}\n  - Also: {', '.join(map(code, others[:_RELATED]))}{more}" if others else task


def _sentence(text: str, item: Item) -> str:
    before, path, after = item.split_at_path(text)
    if not path:
        return prose(text)
    # The first word keeps a comma after the path from being taken for a word of its own.
    return f"{prose(before)} {code(path)}{prose(f'x{after}')[1:]}"
