"""Keys by which pages that do not link to each other are found together. The index lists each mark's pages."""

from collections.abc import Iterator
from itertools import pairwise

from kbcheck.pages.document import Document
from kbcheck.pages.folder_names import language_of
from kbcheck.pages.names import name_key
from kbcheck.pages.record import PLAIN, POINTER, VERBATIM, Link
from kbcheck.pages.roles import ARTICLE, HUB, SOURCE, SUMMARY, UNCHECKED
from kbcheck.system.paths import without_page_ending
from kbcheck.text.chars import fold
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import Value, text_of

IS_HUB = "h"
IS_SUMMARY = "s"
IS_UNSOURCED_SUMMARY = "u"
"""It does not say which file or address it sums up."""
IS_EMPTY_CAPTURE = "e"
"""A clipper's headings and labels, with no text under them."""
LISTS = "l"
"""Of a hub: a page whose file it names in code, without a link."""
TITLE = "t"
NAME = "n"
KNOWN_AS = "k"
"""Of a source: an address or name that a page may give for it."""
REFERS_TO = "r"
"""Of any other page: an address or name that it gives, and that need not be a link."""

UNREAD_ENDINGS = (".pdf", ".txt", ".docx", ".epub", ".pptx")
SOURCE_ENDINGS = (".md", *UNREAD_ENDINGS)

_PUNCTUATION = pattern(r"(?<=\d)[-_. ](?=\d)|([-_.,:;!?'‘’\"“”()\[\]\s–—·，：；！？（）《》「」])")
_URL = pattern(r"https?://(?:www\.)?([^\s<>\"'()\[\]#]+)")
# These two look back from a mark inside the match, since `re` finds a literal far faster than a choice.
_SOURCE_PATH = pattern(
    r"/(?:(?<=(raw/))|(?<=(lippings/))|(?<=(sources/)))"
    r"([^\n`\"|\[\]]{1,300}?\.(?:md|pdf|txt|html|docx|epub|pptx)\b|[^\s`\"|\[\]]{1,300}/)"
)
_QUOTED_PATH = pattern(r"`([^`\n*]{1,300}\.(?:md|pdf|txt|docx|epub|pptx))`")
_TRACKING = pattern(r"(?<=[?&])(?:utm_\w+|fbclid|gclid|igsh|si|spm\w*|ref|ref_src|share_\w+)=[^&]*&?")
_TELLING_SEGMENT = pattern(r"/[^/.]*[\d-][^/.]*(?:\.s?html)?/?\Z")
_EMPTY_FORM = pattern(r"(?:\s*\n)?(?:(?:#.*|(?:- )?\*\*[^*\n]+\*\*.{0,100})\n\s*){2,12}#.*\s*")
_WORD = pattern(r"[^\W_]+")
_OMISSION = pattern(r"\.\.\.|[…*]")
_COPY_OR_YEAR = pattern(r"(?: ?\(\d\)|[-_ ]\(?20\d\d\)?)\Z")
_PHRASE, _LONGEST_START = 3, 6
_UNSPACED_PHRASE = 8
_LAST_SPACED_LETTER = "\u0dff"
"""Thai, Chinese and Japanese, which put no spaces between words, come after it."""
_SHORTEST_START = len("week4")
_ARXIV_ID = pattern(r"\.(?<=(?<![\d.])(\d\d[01]\d\.))(\d{5})(?!\d)")
_ORIGIN_LINE = pattern(
    r"(?im)^[-*> ]{0,4}(?:url|source|link|original|quelle|fonte|fuente|источник|(?:原文)?(?:链接|連結|地址)|原文|来源"
    r"|來源|出典|출처|원문)\W{1,6}(https?://\S+)"
)
_LABELLED_SLUG = pattern(r"ource[:=] ?([^\W_]+(?:[-_][^\W_]+)+)")
_LOGGED_SUBJECT = pattern(r"(?m)^##+ [^|\n]{0,40}(?i:ingest)[\w-]{0,20} *\|(.{1,300})$")
_OPENING_LENGTH = 600
_WORD_BREAK = pattern(r"[-_ ]+")
_SUMMARY_AFFIX = pattern(r"\A(?:source|src|summary)[-_ ]+|[-_ ]+summary\Z")
_ORIGIN_KEYS = ("url", "source", "source_url", "sourceUrl", "original_url", "link")


