"""Keys by which pages that do not link to each other are found together. The index lists each mark's pages."""

from collections.abc import Iterator
from functools import lru_cache

from kbcheck.pages.document import Document
from kbcheck.pages.folder_names import language_of
from kbcheck.pages.record import POINTER, STUB, VERBATIM
from kbcheck.pages.roles import ARTICLE, HUB, SOURCE, SUMMARY, UNCHECKED
from kbcheck.pages.vocabulary import CITED_ENDING, ORIGIN_KEYS, PEOPLE
from kbcheck.system.paths import without_page_ending
from kbcheck.text.chars import fold
from kbcheck.text.links import percent_decoded
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import list_of, text_of
from kbcheck.text.wording import sketch_of

IS_HUB = "h"
TITLE = "t"
NAME = "n"
PLURAL = "p"
"""Goes before the mark of a title or name whose plural the page has."""
CLAUSE = "c"
"""One of a sample of the page's clauses."""
KNOWN_AS = "k"
"""Of a source: an address or name that a page may give for it."""
REFERS_TO = "r"
"""Of any other page: an address or name that it gives, and that need not be a link."""
IN_ANY_FOLDER = "/"
"""Starts a name that was given at the end of some path."""

_BETWEEN_DIGITS = pattern(r"[-_. ](?<=\d.)(?=\d)")
_PUNCTUATION = pattern(r"[-_.,:;!?'‘’\"“”()\[\]\s–—·，：；！？（）《》「」]+")
_URL = pattern(r"://(?:www\.)?([^\s<>\"'()\[\]#]+)")
_TRACKING = pattern(r"[?&](?:utm_\w+|fbclid|gclid|si)=[^&]*")
_ENDING = pattern(rf"{CITED_ENDING}(?![A-Za-z0-9])")
_NO_PART_OF_A_PATH = pattern(r"(?s).*[\n`\"|\[\]]")
_BEFORE_A_NAME = pattern(r"[ (,;:=：，、（]")
# The last word, or the one before `of`. A capital S ends an acronym.
_PLURAL_WORD = pattern(r"(?<![^\W_])[^\W\d_]{3,}s(?=[-_ ]of[-_ ]|\Z)")
_NO_PLURAL = pattern(r"(?:ss|[^aeo]us|ics|\A(?:news|https|windows|canvas|rails|teams|basis))\Z")
_SINGULARS = (("s", ""), ("ies", "y"), *((f"{end}es", end) for end in ("s", "x", "z", "ch", "sh", "o")))
_IRREGULAR = (("yses", "ysis"), ("eses", "esis"), ("ices", "ex"), ("ices", "ix"))
_SIGNPOST = pattern(r"(?i)deprecated|redirect|superseded|(?:merged|moved) (?:in)?to \[")
_LONGEST_SIGNPOST = 600
_KIND_KEYS = ("type", "entity_type", "category", "tags")
_LONGEST_PATH = 250
_MOST_WORDS = 16


def marks_of(document: Document, title: str, traits: list[str]) -> list[str]:
    marks = {IS_HUB} if document.role == HUB else set()
    if document.role in (ARTICLE, SUMMARY) and POINTER not in traits and VERBATIM not in traits:
        marks.update(_likeness(document, title))
    if _is_sketched(document, traits):
        marks.update(f"{CLAUSE}{number:x}" for number in sketch_of(document.body))
    if document.settings.policy.edits_sources or document.dialect == "site":
        return sorted(marks)
    if document.role == SOURCE:
        origins = " ".join(text_of(document.values.get(key)) for key in ORIGIN_KEYS)
        marks.update(KNOWN_AS + name for name in (*source_names(document.path), *_addresses(origins)))
    else:
        marks.update(REFERS_TO + name for name in _references(document))
    return sorted(marks)


def counterparts(mark: str) -> tuple[str, ...]:
    """The marks of the pages whose findings depend on who has this one. `CLAUSE` is followed apart."""
    if mark[0] == REFERS_TO:
        return (KNOWN_AS + mark[1:],)
    if mark[0] == PLURAL:
        return (mark[1:],)
    return (mark, PLURAL + mark) if mark[0] in (TITLE, NAME) else ()


