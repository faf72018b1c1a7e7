"""Which file a link reaches: by kb's rules in a kb topic, and by Obsidian's and GitHub's elsewhere."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from kbcheck.kb.targets import QUARANTINE, former_path, normalize_target, without_md
from kbcheck.pages.names import link_path, name_key
from kbcheck.pages.record import MARKDOWN, PLAIN, WIKILINK, Link
from kbcheck.pages.roles import ARTICLE, HUB, SOURCE, SOURCE_FOLDERS, SUMMARY
from kbcheck.system.paths import folder_of, is_markdown, joined
from kbcheck.text.chars import fold
from kbcheck.topics.catalog import Catalog
from kbcheck.topics.topic import Topic

_RANKS = {ARTICLE: 0, HUB: 0, SUMMARY: 1, SOURCE: 3}
_OTHER_RANK = 2


class Resolution(NamedTuple):
    path: str | None = None
    rivals: tuple[str, ...] = ()
    """Other files with as good a claim."""
    is_opaque: bool = False
    """It reaches a folder, or a place that the tree cannot see, so it is not dead. `path` is then a guess."""
    missing_prefix: tuple[str, str] | None = None
    """The `link-prefixes` entry under which it would reach `path`. Until that is set, the link is dead."""
    only_in_obsidian: bool = False
    """A Markdown link that reaches `path` by its ending alone, which other readers do not try."""


DEAD = Resolution()
OPAQUE = Resolution(is_opaque=True)


def _key(path: str) -> str:
    return without_md(fold(path))


class Resolver:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._known: dict[str, dict[tuple[str, str, bool], Resolution]] = {}

    def resolve_all(self, topic: Topic, origin: str, links: list[Link]) -> list[Resolution]:
        folder = folder_of(origin)
        known = self._known.setdefault(folder, {})
        results = []
        for link in links:
            question = link.form, link.target, link.key == "sources"
            found = known.get(question)
            if found is None:
                found = self.resolve(topic, folder, *question) if link.target else Resolution(origin)
                if link.target:
                    known[question] = found
            results.append(found)
        return results

    def resolve(
        self, topic: Topic, folder: str, form: str, target: str, cites_source: bool = False
    ) -> Resolution:
        """`folder` is that of the linking page."""
        path = link_path(form, target)
        return self.among(
            list(self.catalog.names.get(name_key(path))), topic, folder, form, path, cites_source
        )

    def among(
        self, files: list[str], topic: Topic, folder: str, form: str, path: str, cites_source: bool
    ) -> Resolution:
        """What a link that spells `path` would reach if these were the files of that name."""
        for prefix, replacement in topic.config.link_prefixes.items():
            if path.startswith(prefix) and (
                found := self._at(files, topic.root + replacement, path[len(prefix) :])
            ):
                return Resolution(found)
        is_plain_name = not topic.is_kb and form != MARKDOWN and len(files) == 1 == len(topic.wikis)
        if is_plain_name and files[0].endswith(f"/{path}.md") and "/." not in f"/{files[0]}":
            return Resolution(files[0])
        if topic.is_kb and form != MARKDOWN:
            resolution = self._as_kb(topic, folder, path, files, cites_source)
            files = [file for file in files if not is_markdown(file)]
            if resolution.path or not files:
                return resolution if resolution.path else self._unseen(topic, folder, path, form)
        is_bare = form == WIKILINK and "/" not in path and not cites_source
        # A page's neighbour would win the ranking below, which is slow for a name that every folder has.
        if (
            is_bare
            and (neighbour := f"{folder}{path}.md") in files
            and _RANKS.get(_role(topic, neighbour) or "") == 0
        ):
            return Resolution(neighbour)
        if "/" in path or form == MARKDOWN:
            for base in self.bases(topic, folder, path, form):
                if found := self._at(files, base, path.lstrip("/")):
                    # Any folder may have a README, and one far above is rarely the one that was meant.
                    is_far = topic.layout == "notes" and "/" not in path and base != folder
                    return Resolution(found, only_in_obsidian=is_far)
        space = topic.space_of(folder)
        in_reach = [file for file in files if not (space and self._is_other_language(topic, space, file))]
        if matches := self._by_ending(in_reach, path, form):
            best = self._best(topic, folder, path, matches, cites_source)
            if form == MARKDOWN and path.startswith("/"):
                return Resolution(best.path, is_opaque=True)
            return best._replace(only_in_obsidian=True) if form == MARKDOWN else best
        return self._with_guessed_prefix(topic, path, files) or self._unseen(topic, folder, path, form)

    def bases(self, topic: Topic, folder: str, path: str, form: str) -> list[str]:
        """The folders that a path may be written from, likeliest first."""
        if path.startswith("../"):
            return [folder] if form != PLAIN else [folder, topic.root + topic.wikis[0]]
        wiki = next((wiki for wiki in topic.wikis if folder.startswith(topic.root + wiki)), topic.wikis[0])
        roots = [topic.root, topic.root + (wiki or "wiki/" * topic.is_kb), ""]
        if path.startswith("/"):
            return roots
        return [folder, *roots] if form == MARKDOWN or path.startswith("./") else [*roots, folder]

    def shares_stem_in_kb(self, path: str) -> bool:
        """If so, kb writes a link to the file as a path, even where the stem alone would reach it."""
        return any(
            file != path and self._kb_spellings(file) for file in self.catalog.names.get(name_key(path))
        )

    def _is_other_language(self, topic: Topic, space: str, file: str) -> bool:
        return (
            is_markdown(file)
            and file.startswith(topic.root)
            and topic.are_languages(space, topic.space_of(file))
        )

    def _at(self, files: list[str], base: str, path: str) -> str | None:
        full = joined(base, path) if files else None
        if full is None:
            return None
        for spelled in (full, f"{full}.md"):
            if spelled in files:
                return spelled
        wanted = _key(full)
        # A static site links to the page that a note becomes.
        keys = (wanted, wanted.removesuffix(".html"))
        return next((file for file in files if _key(file) in keys), None)

    def _by_ending(self, files: list[str], path: str, form: str) -> list[str]:
        ending = f"/{_key(path.removeprefix('./').strip('/'))}"
        matches = [
            file for file in files if f"/{_key(file)}".endswith(ending) and "/." not in f"/{folder_of(file)}"
        ]
        if matches or form != PLAIN:
            return matches
        return [file for file in files if f"/{fold(file).rpartition('.')[0]}".endswith(ending)]

    def _best(self, topic: Topic, folder: str, path: str, files: list[str], cites_source: bool) -> Resolution:
        if len(files) == 1:
            return Resolution(files[0])
        space = topic.space_of(folder)
        name = path.rpartition("/")[2]

        def rank(file: str) -> tuple[bool | int, ...]:
            owner = self.catalog.topic_of(file)
            role = owner and is_markdown(file) and _role(owner, file)
            order = _RANKS.get(role or "", _OTHER_RANK)
            return (
                owner is not topic,
                topic.space_of(file) not in (space, ""),
                -order if cites_source else order,
                folder_of(file) != folder,
                role != HUB
                or folder_of(file) not in (topic.root, *(topic.root + wiki for wiki in topic.wikis)),
                not without_md(file).endswith(without_md(name)),
            )

        ranked = sorted((rank(file), file) for file in files)
        rivals = tuple(file for order, file in ranked[1:] if order == ranked[0][0])
        return Resolution(ranked[0][1], rivals if not cites_source else ())

    def _as_kb(
        self, topic: Topic, folder: str, path: str, files: list[str], cites_source: bool
    ) -> Resolution:
        if (
            len(files) == 1
            and "/" not in path
            and files[0].endswith(f"/{path}.md")
            and self._kb_spellings(files[0])
        ):
            return Resolution(files[0])
        spellings = [(file, *found) for file in files for found in self._kb_spellings(file)]
        wanted = fold(normalize_target(path))
        own = f"{fold(topic.name)}/"
        steps = [(topic, wanted), (topic, wanted.removeprefix(own))] if topic.root else [(topic, wanted)]
        if (
            path.startswith(("./", "../"))
            and (full := joined(folder, path))
            and (owner := self.catalog.topic_of(full))
        ):
            steps.insert(0, (owner, _key(owner.relative(full))))
        groups: Iterator[list[str]] = (
            [file for file, owner, key in spellings if owner is step_topic and key == step_key]
            for step_topic, step_key in steps
        )
        matches = next(filter(None, groups), None) or [
            file
            for file, owner, key in spellings
            if wanted == (f"{fold(owner.name)}/{key}" if "/" in wanted else key.rpartition("/")[2])
            and (owner.root or "/" not in wanted)
        ]
        first, _, rest = wanted.partition("/")
        if not matches and self._may_name_the_clone(first, rest, len(spellings) > 1):
            matches = [file for file, owner, key in spellings if not owner.root and key == rest]
        if len(matches) < 2:
            return Resolution(matches[0]) if matches else DEAD

        def rank(file: str) -> tuple[bool, bool]:
            return f"/{QUARANTINE}" in f"/{file}", self.catalog.topic_of(file) is not topic

        ranked = sorted({(rank(file), file) for file in matches})
        rivals = [file for order, file in ranked[1:] if order == ranked[0][0] and "/." not in f"/{file}"]
        if cites_source:
            rivals = [file for file in rivals if file.startswith(f"{topic.root}raw/")]
        return Resolution(ranked[0][1], tuple(rivals))

    def _may_name_the_clone(self, first: str, rest: str, is_stem_shared: bool) -> bool:
        """A vault path into a topic at the root starts with the folder name of whichever clone kb ran in."""
        if first == ".." or any(one.root and fold(one.name) == first for one in self.catalog.topics):
            return False
        return first not in ("raw", "wiki", "concepts") or (is_stem_shared and "/" in rest)

    def _kb_spellings(self, file: str) -> list[tuple[Topic, str]]:
        """The topic-relative keys under which kb's index holds a file."""
        owner = self.catalog.topic_of(file)
        if owner is None or not is_markdown(file):
            return []
        relative = owner.relative(file)
        is_sibling = owner.is_kb or f"{owner.root}CLAUDE.md" in self.catalog.tree.files
        if not is_sibling or relative == "AGENTS.md" or relative.startswith(".decisions/"):
            return []
        key = fold(normalize_target(relative) if "#" in relative else without_md(relative))
        return [(owner, key), (owner, former_path(key))] if key.startswith(QUARANTINE) else [(owner, key)]

    def _with_guessed_prefix(self, topic: Topic, path: str, files: list[str]) -> Resolution | None:
        first, _, rest = path.partition("/")
        if topic.is_kb or not (rest and files) or first in ("", ".", "..", *SOURCE_FOLDERS):
            return None
        named = [wiki for wiki in topic.wikis if wiki.endswith(f"-{first}/")]
        for folder in named or (("", *topic.wikis[:1]) if "/" in rest else ()):
            if found := self._at(files, topic.root + folder, rest):
                return Resolution(found, missing_prefix=(f"{first}/", folder))
        return None

    def _unseen(self, topic: Topic, folder: str, path: str, form: str) -> Resolution:
        if form == MARKDOWN and (path.startswith("/") or not name_key(path).strip(".")):
            return OPAQUE
        for base in self.bases(topic, folder, path, form):
            full = joined(base, path.lstrip("/"))
            if full is None:
                # On GitHub, `../../issues` is a real link. A wikilink has nowhere to go.
                if form == MARKDOWN:
                    return OPAQUE
                continue
            if self.catalog.tree.is_unknown(full) and base.startswith(topic.root):
                return OPAQUE
            if form in (MARKDOWN, PLAIN) and f"{fold(full)}/" in self._folded_folders:
                return OPAQUE
        return DEAD

    @cached_property
    def _folded_folders(self) -> set[str]:
        return set(map(fold, self.catalog.folders))


def _role(topic: Topic, file: str) -> str | None:
    return topic.role_of(file) if topic.config.roles else topic.usual_role(topic.relative(file))
