"""Where each page lies on the map. A group of pages is a disc, with its most linked page in the middle.

Points are complex numbers, and neighbouring pages lie about one unit apart.
"""

from cmath import phase, rect
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from math import ceil, pi, sqrt, tau
from typing import NamedTuple

from kbcheck.health.clusters import clusters_of
from kbcheck.health.islands import islands_of
from kbcheck.health.survey import WikiSurvey

_ASPECT = 1.33
"""That of the room for the map."""
_SPREAD = 1.8
_LEAST_WIDTH = 16
_FEW_PAGES = 5
_TIDYING_PASSES = 3


@dataclass
class Disc:
    rings: list[list[str]]
    is_island: bool = False
    centre: complex = 0j
    ties: Counter[int] = field(default_factory=Counter)
    """How many links join it to each other cluster, by its number."""

    @property
    def pages(self) -> list[str]:
        """The most linked first."""
        return [path for ring in self.rings for path in ring]

    @property
    def radius(self) -> float:
        return self.orbit(len(self.rings) - 1) + 0.75

    def orbit(self, ring: int) -> float:
        """The radius of a ring. A few pages stand in one circle, with none in the middle."""
        return ring if len(self.rings[0]) == 1 else 0.3 + 0.12 * len(self.rings[0])


class MapLayout(NamedTuple):
    discs: list[Disc]
    """The clusters, then the islands."""
    lone: list[str]
    points: dict[str, complex]
    captions: list[tuple[str, complex]]
    corner: complex
    size: complex

    @property
    def font_size(self) -> float:
        return max(self.size.real, self.size.imag * _ASPECT) / 66


def lay_out(survey: WikiSurvey) -> MapLayout:
    paths = list(filter(survey.workspace.selects, survey.pages))
    islands = [
        pages for island in islands_of(survey) if (pages := list(filter(survey.workspace.selects, island)))
    ]
    lone = [path for path in paths if not (survey.targets[path] or survey.linkers[path])]
    apart = {*lone, *(path for island in islands for path in island)}
    groups = clusters_of(survey, [path for path in paths if path not in apart])
    clusters = [Disc(_rings(survey, group)) for group in groups]
    homes = {path: number for number, group in enumerate(groups) for path in group}
    for path, home in homes.items():
        neighbours = (*survey.targets[path], *survey.linkers[path])
        clusters[home].ties.update(homes[one] for one in neighbours if homes.get(one, home) != home)
    gap = 0.6 + sqrt(len(paths)) / 24
    _pack(clusters, gap)

    left = min((disc.centre.real - disc.radius for disc in clusters), default=0.0)
    right = max((disc.centre.real + disc.radius for disc in clusters), default=0.0)
    top = min((disc.centre.imag - disc.radius for disc in clusters), default=0.0)
    bottom = max((disc.centre.imag + disc.radius for disc in clusters), default=0.0)
    shelf = [Disc(_rings(survey, island), is_island=True) for island in islands]
    # The width at which the clusters, with all the rest in rows under them, fill the room.
    area, half = len(lone) + sum((2 * disc.radius + gap) ** 2 for disc in shelf), _ASPECT * (bottom - top) / 2
    width = max(right - left, _LEAST_WIDTH, half + sqrt(half**2 + _ASPECT * area))
    left -= (width - (right - left)) / 2
    line = width / 34

    captions = []
    if shelf:
        captions.append((f"Islands ({len(shelf):,})", complex(left, bottom + 1.2 * line)))
        bottom = _shelve(shelf, complex(left, bottom + 2 * line), width, gap / 2)
    points = _points(survey, [*clusters, *shelf])
    if lone:
        captions.append((f"Unlinked pages ({len(lone):,})", complex(left, bottom + 1.2 * line)))
        first, columns = complex(left + 0.5, bottom + 1.6 * line + 0.5), int(width)
        points |= {path: first + complex(at % columns, at // columns) for at, path in enumerate(lone)}
        bottom = first.imag + ceil(len(lone) / columns) - 0.5
    corner = complex(left - 1.5 * line, top - line)
    size = complex(width + 3 * line, bottom - top + 2 * line)
    return MapLayout([*clusters, *shelf], lone, points, captions, corner, size)


def _rings(survey: WikiSurvey, pages: list[str]) -> list[list[str]]:
    waiting = sorted(pages, key=lambda path: (-len(survey.linkers[path]), path))
    rings: list[list[str]] = []
    while waiting:
        room = int(tau * len(rings)) or (1 if len(pages) > _FEW_PAGES else _FEW_PAGES)
        rings.append(waiting[:room])
        waiting = waiting[room:]
    return rings


def _pack(discs: list[Disc], gap: float) -> None:
    """Puts each disc at the free place nearest to those that it has links with."""
    placed: dict[int, Disc] = {}
    for number, disc in enumerate(discs):
        ties = {other: links**2 for other, links in disc.ties.items() if other in placed}
        aim = sum(placed[other].centre * pull for other, pull in ties.items()) / (sum(ties.values()) or 1)
        others = [(other.centre, other.radius + disc.radius + gap) for other in placed.values()]
        obstacle = 0j, 0.0
        for point in _spiral(0.8 * aim, max(gap / 2, disc.radius / 4)):
            # The disc that was last in the way usually still is.
            if abs(point - obstacle[0]) >= obstacle[1]:
                found = next((one for one in others if abs(point - one[0]) < one[1]), None)
                if found is None:
                    disc.centre = point
                    break
                obstacle = found
        placed[number] = disc


def _spiral(middle: complex, step: float) -> Iterator[complex]:
    for turn in count():
        places = 6 * turn or 1
        for place in range(places):
            offset = rect(turn * step, tau * place / places + turn)
            yield middle + complex(offset.real * _SPREAD, offset.imag)


def _shelve(discs: list[Disc], corner: complex, width: float, gap: float) -> float:
    """Lines the discs up in rows, the largest first, and gives the lower edge."""
    x = y = height = 0.0
    for disc in discs:
        if x and x + 2 * disc.radius > width:
            x, y, height = 0.0, y + height + gap, 0.0
        height = max(height, 2 * disc.radius)
        disc.centre = corner + complex(x + disc.radius, y + height / 2)
        x += 2 * disc.radius + gap
    return corner.imag + y + height


def _points(survey: WikiSurvey, discs: list[Disc]) -> dict[str, complex]:
    """Turns each page towards its neighbours, which shortens the links."""
    points = {path: disc.centre for disc in discs for path in disc.pages}
    for _ in range(_TIDYING_PASSES):
        for disc in discs:
            for number, ring in enumerate(disc.rings):
                angles = sorted((_bearing(survey, path, disc.centre, points), path) for path in ring)
                for place, (_, path) in enumerate(angles):
                    points[path] = disc.centre + rect(
                        disc.orbit(number), tau * (place + 0.5) / len(ring) - pi
                    )
    return points


def _bearing(survey: WikiSurvey, path: str, centre: complex, points: dict[str, complex]) -> float:
    offsets = (points.get(one, centre) - centre for one in (*survey.targets[path], *survey.linkers[path]))
    return phase(sum(offset / abs(offset) for offset in offsets if offset))
