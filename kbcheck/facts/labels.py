"""What a page calls each of its facts."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from kbcheck.facts.characters import WORD_START, composed_length, plain
from kbcheck.facts.fact import Fact
from kbcheck.facts.scan import find_facts
from kbcheck.text.markdown import Heading, Markdown
from kbcheck.text.patterns import pattern

_LONGEST_LABEL = 60
# Every trail below a heading repeats it, so without a bound trails could outgrow the page many times over.
_LONGEST_HEADING = 500
_ABBREVIATIONS = ("Dr", "Mr", "Mrs", "Ms", "St", "No", "ext", "Ltd", "Co")
_SENTENCE_END = pattern(r"[!?] |\." + "".join(rf"(?<!{WORD_START}{word}\.)" for word in _ABBREVIATIONS) + " ")
_LABEL_ENDINGS = (":", "—", "-", "=", "\t")
_LINK_SCHEME = pattern(r"(?i)\]\(<?(?:mailto|tel):\Z")
_LEADING_MARKS = pattern(r"[-+>#|,;\s]*")


class Label(NamedTuple):
    """`text` is None if the label is over-long. `trail` is empty if no heading encloses the fact."""

    text: str | None
    trail: str


def label_facts(page: Markdown, facts: Sequence[Fact], title: str) -> list[Label]:
    """One label for each of the facts, which may be any selection of the page's, in any order."""
    if not facts:
        return []
    text = plain(page.text)
    span_ends = sorted({0, *(fact.end for fact in (*facts, *find_facts(page)))})
    trails = _trails(page.headings, [fact.start for fact in facts])
    labels = []
    for fact in facts:
        earliest = span_ends[bisect_right(span_ends, fact.start) - 1]
        clause = page.text[_clause_start(text, earliest, fact.start) : fact.start]
        link = _LINK_SCHEME.search(clause)
        written = _link_label(clause[: link.start()]) if link else _written_label(clause)
        trail = trails[fact.start]
        if composed_length(written) > _LONGEST_LABEL:
            labels.append(Label(None, trail))
        else:
            labels.append(Label(written or trail or title.strip() or "Untitled", trail))
    return labels


def _clause_start(text: str, earliest: int, end: int) -> int:
    start = max(text.rfind("\n", earliest, end) + 1, earliest)
    return max((stop.end() for stop in _SENTENCE_END.finditer(text, start, end)), default=start)


def _written_label(clause: str) -> str:
    clause = clause.replace("*", "").replace("[", "")
    matchable = plain(clause).rstrip(" ")
    if not matchable.endswith(_LABEL_ENDINGS):
        return ""
    marks = _LEADING_MARKS.match(matchable)
    return clause[marks.end() if marks else 0 : len(matchable) - 1].rstrip()


def _link_label(clause: str) -> str:
    """For the value in `Desk: [write](mailto:`, what stands before the link, or else the link's text."""
    before, _, text = clause.rpartition("[")
    return _written_label(before) or _written_label(f"{text}:")


def _trails(headings: Sequence[Heading], offsets: list[int]) -> dict[int, str]:
    trails = {}
    enclosing: list[Heading] = []
    passed = 0
    trail = ""
    for offset in sorted(offsets):
        reached = bisect_right(headings, offset, lo=passed, key=lambda heading: heading.start)
        if reached > passed:
            for heading in headings[passed:reached]:
                enclosing = [*(outer for outer in enclosing if outer.level < heading.level), heading]
            trail = " > ".join(heading.text[:_LONGEST_HEADING] for heading in enclosing if heading.text)
            passed = reached
        trails[offset] = trail
    return trails
