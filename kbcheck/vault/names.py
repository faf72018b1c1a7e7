"""Files by name. A link can reach only files that share its last segment, which all the indexes rely on."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import filterfalse

from kbcheck.text.chars import fold
from kbcheck.text.links import destination_path, percent_decoded
from kbcheck.text.patterns import pattern
from kbcheck.vault.paths import is_markdown
from kbcheck.vault.record import MARKDOWN, PLAIN, Link

_SEARCHES = 40
_PLACE_IN_FILE = pattern(r"(?<=\S) ?(?:#.*|:L?\d+(?:-L?\d+)?\Z)")


def link_path(form: str, target: str) -> str:
    """The path that a link's target spells."""
    if form == MARKDOWN:
        target = destination_path(target if is_markdown(target) else target.partition("?")[0])
    elif form == PLAIN:
        target = percent_decoded(_PLACE_IN_FILE.sub("", target) if "#" in target or ":" in target else target)
    if "\\" in target or "\0" in target:
        return target.replace("\\", "/").replace("\0", "\ufffd")
    return target


def name_key(path: str) -> str:
    """The folded last segment, less `.md` or `.html`."""
    return fold(path.rstrip("/").rpartition("/")[2]).removesuffix(".md").removesuffix(".html")


def link_name(link: Link) -> str:
    return name_key(link_path(link.form, link.target))


def names_of(path: str) -> set[str]:
    """Also the name up to a `#`, where links cut it, and an attachment's name without its extension."""
    name = name_key(path)
    if not is_markdown(path):
        return {name, name.rpartition(".")[0] or name}
    return {name, name.partition("#")[0].rstrip() or name} if "#" in name else {name}


class Names:
    """A hook asks for a few names, and searching the paths for those is quicker than indexing them all."""

    def __init__(self, paths: list[str]) -> None:
        self._paths = paths
        self._found: dict[str, Sequence[str]] = {}
        self._is_complete = False

    def get(self, name: str) -> Sequence[str]:
        """Sorted."""
        if name not in self._found and not self._is_complete:
            if len(self._found) < _SEARCHES and name.isascii() and len(name) > 2:
                self._found[name] = sorted([*self._search(name), *self._non_ascii.get(name, ())])
            elif name.isascii():
                self.all()
            else:
                return self._non_ascii.get(name, [])
        return self._found.get(name, [])

    def all(self) -> Collection[str]:
        if not self._is_complete:
            self._found, self._is_complete = _by_name(self._paths), True
        return self._found

    def _search(self, name: str) -> Iterator[str]:
        text, lowered = self._ascii
        position = lowered.find(f"/{name}")
        while position >= 0:
            end = position + len(name) + 1
            if not lowered[end].isalnum():
                end = lowered.index("\0", position)
                if name in names_of(path := text[lowered.rfind("\0", 0, position) + 2 : end]):
                    yield path
            position = lowered.find(f"/{name}", end)

    @cached_property
    def _ascii(self) -> tuple[str, str]:
        text = "\0/".join(["", *filter(str.isascii, self._paths)]) + "\0"
        return text, text.lower()

    @cached_property
    def _non_ascii(self) -> dict[str, Sequence[str]]:
        return _by_name(list(filterfalse(str.isascii, self._paths)))


class ChangedNames(Names):
    """The names of a tree that has a few paths more or fewer than another."""

    def __init__(self, other: Names, added: list[str], removed: set[str]) -> None:
        self._other, self._added, self._removed = other, _by_name(added), removed

    def get(self, name: str) -> Sequence[str]:
        paths = self._other.get(name)
        if name in self._added or not self._removed.isdisjoint(paths):
            return sorted(
                [*(path for path in paths if path not in self._removed), *self._added.get(name, ())]
            )
        return paths

    def all(self) -> Collection[str]:
        lost = {name for path in self._removed for name in names_of(path) if not self.get(name)}
        return {*self._other.all(), *self._added} - lost


def _by_name(paths: list[str]) -> dict[str, Sequence[str]]:
    # Folding one long string is several times quicker than folding each name.
    written = "\0".join([path[path.rfind("/") + 1 :] for path in paths]) + "\0"
    names = fold(written).replace(".md\0", "\0").replace(".html\0", "\0").split("\0")
    by_name: dict[str, Sequence[str]] = dict(zip(names, zip(paths), strict=False))
    # Only the few names that are shared, or that a file has besides its own, need a look in Python.
    odd = [
        path
        for name, path in zip(names, paths, strict=False)
        if by_name[name][0] is not path or "." in name or "#" in name
    ]
    groups: dict[str, set[str]] = {}
    for path in odd:
        for name in names_of(path):
            groups.setdefault(name, set(by_name.get(name, ()))).add(path)
    return by_name | {name: sorted(group) for name, group in groups.items()} if groups else by_name
