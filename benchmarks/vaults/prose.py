"""Sentences and the Markdown around them."""

from collections.abc import Callable
from random import Random

from benchmarks.vaults.words import vocabulary

FIRST_HEADING = "Overview"

_SENTENCE_WORDS = range(6, 28)
_OVERSHOOT_BYTES = 150
"""The first headings, and the half of the last sentence that passes the size."""
_VALID_FACTS = (
    "phone: +44 20 7946 0958",
    "IBAN DE89 3704 0044 0532 0130 00",
    "email: office@example.org",
    "ISBN 978-0-306-40615-7",
)
_INVALID_FACTS = ("IBAN DE89 3704 0044 0532 0130 01", "ISBN 978-0-306-40615-8")


class Prose:
    """The text of one page, in one language."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._language = vocabulary().pick_language(rng)

    def words(self, count: int) -> list[str]:
        return self._rng.choices(vocabulary().content, k=count)

    def phrase(self, most: int = 4) -> str:
        return " ".join(self.words(self._rng.randint(1, most))).capitalize()

    def sentence(self, insert: str = "") -> str:
        tokens, space, stop = self._language
        words = self._rng.choices(tokens, k=self._rng.choice(_SENTENCE_WORDS))
        if insert:
            words.insert(self._rng.randrange(1, len(words)), insert if space else f" {insert} ")
        text = space.join(words).rstrip(",")
        return text[0].upper() + text[1:] + stop

    def url(self) -> str:
        host, *path = self.words(3)
        return f"https://{host}.example.org/{self._rng.randint(2015, 2026)}/{'-'.join(path)}"

    def body(self, title: str, size: int, inserts: list[str]) -> str:
        """About `size` bytes, with each insert in a sentence of its own."""
        rng = self._rng
        inserts = inserts + self._some(size, self._inline_kinds()) + self._facts(size)
        extras = self._some(size, self._block_kinds())
        if rng.random() < 0.034:
            inserts.append(f"{self.words(1)[0]}[^1]")
            extras.append(f"[^1]: {self.sentence()}")
        sentences = [self.sentence(insert) for insert in inserts]
        left = size * 0.96 - _OVERSHOOT_BYTES - len("".join(sentences + extras).encode())
        while left > 0 or len(sentences) < 2:
            sentences.append(self.sentence())
            left -= len(sentences[-1].encode()) + 1
        rng.shuffle(sentences)
        blocks = self._paragraphs_and_lists(sentences)
        for extra in extras:
            blocks.insert(rng.randint(1, len(blocks)), extra)
        return "\n\n".join([f"# {title}", f"## {FIRST_HEADING}", *blocks]) + "\n"

    def _paragraphs_and_lists(self, sentences: list[str]) -> list[str]:
        rng = self._rng
        blocks: list[str] = []
        start = 0
        while group := sentences[start : start + rng.randint(2, 5)]:
            style = rng.random()
            if style < 0.2:
                block = "\n".join(f"- {sentence}" for sentence in group)
            elif style < 0.25:
                block = "\n".join(f"{number}. {sentence}" for number, sentence in enumerate(group, 1))
            else:
                block = self._language.space.join(group)
            if start and rng.random() < 0.35:
                block = f"{rng.choice(('##', '##', '###'))} {self.phrase()}\n\n{block}"
            blocks.append(block)
            start += len(group)
        return blocks

    def _some(self, size: int, kinds: list[tuple[float, int, Callable[[], str]]]) -> list[str]:
        """A kind is the share of pages that have it, the bytes from one to the next, and its maker."""
        return [
            make()
            for share, spacing, make in kinds
            # A book-length page has some of everything.
            if self._rng.random() < share or size > 90_000
            for _ in range(1 + size // spacing)
        ]

    def _inline_kinds(self) -> list[tuple[float, int, Callable[[], str]]]:
        rng = self._rng
        return [
            (0.22, 1200, lambda: self.url() if rng.random() < 0.3 else f"[{self.phrase()}]({self.url()})"),
            (0.18, 800, lambda: f"`{'_'.join(self.words(2))}()`"),
            (0.05, 4000, lambda: f"${rng.randint(2, 900)}"),
            (0.027, 2000, lambda: f"$x_{rng.randint(1, 9)} = \\alpha^2$"),
        ]

    def _block_kinds(self) -> list[tuple[float, int, Callable[[], str]]]:
        return [
            (0.18, 6000, self._table),
            (0.09, 4000, lambda: f"> {self.sentence()}"),
            (0.07, 3000, self._fence),
            (0.019, 6000, lambda: f"$$\n\\sum_{{i=1}}^{{{self._rng.randint(2, 99)}}} w_i x_i\n$$"),
            (0.009, 9000, lambda: f"> [!note] {self.phrase()}\n> {self.sentence()}"),
        ]

    def _facts(self, size: int) -> list[str]:
        rng = self._rng
        facts = rng.choices(_VALID_FACTS, k=size // 90_000 + (rng.random() < 0.03))
        return facts + rng.choices(_INVALID_FACTS, k=rng.random() < 0.001)

    def _table(self) -> str:
        rng = self._rng
        rows = [(self.phrase(2), self.phrase(2), self.phrase(2)), ("---", "---", "---")]
        rows += [
            (self.phrase(2), str(rng.randint(1, 5000)), self.phrase(6)) for _ in range(rng.randint(3, 8))
        ]
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)

    def _fence(self) -> str:
        lines = ["{} = {}({}[0], limit=10)".format(*self.words(3)) for _ in range(self._rng.randint(2, 10))]
        return "\n".join(["```python", *lines, "```"])
