"""Pages, links and findings over the history, as SVG. Each has its own chart, since their scales differ."""

from datetime import date

from kbcheck.health.growth import GrowthSample

_MEASURES = {"pages": "c0", "links": "c2", "findings": "c1"}
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 348, 12, 142


def growth_section(history: list[GrowthSample]) -> str:
    if len(history) < 2:
        return (
            "<p>There are no earlier commits here to draw. A shallow or partial clone lacks them; "
            "in a workflow, check out with <code>fetch-depth: 0</code>.</p>"
        )
    rows = "".join(
        f"<tr><td>{one.date}</td><td>{one.commit[:8] if one.commit else 'the disk'}</td>"
        f"<td>{one.pages:,}</td><td>{one.links:,}</td><td>{one.findings:,}</td></tr>"
        for one in history
    )
    return f"""<p>At {len(history)} points of the git history, each checked with today's settings.</p>
<div class="charts">{"".join(_chart(history, measure) for measure in _MEASURES)}</div>
<details><summary>The figures</summary><table class="figures"><thead><tr><th>Date</th><th>Commit</th>
<th>Pages</th><th>Links</th><th>Findings</th></tr></thead><tbody>{rows}</tbody></table></details>"""


def _chart(history: list[GrowthSample], measure: str) -> str:
    values: list[int] = [getattr(sample, measure) for sample in history]
    top = _round_up(max(values))
    points = [
        (_LEFT + (_RIGHT - _LEFT) * share, _BOTTOM - (_BOTTOM - _TOP) * value / top)
        for share, value in zip(_shares(history), values, strict=True)
    ]
    line = "L".join(f"{x:.1f} {y:.1f}" for x, y in points)
    grid = "".join(
        f'<path class="grid" d="M{_LEFT} {y}H{_RIGHT}"/>'
        f'<text x="{_LEFT - 8}" y="{y + 4}" text-anchor="end">{value:,}</text>'
        for value, y in ((0, _BOTTOM), (top // 2, (_TOP + _BOTTOM) // 2), (top, _TOP))
    )
    dots = "".join(
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.5"><title>{sample.date}: {value:,}</title></circle>'
        for (x, y), sample, value in zip(points, history, values, strict=True)
    )
    first, last = history[0].date, history[-1].date
    return f"""<figure class="{_MEASURES[measure]}"><figcaption>{measure.title()} <b>{values[-1]:,}</b></figcaption>
<svg role="img" viewBox="0 0 356 166"
 aria-label="{measure.title()}: {values[0]:,} on {first}, {values[-1]:,} on {last}">
{grid}<path class="area" d="M{line}V{_BOTTOM}H{_LEFT}Z"/><path class="line" d="M{line}"/>{dots}
<text x="{_LEFT}" y="162">{first}</text><text x="{_RIGHT}" y="162" text-anchor="end">{last}</text></svg></figure>"""


def _shares(history: list[GrowthSample]) -> list[float]:
    """How far along each sample lies: by its date, or evenly where the dates do not tell them apart."""
    days = [date.fromisoformat(sample.date).toordinal() for sample in history]
    if days != sorted(days) or days[-1] - days[0] < len(days):
        days = list(range(len(days)))
    return [(day - days[0]) / (days[-1] - days[0]) for day in days]


def _round_up(value: int) -> int:
    """To a round number whose half is whole."""
    unit = int(10 ** max(len(str(value)) - 2, 0))
    return next(
        step * unit for step in (2, 4, 10, 12, 16, 20, 30, 40, 50, 60, 80, 100) if step * unit >= value
    )
