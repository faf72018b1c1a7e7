"""An invented vocabulary, and names made from it."""

from functools import cache
from random import Random
from typing import NamedTuple

_VOCABULARY_SIZE = 40_000
_FUNCTION_WORDS = """the of and to a in is that for it as with on was by are be this from at or an not which
have has but they their can its were more when will all also one than into other these there been each if
we you may only between such most after over about through because however while where both new use first
number time under without should before call"""
_ONSETS = ("", *"bcdfghklmnprstvw", "br", "ch", "cl", "dr", "gr", "pl", "sh", "st", "th", "tr")
_VOWELS = (*"aaeeeiioou", "ai", "ea", "ou")
_ENDINGS = ("", "", "", *"dlmnrst", "ed", "er", "ing", "ly", "nt", "tion")
_MONTHS = ("January", "March", "April", "June", "August", "October", "December")
_ACCENTS = str.maketrans("aeiou", "äéíõü")
_CYRILLIC = str.maketrans("abcdefghijklmnopqrstuvwxyz", "абцдефгхийклмнопщрстувшжыз")


class Language(NamedTuple):
    tokens: list[str]
    """Each repeated by its frequency, since a uniform draw is far quicker than a weighted one."""
    space: str = " "
    stop: str = "."


def invent_word(rng: Random, syllables: int) -> str:
    return "".join(rng.choice(_ONSETS) + rng.choice(_VOWELS) for _ in range(syllables)) + rng.choice(_ENDINGS)


def accented(word: str) -> str:
    return word[:3].translate(_ACCENTS) + word[3:]


def cyrillic(word: str) -> str:
    return word.translate(_CYRILLIC)


def chinese(word: str) -> str:
    codes = word.encode()
    pairs = zip(codes[::2], codes[1::2], strict=False)
    return "".join(chr(0x4E00 + (first * 31 + second) % 3000) for first, second in pairs) or "的"


def _zipf(words: list[str], total: int, flatness: int) -> list[str]:
    scale = total / sum(1 / (rank + flatness) for rank in range(len(words)))
    return [word for rank, word in enumerate(words) for _ in range(round(scale / (rank + flatness)) or 1)]


def _figure(rng: Random) -> str:
    year, day = rng.randint(1950, 2026), rng.randint(1, 28)
    return rng.choice(
        (
            *(str(rng.randint(1, limit)) for limit in (9, 9, 30, 99, 999)),
            str(year),
            str(year),
            f"{rng.randint(1, 99)}%",
            f"{rng.uniform(0, 20):.1f}",
            f"{rng.randint(1000, 900_000):,}",
            f"{year}-{rng.randint(1, 12):02}-{day:02}",
            f"{day} {rng.choice(_MONTHS)} {year}",
        )
    )


class Vocabulary:
    def __init__(self) -> None:
        rng = Random("vocabulary")
        function_words = _FUNCTION_WORDS.split()
        distinct = dict.fromkeys(function_words)
        while len(distinct) < _VOCABULARY_SIZE:
            distinct[invent_word(rng, rng.choice((1, 2, 2) if len(distinct) < 2000 else (2, 2, 3)))] = None
        self.words = list(distinct)[len(function_words) :]
        self.known = frozenset(distinct)
        self.content = _zipf(self.words, 300_000, flatness=10)
        tokens = _zipf(function_words, 230_000, flatness=2) + self.content
        tokens += [f"{word}," for word in rng.choices(self.content, k=28_000)]
        tokens += [word.capitalize() for word in rng.choices(self.content, k=16_000)]
        for markup, count in (
            ("**{}**", 2500),
            ("*{}*", 1000),
            ("({})", 2500),
            ('"{}"', 1000),
            ("{}'s", 2000),
        ):
            tokens += map(markup.format, rng.choices(self.content, k=count))
        tokens += ["-".join(rng.choices(self.content, k=2)) for _ in range(4000)]
        figures = [_figure(rng) for _ in range(10_000)]
        typographic = [form.format(word) for word in self.content[::150] for form in ("“{}”", "{} —", "{}’s")]
        sample = self.content[::3]
        self._languages = {
            "ascii": Language(tokens + figures),
            "typographic": Language(tokens + figures + typographic),
            "accented": Language(tokens + figures + [accented(word) for word in sample]),
            "cyrillic": Language([cyrillic(word) for word in sample] + figures[:2000]),
            "chinese": Language([chinese(word) for word in sample] + ["，"] * 9000, "", "。"),
        }

    def pick_language(self, rng: Random) -> Language:
        return rng.choices(list(self._languages.values()), (45, 37, 12, 3, 3))[0]


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary()


class Namer:
    """Gives no name twice, and none that ordinary prose would often hold by chance."""

    def __init__(self) -> None:
        self._taken = set(vocabulary().known)
        self._uncommon = vocabulary().words[100:8000]

    def name(self, rng: Random, lengths: tuple[int, ...] = (1, 2, 2, 2, 3), foreign: float = 0.17) -> str:
        while True:
            length = rng.choice(lengths)
            words = rng.choices(self._uncommon, k=length) if length > 1 else [invent_word(rng, 3)]
            name = " ".join(words)
            if rng.random() < foreign:
                name = rng.choice((accented, accented, cyrillic, chinese))(name)
            if len(name) > 3 and name not in self._taken:
                self._taken.add(name)
                return name.title() if rng.random() < 0.4 else name.capitalize()
