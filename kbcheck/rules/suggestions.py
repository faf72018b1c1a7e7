"""What a dead link may have meant."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from typing import NamedTuple

from kbcheck.rules.page import Context
from kbcheck.text.patterns import pattern
from kbcheck.text.terms import term_key
from kbcheck.vault.names import name_key
from kbcheck.vault.paths import is_markdown
from kbcheck.vault.postings import BODY
from kbcheck.vault.record import BLANK_BODY
from kbcheck.vault.topic import Topic

RENAME = "rename"
ALIAS = "alias"
TITLE = "title"
MOVE = "move"
SPELLING = "spelling"

_SEPARATORS = pattern(r"[\W_]+")
_DIGITS = pattern(r"\d+[a-z]?\b|\d+")
_NEIGHBOURS = 6
_CLOSE_ENOUGH = 0.82


_Proof = Callable[[Context, Topic | None], Mapping[str, str]]


class Suggestion(NamedTuple):
    path: str
    basis: str


def suggest(context: Context, topic: Topic, space: str, written: str) -> Suggestion | None:
    """`written` is the path that the link spells."""
    name = name_key(written)
    if renamed := _renamed(context, topic, name, written):
        return Suggestion(renamed, RENAME)
    index = context.vault.index(topic)
    last_segment = written.rpartition("/")[2]
    key = term_key(last_segment[:-3] if is_markdown(last_segment) else last_segment)
    claimants = index.claimants(space, key) if key else []
    if len(claimants) == 1 and (record := index.record(claimants[0])):
        is_alias = all(term.is_alias for term in record.terms if term.key == key)
        return Suggestion(claimants[0], ALIAS if is_alias else TITLE)
    if moved := _nearest_home(context, topic, space, name):
        return Suggestion(moved, MOVE)
    for near in _near_names(context, name):
        if found := _nearest_home(context, topic, space, near):
            return Suggestion(found, SPELLING)
    return None


def _nearest_home(context: Context, topic: Topic, space: str, name: str) -> str | None:
    files = [
        file
        for file in context.vault.catalog.names.get(name)
        if file.startswith(topic.root) and "/." not in f"/{file}"
    ]
    return min(files, key=lambda file: (topic.space_of(file) != space, "raw/" in file), default=None)


def _renamed(context: Context, topic: Topic, name: str, written: str) -> str | None:
    """The one file that the log or git shows a file of this name to have become."""
    ending = f"/{written.lower().lstrip('./').removesuffix('.md')}"
    for proof in (_recent_renames, _past_renames, _logged_renames):
        candidates = context.once(_renames_by_name, proof, topic if proof is _logged_renames else None).get(
            name, []
        )
        fitting = [
            pair
            for pair in candidates
            if f"/{topic.name}/{pair[0]}".lower().removesuffix(".md").endswith(ending)
        ]
        own = [pair for pair in fitting if pair[0].startswith(topic.root)]
        if len(ends := {new for _, new in own or fitting}) == 1:
            return ends.pop()
        if ends:
            return None
    return None


def _recent_renames(context: Context, _: Topic | None) -> Mapping[str, str]:
    return context.history.recent_renames


def _past_renames(context: Context, _: Topic | None) -> Mapping[str, str]:
    return context.history.past_renames


def _renames_by_name(
    context: Context, proof: _Proof, topic: Topic | None
) -> dict[str, list[tuple[str, str]]]:
    renames = proof(context, topic)
    files = context.vault.tree.files
    by_name: dict[str, list[tuple[str, str]]] = {}
    for old, new in renames.items():
        for _ in range(20):
            if new in files or new not in renames:
                break
            new = renames[new]
        if new in files and old not in files:
            by_name.setdefault(name_key(old), []).append((old, new))
    return by_name


def _logged_renames(context: Context, topic: Topic | None) -> Mapping[str, str]:
    assert topic
    index = context.vault.index(topic)
    renames = {}
    for row_path in index.log.paths():
        if topic.root + row_path not in context.vault.tree.files and (row := index.log.row(row_path)):
            heirs = index.postings.get(BODY + row.body_hash)
            if len(heirs) == 1 and _inherited(context, topic, heirs[0], row_path):
                renames[topic.root + row_path] = heirs[0]
    return renames


def _inherited(context: Context, topic: Topic, heir: str, old_path: str) -> bool:
    """Two documents can share a body by chance, but then kb judged each for itself."""
    log = context.vault.index(topic).log
    own, old = log.row(topic.relative(heir)), log.row(old_path)
    record = context.vault.record(heir)
    assert old
    assert record
    return BLANK_BODY not in record.traits and (
        own is None or own.written.get("summary") == old.written.get("summary")
    )


def _near_names(context: Context, name: str) -> list[str]:
    """A typo leaves a name's start or its end whole, so it sorts next to the name forwards or backwards."""
    from difflib import SequenceMatcher

    forwards, backwards = context.once(_sorted_names)
    candidates = set(_around(forwards, name)) | {other[::-1] for other in _around(backwards, name[::-1])}
    plain = _SEPARATORS.sub(" ", name)
    candidates |= {plain, plain.replace(" ", "-"), plain.replace(" ", "_"), plain.replace(" ", "")}
    matcher = SequenceMatcher(b=plain[:200], autojunk=False)
    # In a short name, one wrong letter already weighs more than that.
    enough = min(_CLOSE_ENOUGH, 0.99 - 1 / max(len(plain), 4)) if len(plain) > 3 else _CLOSE_ENOUGH
    scored = []
    for other in candidates:
        # Another number is another thing: section 12 is no misspelling of section 13.
        if not context.vault.catalog.names.get(other) or _DIGITS.findall(other) != _DIGITS.findall(name):
            continue
        other_plain = _SEPARATORS.sub(" ", other)
        matcher.set_seq1(other_plain[:200])
        if other_plain.startswith(f"{plain} ") and any(map(str.isdigit, plain)):
            scored.append((-enough, other))
        elif matcher.real_quick_ratio() >= enough <= matcher.quick_ratio() and matcher.ratio() >= enough:
            scored.append((-matcher.ratio(), other))
    return [other for _, other in sorted(scored)]


def _sorted_names(context: Context) -> tuple[list[str], list[str]]:
    names = context.vault.catalog.names.all()
    return sorted(names), sorted([name[::-1] for name in names])


def _around(names: list[str], name: str) -> list[str]:
    position = bisect_left(names, name)
    return names[max(0, position - _NEIGHBOURS) : position + _NEIGHBOURS]
