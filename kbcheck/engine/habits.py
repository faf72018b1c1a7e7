"""When findings that a setting would cure are a wiki's way, and not slips. Reports ask this too."""

from collections.abc import Sequence

from kbcheck.rules.base.finding import Finding

PREFIXES, SPELLING, UNWRITTEN_LINKS = "link-prefixes", "link-spelling", "unwritten-links"
EXTERNAL_SOURCES, DIALECT = "external-sources", "dialect"

_SHARE_OF_PAGES = 0.03
_MANY_PAGES = 30
_MANY_LINKS = 50
_FEW = 5
_NOT_IN_FILE_NAMES = frozenset(':*"<>')


def is_habit(findings: Sequence[Finding], documents: int) -> bool:
    """`findings` share a cause that has a setting, in a topic of so many documents."""
    cause = findings[0].cause
    if cause is None or len(findings) < cause.fold_from:
        return False
    pages = len({finding.path for finding in findings})
    is_widespread = pages >= min(_SHARE_OF_PAGES * documents, _MANY_PAGES)
    if cause.setting == EXTERNAL_SOURCES:
        return is_widespread and pages >= _FEW
    if cause.setting == UNWRITTEN_LINKS:
        # No page can be written under such a name: these come from a program at fault.
        impossible = sum(not _NOT_IN_FILE_NAMES.isdisjoint(finding.subject or "") for finding in findings)
        return (
            is_widespread
            and 2 * impossible < len(findings)
            and min(pages, len({finding.subject for finding in findings})) >= _FEW
        )
    return is_widespread or len(findings) >= _MANY_LINKS
