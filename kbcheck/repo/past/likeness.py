"""Whether two files are one page before and after a rename, or only share a template."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from kbcheck.kb.documents import is_stub, stem_of, title_of
from kbcheck.pages.vocabulary import FOLDER_PAGES
from kbcheck.text.chars import fold
from kbcheck.text.decoding import with_lf_breaks
from kbcheck.text.frontmatter import read_frontmatter
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import list_of

# A phrase is two neighbouring words, so these are texts of 15 and 40 words.
_FEWEST_PHRASES = 14
_FEWEST_PHRASES_OF_A_STUB = 39
_FEWEST_PHRASES_OF_A_TRACE = 6
_FOLDER_PAGES = {(name,) for name in FOLDER_PAGES}
_PLACEHOLDER_TITLES = {
    tuple(title.split())
    for title in (
        "",
        "untitled",
        "title",
        "todo",
        "to do",
        "tbd",
        "wip",
        "stub",
        "draft",
        "placeholder",
        "new page",
        "new note",
    )
}
# Chinese and Japanese put no spaces between words, so there each character is one.
_WORD = pattern(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W\u3040-\u30ff\u3400-\u9fff]+")
_HEADING = pattern(r"(?m)^#{1,6} .*")

Name = tuple[str, ...]


class Version:
    def __init__(self, path: str, text: str) -> None:
        text = with_lf_breaks(text)
        frontmatter = read_frontmatter(text)
        values = {key: node.value for key, (_, node) in frontmatter.pairs.items()}
        body = text[frontmatter.body_start :]
        self.path = path
        self.name = page_name(path)
        title = words_of(title_of(path, values, body))
        self.names = {self.name, title} - _PLACEHOLDER_TITLES - _FOLDER_PAGES
        """Its file's name and its title."""
        self._aliases = set(map(words_of, list_of(values.get("aliases"))))
        self._is_stub = is_stub(values)
        self._lines = Counter(text.splitlines())
        self._words = words_of(_HEADING.sub("", body))
        self._phrases = set(pairwise(self._words))

    def answers_to(self, names: set[Name]) -> set[Name]:
        return names & (self.names | self._aliases)

    def mentions(self, name: Name) -> bool:
        return name not in _PLACEHOLDER_TITLES and f" {' '.join(name)} " in f" {' '.join(self._words)} "

    def is_half_alike(self, new: "Version") -> bool:
        """Whether the two share about as many lines as git asks of a rename. A page may grow by any amount."""
        shared, size = _size(self._lines & new._lines), _size(self._lines)
        return shared > 0 and (2 * shared >= max(size, _size(new._lines)) or 4 * shared >= 3 * size)

    def shares_prose(self, new: "Version") -> bool:
        """Whether the two share half of their prose, however little that is and whoever else has it."""
        if not self._phrases:
            return bool(self._words) and self._words == new._words
        return len(self._phrases) + len(new._phrases) <= 4 * len(self._phrases & new._phrases)

    def shares_own_prose(self, new: "Version", others: Iterable["Version"]) -> bool:
        """Like `shares_prose`, but neither a few words nor a passage that another page has will count."""
        shared = self._phrases & new._phrases
        fewest = _FEWEST_PHRASES_OF_A_STUB if self._is_stub or new._is_stub else _FEWEST_PHRASES
        if len(shared) < fewest or not self.shares_prose(new):
            return False
        common: set[tuple[str, str]] = set()
        for other in others:
            # Any two pages have a few phrases in common.
            if 4 * len(also := shared & other._phrases) >= len(shared):
                common |= also
        own = len(shared) - len(common)
        return own >= fewest and len(self._phrases) + len(new._phrases) - 2 * len(common) <= 4 * own

    def has_trace_in(self, other: "Version") -> bool:
        """Whether the other page may have taken over this one's text, or a good part of it."""
        shared, count = len(self._phrases & other._phrases), len(self._phrases)
        return (
            self.shares_prose(other) or 0 < max(count / 4, min(count, _FEWEST_PHRASES_OF_A_TRACE)) <= shared
        )


def page_name(path: str) -> Name:
    """The words of the file's name, or for an index or README those of its folder's."""
    name = words_of(stem_of(path))
    return words_of(f"/{path}".split("/")[-2]) if name in _FOLDER_PAGES else name


def words_of(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(fold(text)))


def _size(lines: Counter[str]) -> int:
    return sum((len(line) + 1) * count for line, count in lines.items())
