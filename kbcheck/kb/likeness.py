"""Whether two files are one page before and after a rename, or only share a template."""

from collections import Counter
from itertools import pairwise

from kbcheck.kb.documents import is_stub, stem_of, title_of
from kbcheck.text.chars import fold
from kbcheck.text.decoding import decode, with_lf_breaks
from kbcheck.text.frontmatter import read_frontmatter
from kbcheck.text.patterns import pattern

_WORD = pattern(r"\w+")
_HEADING = pattern(r"(?m)^#{1,6} .*")


class _Version:
    def __init__(self, path: str, data: bytes) -> None:
        text = with_lf_breaks(decode(data))
        frontmatter = read_frontmatter(text)
        values = {key: node.value for key, (_, node) in frontmatter.pairs.items()}
        body = text[frontmatter.body_start :]
        self.names = {_words(stem_of(path)), _words(title_of(path, values, body))} - {()}
        self.phrases = Counter(() if is_stub(values) else pairwise(("", *_words(_HEADING.sub("", body)))))


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(fold(text)))


def is_same_page(old_path: str, old_data: bytes, new_path: str, new_data: bytes) -> bool:
    """It has kept its name, its title, or half of its prose."""
    old, new = _Version(old_path, old_data), _Version(new_path, new_data)
    shared = (old.phrases & new.phrases).total()
    return bool(old.names & new.names) or 0 < (old.phrases.total() + new.phrases.total()) <= 4 * shared