def marks_of(document: Document, title: str, traits: list[str]) -> list[str]:
    marks = {IS_HUB} if document.role == HUB else set()
    if document.role == ARTICLE and POINTER not in traits and VERBATIM not in traits:
        marks.update(_likeness(document, title))
    if document.role == HUB:
        marks.update(LISTS + name_key(path) for path in _QUOTED_PATH.findall(document.body))
    if document.settings.policy.edits_sources or document.dialect == "site":
        return sorted(marks)
    if document.role == SOURCE:
        origins = " ".join(text_of(document.values.get(key)) for key in _ORIGIN_KEYS)
        origins += " " + " ".join(_ORIGIN_LINE.findall(document.body[:_OPENING_LENGTH]))
        names = (*source_names(document.path), *_addresses(origins), f"={_bare(title)}")
        marks.update(KNOWN_AS + name for name in names)
        if len(document.body) < _OPENING_LENGTH and _EMPTY_FORM.fullmatch(document.body):
            marks.add(IS_EMPTY_CAPTURE)
    else:
        references = set(_references(document))
        if document.role == SUMMARY:
            marks.add(IS_SUMMARY)
            if not references and not any(
                link.cites_source or "raw/" in link.target for link in document.links
            ):
                marks.add(IS_UNSOURCED_SUMMARY)
            references.update(_summed_up(document, title))
        references.update(_alluded_to(document, title))
        marks.update(REFERS_TO + name for name in references)
    return sorted(marks)


def counterpart(mark: str) -> str:
    """The mark of the pages whose findings depend on who has this one. Empty if there are none."""
    if mark[0] == REFERS_TO:
        return KNOWN_AS + mark[1:]
    return mark if mark[0] in (TITLE, NAME) else ""


def source_names(path: str) -> Iterator[str]:
    """Its name with its folder, alone, as a summary's and cut short; its arXiv number; each inner folder around it."""
    *folders, name = fold(path).split("/")
    stem = name.rpartition(".")[0]
    yield from ("/".join([*folders[-1:], stem]), stem, f"={_bare(stem)}")
    yield f"={_bare(_COPY_OR_YEAR.sub('', stem))}"
    # A name with only a word or two more, such as `part 2`, is another source's.
    words = _WORD.findall(stem)[:-_PHRASE]
    for count in range(1, min(len(words), _LONGEST_START) + 1):
        yield from _start(words[:count])
    yield from _headline(stem)
    yield from map("".join, _ARXIV_ID.findall(stem))
    yield from (f"{outer}/{inner}/" for outer, inner in pairwise(folders))


def _start(words: list[str]) -> Iterator[str]:
    """A date starts many names."""
    letters = "".join(words)
    if len(letters) >= _SHORTEST_START and not (letters.isdigit() and len(letters) <= len("20260504")):
        yield f"^{' '.join(words)}"


