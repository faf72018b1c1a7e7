"""Titles and aliases as keys, and one automaton that finds them all in a text."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import filterfalse
from unicodedata import normalize

from kbcheck.text.chars import SPACES, is_cjk, is_word_char, lower, trim
from kbcheck.text.literals import finder
from kbcheck.text.patterns import pattern

MAX_TERM_LENGTH = 300

# The letters of lowered Latin, Greek and Cyrillic; `_token_end` takes the rest one at a time.
_COMMON = "0-9a-z\xdf-\xf6\xf8-\u02af\u03ac-\u03ce\u0430-\u0481"
_COMMON_WORD = pattern(f"[{_COMMON}]*")
_SIMPLE_TERM = pattern(f"[{_COMMON}]+(?: [{_COMMON}]+)*")
_PIECE = pattern(f"[{_COMMON}]+|\\w")
_ASCII_BREAKS = bytes(byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256))
_GAP = pattern(f"[{SPACES}]*")
_ASCII_SPACES = "\t\n\x0b\x0c\r"
_CLOSERS = {")": "(", "]": "[", "）": "（", "」": "「"}


def _token_end(lowered: str, start: int) -> int:
    """Where the token ends that starts here: a word, or any other single character."""
    end = _COMMON_WORD.match(lowered, start).end()  # type: ignore[union-attr]
    if lowered[end : end + 1] >= "\x80":
        while end < len(lowered) and is_word_char(lowered[end]):
            end += 1
    return end if end > start else start + 1


def _tokens(lowered: str) -> Iterator[tuple[int, int]]:
    position = 0
    while position < len(lowered):
        if lowered[position] in SPACES:
            position += 1
        else:
            yield position, (position := _token_end(lowered, position))


@lru_cache(maxsize=4096)
def term_key(term: str) -> str | None:
    """What the term matches, or None if it is too short to mean anything.

    The key is the term's lowered tokens joined by spaces. Tabs then set off what else must hold, if anything:
    the punctuation before it (`.NET`), that after it (`C++`), and its exact spelling (`RH`).
    """
    term = normalize("NFC", trim(term))
    lowered = lower(term)
    if len(term) > MAX_TERM_LENGTH or "\0" in term:
        return None
    if len(term) > 3 and _SIMPLE_TERM.fullmatch(lowered):
        return lowered
    tokens = list(_tokens(lowered))
    words = [(start, end) for start, end in tokens if is_word_char(term[start]) or is_cjk(term[start])]
    if not words:
        return None
    start, end = words[0][0], words[-1][1]
    core = " ".join(lowered[left:right] for left, right in tokens if start <= left < end)
    before = "." if term[:start] == "." else ""
    rest = term[end:]
    after = rest[: len(rest) - len(rest.lstrip("+#"))]
    if rest[len(after) : len(after) + 1] in _CLOSERS and _CLOSERS[rest[len(after)]] in term[start:end]:
        after += rest[len(after)]
    short = len(term) <= 3 and not is_cjk(term[start])
    exact = term[start:end] if short and term.isupper() else ""
    if len(term) < 2 or (short and len(term) == 2 and not exact):
        return None
    if end - start == 1 and not (before or after):
        return None
    return f"{core}\t{before}\t{after}\t{exact}" if before or after or exact else core


def tokens_of(key: str) -> list[str]:
    return key.partition("\t")[0].split(" ")


def word_pieces(folded: str) -> set[bytes]:
    """Pieces that a text must share with any term that it holds: runs of common letters, and other letters alone."""
    pieces = set(folded.encode(errors="replace").translate(_ASCII_BREAKS).split())
    mixed = set(filterfalse(bytes.isascii, pieces))
    return (
        (pieces - mixed).union(map(str.encode, _PIECE.findall(b" ".join(mixed).decode())))
        if mixed
        else pieces
    )


def spaced(lowered: str) -> str:
    """The text with every kind of space made a plain one. No offset moves."""
    for space in _ASCII_SPACES if lowered.isascii() else SPACES:
        if space != " " and space in lowered:
            lowered = lowered.replace(space, " ")
    return lowered


class Dictionary:
    """The automaton finds where a term's first two tokens stand; the rest is walked token by token."""

    def __init__(self, keys: Iterable[str]) -> None:
        self._variants: dict[str, list[str]] = {}
        self._prefixes: set[str] = set()
        openings: set[str] = set()
        for key in sorted(keys, key=lambda key: (-len(key), key)):
            core = key.partition("\t")[0]
            self._variants.setdefault(core, []).append(key)
            cut = core.rfind(" ")
            while cut > 0 and core[:cut] not in self._prefixes:
                self._prefixes.add(core[:cut])
                cut = core.rfind(" ", 0, cut)
            first, _, rest = core.partition(" ")
            if second := rest.partition(" ")[0]:
                openings.update((f"{first} {second}", f"{first}  "))
                if not (is_word_char(first[0]) and is_word_char(second[0])):
                    openings.add(first + second)
            else:
                openings.add(first)
        self._find_openings = finder(openings)

    def find(self, text: str, lowered: str) -> Iterator[tuple[int, int, list[str]]]:
        """Each longest match, left to right, with the keys that it satisfies."""
        resume = 0
        # Most hits are inside longer words, which plain letters on either side settle quickly.
        starts = {
            last + 1 - len(opening)
            for last, opening in self._find_openings(spaced(lowered))
            if not ("a" <= lowered[last + 1 : last + 2] <= "z" and "a" <= lowered[last] <= "z")
        }
        for start in sorted(starts):
            if start < resume or (start and is_word_char(lowered[start - 1]) and not is_cjk(lowered[start])):
                continue
            if match := self._longest(text, lowered, start):
                resume = match[1]
                yield match

    def _longest(self, text: str, lowered: str, start: int) -> tuple[int, int, list[str]] | None:
        best = None
        end = _token_end(lowered, start)
        core = lowered[start:end]
        while True:
            if keys := self._variants.get(core):
                plain = len(keys) == 1 and keys[0] == core
                best = (start, end, keys) if plain else _satisfied(keys, text, start, end) or best
            if core not in self._prefixes:
                return best
            following = _GAP.match(lowered, end).end()  # type: ignore[union-attr]
            if following == len(lowered) or (following > end + 1 and lowered.count("\n", end, following) > 1):
                return best
            end = _token_end(lowered, following)
            core = f"{core} {lowered[following:end]}"


def _satisfied(keys: list[str], text: str, start: int, end: int) -> tuple[int, int, list[str]] | None:
    matches: dict[tuple[int, int], list[str]] = {}
    for key in keys:
        _, before, after, exact = key.split("\t") if "\t" in key else (key, "", "", "")
        left, right = start - len(before), end + len(after)
        if text[left:start] != before or text[end:right] != after or (exact and exact != text[start:end]):
            continue
        if not (before and left and is_word_char(text[left - 1])):
            matches.setdefault((left, right), []).append(key)
    if not matches:
        return None
    left, right = max(matches, key=lambda found: found[1] - found[0])
    return left, right, matches[left, right]
