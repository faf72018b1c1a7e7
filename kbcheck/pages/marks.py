"""Keys by which pages that do not link to each other are found together. The index lists each mark's pages."""

from collections.abc import Iterator
from itertools import pairwise

from kbcheck.pages.document import Document
from kbcheck.pages.folder_names import language_of
from kbcheck.pages.record import POINTER, VERBATIM
from kbcheck.pages.roles import ARTICLE, HUB, SOURCE, SUMMARY
from kbcheck.system.paths import without_page_ending
from kbcheck.text.chars import fold
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import Value, text_of

IS_HUB = "h"
IS_SUMMARY = "s"
IS_UNSOURCED_SUMMARY = "u"
"""It does not say which file or address it sums up."""
TITLE = "t"
NAME = "n"
KNOWN_AS = "k"
"""Of a source: an address or name that a page may give for it."""
REFERS_TO = "r"
"""Of any other page: an address or name that it gives, and that need not be a link."""

UNREAD_ENDINGS = (".pdf", ".txt", ".docx", ".epub", ".pptx")
SOURCE_ENDINGS = (".md", *UNREAD_ENDINGS)

_PUNCTUATION = pattern(r"(?<=\d)[-_. ](?=\d)|([-_.,:;!?'’\"()\[\]\s–—·])")
_URL = pattern(r"https?://(?:www\.)?([^\s<>\"'()\[\]#]+)")
# These two look back from a mark inside the match, since `re` finds a literal far faster than a choice.
_SOURCE_PATH = pattern(
    r"/(?:(?<=(raw/))|(?<=(lippings/))|(?<=(sources/)))"
    r"([^\n`\"|\[\]]{1,300}?\.(?:md|pdf|txt|html|docx|epub|pptx)\b|[^\s`\"|\[\]]{1,300}/)"
)
_ARXIV_ID = pattern(r"\.(?<=(?<![\d.])(\d\d[01]\d\.))(\d{5})(?!\d)")
_ORIGIN_LINE = pattern(r"(?im)^[-*> ]{0,4}(?:url|source|link|original)\W{1,6}(https?://\S+)")
_OPENING_LENGTH = 600
_WORD_BREAK = pattern(r"[-_ ]+")
_SUMMARY_AFFIX = pattern(r"\A(?:source|src|summary)[-_ ]+|[-_ ]+summary\Z")
_ORIGIN_KEYS = ("url", "source", "source_url", "sourceUrl", "original_url", "link")


def marks_of(document: Document, title: str, traits: list[str]) -> list[str]:
    marks = {IS_HUB} if document.role == HUB else set()
    if document.role == ARTICLE and POINTER not in traits and VERBATIM not in traits:
        marks.update(_likeness(document, title))
    if document.settings.is_kb or document.dialect == "site":
        return sorted(marks)
    if document.role == SOURCE:
        origins = " ".join(text_of(document.values.get(key)) for key in _ORIGIN_KEYS)
        origins += " " + " ".join(_ORIGIN_LINE.findall(document.body[:_OPENING_LENGTH]))
        names = (*source_names(document.path), *_addresses(origins), f"={_bare(title)}")
        marks.update(KNOWN_AS + name for name in names)
    else:
        references = set(_references(document))
        if document.role == SUMMARY:
            marks.add(IS_SUMMARY)
            if not references and not any(
                link.cites_source or "raw/" in link.target for link in document.links
            ):
                marks.add(IS_UNSOURCED_SUMMARY)
            references.update(_summed_up(document, title))
        marks.update(REFERS_TO + name for name in references)
    return sorted(marks)


def counterpart(mark: str) -> str:
    """The mark of the pages whose findings depend on who has this one. Empty if there are none."""
    if mark[0] == REFERS_TO:
        return KNOWN_AS + mark[1:]
    return mark if mark[0] in (TITLE, NAME) else ""


def source_names(path: str) -> Iterator[str]:
    """Its name with its folder, alone and as a summary's; its arXiv number; each inner folder around it."""
    *folders, name = fold(path).split("/")
    stem = name.rpartition(".")[0]
    yield from ("/".join([*folders[-1:], stem]), stem, f"={_bare(stem)}")
    yield from map("".join, _ARXIV_ID.findall(stem))
    yield from (f"{outer}/{inner}/" for outer, inner in pairwise(folders))


def _likeness(document: Document, title: str) -> Iterator[str]:
    """A translation that lies beside its original says so in its name or its frontmatter."""
    stem = without_page_ending(document.path.rpartition("/")[2])
    declared = text_of(document.values.get("lang") or document.values.get("language"))
    ending = stem.rpartition(".")[2] if "." in stem else ""
    language = fold(declared) or (fold(ending) if ending and language_of(ending) else "")
    yield f"{TITLE}{language}\n{' '.join(fold(title).split())}"
    if name := _bare(stem):
        # A leading underscore sets a folder's own note apart from the one on its subject.
        yield f"{NAME}{language}\n{'_' if stem.startswith('_') else ''}{name}"


def _bare(name: str) -> str:
    """`C++` stays apart from `C`, and `1.2` from `12`."""
    return _PUNCTUATION.sub(lambda found: "" if found[1] else ".", fold(name))


def _references(document: Document) -> Iterator[str]:
    yield from _addresses(document.text[: document.frontmatter.body_start])
    paths = [text for text in _strings(document.values) if text.endswith((*SOURCE_ENDINGS, "/"))]
    in_text = list(map("".join, _SOURCE_PATH.findall(document.text)))
    files = [path for path in in_text if not path.endswith("/")]
    # Only a summary that names no file rests on all of a folder in its prose. Other pages say where things are kept.
    paths += in_text if document.role == SUMMARY and not files else files
    for path in paths:
        *folders, name = fold(path).split("/")
        yield "/".join([*folders[-1:], name.rpartition(".")[0]] if name else [*folders[-2:], ""])


def _summed_up(document: Document, title: str) -> Iterator[str]:
    yield from _addresses(document.body)
    stem = without_page_ending(document.path.rpartition("/")[2])
    yield from (f"={_bare(_SUMMARY_AFFIX.sub('', fold(name)))}" for name in (stem, title))
    # A summary's name often adds the author or the year to its source's.
    words = _WORD_BREAK.split(_SUMMARY_AFFIX.sub("", fold(stem)))
    if len(words) > 2 and not (words[-1].isdigit() and len(words[-1]) < len("2026")):
        yield f"={_bare(' '.join(words[:-1]))}"


def _addresses(text: str) -> Iterator[str]:
    if "://" in text:
        yield from (address.rstrip("/.,;") for address in _URL.findall(text))
    if "rxiv" in text or "rXiv" in text:
        yield from map("".join, _ARXIV_ID.findall(text))


def _strings(value: Value) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
