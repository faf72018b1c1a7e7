"""Each list as a table."""

from kbcheck.health.item import Item
from kbcheck.report.health.headings import HEADINGS
from kbcheck.report.health.html.markup import Addresses, text
from kbcheck.text.patterns import pattern

_QUOTED = pattern(r"`([^`]+)`")
_MOST_RELATED = 30


def list_section(name: str, items: list[Item], total: int, addresses: Addresses) -> str:
    heading = HEADINGS[name]
    columns = [("#", "number"), ("What", ""), ("Why", ""), ("Next", "")]
    columns += [(heading.weight, "number")] * bool(heading.weight)
    head = "".join(
        f'<th scope="col" class="{kind}"><button type="button">{label}</button></th>'
        for label, kind in columns
    )
    rows = "\n".join(_row(rank, item, bool(heading.weight), addresses) for rank, item in enumerate(items, 1))
    more = f"<p>The first {len(items):,} are shown; <code>--limit 0</code> shows all.</p>" * (
        len(items) < total
    )
    return f"""<section id="{name}"><h2>{name.title()} <b>{total:,}</b> <small>{heading.summary}</small></h2>
<div class="scroll" role="region" aria-label="{name}" tabindex="0"><table class="list">
<thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table></div>{more}</section>"""


def _row(rank: int, item: Item, has_weight: bool, addresses: Addresses) -> str:
    subject = addresses.link(item.path) if item.path else f"<strong>{text(item.subject)}</strong>"
    action = _sentence(item.action, item, addresses)
    if item.command:
        action += f'<code class="command">{text(item.command)}</code>'
    reason = _sentence(item.reason, item, addresses)
    if any(path not in item.reason + item.action for path in item.related):
        links = "".join(f"<li>{addresses.link(path)}</li>" for path in item.related[:_MOST_RELATED])
        if len(item.related) > _MOST_RELATED:
            links += f"<li>(+{len(item.related) - _MOST_RELATED:,} more)</li>"
        reason += f"<details><summary>Which</summary><ul>{links}</ul></details>"
    weight = f'<td class="number">{item.weight:,}</td>' * has_weight
    return (
        f'<tr><td class="number">{rank}</td><td>{subject}</td><td>{reason}</td><td>{action}</td>{weight}</tr>'
    )


def _sentence(words: str, item: Item, addresses: Addresses) -> str:
    before, path, after = item.split_at_path(words)
    start, end = (_QUOTED.sub(r"<code>\1</code>", text(part)) for part in (before, after))
    return f"{start}{addresses.link(path) if path else ''}{end}"
