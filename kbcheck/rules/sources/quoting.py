"""Holding a page's quotations against its sources."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from kbcheck.links.lookup import Resolution
from kbcheck.pages.record import Flaw, Link
from kbcheck.pages.roles import SUMMARY
from kbcheck.rules.base.finding import Problem, list_paths, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.topic_view import TopicView
from kbcheck.rules.sources.source_text import is_text_source, text_of_source
from kbcheck.search.languages import language_of, stop_words
from kbcheck.text.patterns import pattern
from kbcheck.text.quoted_source import QuotedSource, QuotedWords

_FEWEST_WORDS = 10
_FAITHFUL = 0.7
_SAME_WORDS = 0.6
_NEARLY_ALL = 0.85
_CLOSE = 0.25
_KEPT_CHARACTERS = 8_000_000
_QUOTED_LINE = pattern(r"\s*\n[ \t>]*")
_SCRIPTS = {
    "cyrillic": pattern("[\u0400-\u04ff]"),
    "korean": pattern("[\uac00-\ud7af]"),
    "japanese": pattern("[\u3041-\u30fa]"),
    "chinese": pattern("[\u3400-\u9fff]"),
    "other": pattern("[\u0370-\u1dff]"),
}


class Cited(NamedTuple):
    texts: list[str]
    """Those of the page's sources that can be read."""
    is_complete: bool
    """The page cites some, and none that cannot be read."""


def misquotations(page: Page, quotations: list[Flaw]) -> Iterator[Problem]:
    by_line: dict[int, list[tuple[Link, Resolution]]] = {}
    for link, found in page.links:
        by_line.setdefault(link.line, []).append((link, found))
    cited = _cited(page)
    for quotation in quotations:
        beside = [pair for line in map(int, quotation.help.split()) for pair in by_line.get(line, ())]
        named = _texts(page, beside)
        if any(link.cites_source and not is_text_source(page, found) for link, found in beside):
            continue
        is_sourced = named or (cited.is_complete and not quotation.reason)
        if is_sourced and (problem := _problem(page, quotation, named, cited.texts)):
            yield problem


def _texts(page: Page, links: list[tuple[Link, Resolution]]) -> list[str]:
    return list(dict.fromkeys(found.path for _, found in links if found.path and is_text_source(page, found)))


def _cited(page: Page) -> Cited:
    """A summary that cites nothing sums up what it links to."""
    citations = [(link, found) for link, found in page.links if link.cites_source]
    texts = _texts(page, page.links if page.record.role == SUMMARY and not citations else citations)
    return Cited(texts, bool(texts) and all(is_text_source(page, found) for _, found in citations))


def _linked(page: Page) -> list[str]:
    return _texts(page, page.links)


def _problem(page: Page, quotation: Flaw, named: list[str], texts: list[str]) -> Problem | None:
    """One that any of the page's sources has is sound, since a link beside it may have another purpose."""
    text, paths = _QUOTED_LINE.sub(" ", quotation.message), list(dict.fromkeys(named + texts))
    if any(_source(page, path).has_verbatim(text.rstrip(".,。")) for path in paths):
        return None
    quoted = QuotedWords(text)
    if quoted.length < _FEWEST_WORDS:
        return None
    stretches = filter(None, (_source(page, path).near(text) for path in paths))
    if any(len(one.held(quoted, quoted.run)) >= _FAITHFUL * len(quoted.words) for one in stretches):
        return None
    held: dict[str, int] = {}
    for path in dict.fromkeys(paths + page.derived(_linked)):
        held[path] = len(_source(page, path).held(quoted, quoted.run))
        if held[path] >= _FAITHFUL * len(quoted.words):
            return None
    paths = named or texts
    if not all(_is_in_language_of(_source(page, path), quoted) for path in paths):
        return None
    names = list(map(page.name_of, paths))
    whose = "source's" if len(names) == 1 else "sources'"
    return Problem(
        quotation.span,
        f"this quotation is not the {whose} words ({list_paths(names, 3)})",
        _advice(page, quoted, paths) if page.advises else "",
        subject=shortened(text, 60),
        other=max(paths, key=held.__getitem__),
    )


def _advice(page: Page, quoted: QuotedWords, paths: list[str]) -> str:
    passages = {path: _source(page, path).closest(quoted) for path in paths}
    path, passage = max(passages.items(), key=lambda pair: pair[1].shared)
    if passage.shared < _CLOSE * len(set(quoted.words)):
        return "no passage comes close: cite where it comes from, or do not give it as a quotation"
    remedy = "copy the source's words, or do not give it as a quotation"
    return f'{remedy}; the closest is {page.name_of(path)}:{passage.line}: "{shortened(passage.text, 300)}"'


def _is_in_language_of(source: QuotedSource, quoted: QuotedWords) -> bool:
    """Otherwise the quotation may be a translation."""
    script, (source_script, language) = _script(quoted.words), _tongue(source)
    if script and script == source_script:
        return True
    # A source may mix languages, or be mostly code.
    needed = _SAME_WORDS if script == source_script else _NEARLY_ALL
    if len(source.held(quoted, 1)) >= needed * len(quoted.words):
        return True
    if not source.sample or script != source_script:
        return False
    own = language_of("", map(str.encode, quoted.words))
    # The shortest words are those of many languages.
    return own == language and any(len(word) > 2 and word in stop_words(own) for word in quoted.words)


@lru_cache(maxsize=4)
def _tongue(source: QuotedSource) -> tuple[str, str]:
    """Its script, and the language of its Latin words."""
    return _script(source.sample), language_of("", map(str.encode, source.sample))


def _script(words: list[str]) -> str:
    """Empty for Latin."""
    initials = "".join([word[0] for word in words if not word.isascii()])
    for name, script in _SCRIPTS.items() if initials else ():
        # Japanese is mostly written in Chinese characters.
        if len(script.findall(initials)) > len(words) / (10 if name == "japanese" else 4):
            return name
    return ""


def _recent_sources(view: TopicView) -> dict[str, QuotedSource]:
    return {}


def _source(page: Page, path: str) -> QuotedSource:
    recent = page.once(_recent_sources)
    if path not in recent:
        while len(recent) > 64 or sum(len(one.text) for one in recent.values()) > _KEPT_CHARACTERS:
            del recent[next(iter(recent))]
        recent[path] = QuotedSource(text_of_source(page, path))
    return recent[path]
