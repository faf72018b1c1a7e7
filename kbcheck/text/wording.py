"""A text's words, as they are compared with another's: neither case, punctuation nor markup counts."""

from collections.abc import Iterator, Sequence
from unicodedata import normalize
from zlib import crc32

from kbcheck.text.decoding import decode, encode
from kbcheck.text.patterns import pattern

UNSPACED = "\u0e00-\u0eff\u3005\u3041-\u30fa\u30fc-\u9fff\uf900-\ufaff\U00020000-\U000323af"
"""The letters of scripts that put no space between words, for a character class. Each is taken for a word."""

_WORD = pattern(rf"[^\W_{UNSPACED}]+|[{UNSPACED}]")
_ASCII_WORDS = bytes(
    byte if chr(byte).isalnum() or byte > 127 or byte == 10 else 32 for byte in range(256)
).lower()
_CLAUSE_ENDS = b".,;:!?()|#-"
_CLAUSES = bytes.maketrans(_CLAUSE_ENDS, b"." * len(_CLAUSE_ENDS)).lower()
_NO_PART_OF_A_CLAUSE = b" \t\r\n*_`[]>\"'"
_SHORTEST_CLAUSE = 20
_SKETCH_SIZE = 8
_SHINGLE = 5


def words_of(text: str) -> list[str]:
    return " ".join(lines_of_words(text)).split()


def lines_of_words(text: str) -> list[str]:
    """Each line as its words, with one space between them."""
    # Most lines of English are ASCII without these, and need no regular expression.
    for mark in "" if text.isascii() else "’“”—–…·\xa0":
        text = text.replace(mark, " ")
    lines = decode(encode(text).translate(_ASCII_WORDS)).split("\n")
    return [
        line
        and " ".join(line.split() if line.isascii() else _WORD.findall(normalize("NFKC", line).casefold()))
        for line in lines
    ]


def runs_of(words: Sequence[str], length: int) -> Iterator[tuple[str, ...]]:
    return zip(*(words[start:] for start in range(length)), strict=False)


def sketch_of(text: str) -> list[int]:
    """The lowest checksums of the text's clauses. Two texts that have most clauses in common share some."""
    if not text.isascii():
        text = normalize("NFC", text).replace("。", ".").replace("，", ".").replace("、", ".")
    clauses = encode(text).translate(_CLAUSES, _NO_PART_OF_A_CLAUSE).split(b".")
    return sorted({crc32(one) for one in clauses if len(one) >= _SHORTEST_CLAUSE})[:_SKETCH_SIZE]


def shingles_of(text: str) -> set[tuple[str, ...]]:
    return set(runs_of(words_of(text), _SHINGLE))
