"""Whether two files are one page before and after a rename, or only share a template."""

from collections import Counter
from itertools import pairwise

from kbcheck.kb.documents import is_stub, stem_of, title_of
from kbcheck.text.chars import fold
from kbcheck.text.decoding import decode, with_lf_breaks
from kbcheck.text.frontmatter import read_frontmatter
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import list_of

_FEWEST_WORDS_OF_A_STUB = 40
_FOLDER_PAGES = {("index",), ("_index",), ("readme",)}
_WORD = pattern(r"\w+")
_HEADING = pattern(r"(?m)^#{1,6} .*")


class Version:
    def __init__(self, path: str, data: bytes) -> None:
        text = with_lf_breaks(decode(data))
        frontmatter = read_frontmatter(text)
        values = {key: node.value for key, (_, node) in frontmatter.pairs.items()}
        body = text[frontmatter.body_start :]
        self._names = {page_name(path), _words(title_of(path, values, body))} - {(), *_FOLDER_PAGES}
        self._aliases = set(map(_words, list_of(values.get("aliases"))))
        words = _words(_HEADING.sub("", body))
        self._is_placeholder = is_stub(values) and len(words) < _FEWEST_WORDS_OF_A_STUB
        self._phrases = Counter(pairwise(("", *words)))

    def became(self, new: "Version") -> bool:
        """It has kept its name or title, if only as an alias, or half of its prose."""
        # A stub's few words may be those of every stub.
        is_telling = not (self._is_placeholder or new._is_placeholder)
        return bool(self._names & (new._names | new._aliases)) or (is_telling and self.shares_prose(new))

    def shares_prose(self, new: "Version") -> bool:
        shared = (self._phrases & new._phrases).total()
        return 0 < (self._phrases.total() + new._phrases.total()) <= 4 * shared


def page_name(path: str) -> tuple[str, ...]:
    """An index or README goes by the name of its folder."""
    name = _words(stem_of(path))
    return _words(f"/{path}".split("/")[-2]) if name in _FOLDER_PAGES else name


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(fold(text)))
