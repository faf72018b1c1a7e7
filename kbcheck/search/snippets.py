"""The part of a passage that best shows why it was found."""

from kbcheck.search.languages import language_of
from kbcheck.search.words import pieces_of, query_terms, terms_of
from kbcheck.text.links import flatten

_WIDTH = 200
_LEAD = 60


def snippet(text: str, query: str) -> str:
    """One line: that with the most words of the query, less any heading, cut to the first of them."""
    language = language_of("", pieces_of(text))
    wanted = {term for terms in query_terms(query, {language: 1}) for term in terms}
    lines = [" ".join(line.split()) for line in flatten(text).split("\n") if line.strip()]
    lines = [line for line in lines if not line.startswith("#")] or lines
    line = max(lines, key=lambda line: len(wanted.intersection(terms_of(line, language))), default="")
    if len(line) <= _WIDTH:
        return line
    found = next((word for word in line.split(" ") if not wanted.isdisjoint(terms_of(word, language))), "")
    at = f" {line} ".find(f" {found} ")
    if len(found) > _WIDTH - _LEAD:
        at += max(0, *(found.find(term) for term in wanted))
    start = max(0, min(at - _LEAD, len(line) - _WIDTH))
    piece = line[start : start + _WIDTH]
    if start:
        piece = f"...{piece[piece.find(' ', 0, _LEAD // 2) + 1 :]}"
    if start + _WIDTH < len(line):
        last_space = piece.rfind(" ", -_LEAD // 2)
        piece = f"{piece[:last_space] if last_space > 0 else piece}..."
    return piece
