"""What a rule may ask for the sake of a page's help and fixes. No answer may decide whether there is a finding."""

from collections import Counter
from collections.abc import Callable, Iterator

from kbcheck.index.postings import LINK_KINDS
from kbcheck.kb.rows import Row
from kbcheck.links.link_style import shortest_target
from kbcheck.links.namesakes import Namesakes
from kbcheck.pages.names import link_name, link_path
from kbcheck.pages.record import UNQUOTED, WIKILINK, Link
from kbcheck.rules.base.context import Context
from kbcheck.system.paths import folder_of, folders_up, is_markdown, joined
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

    def count_alike(self, link: Link) -> int:
        """How many links of the topic have this one's target."""
        vault, memo, key = self._context.vault, self._context.memo, (Counter, self._topic, link_name(link))
        if key not in memo:
            index = vault.index(self._topic)
            pages = {page for kind in LINK_KINDS for page in index.postings.get(kind + link_name(link))}
            records = filter(None, map(index.record, pages))
            memo[key] = Counter(one.target for record in records for one in record.links)
        return int(memo[key][link.target])

    def missing_path(self, link: Link, like: str) -> str | None:
        """A path that no file has, and at which the link would find one. It is as near to `like` as can be."""
        resolver, folder = self._context.vault.resolver, folder_of(self._path)
        path = link_path(link.form, link.target)
        name = path if is_markdown(path) or not is_markdown(like) else f"{path}.md"
        for base in (*folders_up(folder_of(like)), folder):
            file = joined(base, name.lstrip("/"))
            if file and file not in self._context.vault.tree.files:
                found = resolver.among(Namesakes([file]), self._topic, folder, link.form, path, False)
                if found.is_sound:
                    return file
        return None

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
