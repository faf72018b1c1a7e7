"""Document text and file names in GitHub's Markdown, where they must stay text.

Backslashes would not do: GitHub also links bare addresses, `@names` and `#numbers`, except in code.
"""

from itertools import groupby
from re import Match

from kbcheck.text.escaping import inert
from kbcheck.text.patterns import pattern

_BACKTICKS = pattern("`+")
_QUOTED_OR_WORD = pattern(r"(\(?)`([^`]+)`([,.;:?)]*)(?!\S)|\S+")
_PLAIN_WORD = pattern(r"\(?(?:--)?[^\W_]+(?:[-',][^\W_]+)*\)?[,.;:?]?")


def code(text: str) -> str:
    text = inert(text)
    fence = "`" * (max(map(len, _BACKTICKS.findall(text)), default=0) + 1)
    padding = " " if text[:1] in "` " or text[-1:] in "` " else ""
    return f"{fence}{padding}{text}{padding}{fence}"


def prose(sentence: str) -> str:
    """What the sentence quotes in backticks becomes code, and so does every word that is not plainly a word."""
    parts = []
    for is_odd, run in groupby(_QUOTED_OR_WORD.finditer(inert(sentence)), _is_odd):
        if is_odd:
            text = " ".join(found[0] for found in run)
            bare = text.rstrip(",.;:" if "(" in text else ",.;:)") or text
            parts.append(code(bare) + text[len(bare) :])
        else:
            parts += (f"{found[1]}{code(found[2])}{found[3]}" if found[2] else found[0] for found in run)
    return " ".join(parts)


def _is_odd(found: Match[str]) -> bool:
    return not (found[2] or _PLAIN_WORD.fullmatch(found[0]))


def table_row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |\n"
