"""What a change does, in words, and what in it a reviewer should read first."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from kbcheck.engine.change_summary import ADDED, EDITED, KINDS, MOVED, REMOVED, ChangedFile, ChangeSummary
from kbcheck.rules.base.finding import plural
from kbcheck.rules.damage.losses import FEWEST_WORDS

_MANY_REPLACED_WORDS = 200

# What to read first, in this order.
_SETTING, _SOURCE, _LOSS, _MISHAP, _IGNORE, _INSTRUCTIONS, _REWRITE, _IDLE_SOURCE = range(8)


class Concern(NamedTuple):
    path: str
    reason: str
    line: int = 0
    is_gone: bool = False


def describe_change(change: ChangeSummary) -> str:
    """Empty if it touches no page, source or check."""
    pages = [file for file in change.files if not file.is_source]
    sources = [file for file in change.files if file.is_source]
    parts = [_counts(pages, "page"), _counts(sources, "source")]
    gained, lost = sum(page.gained for page in pages), sum(page.lost for page in pages)
    if gained or lost:
        parts[0] += f" ({_words(gained, lost)})"
    if new := [source for source in sources if source.kind == ADDED]:
        takers = len({page for source in new for page in source.cited_by})
        taken = f" and taken up by {plural(takers, 'page') if takers else 'no page'}"
        parts[1] = parts[1].replace(ADDED, ADDED + taken, 1)
    if change.relaxed:
        parts.append(f"{plural(len(change.relaxed), 'check')} relaxed")
    return "; ".join(filter(None, parts))


def concerns_of(change: ChangeSummary) -> list[Concern]:
    """Gravest first."""
    ranked = [found for file in change.files for found in _concerns_about(file)]
    ranked += (
        (_IGNORE if one.entry else _SETTING, 0, Concern(one.path, str(one), one.span[0]))
        for one in change.relaxed
    )
    return [concern for *_, concern in sorted(ranked)]


def _concerns_about(file: ChangedFile) -> Iterator[tuple[int, int, Concern]]:
    """At most one, after its rank and its order within that."""
    words = _words(file.gained, file.lost)
    if file.kind == REMOVED:
        reason = "source removed" if file.is_source else f"removed, {plural(file.lost, 'word')}"
        yield _SOURCE if file.is_source else _LOSS, -file.lost, Concern(file.path, reason, is_gone=True)
    elif file.has_left_the_checks:
        yield _LOSS, 0, Concern(file.path, "moved to where its links are not checked")
    elif file.is_source:
        if file.kind == ADDED and not file.cited_by:
            yield _IDLE_SOURCE, 0, Concern(file.path, "new source that no page of the change cites")
        elif file.kind in (EDITED, MOVED) and (file.gained or file.lost):
            yield _SOURCE, -file.lost, Concern(file.path, f"source edited, {words}")
        elif file.kind == EDITED and not file.has_words:
            yield _SOURCE, 0, Concern(file.path, "source edited")
    elif file.is_instruction and (file.gained or file.lost):
        yield _INSTRUCTIONS, -file.lost, Concern(file.path, f"instructions, {words}")
    elif file.lost - file.gained >= FEWEST_WORDS:
        yield _LOSS, file.gained - file.lost, Concern(file.path, f"shortened, {words}")
    elif file.lost >= _MANY_REPLACED_WORDS or 0 < file.words_before < 2 * file.lost:
        yield _REWRITE, -file.lost, Concern(file.path, f"rewritten, {words}")
    elif file.mishap:
        yield _MISHAP, 0, Concern(file.path, file.mishap)


def _counts(files: list[ChangedFile], noun: str) -> str:
    counts = Counter(file.kind for file in files)
    kinds = [kind for kind in KINDS if counts[kind]]
    return ", ".join(
        f"{plural(counts[kind], noun) if kind == kinds[0] else format(counts[kind], ',')} {kind}"
        for kind in kinds
    )


def _words(gained: int, lost: int) -> str:
    if gained and lost:
        return f"{plural(gained, 'word')} gained, {lost:,} lost"
    return f"{plural(gained or lost, 'word')} {'gained' if gained else 'lost'}"
