"""Whether two files are one page before and after a rename, or only share a template."""

from collections import Counter
from itertools import pairwise

from kbcheck.kb.documents import is_stub, stem_of, title_of
from kbcheck.text.chars import fold
from kbcheck.text.decoding import decode, with_lf_breaks
from kbcheck.text.frontmatter import read_frontmatter
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import list_of

_FEWEST_WORDS_OF_A_STUB = 10
_WORD = pattern(r"\w+")
_HEADING = pattern(r"(?m)^#{1,6} .*")


class _Version:
    def __init__(self, path: str, data: bytes) -> None:
        text = with_lf_breaks(decode(data))
        frontmatter = read_frontmatter(text)
        values = {key: node.value for key, (_, node) in frontmatter.pairs.items()}
        body = text[frontmatter.body_start :]
        self.names = {_words(stem_of(path)), _words(title_of(path, values, body))} - {()}
        self.aliases = set(map(_words, list_of(values.get("aliases"))))
        words = _words(_HEADING.sub("", body))
        # A stub's few words are usually those of every stub.
        is_placeholder = is_stub(values) and len(words) < _FEWEST_WORDS_OF_A_STUB
        self.phrases = Counter(() if is_placeholder else pairwise(("", *words)))


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(fold(text)))


def is_same_page(old_path: str, old_data: bytes, new_path: str, new_data: bytes) -> bool:
    """It has kept its name or title, if only as an alias, or half of its prose."""
    old, new = _Version(old_path, old_data), _Version(new_path, new_data)
    shared = (old.phrases & new.phrases).total()
    return (
        bool(old.names & (new.names | new.aliases))
        or 0 < (old.phrases.total() + new.phrases.total()) <= 4 * shared
    )
