"""Pages whose name, sections, links or length break the wiki's own rules."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from posixpath import basename
from unicodedata import category, normalize

from kbcheck.config import PageRules
from kbcheck.config.settings import NAME_STYLES
from kbcheck.pages.document import Document
from kbcheck.pages.names import link_path, name_key
from kbcheck.pages.record import Flaw
from kbcheck.pages.vocabulary import ATTACHMENT_ENDINGS, FOLDER_PAGES
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import ERROR, plural, shortened
from kbcheck.rules.base.rule import Rule
from kbcheck.rules.conventions.entries import entries_for, near_miss
from kbcheck.system.paths import without_page_ending
from kbcheck.text.chars import fold
from kbcheck.text.links import flatten
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import FILE_START
from kbcheck.topics.topic import Topic

_SEPARATORS = {"kebab-case": "-", "snake_case": "_"}
_TITLE_CASE = "TitleCase"
_DECIMAL_POINT = pattern(r"(?<=\d)\.(?=\d)")
_WORD_START = pattern(r"(?<=[a-z])(?=[A-Z])")
_ORNAMENT = pattern(r"\A[\W_]*(?:\d+(?:\.\d+)*[.)、] ?)?|\{#[\w-]*\}\s*\Z|[*_`]")


class PageShape(Rule):
    name = "page-shape"
    severity = ERROR
    summary = "A page's sections, file name, links or length break a `[[pages]]` entry."
    why = (
        "Pages of one kind are easier to read and to keep when they have one shape. `reason` is `sections`, "
        "`file-name`, `min-links` or `max-lines`, and `subject` is the section that is missing."
    )
    bad = {
        "kbcheck.toml": '[[pages]]\npaths = ["wiki/"]\nsections = ["Summary"]\n',
        "wiki/Hive.md": "## Sumary\n\nA box.\n",
    }
    good = {"wiki/Hive.md": "## Summary\n\nA box.\n"}
    fix = "Unsafe: corrects a heading that is one letter from the missing section's."
    reads = (reads.TEXT, reads.FRONTMATTER)
    is_configured = True

    def applies(self, topic: Topic) -> bool:
        return bool(topic.config.pages)

    def inspect(self, document: Document) -> Iterator[Flaw]:
        if entries := entries_for(document):
            yield from _wrong_name(document, entries)
            yield from _missing_sections(document, [name for entry in entries for name in entry.sections])
            yield from _few_links(document, max(entry.min_links for entry in entries))
            if limits := [entry.max_lines for entry in entries if entry.max_lines]:
                yield from _too_long(document, min(limits))


def fits_name(style: str, file_name: str) -> bool:
    """An index and a README have the names that tools look for."""
    file_name = normalize("NFC", file_name)
    stem = without_page_ending(file_name)
    if stem.lower() in FOLDER_PAGES:
        return True
    if style == _TITLE_CASE:
        return not stem[:1].islower() and all(map(_is_letter, _DECIMAL_POINT.sub("", stem)))
    if style not in _SEPARATORS:
        return any(fnmatchcase(name, normalize("NFC", style)) for name in (file_name, stem))
    words = _DECIMAL_POINT.sub("", stem).split(_SEPARATORS[style])
    return stem == stem.lower() and all(word and all(map(_is_letter, word)) for word in words)


def _is_letter(char: str) -> bool:
    return category(char)[0] in "LMN"


def _wrong_name(document: Document, entries: list[PageRules]) -> Iterator[Flaw]:
    name = basename(document.path)
    style = next(
        (one.file_name for one in entries if one.file_name and not fits_name(one.file_name, name)), ""
    )
    if not style:
        return
    stem = without_page_ending(name)
    words = "".join(char if _is_letter(char) else " " for char in _WORD_START.sub(" ", stem)).split()
    if style == _TITLE_CASE:
        styled = "".join(word[0].upper() + word[1:] for word in words)
    else:
        styled = _SEPARATORS[style].join(words).lower() if style in _SEPARATORS else ""
    better = f" to {styled}{name[len(stem) :]}" if styled else ""
    problem = f"is not in {style}" if style in NAME_STYLES else f"does not match `{style}`"
    advice = f"rename it{better}; `kbcheck mv` keeps the links to it"
    yield Flaw(FILE_START, f"the file's name {problem}", advice, reason="file-name")


def _section_key(heading: str) -> str:
    return " ".join(fold(_ORNAMENT.sub("", flatten(heading))).split()).rstrip(":： ")


def _missing_sections(document: Document, sections: list[str]) -> Iterator[Flaw]:
    if not sections:
        return
    wanted = {_section_key(name): name for name in sections}
    headings = {_section_key(heading.text): heading for heading in document.markdown.headings}
    for key, name in wanted.items():
        if key in headings:
            continue
        title = name.lstrip("# ")
        flaw = Flaw(
            FILE_START, f"the section `{title}` is missing", f"add the heading `## {title}`", name, "sections"
        )
        if miss := near_miss(key, (other for other in headings if other not in wanted)):
            heading = headings[miss.word]
            start = document.text.find(heading.text, heading.start, heading.end)
            span = document.locator.span(start, start + len(heading.text)) if start >= 0 else FILE_START
            is_plain = start >= 0 and fold(heading.text) == miss.word
            advice = f"did you mean `{title}` for `{shortened(heading.text)}`?"
            flaw = flaw._replace(
                span=span, help=advice, repair=((span, title),) if miss.is_sure and is_plain else ()
            )
        yield flaw


def _few_links(document: Document, least: int) -> Iterator[Flaw]:
    if not least:
        return
    paths = {
        without_page_ending(fold(link_path(link.form, link.target))).removeprefix("./")
        for link in document.links
        if not link.cites_source
    }
    count = sum(
        path not in ("", name_key(document.path)) and not path.lower().endswith(ATTACHMENT_ENDINGS)
        for path in paths
    )
    if count < least:
        message = f"it links to {plural(count, 'other page')}, and must link to at least {least}"
        yield Flaw(FILE_START, message, "link to related pages", reason="min-links")


def _too_long(document: Document, most: int) -> Iterator[Flaw]:
    count = document.text.removesuffix("\n").count("\n") + 1
    if count > most:
        message = f"it has {plural(count, 'line')}, and may have at most {most:,}"
        yield Flaw(
            (most + 1, 1, most + 1, 1),
            message,
            "split it into pages that link to each other",
            reason="max-lines",
        )
