"""The map of the wiki, as SVG, with the list of its groups."""

import json
from collections.abc import Iterator
from math import sqrt

from kbcheck.health.run import Health
from kbcheck.health.survey import WikiSurvey
from kbcheck.kb.documents import stem_of
from kbcheck.report.health.html.layout import Disc, MapLayout, lay_out
from kbcheck.report.health.html.markup import Addresses, text
from kbcheck.rules.base.finding import plural, shortened
from kbcheck.text.escaping import inert_json

_COLOURS = 10
_ALL_LINKS_UP_TO = 1200
_TIES_DRAWN = 3
_LEAST_LABEL = 7
"""The room for the name of a small cluster, in ems."""


def map_section(health: Health, addresses: Addresses) -> str:
    survey = health.survey
    layout = lay_out(survey)
    if not layout.points:
        return "<p>There are no articles to draw.</p>"
    islands = sum(disc.is_island for disc in layout.discs)
    counts = {"cluster": len(layout.discs) - islands, "island": islands, "unlinked page": len(layout.lone)}
    summary = ", ".join(plural(count, noun) for noun, count in counts.items() if count)
    drawn = set(map(survey.shown, layout.points))
    marked = (name for name, items in health.lists.items() if any(item.path in drawn for item in items))
    options = "".join(f"<option>{name}</option>" for name in marked)
    return f"""<p>{summary}. A dot is a page, and grows with the links to it. Links from indexes are left out.</p>
<div class="atlas">
<svg role="img" aria-label="Map of the wiki: {summary}" viewBox="{_box(layout.corner, layout.size)}"
 font-size="{_scaled(layout.font_size)}">{"".join(_drawing(survey, layout))}</svg>
<div class="side">
<div class="tools" hidden>
<input id="find" type="search" placeholder="Find a page" aria-label="Find a page" autocomplete="off">
<select id="mark" aria-label="Mark the pages of a list"><option value="">Mark a list</option>{options}</select>
<button id="whole" type="button" hidden>← Whole map</button>
</div>
<div id="detail" aria-live="polite" tabindex="-1" hidden></div>
<ol id="groups" aria-label="Clusters and islands">{"".join(_legend(survey, layout))}</ol>
</div>
</div>
<script type="application/json" id="pages">{_data(health, layout, addresses)}</script>"""


def _title(survey: WikiSurvey, path: str) -> str:
    """A note's first heading is often only that of its first section."""
    page = survey.pages[path]
    return (page.topic.policy.has_page_per_subject and page.record.title) or stem_of(path)


def _box(corner: complex, size: complex) -> str:
    return f"{_at(corner)} {_at(size)}"


def _at(point: complex) -> str:
    return f"{_scaled(point.real)} {_scaled(point.imag)}"


def _scaled(length: float) -> str:
    """A browser may refuse to draw letters of less than a unit, however much they are enlarged."""
    return f"{20 * length:.1f}".removesuffix(".0")


def _colour(number: int, disc: Disc) -> str:
    return "island" if disc.is_island else f"c{number % _COLOURS}"


def _drawing(survey: WikiSurvey, layout: MapLayout) -> Iterator[str]:
    most = max(len(survey.linkers[path]) for path in layout.points) or 1

    def dots(paths: list[str]) -> Iterator[str]:
        for path in paths:
            point, radius = layout.points[path], 0.2 + 0.29 * sqrt(len(survey.linkers[path]) / max(most, 12))
            yield f'<circle class="page" cx="{_scaled(point.real)}" cy="{_scaled(point.imag)}" r="{_scaled(radius)}"/>'

    yield '<g class="ties">'
    yield from _ties(layout)
    yield "</g>"
    links = sum(len(survey.targets[path]) for path in layout.points)
    for number, disc in enumerate(layout.discs):
        circle = (
            f'cx="{_scaled(disc.centre.real)}" cy="{_scaled(disc.centre.imag)}" r="{_scaled(disc.radius)}"'
        )
        yield f'<g class="group {_colour(number, disc)}"><circle class="disc" {circle}/>'
        yield f'<path class="links" d="{_inner_links(survey, layout, disc, links <= _ALL_LINKS_UP_TO)}"/>'
        yield from dots(disc.pages)
        yield "</g>"
    if layout.lone:
        yield f'<g class="group lone">{"".join(dots(layout.lone))}</g>'
    yield '<g class="names">'
    yield from _names(survey, layout)
    for caption, point in layout.captions:
        yield f'<text class="caption" x="{_scaled(point.real)}" y="{_scaled(point.imag)}">{caption}</text>'
    yield '</g><g id="overlay"></g>'


