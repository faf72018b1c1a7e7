"""Where a page names terms in plain prose."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import combining, is_normalized, normalize

from kbcheck.text.chars import lower, trim
from kbcheck.text.links import LABEL
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import Range, blank_out
from kbcheck.text.terms import Dictionary

_WIKILINK_OR_FOOTNOTE = r"\[[^\[\]\n]*+\]\](?:\([^()\s]{0,2000}+\))?|\^[^\[\]\s]++\]"
_UNLABELLED = pattern(rf"\[(?:{_WIKILINK_OR_FOOTNOTE})")
_BRACKETED = pattern(
    rf"\[(?:{_WIKILINK_OR_FOOTNOTE}"
    rf"|{LABEL}\]"
    r"(?:\((?:[^()\n]{1,2000}+|\([^()\n]{0,200}+\)){0,20}\)"
    r"|\[[^\[\]\n]*+\]|:[ \t]*+(?:[^\s\[]*[/#.]\S++)[^\n]{0,300}+))"
)
_URL_REST = pattern(r"://[^ \t\n\f\r<>()\[\]]*")
_WWW = pattern(r"www\.(?<![a-z0-9_]www\.)[^ \t\n\f\r<>()\[\]]*")
_SCHEME_BEFORE = pattern(r"[a-z][a-z0-9+.-]*\Z")
_AT_DOMAIN = pattern(r"@[\w-]++\.[\w.-]+")
_LOCAL_PART = pattern(r"[\w.%+-]+\Z")
_TAG = pattern(r"</?[a-z][a-z0-9-]*+(?:\s[^<>]{0,2000}+)?/?>")
_HTML_LINK = pattern(r"<(a)\b(?:[^<]{1,4000}+|<(?!/?\1\b)){0,50}</\1>")
_SURROGATE = pattern("[\ud800-\udfff]")
_CLUSTER = pattern(r"(?s).?[^\0-\u02ff]+")
_SENTENCE_END = pattern(r"\n|[.!?](?=[ \t\r\n]|\Z)")
_SENTENCE_LIMIT = 300


class Occurrence(NamedTuple):
    start: int
    end: int
    keys: list[str]


def find_occurrences(page: Markdown, dictionary: Dictionary) -> Iterator[Occurrence]:
    text = page.visible
    if not text.isascii():
        text = _without_surrogates(text)
    lowered = lower(text)
    lowered = blank_out(lowered, _masks(page, lowered))
    if text.isascii() or is_normalized("NFC", text):
        return (Occurrence(*match) for match in dictionary.find(text, lowered))
    masked = "".join("\0" if hidden == "\0" else char for char, hidden in zip(text, lowered, strict=True))
    return _find_in_decomposed(masked, dictionary)


def _without_surrogates(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        return _SURROGATE.sub("x", text)
    return text


def _masks(page: Markdown, lowered: str) -> list[Range]:
    body = page.body_start
    masks = [(0, body), *((heading.start, heading.end) for heading in page.headings)]
    has_labels = "](" in lowered or "][" in lowered or "]:" in lowered
    masks += (found.span() for found in (_BRACKETED if has_labels else _UNLABELLED).finditer(lowered, body))
    if "://" in lowered:
        for found in _URL_REST.finditer(lowered, body):
            scheme = _SCHEME_BEFORE.search(lowered, max(0, found.start() - 12), found.start())
            masks.append(((scheme or found).start(), found.end()))
    if "www." in lowered:
        masks += (found.span() for found in _WWW.finditer(lowered, body))
    if "@" in lowered:
        for found in _AT_DOMAIN.finditer(lowered, body):
            local = _LOCAL_PART.search(lowered, max(0, found.start() - 64), found.start())
            masks.append(((local or found).start(), found.end()))
    if "<" in lowered:
        masks += (found.span() for markup in (_TAG, _HTML_LINK) for found in markup.finditer(lowered, body))
    return masks


def _find_in_decomposed(text: str, dictionary: Dictionary) -> Iterator[Occurrence]:
    """Search the composed text, and give offsets in the text as it is."""
    pieces: list[str] = []
    composed_offsets, lost = [0], [0]
    done = 0
    for start, end in _clusters(text):
        composed = normalize("NFC", text[start:end])
        if composed != text[start:end]:
            pieces += (text[done:start], composed)
            done = end
            lost.append(lost[-1] + end - start - len(composed))
            composed_offsets.append(end - lost[-1])
    whole = "".join([*pieces, text[done:]])
    for start, end, keys in dictionary.find(whole, lower(whole)):
        start, end = (offset + lost[bisect_right(composed_offsets, offset) - 1] for offset in (start, end))
        yield Occurrence(start, end, keys)


def _clusters(text: str) -> Iterator[Range]:
    """Each letter together with the marks, or Hangul vowels and finals, that follow it."""
    for run in _CLUSTER.finditer(text):
        start = run.start()
        for position in range(run.start() + 1, run.end()):
            char = text[position]
            if not (combining(char) or "\u1160" <= char <= "\u11ff") or position - start > 30:
                yield start, position
                start = position
        yield start, run.end()


def sentence_around(text: str, start: int, end: int) -> Range:
    """The sentence that holds the span, cut to 300 characters around it, as kb quotes a mention."""
    left = max(0, start - _SENTENCE_LIMIT - 1)
    for stop in _SENTENCE_END.finditer(text, left, start + 1):
        if stop.end() <= start:
            left = stop.end()
    following = _SENTENCE_END.search(text, end, end + _SENTENCE_LIMIT + 2)
    right = (
        following.end() - (following[0] == "\n") if following else min(len(text), end + _SENTENCE_LIMIT + 1)
    )
    if right - left > _SENTENCE_LIMIT:
        reach = max(0, (_SENTENCE_LIMIT - (end - start)) // 2)
        left, right = max(left, start - reach), min(right, end + reach)
    kept = trim(text[left:right])
    left = text.index(kept, left)
    return left, left + len(kept)