def source_names(path: str) -> list[str]:
    """A source's name alone, with its folder, and with any folder. Its formats share these."""
    *folders, name = path.split("/")
    stem = _bare(name.rpartition(".")[0])
    return [stem, IN_ANY_FOLDER + stem, *(f"{_bare(folder)}/{stem}" for folder in folders[-1:])]


def _is_sketched(document: Document, traits: list[str]) -> bool:
    """A site's reference pages are alike by design, as are those on one paper's authors, or that have moved."""
    if document.role not in (ARTICLE, SUMMARY) or document.dialect == "site":
        return False
    if len(body := document.body) < _LONGEST_SIGNPOST and _SIGNPOST.search(body):
        return False
    folder, values = document.path.rpartition("/")[0].rpartition("/")[2], document.values
    kinds = [folder, *(kind for key in _KIND_KEYS if key in values for kind in list_of(values[key]))]
    return {POINTER, STUB, VERBATIM}.isdisjoint(traits) and PEOPLE.isdisjoint(map(fold, kinds))


def _likeness(document: Document, title: str) -> Iterator[str]:
    """A translation that lies beside its original says so in its name or its frontmatter."""
    stem = without_page_ending(document.path.rpartition("/")[2])
    declared = text_of(document.values.get("lang") or document.values.get("language"))
    ending = stem.rpartition(".")[2] if "." in stem else ""
    language = fold(declared) or (fold(ending) if ending and language_of(ending) else "")
    # A summary is often called what the article on its subject is.
    language += "" if document.role == ARTICLE else f" {document.role}"
    title = " ".join(title.split())
    if fold(title) != "untitled":
        yield f"{TITLE}{language}\n{fold(title)}"
    yield from (f"{PLURAL}{TITLE}{language}\n{one}" for one in _singulars(title))
    if name := _bare(stem):
        # A leading underscore sets a folder's own note apart from the one on its subject.
        start = f"{NAME}{language}\n{'_' if stem.startswith('_') else ''}"
        yield start + name
        if not title.endswith("S"):
            yield from (f"{PLURAL}{start}{_bare(one)}" for one in _singulars(stem))


def _singulars(name: str) -> Iterator[str]:
    """Folded, each name that this one may be the plural of."""
    word = _PLURAL_WORD.search(name) if "s" in name else None
    if word and not _NO_PLURAL.search(start := fold(name[: word.end()])):
        for plural, singular in (*_SINGULARS, *_IRREGULAR):
            if start.endswith(plural):
                yield start.removesuffix(plural) + singular + fold(name[word.end() :])


@lru_cache(maxsize=4096)
def _bare(name: str) -> str:
    """`C++` stays apart from `C`, and `1.2` from `12`."""
    return ".".join(_PUNCTUATION.sub("", part) for part in _BETWEEN_DIGITS.split(fold(name)))


def _references(document: Document) -> Iterator[str]:
    """The addresses and file names that a page gives anywhere. A summary also gives its own name."""
    text = document.text
    # A log also lists addresses that are yet to be read.
    if document.role != UNCHECKED:
        yield from _addresses(text)
    for ending in _ENDING.finditer(text):
        before = text[max(ending.start() - _LONGEST_PATH, 0) : ending.start()]
        start = cut.end() if (cut := _NO_PART_OF_A_PATH.match(before)) else 0
        # The resolver knows better where a link to a page leads.
        if ending[0] != ".md" or not before.startswith("](", start - 1):
            yield from _names_ending(before[start:])
    if document.role == SUMMARY:
        yield _bare(without_page_ending(document.path.rpartition("/")[2]).removeprefix("source-"))


@lru_cache(maxsize=4096)
def _names_ending(words: str) -> set[str]:
    """Each name that the words before a file's ending may spell, since nothing shows where one with spaces starts."""
    folder, slash, name = percent_decoded(words).rpartition("/")
    starts = [found.end() for found in _BEFORE_A_NAME.finditer(name)][-_MOST_WORDS:]
    names = {_bare(name[start:]) for start in starts}
    if not slash:
        return names | {_bare(name)}
    last = folder.rpartition("/")[2]
    folders = (f"{_bare(one)}/" for one in (last, _BEFORE_A_NAME.split(last)[-1]))
    return names | {start + _bare(name) for start in (IN_ANY_FOLDER, *folders)}


def _addresses(text: str) -> Iterator[str]:
    return (_TRACKING.sub("", address).rstrip("/.,;") for address in _URL.findall(text))
