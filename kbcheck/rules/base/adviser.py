"""What a rule may ask for the sake of a page's help and fixes. No answer may decide whether there is a finding."""

from collections.abc import Callable, Iterator

from kbcheck.kb.rows import Row
from kbcheck.links.link_style import shortest_target
from kbcheck.pages.record import UNQUOTED, WIKILINK, Link
from kbcheck.rules.base.context import Context
from kbcheck.system.paths import folder_of
from kbcheck.topics.topic import Topic
from kbcheck.vault.proof.fate import Fate
from kbcheck.vault.suggestions import Suggestion


class Adviser:
    def __init__(self, context: Context, topic: Topic, path: str, row: Callable[[], Row | None]) -> None:
        self._context, self._topic, self._path = context, topic, path
        self.row = row

    def fate(self, link: Link) -> Fate:
        """What became of the file that a dead link once reached."""
        return self._context.renames.fate(self._topic, self._path, link)

    def proven_successor(self, old_path: str) -> str | None:
        return self._context.renames.proven_successor(old_path)

    def page_that_took(self, path: str, fragment: str) -> str | None:
        """Where the change has moved a heading or block that the page at `path` had."""
        return self._context.moved_headings.new_page(path, fragment)

    def suggestion(self, link: Link) -> Suggestion | None:
        return self._context.suggestions.for_link(self._topic, self._path, link)

    def would_reach(self, link: Link) -> str | None:
        """For a link that the page does not have."""
        return self._context.vault.resolver.resolve_all(self._topic, self._path, [link])[0].path

    def can_point(self, link: Link, path: str) -> bool:
        """Whether the dialect has any target by which a link of this form on the page reaches the file."""
        form, folder = WIKILINK if link.form == UNQUOTED else link.form, folder_of(self._path)
        memo, key = self._context.memo, (shortest_target, self._topic, folder, form, path)
        if key not in memo:
            memo[key] = shortest_target(self._context.vault.resolver, self._topic, folder, path, (form, ""))
        return memo[key] is not None

    def wikilink_target(self, path: str) -> str | None:
        """The shortest that reaches a file from anywhere in the topic."""
        memo, key = self._context.memo, (shortest_target, self._topic, path)
        if key not in memo:
            memo[key] = shortest_target(self._context.vault.resolver, self._topic, self._topic.root, path)
        target: str | None = memo[key]
        return target

    def contents(self) -> bytes:
        return self._context.vault.tree.read_or_empty(self._path)

    def earlier_versions(self) -> Iterator[bytes]:
        """Newest first, through renames."""
        return self._context.history.earlier_versions(self._path)

    def earlier_rows(self, row_path: str) -> list[Row]:
        """Oldest first."""
        return self._context.vault.earlier_rows(self._topic, row_path)
