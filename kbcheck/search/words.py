"""Text to index terms: stemmed words, and pairs of characters where a script has no spaces."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import chain, groupby
from unicodedata import combining, normalize

from kbcheck.search.languages import ENGLISH, STEMMER_NAMES, language_by_script, stop_words
from kbcheck.text.chars import is_cjk, is_word_char, lower

_ASCII_WORDS = bytes(
    byte if byte > 127 else ord(chr(byte).lower()) if chr(byte).isalnum() else 32 for byte in range(256)
)
_LONGEST_WORD = 80
_REMEMBERED_PIECES = 100_000
_WORD, _UNSPACED = 1, 2


def pieces_of(text: str) -> list[bytes]:
    """Words, by a split far quicker than a pattern. One that is not ASCII may yet hold several."""
    return text.encode(errors="replace").translate(_ASCII_WORDS).split()


def terms_of(text: str, language: str) -> list[str]:
    return list(chain.from_iterable(map(_terms_by_piece(language).__getitem__, pieces_of(text))))


def name_term(name: str) -> str:
    """One term for a whole title or alias, by which a query that is just that name finds its page first."""
    return "=" + " ".join(words_of(name))


def words_of(text: str) -> list[str]:
    """In lower case, and not stemmed."""
    return [run for piece in pieces_of(text) for _, run in _runs(piece)]


def phrase_of(text: str, language: str) -> str:
    """Its terms in order, each between line breaks, so that a text which holds another has its phrase too."""
    terms: list[str] = []
    for kind, run in chain.from_iterable(map(_runs, pieces_of(text))):
        terms += [_term(run, language)] if kind == _WORD else run
    return "\n".join(["", *terms, ""])


def query_terms(query: str, languages: Mapping[str, int]) -> list[tuple[str, ...]]:
    """For each distinct word, its term in each language. `languages` counts the passages that have each."""
    words: list[str] = []
    for kind, run in chain.from_iterable(map(_runs, pieces_of(query))):
        words += [run] if kind == _WORD else _pairs(run) or [run]
    stopped = stop_words(max(sorted(languages), key=languages.__getitem__, default=ENGLISH))
    words = [word for word in words if word not in stopped] or words
    return sorted({tuple(sorted({_term(word, language) for language in languages})) for word in words})


class _TermsByPiece(dict[bytes, tuple[str, ...]]):
    def __init__(self, language: str) -> None:
        self._language = language

    def __missing__(self, piece: bytes) -> tuple[str, ...]:
        if len(self) >= _REMEMBERED_PIECES:
            self.clear()
        terms: list[str] = []
        for kind, run in _runs(piece):
            terms += [_term(run, self._language)] if kind == _WORD else [*run, *_pairs(run)]
        found = tuple(terms)
        if len(piece) <= _LONGEST_WORD:
            self[piece] = found
        return found


_terms_by_piece = cache(_TermsByPiece)


def _runs(piece: bytes) -> Iterator[tuple[int, str]]:
    if piece.isascii():
        yield _WORD, piece.decode()
        return
    text = lower(normalize("NFKC", piece.decode())).replace("\xad", "")
    for kind, chars in groupby(text, _kind):
        if kind:
            yield kind, "".join(chars)


@cache
def _kind(char: str) -> int:
    return _UNSPACED if _is_unspaced(char) else _WORD if is_word_char(char) else 0


def _is_unspaced(char: str) -> bool:
    is_thai_lao_or_khmer = "\u0e01" <= char <= "\u0edf" or "\u1780" <= char <= "\u17d3"
    return is_cjk(char) or (is_thai_lao_or_khmer and is_word_char(char))


def _pairs(run: str) -> list[str]:
    return [run[at : at + 2] for at in range(len(run) - 1)]


def _term(word: str, language: str) -> str:
    """A Latin stem carries its language, so that a word only ever meets its own stemmer's work."""
    word = word[:_LONGEST_WORD]
    by_script = language_by_script(word)
    if by_script is not None:
        return _stemmer(by_script)(word) or word if by_script else word
    stem = _stemmer(language)(word)
    if not stem.isascii():
        stem = "".join(char for char in normalize("NFD", stem) if not combining(char))
    return f"{language} {stem}"


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    from snowballstemmer import stemmer

    stem: Callable[[str], str] = stemmer(STEMMER_NAMES[language]).stemWord
    return stem
