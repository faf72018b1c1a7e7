"""The parts of a page that are not its author's running prose, so that nobody would put a link there."""

from collections.abc import Iterator

from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import Range

_LISTED_OR_VERBATIM = pattern(
    r"(?i)[\W\d_]*(?:references?|bibliography|works cited|citations|footnotes|sources|literatur(?:verzeichnis)?|quellen"
    r"|références|bibliographie|referencias|referências|bibliograf[ií]a|fuentes|fontes|riferimenti|литература|источники"
    r"|参考(?:文献|资料|資料)|참고 ?(?:문헌|자료)"
    r"|(?:(?:full|verbatim|raw) )?(?:transcript|translation)|(?:full|original) text|übersetzung|wortlaut|traduction"
    r"|traducción|tradução|перевод|(?:中文|全文|原文)?(?:翻译|翻譯|译文|翻訳)|原文|全文|번역|원문)\W*"
)
_CITATION_LINE = pattern(r"\n(?:[-*+] )?(?:\[\d{1,3}\] |\[\^[^\]\s]{1,100}\]:)[^\n]*")
_CREDIT_LINE = pattern(
    r"(?i)\n(?:[-*+] )?[*_]{0,2}(?:(?:generated|created|compiled|written|transcribed|translated|exported)"
    r"(?: (?:by|with|via|using) |[*_]{0,2}:)|(?:source|author|来源|作者)[*_]{0,2}[:：])[^\n]*"
)
# What follows the link is about that page.
_GLOSSED_LINK = pattern(r"\n[-*+] \[\[[^\[\]\n]{1,300}\]\] [-–—]{1,2} [^\n]*")
_BLOCK_MARK = pattern(r"(?i)(?<![a-z])(?:(start|begin)|end|stop)(?![a-z])|\A(?:<!--|%%)\s*/")
_MARK_LENGTH = 200


def borrowed_ranges(page: Markdown) -> list[Range]:
    """Reference lists, credits, verbatim text and generated blocks. Sorted, and none overlaps another."""
    lines = [found.span() for found in _CITATION_LINE.finditer(page.visible, page.body_start)]
    # These start with the LF before the line, which `re` finds far faster than `^`.
    text = "\n" + page.visible
    for kind in (_CREDIT_LINE, _GLOSSED_LINK):
        lines += ((found.start(), found.end() - 1) for found in kind.finditer(text, page.body_start))
    merged: list[Range] = []
    for start, end in sorted([*_sections(page), *_generated_blocks(page), *lines]):
        if merged and start <= merged[-1][1]:
            start, end = merged[-1][0], max(end, merged.pop()[1])
        merged.append((start, end))
    return merged


def _sections(page: Markdown) -> Iterator[Range]:
    opened = None
    for heading in page.headings:
        if opened and heading.level <= opened.level:
            yield opened.start, heading.start
            opened = None
        # A page's title says what it is about, which may be translation.
        if (
            not opened
            and (heading.level > 1 or heading is not page.headings[0])
            and _LISTED_OR_VERBATIM.fullmatch(heading.text[:100])
        ):
            opened = heading
    if opened:
        yield opened.start, len(page.text)


def _generated_blocks(page: Markdown) -> Iterator[Range]:
    """The ranges that a tool will overwrite, marked by a comment at each end."""
    opened = None
    for start, end in page.comments:
        if end - start <= _MARK_LENGTH and (mark := _BLOCK_MARK.search(page.text[start:end])):
            if mark[1]:
                opened = start if opened is None else opened
            elif opened is not None:
                yield opened, end
                opened = None