def _ties(layout: MapLayout) -> Iterator[str]:
    """All the links between two clusters are one band, and each cluster keeps only its strongest."""
    ties = {
        (min(number, other), max(number, other)): links
        for number, disc in enumerate(layout.discs)
        for other, links in disc.ties.most_common(_TIES_DRAWN)
    }
    strongest = max(ties.values(), default=1)
    for pair, links in ties.items():
        one, other = (_at(layout.discs[number].centre) for number in pair)
        yield f'<path d="M{one}L{other}" stroke-width="{1 + 9 * links / max(strongest, 20):.1f}"/>'


def _inner_links(survey: WikiSurvey, layout: MapLayout, disc: Disc, are_all_drawn: bool) -> str:
    """In a large wiki, each page gets only its shortest link."""
    points, own = layout.points, set(disc.pages)
    pairs = set()
    for path in own:
        near = sorted(
            (abs(points[one] - points[path]), one)
            for one in (*survey.targets[path], *survey.linkers[path])
            if one in own
        )
        pairs |= {(min(path, one), max(path, one)) for _, one in (near if are_all_drawn else near[:1])}
    return "".join(f"M{_at(points[one])}L{_at(points[other])}" for one, other in sorted(pairs))


def _names(survey: WikiSurvey, layout: MapLayout) -> Iterator[str]:
    """A cluster is named for its most linked page, where no larger one's name is in the way."""
    em = layout.font_size
    taken: list[tuple[complex, float]] = []
    for disc in layout.discs:
        name = _fitted(_title(survey, disc.rings[0][0]), max(2.6 * disc.radius / em, _LEAST_LABEL))
        half = em * _width(name) / 2
        x = min(max(disc.centre.real, layout.corner.real + half), (layout.corner + layout.size).real - half)
        point = complex(x, disc.centre.imag - disc.radius - 0.15 * em)
        is_free = all(
            abs(point.imag - at.imag) > 1.3 * em or abs(x - at.real) > half + other for at, other in taken
        )
        if is_free and not disc.is_island and disc.radius > em:
            taken.append((point, half))
            yield f'<text x="{_scaled(x)}" y="{_scaled(point.imag)}">{text(name)}</text>'


def _width(words: str) -> float:
    """Roughly, in ems."""
    return sum(0.58 if char < "\u1100" else 1.04 for char in words)


def _fitted(name: str, room: float) -> str:
    if _width(name) <= room:
        return name
    name = name[: 2 * int(room)]
    while _width(name) > room - 1:
        name = name[:-1]
    return f"{name.rstrip()}…"


def _legend(survey: WikiSurvey, layout: MapLayout) -> Iterator[str]:
    entries = [
        (_colour(number, disc), _title(survey, disc.rings[0][0]), len(disc.pages))
        for number, disc in enumerate(layout.discs)
    ]
    for colour, name, size in (
        *entries,
        *[("lone", "Unlinked pages", len(layout.lone))] * bool(layout.lone),
    ):
        label = f"{'Island: ' if colour == 'island' else ''}{text(shortened(name))}"
        yield f'<li><button type="button" class="{colour}"><i></i><span>{label}</span><b>{size:,}</b></button></li>'


def _data(health: Health, layout: MapLayout, addresses: Addresses) -> str:
    """For each dot in its order: the title, path, address, the dots that it links to, and its work."""
    survey = health.survey
    paths = [*(path for disc in layout.discs for path in disc.pages), *layout.lone]
    numbers = {path: number for number, path in enumerate(paths)}
    work: dict[str | None, list[tuple[str, str]]] = {}
    for name, items in health.lists.items():
        for item in items:
            work.setdefault(item.path, []).append((name, item.reason))
    rows = [
        (
            shortened(_title(survey, path)),
            shown,
            addresses.of(shown),
            [numbers[one] for one in survey.targets[path] if one in numbers],
            work.get(shown, ()),
        )
        for path, shown in zip(paths, map(survey.shown, paths), strict=True)
    ]
    # With no `<` in it, no text can end the element.
    return inert_json(json.dumps(rows, separators=(",", ":"), ensure_ascii=False)).replace("<", "\\u003c")
