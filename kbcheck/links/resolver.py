"""Which file a link reaches, by the steps of its page's dialect."""

from collections.abc import Sequence
from functools import cache

from kbcheck.links.dialects import dialect_of
from kbcheck.links.kb_steps import keys_in_kb
from kbcheck.links.lookup import DEAD, Lookup, Resolution, first_answer
from kbcheck.links.namesakes import Namesakes
from kbcheck.links.steps import bases
from kbcheck.pages.names import link_path, name_key
from kbcheck.pages.record import MARKDOWN, Link
from kbcheck.system.paths import folder_of
from kbcheck.text.chars import fold
from kbcheck.topics.catalog import Catalog
from kbcheck.topics.topic import Topic

__all__ = ["DEAD", "Resolution", "Resolver"]


class Resolver:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._known: dict[str, dict[tuple[str, str, bool], Resolution]] = {}
        self._namesakes = cache(lambda name: Namesakes(catalog.names.get(name)))
        self._folded_folders = cache(lambda: set(map(fold, catalog.folders)))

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
        return self._answer(self._namesakes(name_key(path)), topic, folder, form, path, cites_source)

    def among(
        self, files: Sequence[str], topic: Topic, folder: str, form: str, path: str, cites_source: bool
    ) -> Resolution:
        """What a link that spells `path` would reach if these were the files of that name."""
        return self._answer(Namesakes(files), topic, folder, form, path, cites_source)

    def bases(self, topic: Topic, folder: str, path: str, form: str) -> list[str]:
        """The folders that a path may be written from, likeliest first."""
        return bases(topic, folder, path, form)

    def shares_stem_in_kb(self, path: str) -> bool:
        """If so, kb writes a link to the file as a path, even where the stem alone would reach it."""
        others = (file for file in self.catalog.names.get(name_key(path)) if file != path)
        return any(keys_in_kb(self.catalog, file) for file in others)

    def _answer(
        self, files: Namesakes, topic: Topic, folder: str, form: str, path: str, cites_source: bool
    ) -> Resolution:
        dialect = dialect_of(topic)
        lookup = Lookup(self.catalog, topic, folder, form, path, cites_source, files, self._folded_folders)
        return first_answer(dialect.markdown_links if form == MARKDOWN else dialect.wikilinks, lookup) or DEAD