def _headline(name: str) -> Iterator[str]:
    """Clippers and summaries cut a long title, or add the site's name."""
    words = [word for word in _WORD.findall(name) if not word.isdigit()]
    return _start(words[:_LONGEST_START] if len(words) > _LONGEST_START else [])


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
    paths = []
    for text in _strings(document.values):
        if text.endswith((*SOURCE_ENDINGS, "/")):
            paths.append(text)
        yield from _loosely_cited(text)
    yield from (f"={_bare(link.target)}" for link in document.links if link.cites_source and _is_slug(link))
    in_text = list(map("".join, _SOURCE_PATH.findall(document.text)))
    files = [path for path in in_text if not path.endswith("/")]
    # Only a summary that names no file rests on all of a folder in its prose. Other pages say where things are kept.
    paths += in_text if document.role == SUMMARY and not files else files
    # A list may give the folder only once, and only its quotes show where `README.md at main.md` ends.
    if files:
        paths += _QUOTED_PATH.findall(document.text)
    for path in paths:
        *folders, name = fold(path).split("/")
        stem = name.rpartition(".")[0]
        if _is_unique(stem):
            yield f"={_bare(stem)}"
        else:
            yield "/".join([*folders[-1:], stem] if name else [*folders[-2:], ""])
        if omission := _OMISSION.search(stem):
            words = _WORD.findall(stem[: omission.start()])
            yield from _start(words[:_LONGEST_START])
            # The last word may be cut in two.
            if len(words) >= _PHRASE:
                yield from _start(words[:-1][:_LONGEST_START])


def _is_slug(link: Link) -> bool:
    return link.form == PLAIN and "." not in link.target and "/" not in link.target


def _loosely_cited(value: str) -> Iterator[str]:
    """What else a value of the frontmatter may mean: a bundle, or the start of a name."""
    is_file = value.endswith(SOURCE_ENDINGS)
    if not (is_file or ("/" in value and _SOURCE_PATH.search(f"{value}.md"))) or "://" in value:
        return
    *folders, name = fold(value).split("/")
    if not is_file:
        if name:
            yield f"{folders[-1]}/{name}/"
        if len(words := _WORD.findall(name)) > 1:
            yield from _start(words[:_LONGEST_START])
    elif name in ("readme.md", "index.md"):
        yield "/".join([*folders[-2:], ""])


def _is_unique(stem: str) -> bool:
    """Too long for two sources to share by chance: in another folder, it is the same one, moved or copied."""
    words = _WORD.findall(stem)
    return sum(not word.isdigit() for word in words) > _PHRASE or any(
        len(word) >= _UNSPACED_PHRASE and min(word) > _LAST_SPACED_LETTER for word in words
    )


def _alluded_to(document: Document, title: str) -> Iterator[str]:
    """The sources that a page takes its title from, links to on the web, names after `source:`, or logs."""
    if document.role == UNCHECKED:
        names = _LOGGED_SUBJECT.findall(document.body)
    else:
        yield from _addresses(document.body)
        names = [*([title] if _is_unique(title) else []), *_LABELLED_SLUG.findall(document.body)]
    yield from (f"={_bare(name)}" for name in names)


def _summed_up(document: Document, title: str) -> Iterator[str]:
    stem = without_page_ending(document.path.rpartition("/")[2])
    yield from (f"={_bare(_SUMMARY_AFFIX.sub('', fold(name)))}" for name in (stem, title))
    # One that says which file it sums up is not also about that file's sequel.
    if any(link.cites_source and link.target.endswith(SOURCE_ENDINGS) for link in document.links):
        return
    for name in (stem, title):
        if _PHRASE <= len(words := _WORD.findall(_SUMMARY_AFFIX.sub("", fold(name)))) <= _LONGEST_START:
            yield from _start(words)
    yield from _headline(fold(title))
    # A summary's name often adds the author or the year to its source's.
    words = _WORD_BREAK.split(_SUMMARY_AFFIX.sub("", fold(stem)))
    if len(words) > 2 and not (words[-1].isdigit() and len(words[-1]) < len("2026")):
        yield f"={_bare(' '.join(words[:-1]))}"


def _addresses(text: str) -> Iterator[str]:
    if "://" in text:
        yield from map(_without_tracking, _URL.findall(text))
    if "rxiv" in text or "rXiv" in text:
        yield from map("".join, _ARXIV_ID.findall(text))


def _without_tracking(address: str) -> str:
    """Where the path ends in a number or a slug, that names the page, and the query only tells how it was found."""
    path, _, query = address.partition("?")
    if query:
        address = path if _TELLING_SEGMENT.search(path) else _TRACKING.sub("", address).replace("/?", "?")
    return address.rstrip("/.,;?&")


def _strings(value: Value) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
