"""kb's excerpt: the sections of a body that fit a token budget, with a marker for all that is left out."""

from collections.abc import Iterable
from itertools import groupby

from kbcheck.kb.retrieval import estimate_tokens
from kbcheck.text.chars import lower, trim
from kbcheck.text.patterns import pattern

_HEADING = pattern(r" {0,3}#{1,6}(?:[\t\n\f\r ]|\Z)")
_LINE = pattern(r"[^\n]*\n|[^\n]+")
_SECTION_COST = 8
_MARKER_COST = 16


def excerpt(body: str, budget: int, terms: Iterable[str] = ()) -> str:
    if budget <= 0 or estimate_tokens(body) <= budget:
        return body
    sections = _sections(body)
    wanted = [lower(trim(term)) for term in terms if trim(term)]
    has_term = [any(term in text for term in wanted) for text in map(lower, sections)]
    by_priority = sorted(range(len(sections)), key=lambda number: not has_term[number])
    costs = [estimate_tokens(section) + _SECTION_COST for section in sections]
    if costs[0] > budget:
        return _joined(len(sections), {0: _truncated(_cut(sections[0], budget))})
    opening = [0] if _HEADING.match(sections[0]) or len(sections) == 1 else [0, 1]
    kept: dict[int, str] = {}
    for number in (*opening, *by_priority):
        if number not in kept and costs[number] <= budget:
            kept[number] = sections[number]
            budget -= costs[number]
    for number in by_priority:
        if number not in kept and trim((cut := _cut(sections[number], budget)).partition("\n")[2]):
            kept[number] = _truncated(cut)
            break
    return _joined(len(sections), kept)


def _sections(body: str) -> list[str]:
    sections: list[list[str]] = []
    fence = ""
    for line in _LINE.findall(body):
        if not sections or (not fence and _HEADING.match(line)):
            sections.append([])
        sections[-1].append(line)
        bare = trim(line)
        if not fence:
            fence = bare[0] if bare.startswith(("```", "~~~")) else ""
        elif len(bare) >= 3 and not bare.strip(fence):
            fence = ""
    return ["".join(lines) for lines in sections]


def _cut(section: str, budget: int) -> str:
    return section[: max(0, budget - _MARKER_COST) * 4]


def _truncated(cut: str) -> str:
    return f"{cut}\n[... truncated ...]\n"


def _joined(count: int, kept: dict[int, str]) -> str:
    pieces: list[str] = []
    for is_kept, run in groupby(range(count), kept.__contains__):
        numbers = list(run)
        if is_kept:
            pieces += (kept[number] for number in numbers)
        else:
            pieces.append(f"[... {len(numbers)} section{'s' * (len(numbers) > 1)} omitted ...]\n")
    return "".join(pieces)
