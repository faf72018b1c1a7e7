"""Whether an entry may be dropped with its link: git can give its words back, and it leads nowhere else."""

from kbcheck.pages.record import Link
from kbcheck.text.chars import fold
from kbcheck.text.decoding import with_lf_breaks
from kbcheck.text.links import percent_decoded
from kbcheck.text.patterns import CONTAINERS, pattern

_LEAD = pattern(CONTAINERS)
_POINTER = pattern(r"\[\[|\]\(|\]\[|\[\^|://|\bwww\.|\bmailto:|<(?:a|img)\s")


def points_elsewhere(text: str) -> bool:
    """Whether the text has a link of any form, a web address or a footnote's mark."""
    return bool(_POINTER.search(text))


def has_words(lines: str) -> bool:
    """The number of a list's item is none."""
    return any(_letters(_LEAD.sub("", line, 1)) for line in lines.split("\n"))


def is_only_a_name(words: str, link: Link) -> bool:
    """Whether what a link shows says no more than its address."""
    return _letters(words) in _letters(percent_decoded(link.target + link.fragment))


def are_committed(lines: str, committed: str) -> bool:
    return {line.strip() for line in lines.split("\n")} <= {
        "",
        *map(str.strip, with_lf_breaks(committed).split("\n")),
    }


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))
