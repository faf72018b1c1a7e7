"""Files by name.

All the indexes rely on this: a link can reach a file only if the link's `name_key` is among `names_reaching` for
the file, or is the `name_key` of a name in the file's record.
"""

from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from itertools import compress
from operator import is_not

from kbcheck.pages.record import MARKDOWN, PATH, PLAIN, Link
from kbcheck.pages.vocabulary import CITED_ENDING, FOLDER_PAGES
from kbcheck.system.paths import folder_of, is_markdown, without_page_ending
from kbcheck.text.chars import fold
from kbcheck.text.links import destination_path, percent_decoded
from kbcheck.text.patterns import pattern

# A page or chapter after a file's name, as in `paper.pdf (p. 12)`.
_CITED_PLACE = pattern(
    rf"(?is)(.{{1,300}}?{CITED_ENDING})"
    r"(?: ?[(（].{1,200}[)）]|[,，].{1,200}(?<!\.md)(?<!\.pdf))"
)
_HASH_IN_NAME = pattern(rf"(?:[^#]*/)?[^#./]*#[^/]*{CITED_ENDING}(?<!\.md)")
_PLACE_IN_FILE = pattern(r"(?<=\S) ?(?:#.*|:L?\d+(?:-L?\d+)?\Z)")


@lru_cache(maxsize=20_000)
def link_path(form: str, target: str) -> str:
    """The path that a link's target spells."""
    if form == MARKDOWN:
        target = destination_path(target if is_markdown(target) else target.partition("?")[0])
    elif form == PATH:
        target = target.partition("#")[0]
    elif form == PLAIN:
        if cited := _CITED_PLACE.fullmatch(target):
            target = cited[1]
        if ("#" in target or ":" in target) and not _HASH_IN_NAME.fullmatch(target):
            target = _PLACE_IN_FILE.sub("", target)
        target = percent_decoded(target)
    if "\\" in target or "\0" in target:
        return target.replace("\\", "/").replace("\0", "\ufffd")
    return target


def with_plain_spaces(text: str) -> str:
    return text if text.isascii() else text.replace("\xa0", " ").replace("\u202f", " ")


def hyphenated(text: str) -> str:
    return with_plain_spaces(text).replace(" ", "-")


@lru_cache(maxsize=20_000)
def name_key(path: str) -> str:
    """The folded last segment, less page endings and `.html`, with hyphens for spaces."""
    name = hyphenated(fold(path.rstrip("/").rpartition("/")[2]))
    # `[[topic.markdown]]` reaches `topic.markdown.md`.
    while is_markdown(name):
        name = without_page_ending(name)
    return name.removesuffix(".html")


def link_name(link: Link) -> str:
    return name_key(link_path(link.form, link.target))


def dotted_folder(destination: str) -> str:
    """The first of several segments, if it has a dot inside and so could be a host's name. Otherwise empty."""
    first, slash, _ = destination.partition("/")
    return destination_path(first) if slash and "." in first.strip(".") else ""


def names_of(path: str) -> set[str]:
    """The keys of a file's name: whole, up to a `#` where links cut it, and an attachment's without its ending."""
    name = name_key(path)
    if not is_markdown(path):
        return {name, name.rpartition(".")[0] or name}
    if "#" not in name:
        return {name}
    return {name, hyphenated(fold(path.rpartition("/")[2]).partition("#")[0].rstrip()) or name}


def names_reaching(path: str) -> set[str]:
    """Those of `names_of`, and for a folder's page the last segments of the links to its folder."""
    names = names_of(path)
    if is_markdown(path) and not names.isdisjoint(FOLDER_PAGES):
        return names | {name_key(folder_of(path)), "index", ".", ".."} - {""}
    return names


class Names:
    def __init__(self, paths: list[str]) -> None:
        self._paths = paths

    def get(self, name: str) -> Sequence[str]:
        """The paths that have this name, sorted."""
        sole, shared = self._index
        return shared.get(name) or ((sole[name],) if name in sole else ())

    def all(self) -> Collection[str]:
        return self._index[0]

    @cached_property
    def _index(self) -> tuple[dict[str, str], dict[str, list[str]]]:
        """A path for every name, and all paths for the names that several have. A hook waits for this."""
        paths = self._paths
        # Nearly every file is a page with one name, which is its alone, and needs no closer look.
        names = [
            (name.lower().replace(" ", "-") if name.isascii() else hyphenated(fold(name)))
            if "." not in name and "#" not in name
            else ""
            for path in paths
            for name in [path.rpartition("/")[2].removesuffix(".md")]
        ]
        sole = dict(zip(names, paths, strict=True))
        sole.pop("", None)
        shared: dict[str, list[str]] = {}
        for path in compress(paths, map(is_not, map(sole.get, names), paths)):
            for name in names_of(path):
                if (other := sole.setdefault(name, path)) is not path:
                    shared.setdefault(name, [other]).append(path)
        return sole, {name: sorted(group) for name, group in shared.items()}


class ChangedNames(Names):
    """The names of a tree that has a few paths more or fewer than another."""

    def __init__(self, other: Names, added: list[str], removed: set[str]) -> None:
        self._other, self._added, self._removed = other, Names(added), removed

    def get(self, name: str) -> Sequence[str]:
        paths, added = self._other.get(name), self._added.get(name)
        if added or not self._removed.isdisjoint(paths):
            return sorted([*(path for path in paths if path not in self._removed), *added])
        return paths

    def all(self) -> Collection[str]:
        lost = {name for path in self._removed for name in names_of(path) if not self.get(name)}
        return {*self._other.all(), *self._added.all()} - lost
