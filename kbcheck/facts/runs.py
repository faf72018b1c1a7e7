"""Values written in groups, whose end has to be guessed."""

from collections.abc import Iterator

from kbcheck.facts.characters import WORD_END, continues_word
from kbcheck.text.patterns import pattern

_GROUP = pattern(r"[A-Za-z0-9]+")
_SEPARATE_WORD = pattern(rf"[A-Za-z]++(?![0-9])|(?<=[ (])[0-9]{{1,2}}(?i:am|pm|h|hrs?|st|nd|rd|th){WORD_END}")


class Groups:
    """The groups of letters and digits in `text[start:end]`, less a last one that stops in mid-word.

    Such a group may begin the next word, as in `… 0958 9am`. Otherwise, as in `… 01xx`, the value is written
    in a way that its shape does not foresee, and `is_whole` is false: what is left must not be reported.
    """

    def __init__(self, text: str, start: int, end: int, *, has_suffix: bool = False) -> None:
        found = list(_GROUP.finditer(text, start, end))
        self.is_whole = True
        if not has_suffix and continues_word(text, end):
            self.is_whole = _SEPARATE_WORD.match(text, found.pop().start()) is not None
        self.groups = [group[0] for group in found]
        self.ends = [group.end() for group in found]
        self.end = self.ends[-1] if found else start

    def beginnings(self, longest: int) -> Iterator[tuple[str, int]]:
        """The run and each shorter one, longest first: its groups joined, and where it ends."""
        value = "".join(self.groups)
        length = len(value)
        for group, end in zip(reversed(self.groups), reversed(self.ends), strict=True):
            if length <= longest:
                yield value[:length], end
            length -= len(group)
