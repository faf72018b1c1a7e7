"""When findings that a setting would cure are enough for `init` to write it down. The next steps ask this too."""

from collections.abc import Sequence

from kbcheck.rules.base.finding import FOLD_FROM, Finding

_SHARE_OF_PAGES = 0.03
_MANY_PAGES = 30


def is_worth_a_setting(findings: Sequence[Finding], documents: int) -> bool:
    """Whether findings with one cause lie on enough of a topic's documents to be its way, and no slips."""
    pages = len({finding.path for finding in findings})
    # A setting that makes links work costs nothing, even for one hub. One that only lowers findings does.
    cause = findings[0].cause
    evidence = len(findings) if cause and cause.is_one_edit else pages
    return evidence >= FOLD_FROM and pages >= min(_SHARE_OF_PAGES * documents, _MANY_PAGES)
