"""Which of several files a name means."""

from collections.abc import Sequence

from kbcheck.links.lookup import Lookup, Resolution
from kbcheck.pages.roles import ARTICLE, HUB, SOURCE, SUMMARY
from kbcheck.system.paths import folder_of, folders_up, is_markdown, without_page_ending
from kbcheck.topics.topic import Topic

_RANKS = {ARTICLE: 0, HUB: 0, SUMMARY: 1, SOURCE: 3}
_OTHER_RANK = 2
_CITED_RANKS = {SOURCE: 0, SUMMARY: 1, ARTICLE: 3, HUB: 3}


def is_first_choice(topic: Topic, file: str) -> bool:
    return _RANKS.get(_role(topic, file) or "") == 0


class Ranking:
    """Serves every page of one language tree: only the files in and below a page's folder rank differently for it."""

    def __init__(self, lookup: Lookup, files: Sequence[str]) -> None:
        self._lookup, self._has_several = lookup, len(files) > 1
        standings = {file: self._standing(file) for file in files}
        best = min(standings.values())
        leaders = [file for file in files if standings[file] == best]
        self._by_folder: dict[str, list[str]] = {}
        self._below: dict[str, list[str]] = {}
        for file in leaders:
            for folder in folders_up(folder_of(file)):
                self._below.setdefault(folder, []).append(file)
            self._by_folder.setdefault(folder_of(file), []).append(file)
        self._from_afar = self._choose(leaders)

    def seen_from(self, folder: str) -> Resolution:
        if folder in self._by_folder:
            return self._choose(self._by_folder[folder])
        below = self._below.get(folder, [])
        return self._choose(below) if len(below) == 1 and self._from_afar.rivals else self._from_afar

    def _standing(self, file: str) -> tuple[bool, bool, int, bool]:
        topic = self._lookup.topic
        owner = self._lookup.catalog.topic_of(file)
        ranks = _CITED_RANKS if self._lookup.cites_source else _RANKS
        return (
            owner is not topic,
            topic.space_of(file) not in (topic.space_of(self._lookup.folder), ""),
            ranks.get(self._role_of(file) or "", _OTHER_RANK),
            topic.space_of(file) != topic.space_of(self._lookup.folder),
        )

    def _choose(self, files: list[str]) -> Resolution:
        topic = self._lookup.topic
        tops = (topic.root, *(topic.root + wiki for wiki in topic.wikis))
        name = without_page_ending(self._lookup.path.rpartition("/")[2])

        def rank(file: str) -> tuple[bool, bool]:
            is_front_page = folder_of(file) in tops and self._role_of(file) == HUB
            return not is_front_page, not without_page_ending(file).endswith(name)

        ranked = sorted((rank(file), file) for file in files)
        rivals = tuple(file for order, file in ranked[1:] if order == ranked[0][0])
        return Resolution(
            ranked[0][1], () if self._lookup.cites_source else rivals, is_ranked=self._has_several
        )

    def _role_of(self, file: str) -> str | None:
        owner = self._lookup.catalog.topic_of(file)
        return _role(owner, file) if owner and is_markdown(file) else None


def _role(topic: Topic, file: str) -> str | None:
    if not file.startswith(topic.root):
        return None
    return topic.role_of(file) if topic.config.roles else topic.usual_role(topic.relative(file))
