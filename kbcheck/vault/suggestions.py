"""What a dead link may have meant, going by names alone. None is better than a wrong one."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from kbcheck.pages.folder_names import kind_of
from kbcheck.pages.link_reader import has_extension
from kbcheck.pages.names import link_path
from kbcheck.pages.record import MARKDOWN, Link
from kbcheck.pages.roles import SOURCE, UNCHECKED
from kbcheck.pages.vocabulary import CONCEPTS, FOLDER_PAGES
from kbcheck.system.paths import folder_of, is_markdown, joined, without_page_ending
from kbcheck.text.chars import fold
from kbcheck.text.patterns import pattern
from kbcheck.text.terms import term_key
from kbcheck.topics.folders import is_hidden
from kbcheck.topics.topic import Topic
from kbcheck.vault.vault import Vault

RENAME = "rename"
POSSIBLE_RENAME = "possible rename"
ALIAS = "alias"
TITLE = "title"
OWN_TITLE = "own title"
SAME_NAME = "same name"
"""One file has the name, apart from case, punctuation or folder."""
NAMESAKE = "namesake"
"""A file has the name, and may be another thing."""
SPELLING = "spelling"

# `C`, `C++` and `C#` are three things, `1.1` is not `11`, and `.NET` is not `net`.
_SEPARATORS = pattern(r"(?m)[\W_](?<![+#\n]|^\.)(?:(?<=_)|(?<!\d.)|(?!\d))")
_BETWEEN_DIGITS = pattern(r"[^\w+#\n]")
_INNER_CAPITAL = pattern(r"[A-Za-z][A-Z](?![a-z])")
_WORD = pattern(r"[^\W_]+")
_NAMES_IN_ANY_FOLDER = (*FOLDER_PAGES, "overview", "home", "summary", "notes", "log")
_SHORTEST_MISSPELT_WORD = 4
_WORDS_OF_A_LONG_NAME = 4
_WORDS_OF_AN_ABBREVIATED_NAME = 3


class Suggestion(NamedTuple):
    path: str
    basis: str


class Suggestions:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._known = cache(self._suggest)
        self._namesakes = cache(self._by_folders)
        self._words_near = cache(lambda word: set(self._find_words_near(word)))

    def for_link(self, topic: Topic, origin: str, link: Link) -> Suggestion | None:
        written = link_path(link.form, link.target).rstrip("/")
        found = self._known(topic, topic.space_of(origin), written, link.cites_source)
        if found and found.path == origin:
            is_own = found.basis in (TITLE, ALIAS, SAME_NAME) and "/" not in written and not link.cites_source
            return Suggestion(origin, OWN_TITLE) if is_own else None
        # A Markdown link is a path, so a title counts only in the folder that it names.
        if found and link.form == MARKDOWN and found.basis in (TITLE, ALIAS):
            is_there = folder_of(joined(folder_of(origin), written) or "") == folder_of(found.path)
            return found if is_there else found._replace(basis=NAMESAKE)
        return found

    def _suggest(self, topic: Topic, space: str, written: str, cites_source: bool) -> Suggestion | None:
        *folders, last = fold(written).split("/")
        folders = [folder for folder in folders if folder.strip(".")]
        name = without_page_ending(last).removesuffix(".html")
        wants_source = (
            (cites_source or self._names_sources(topic, folders)) if folders or cites_source else None
        )
        namesakes = self._namesakes(
            _loose(name), topic, space, cites_source, _is_attachment(last), wants_source
        )
        if namesakes:
            return _among_namesakes(namesakes, folders, name)
        if _is_attachment(last):
            return None
        # A title may have a slash, which its file's name cannot.
        whole = (
            self._files_called(_loose(without_page_ending(fold(written))), topic, space) if folders else []
        )
        if len(whole) == 1 and is_markdown(whole[0]) and (topic.role_of(whole[0]) == SOURCE) == cites_source:
            return Suggestion(whole[0], NAMESAKE)
        by_term = None if cites_source else self._by_term(topic, space, written, folders)
        # An acronym with a letter more or less is another one: `VVIX` and `VIX`, `AdamW` and `Adam`.
        words = _WORD.findall(written.rpartition("/")[2])
        acronyms = {fold(word) for word in words if _INNER_CAPITAL.search(word)}
        if by_term or (acronyms and len(words) < _WORDS_OF_A_LONG_NAME):
            return by_term
        slips = self._slips(name, acronyms)
        return self._sole(topic, space, slips, cites_source) or self._sole(
            topic, space, self._a_word_apart(name), cites_source
        )

    def _by_folders(
        self,
        loose: str,
        topic: Topic,
        space: str,
        cites_source: bool,
        is_attachment: bool,
        wants_source: bool | None,
    ) -> dict[tuple[str, ...], list[str]]:
        """The files of a name under each run of folders that ends their path, and all of them under none."""
        files = self._files_called(loose, topic, space)
        if not (cites_source or is_attachment):
            files = list(filter(is_markdown, files))
        if wants_source is None:
            files = [file for file in files if topic.role_of(file) != SOURCE] or files
        else:
            # A source is not the article of its name, nor the other way round.
            alike = [
                one for one in files if (topic.role_of(one) == SOURCE) == wants_source or not is_markdown(one)
            ]
            files = alike or (files if cites_source else [])
        by_folders: dict[tuple[str, ...], list[str]] = {}
        for file in files:
            folders = fold(file).split("/")[:-1]
            for first in range(len(folders) + 1):
                by_folders.setdefault(tuple(folders[first:]), []).append(file)
        return by_folders

    def _names_sources(self, topic: Topic, folders: list[str]) -> bool:
        paths = (f"{topic.root}{'/'.join(folders[first:])}/page.md" for first in range(len(folders)))
        return any(topic.role_of(path) == SOURCE for path in paths)

    def _files_called(self, loose_name: str, topic: Topic, space: str) -> list[str]:
        catalog = self._vault.catalog
        files = {file for name in self._by_loose_name.get(loose_name, ()) for file in catalog.names.get(name)}
        return [
            file
            for file in sorted(files)
            if catalog.topic_of(file) is topic
            and not is_hidden(file)
            and not (is_markdown(file) and topic.are_languages(space, topic.space_of(file)))
        ]

    def _by_term(self, topic: Topic, space: str, written: str, folders: list[str]) -> Suggestion | None:
        key = term_key(without_page_ending(written.rpartition("/")[2]))
        claims = self._vault.claims(topic, space, key) if key else []
        if len(claims) != 1:
            return None
        article = claims[0].article
        # A link that names a folder may mean a namesake, as `people/Jordan` is not `countries/Jordan`.
        if folders and not fold(folder_of(article)).endswith(f"{folders[-1]}/"):
            return Suggestion(article, NAMESAKE)
        return Suggestion(article, ALIAS if all(term.is_alias for term in claims[0].terms) else TITLE)

    def _slips(self, name: str, acronyms: set[str]) -> set[str]:
        """The loose names that differ by a plural, or by one slip. In a short name, the word must be no other's."""
        loose, words = _loose(name), list(_WORD.finditer(name))
        near = {other for other in (f"{loose}s", f"{loose}es", loose.removesuffix("s")) if len(other) > 3}
        for word in words:
            is_suspect = len(words) >= _WORDS_OF_A_LONG_NAME or word[0] not in self._words
            if is_suspect and word[0] not in acronyms and _may_be_misspelt(word[0], name):
                head, tail = name[: word.start()], name[word.end() :]
                near.update(_loose(head + other + tail) for other in self._words_near(word[0]))
        return near - {loose}

    def _a_word_apart(self, name: str) -> set[str]:
        """The loose names that have a spare word more or less."""
        if len(_WORD.findall(name)) < _WORDS_OF_AN_ABBREVIATED_NAME:
            return set()
        return {*_less_a_word(name), *self._by_shorter_name.get(_loose(name), ())}

    def _sole(self, topic: Topic, space: str, near: set[str], cites_source: bool) -> Suggestion | None:
        files = [file for other in near for file in self._files_called(other, topic, space)]
        files = [
            file
            for file in files
            if is_markdown(file)
            and topic.role_of(file) != UNCHECKED
            and (topic.role_of(file) == SOURCE) == cites_source
        ]
        return Suggestion(files[0], SPELLING) if len(files) == 1 else None

    def _find_words_near(self, word: str) -> Iterator[str]:
        """The words with a letter added, lost or swapped with its neighbour; if long, also with one changed."""
        for at in range(1, len(word) + 1):
            head, tail = word[:at], word[at:]
            # With a letter after it, a word of three is another word: `car` and `card`.
            is_open = tail or len(word) >= _SHORTEST_MISSPELT_WORD
            slips = [head + letter + tail for letter in self._letters if is_open]
            if len(word) >= _SHORTEST_MISSPELT_WORD:
                slips += (head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:])
            if len(word) > _SHORTEST_MISSPELT_WORD + 1:
                slips += (head + letter + tail[1:] for letter in self._letters)
            yield from self._words.intersection(slips)

    @cached_property
    def _by_loose_name(self) -> dict[str, list[str]]:
        names = [name for name in self._vault.catalog.names.all() if "\n" not in name]
        by_loose_name: dict[str, list[str]] = {}
        for loose, name in zip(_loose("\n".join(names)).split("\n"), names, strict=False):
            by_loose_name.setdefault(loose, []).append(name)
        by_loose_name.pop("", None)
        return by_loose_name

    @cached_property
    def _by_shorter_name(self) -> dict[str, list[str]]:
        by_shorter: dict[str, list[str]] = {}
        for name in self._vault.catalog.names.all():
            for shorter in _less_a_word(name):
                by_shorter.setdefault(shorter, []).append(_loose(name))
        return by_shorter

    @cached_property
    def _words(self) -> set[str]:
        return set(_WORD.findall(" ".join(self._vault.catalog.names.all())))

    @cached_property
    def _letters(self) -> set[str]:
        return {letter for letter in set("".join(self._words)) if letter.islower()}


