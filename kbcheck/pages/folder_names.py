"""What the name of a folder says about the pages in it."""

from functools import lru_cache

from kbcheck.pages.vocabulary import ARCHIVE, CONCEPTS, FOLDERS, WIKI
from kbcheck.text.chars import fold
from kbcheck.text.patterns import pattern

_KINDS = {fold(name): kind for kind, names in FOLDERS.items() for name in names.split()}

_COLLECTION_WORDS = """
    notes pages zettel zettels zettelkasten permanent evergreen atomic cards atlas topics ideas glossary terms
    definitions people persons companies places locations characters tools projects notizen notas заметки 笔记
"""
_COLLECTIONS = frozenset(_COLLECTION_WORDS.split())

# Numbers and symbols only put a folder in its place in a list.
_SORTING_PREFIX = pattern(r"[\W\d_]*")

_LANGUAGE_CODES = """
    ar bg bn ca cs da de el en es et eu fa fi fr gl he hi hr hu hy id it ja jp ka kk km ko kr lt lv ms nb nl no pl pt
    ro ru sk sl sq sr sv sw ta th tr ua uk ur uz vi zh cn
"""
_LANGUAGES = frozenset(_LANGUAGE_CODES.split())
_PLAIN_LANGUAGES = frozenset(("en", "fr", "ja", "ko", "pt", "ru", "zh", "nl", "sv"))
_REGION = pattern(r"[-_](?:[a-z]{2}|han[st]|\d{3})\Z")


def bare_name(name: str) -> str:
    """The name folded, hyphenated, and without what only sorts it: `02_Raw Data` is `raw-data`."""
    name = fold(name)
    if not name[:1].isalpha():
        name = _SORTING_PREFIX.sub("", name, count=1)
    return name.replace("_", "-").replace(" ", "-").strip("-")


@lru_cache(maxsize=1 << 14)
def kind_of(name: str) -> str:
    """One of the kinds in `FOLDERS`, or empty."""
    bare = bare_name(name)
    return WIKI if bare.startswith("wiki-") and language_of(bare) else _KINDS.get(bare, "")


def is_for_any_subject(name: str) -> bool:
    """Whether the folder holds one kind of page, as `people/` does, and not one subject."""
    return kind_of(name) in (CONCEPTS, WIKI) or not _COLLECTIONS.isdisjoint(bare_name(name).split("-"))


def language_of(name: str) -> str:
    """The language that a name such as `de`, `pt_BR` or `wiki-ru` stands for, or empty."""
    name = name.lower().removeprefix("wiki-").removeprefix("wiki_")
    is_code = name[:2] in _LANGUAGES and (len(name) == 2 or _REGION.fullmatch(name, 2))
    return name.replace("_", "-") if is_code else ""


def are_language_folders(languages: list[str]) -> bool:
    """Whether folders with these codes, side by side, are translations."""
    # `cs/` beside `it/` may be two subjects, so one of a pair must be a code that means nothing else.
    return len(languages) > 3 or (
        len(languages) > 1 and any(one[:2] in _PLAIN_LANGUAGES for one in languages)
    )


def is_archived(path: str) -> bool:
    return any(kind_of(folder) == ARCHIVE for folder in path.split("/")[:-1])
