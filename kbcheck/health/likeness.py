"""Which pages are on like subjects, going by the rarer words that they share."""

from collections import Counter, defaultdict
from math import log, sqrt

from kbcheck.health.survey import WikiSurvey
from kbcheck.text.patterns import pattern

_WORD = pattern(r"[^\W\d_\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]{3,}")
# Where words run together or take endings, each pair of letters stands for one.
_PAIR = pattern(r"(?=([\u0e00-\u0e7f\u30a0-\u9fff\uac00-\ud7af]{2}))")
_COMMON = 100
_TELLING = 40


class WordLikeness:
    def __init__(self, survey: WikiSurvey) -> None:
        self._words = {path: _words(f"{path} {reading.opening}") for path, reading in survey.readings.items()}
        self._pages: defaultdict[str, list[str]] = defaultdict(list)
        for path, words in self._words.items():
            for word in words:
                self._pages[word].append(path)

    def nearest(self, path: str) -> list[str]:
        """The pages that share a word with it, the most alike first."""
        scores: Counter[str] = Counter()
        shared = [word for word in self._words[path] if len(self._pages[word]) > 1]
        for word in sorted(shared, key=lambda word: (len(self._pages[word]), word))[:_TELLING]:
            if len(pages := self._pages[word]) <= _COMMON:
                scores.update(dict.fromkeys(pages, round(10 * log(1 + len(self._words) / len(pages)) ** 2)))
        del scores[path]
        return sorted(scores, key=lambda other: (-scores[other] / sqrt(len(self._words[other]) + 50), other))


def _words(text: str) -> set[str]:
    return {*_WORD.findall(text.lower()), *(() if text.isascii() else _PAIR.findall(text))}
