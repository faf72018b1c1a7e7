"""A cheap way to rule out that a document links to a name, for topics that a run has no other need to parse."""

from kbcheck.text.chars import fold
from kbcheck.text.patterns import pattern

ANYTHING = "\0"

_LINK_TEXT = pattern(r"\[\[[^\[\]\n]*|\][(:][^\n]*")
_WORD = pattern(r"[^\W_]+")


def sketch(data: bytes) -> str:
    """All the text in which a link's target could stand."""
    text = data.decode(errors="replace")
    head = ""
    if text[:200].lstrip("\ufeff \t\r\n").startswith("---") or not text[:200].strip():
        closing = text.find("\n---\n", text.find("---") + 3)
        head = text if closing < 0 else text[:closing]
        if any(escape in head for escape in ("\\u", "\\U", "\\x", "\\\n", "\\\r", "!!")):
            return ANYTHING
    pieces = _LINK_TEXT.findall(text, len(head))
    decoded = [_unescaped(piece) for piece in pieces if "%" in piece]
    return fold(" ".join([head, *pieces, *decoded]))


def _unescaped(piece: str) -> str:
    from urllib.parse import unquote

    return unquote(piece)


def words_of(name: str) -> list[str]:
    return sorted(_WORD.findall(name), key=len, reverse=True)


def may_name(drawn: str, words: list[str]) -> bool:
    return drawn == ANYTHING or all(word in drawn for word in words)
