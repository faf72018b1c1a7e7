"""What the lists need of a page besides its record: its length, tags, citations, and what its author doubts."""

from collections.abc import Iterator
from typing import NamedTuple

from kbcheck.pages.document import Document
from kbcheck.pages.record import EMBED, Record
from kbcheck.pages.visibility_flags import is_yes, plain_key
from kbcheck.text.chars import fold
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import Value, text_of
from kbcheck.text.spans import blank_out
from kbcheck.text.word_counts import count_words

CONTESTED = "contested"
OUTDATED = "out of date"
UNSURE = "low in confidence"
TO_DO = "to do"

_STATES = {
    state: doubt
    for doubt, states in {
        CONTESTED: "contested disputed contradicted conflicting 有争议 논쟁중 要議論",
        OUTDATED: "stale outdated needsupdate 过时 待更新 要更新",
        UNSURE: "lowconfidence unverified needsverification needsreview 待验证 待核实 검토필요 要確認",
        TO_DO: "todo wip incomplete unfinished needswork 待补充 待完善 未完成 작성중 미완성 作成中",
    }.items()
    for state in states.split()
}
_STATE_KEYS = ("status", "state", "lifecycle", "review", "reviewstatus", "provenancestate")
_LOW = ("low", "verylow", "低", "낮음", "niedrig", "низкая", "bassa", "baja", "faible")
_LOW_SCORE = 0.5
_TASK = pattern(
    r"(?m)^[ \t>]{0,20}(?:(?:[-*+](?: \[ \])?|<!--|%%)[ \t]*)?"
    r"(?:\[!(?i:todo)\]|\*{0,2}(?:TODO|FIXME)\*{0,2}(?:[:：]|[ \t]*\r?$| [-–—(]| (?!lists?\b)[a-z]))"
    r"|(?:[.!?] |[。(（]|<!-- ?|%% ?)\*{0,2}(?:TODO|FIXME)\*{0,2}(?:[:：)）]|[ \t]*(?:-->|%%|\r?$))"
    r"|(?<!\[)\[(?:TODO|FIXME)(?::|\](?![(\[]))"
)
_DISPUTE = pattern(r"(?mi)^>[ \t]*\[!(?:contradiction|conflict|contested|disputed)\]")
_INLINE_TAG = pattern(r"(?<!\S)#([^\W\d_][\w/-]*)")
_CITING_KEY = pattern(
    r"source|(?<!p)refer|cit[ae]|url|doi|arxiv|paper|(?<!d)raw|origin|quelle|font[ei]|来源|출처|出典"
)
_SOURCES = (
    r"(?:\d+\. )?(?:sources?|references?|bibliogra\w+|citations?|evidence|raw|quellen?|font[ei]s?|fuentes?"
    r"|источники?|参考|来源|來源|出处|출처|참고|出典)(?![a-z])"
)
_SOURCES_HEADING = pattern(rf"(?i){_SOURCES}")
# A template's heading with nothing under it names no source.
_NOTHING_FOLLOWS = r"[:：*_\s-]*+(?:(?:none(?: yet)?|n/a|tbd|todo)[.*_\s]*+)?(?:\Z|(?<=\n)#{1,2} )"
_CITING_WORDS = pattern(
    rf"(?mi)://|^\[\^|\^\[|\barxiv\b|\bdoi:|\bet al\b|^[#>*_ \t-]{{1,9}}{_SOURCES}(?!{_NOTHING_FOLLOWS})"
)
_SURELY_LONG = 3000
_OPENING = 1200


class PageReading(NamedTuple):
    opening: str
    """The start of its body."""
    words: int
    """Outside its headings. Of a long page, only those at its start."""
    shows_more: bool
    """It has an embed, a formula or a block of code, which say more than their words."""
    tags: tuple[str, ...]
    doubts: dict[str, str]
    """Each with the words that mark it."""
    names_a_source: bool
    """In any way but a link to a file."""
    source_sections: list[range]
    """The lines under each heading such as `Sources`."""


def read_page(document: Document, record: Record) -> PageReading:
    page, values = document.markdown, document.values
    tags = _tags(document)
    start = page.body_start
    opening = page.text[: start + _SURELY_LONG]
    unsaid = [*page.comments, *((heading.start, heading.end) for heading in page.headings)]
    body = blank_out(
        opening, [(first, min(end, len(opening))) for first, end in unsaid if first < len(opening)]
    )
    return PageReading(
        opening=page.text[start : start + _OPENING],
        words=count_words(body[start:]),
        shows_more=bool(page.math)
        or any(link.flags & EMBED for link in record.links)
        or any(mark in opening for mark in ("```", "~~~", "![", "<img", "<iframe", "{{", "{%", "--8<--")),
        tags=tags,
        source_sections=list(_source_sections(document)),
        doubts=_doubts(document, tags),
        names_a_source=any(_cites(key, value) for key, value in values.items())
        or bool(_CITING_WORDS.search(page.text, start)),
    )


def _source_sections(document: Document) -> Iterator[range]:
    headings = document.markdown.headings
    ends = [*(heading.start for heading in headings[1:]), len(document.text)]
    for heading, end in zip(headings, ends, strict=False):
        if heading.level > 1 and _SOURCES_HEADING.match(heading.text):
            first, _, last, _ = document.locator.span(heading.start, end)
            yield range(first, last + 1)


def _cites(key: str, value: Value) -> bool:
    return bool(value) and isinstance(value, str | list | dict) and bool(_CITING_KEY.search(key.lower()))


def _tags(document: Document) -> tuple[str, ...]:
    value = document.values.get("tags")
    written = list(map(text_of, value)) if isinstance(value, list) else text_of(value).split(",")
    if isinstance(value, str) and "," not in value and "#" in value:
        written = value.split()
    if document.dialect in ("obsidian", "logseq", "foam"):
        written += _INLINE_TAG.findall(document.markdown.visible, document.markdown.body_start)
    return tuple(dict.fromkeys(tag for one in written if (tag := one.strip(" #[]"))))


def _doubts(document: Document, tags: tuple[str, ...]) -> dict[str, str]:
    doubts = {
        doubt: f"the tag `{tag}`"
        for tag in tags
        if (doubt := _STATES.get(plain_key(fold(tag.removeprefix("status/")))))
    }
    for written, value in document.values.items():
        key, said = plain_key(written), text_of(value)
        if key in _STATE_KEYS:
            doubt = _STATES.get(plain_key(fold(said)))
        elif key == "confidence":
            is_low = plain_key(said) in _LOW or (isinstance(value, float) and value < _LOW_SCORE)
            doubt = UNSURE if is_low else None
        elif key in ("contradictions", "contradictedby") and value and isinstance(value, list):
            doubts[CONTESTED] = f"`{written}`"
            continue
        else:
            doubt = _STATES.get(key) if is_yes(value) else None
        if doubt:
            doubts[doubt] = f"`{written}: {said}`"
    page = document.markdown
    for doubt, shape, signs in ((TO_DO, _TASK, ("TODO", "FIXME", "[!")), (CONTESTED, _DISPUTE, ("[!",))):
        if any(sign in page.text for sign in signs) and (
            found := shape.search(blank_out(page.text, page.code), page.body_start)
        ):
            doubts.setdefault(doubt, f"line {document.locator.span(*found.span())[0]}")
    return doubts