def _loose(name: str) -> str:
    return _BETWEEN_DIGITS.sub("-", _SEPARATORS.sub("", name))


def _less_a_word(name: str) -> Iterator[str]:
    """A name without its initials at the end, or without any one word if it stays long. A number is never spare."""
    words = _WORD.findall(name)
    if len(words) > _WORDS_OF_A_LONG_NAME:
        spare = [at for at, word in enumerate(words) if word.isalpha() and len(word) > 1]
    else:
        spare = (
            [len(words) - 1]
            if len(words) > 2 and words[-1] == "".join(word[0] for word in words[:-1])
            else []
        )
    for at in spare:
        yield _loose(" ".join(words[:at] + words[at + 1 :]))


def _is_attachment(name: str) -> bool:
    return has_extension(name) and not is_markdown(name) and not name.endswith(".html")


def _may_be_misspelt(word: str, name: str) -> bool:
    """Whether a word one slip away is likely the same: not so for numbers, short words or ideographs."""
    shortest = _SHORTEST_MISSPELT_WORD - 1 if len(name) > 2 * len(word) + 1 else _SHORTEST_MISSPELT_WORD
    return shortest <= len(word) <= 40 and word.isalpha() and word.islower()


def _may_be_a_homonym(file: str, folders: list[str], name: str) -> bool:
    """Whether the link's folder may give its one word another sense, as in `people/Jordan`."""
    if not folders or not name.isalpha() or folders[-1] in fold(file).split("/")[:-1]:
        return False
    return kind_of(folders[-1]) != CONCEPTS


def _among_namesakes(
    by_folders: dict[tuple[str, ...], list[str]], folders: list[str], name: str
) -> Suggestion | None:
    files, fitting = by_folders[()], by_folders.get(tuple(folders), [])
    # Any folder may have an index, so there the folder is the name.
    if name.lstrip("_") in _NAMES_IN_ANY_FOLDER and folders:
        files = fitting
    files = fitting or files
    if len(files) == 1:
        return Suggestion(files[0], NAMESAKE if _may_be_a_homonym(files[0], folders, name) else SAME_NAME)
    return None
