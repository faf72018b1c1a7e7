"""What a dead link may have meant."""

from bisect import bisect_left
from functools import cache, cached_property
from typing import NamedTuple

from kbcheck.pages.names import link_path, name_key
from kbcheck.pages.record import MARKDOWN, Link
from kbcheck.system.paths import folder_of, is_markdown, joined
from kbcheck.text.chars import fold
from kbcheck.text.patterns import pattern
from kbcheck.text.terms import term_key
from kbcheck.topics.topic import Topic
from kbcheck.vault.vault import Vault

RENAME = "rename"
POSSIBLE_RENAME = "possible rename"
ALIAS = "alias"
TITLE = "title"
MOVE = "move"
SPELLING = "spelling"

_SEPARATORS = pattern(r"[\W_]+")
_DIGITS = pattern(r"\d+[a-z]?\b|\d+")
_NEIGHBOURS = 6
_CLOSE_ENOUGH = 0.82


class Suggestion(NamedTuple):
    path: str
    basis: str


class Suggestions:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._known = cache(self._suggest)

    def for_link(self, topic: Topic, origin: str, link: Link) -> Suggestion | None:
        written = link_path(link.form, link.target)
        if link.form == MARKDOWN:
            written = joined(folder_of(origin), written) or written
        found = self._known(topic, topic.space_of(origin), written)
        return found if found and found.path != origin else None

    def _suggest(self, topic: Topic, space: str, written: str) -> Suggestion | None:
        """`written` is the path that the link spells."""
        name = name_key(written)
        index = self._vault.index(topic)
        folder, _, last_segment = written.rpartition("/")
        key = term_key(last_segment[:-3] if is_markdown(last_segment) else last_segment)
        claimants = index.claimants(space, key) if key else []
        if len(claimants) == 1 and (record := index.record(claimants[0])):
            # A link that names a folder may mean a namesake, as `people/Jordan` is not `countries/Jordan`.
            named = fold(folder.rpartition("/")[2]).strip(".")
            if named and not fold(folder_of(claimants[0])).endswith(f"{named}/"):
                return Suggestion(claimants[0], MOVE)
            is_alias = all(term.is_alias for term in record.terms if term.key == key)
            return Suggestion(claimants[0], ALIAS if is_alias else TITLE)
        if moved := self._nearest_home(topic, space, name):
            return Suggestion(moved, MOVE)
        for near in self._near_names(name):
            if found := self._nearest_home(topic, space, near):
                return Suggestion(found, SPELLING)
        return None

    def _nearest_home(self, topic: Topic, space: str, name: str) -> str | None:
        files = [
            file
            for file in self._vault.catalog.names.get(name)
            if file.startswith(topic.root) and "/." not in f"/{file}"
        ]
        return min(files, key=lambda file: (topic.space_of(file) != space, "raw/" in file), default=None)

    def _near_names(self, name: str) -> list[str]:
        """A typo leaves a name's start or its end whole, so it sorts next to the name forwards or backwards."""
        from difflib import SequenceMatcher

        forwards, backwards = self._sorted_names
        candidates = set(_around(forwards, name)) | {other[::-1] for other in _around(backwards, name[::-1])}
        plain = _SEPARATORS.sub(" ", name)
        candidates |= {plain, plain.replace(" ", "-"), plain.replace(" ", "_"), plain.replace(" ", "")}
        matcher = SequenceMatcher(b=plain[:200], autojunk=False)
        # In a short name, one wrong letter already weighs more than that.
        enough = min(_CLOSE_ENOUGH, 0.99 - 1 / max(len(plain), 4)) if len(plain) > 3 else _CLOSE_ENOUGH
        scored = []
        for other in candidates:
            # Another number is another thing: section 12 is no misspelling of section 13.
            if not self._vault.catalog.names.get(other) or _DIGITS.findall(other) != _DIGITS.findall(name):
                continue
            other_plain = _SEPARATORS.sub(" ", other)
            matcher.set_seq1(other_plain[:200])
            if other_plain.startswith(f"{plain} ") and any(map(str.isdigit, plain)):
                scored.append((-enough, other))
            elif matcher.real_quick_ratio() >= enough <= matcher.quick_ratio() and matcher.ratio() >= enough:
                scored.append((-matcher.ratio(), other))
        return [other for _, other in sorted(scored)]

    @cached_property
    def _sorted_names(self) -> tuple[list[str], list[str]]:
        names = self._vault.catalog.names.all()
        return sorted(names), sorted([name[::-1] for name in names])


def _around(names: list[str], name: str) -> list[str]:
    position = bisect_left(names, name)
    return names[max(0, position - _NEIGHBOURS) : position + _NEIGHBOURS]
