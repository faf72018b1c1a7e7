"""Which file a link reaches, by the steps of its page's dialect."""

from functools import cache

from kbcheck.links.dialects import Dialect, dialect_of
from kbcheck.links.directory import Directory, NamesOfPage, PagesNamed
from kbcheck.links.lookup import DEAD, Lookup, Resolution, Step, first_answer
from kbcheck.links.namesakes import Namesakes
from kbcheck.links.path_steps import chapter, is_book_summary, site_file, value_file
from kbcheck.links.spellings import with_spellings
from kbcheck.links.steps import bases, configured_prefix
from kbcheck.pages.link_reader import IN_HTML, ON_CANVAS
from kbcheck.pages.names import link_path, name_key
from kbcheck.pages.record import MARKDOWN, PATH, PLAIN, SITE_PATH, WIKILINK, Link
from kbcheck.system.paths import folder_of
from kbcheck.topics.catalog import Catalog
from kbcheck.topics.topic import Topic

__all__ = ["DEAD", "Resolution", "Resolver"]


class Resolver:
    def __init__(
        self,
        catalog: Catalog,
        pages_named: PagesNamed = lambda topic, name: (),
        names_of_page: NamesOfPage = lambda path: (),
    ) -> None:
        """Without the last two, no page has any name but its file's."""
        self.catalog = catalog
        self.directory = Directory(catalog, pages_named, names_of_page)
        self._known = cache(self._resolve)

    def resolve_all(self, topic: Topic, origin: str, links: list[Link]) -> list[Resolution]:
        folder = folder_of(origin)
        results, is_summary = [], is_book_summary(topic, origin)
        for link in links:
            if is_summary and link.form == MARKDOWN and link.target and not link.flags & IN_HTML:
                results.append(chapter(self.catalog, origin, link.target))
                continue
            # A canvas holds a file's whole path in the vault.
            target = f"/{link.target}" if link.flags & ON_CANVAS else link.target
            found = (
                self._known(topic, folder, link.form, target, link.cites_source)
                if link.target
                else Resolution(origin)
            )
            if found.path == origin and link.cites_source and link.form == WIKILINK and link.target:
                # A page often has the name of its source, and does not cite itself.
                found = _answer(self._lookup(topic, folder, link.form, target, cites_source=True))
            results.append(found)
        return results

    def resolve(
        self, topic: Topic, folder: str, form: str, target: str, cites_source: bool = False
    ) -> Resolution:
        """`folder` is that of the linking page."""
        return self._known(topic, folder, form, target, cites_source)

    def _resolve(self, topic: Topic, folder: str, form: str, target: str, cites_source: bool) -> Resolution:
        return _answer(
            self._lookup(topic, folder, form, target, cites_source=cites_source and _may_cite(topic, form))
        )

    def _lookup(self, topic: Topic, folder: str, form: str, target: str, *, cites_source: bool) -> Lookup:
        path = link_path(form, target)
        files = self.directory.files(name_key(path))
        return Lookup(self.directory, topic, folder, form, path, cites_source, files)

    def among(
        self, files: Namesakes, topic: Topic, folder: str, form: str, path: str, cites_source: bool
    ) -> Resolution:
        """What a link that spells `path` would reach if these were the files of that name."""
        cites_source = cites_source and _may_cite(topic, form)
        found = _answer(Lookup(self.directory, topic, folder, form, path, cites_source, files))
        return found if found.path is None or found.path in files else DEAD

    def bases(self, topic: Topic, folder: str, path: str, form: str) -> list[str]:
        """The folders that a path may be written from, likeliest first."""
        return bases(topic, folder, path, form)


def _may_cite(topic: Topic, form: str) -> bool:
    """Whether such a link under `sources` prefers a source. An editor opens a wikilink alike wherever it stands."""
    return form != WIKILINK or topic.policy.has_fixed_keys


def _answer(lookup: Lookup) -> Resolution:
    if lookup.form in (PATH, SITE_PATH):
        return value_file(lookup) if lookup.form == PATH else site_file(lookup)
    dialect = dialect_of(lookup.topic, lookup.folder)
    steps = _steps_for(dialect, lookup.form)
    found = configured_prefix(lookup) or first_answer(steps, lookup) or DEAD
    if found.is_sound or found.is_opaque:
        return found
    return with_spellings(lookup, steps, found, proposes=dialect.takes_spellings and lookup.form != PLAIN)


def _steps_for(dialect: Dialect, form: str) -> tuple[Step, ...]:
    if form == MARKDOWN:
        return dialect.markdown_links
    return dialect.entries if form == PLAIN else dialect.wikilinks
