"""Applying fixes to one document and its row, in memory.

kb's writer makes the bytes wherever kb owns the key. The row follows a stricter policy than kb's: a document
with no row gets none, a list that the user wrote never enters `written`, and a list that kb wrote keeps the
body that it was written from.
"""

from kbcheck.edit.fix import lists
from kbcheck.edit.fix.index_entries import IndexEditor
from kbcheck.edit.fix.splices import Splicer
from kbcheck.kb import documents, writer
from kbcheck.kb.hashes import body_hash, value_hash
from kbcheck.kb.rows import Row
from kbcheck.kb.verdicts import kb_wrote
from kbcheck.kb.writer import WriteError
from kbcheck.links.writer import LinkWriter
from kbcheck.pages.record import HIDDEN_BLOCK
from kbcheck.rules.base import actions
from kbcheck.rules.base.actions import Action
from kbcheck.text.decoding import BOM, decode, with_lf_breaks
from kbcheck.text.frontmatter import read_frontmatter
from kbcheck.text.links import WIKILINK, split_wikilink
from kbcheck.vault.indexed_page import IndexedPage


class DocumentEdit:
    """Raises `WriteError` if an action cannot be carried out without harm."""

    def __init__(self, page: IndexedPage, data: bytes, links: LinkWriter) -> None:
        self._page = page
        self._links = links
        self.data = data
        self.row: Row | None = page.row and page.row.pinned()._replace(path=page.topic.relative(page.path))

    def apply(self, wanted: list[Action]) -> None:
        for action in wanted:
            self._edit_row(action)
        if splices := [action for action in wanted if isinstance(action, actions.TextAction)]:
            self._splice(splices)
        if pages := [action.page for action in wanted if isinstance(action, actions.AddEntry)]:
            editor = IndexEditor(self._page, decode(self.data), self._links)
            self.data = lists.with_text(self.data, editor.with_entries(pages))
        replacements = [action for action in wanted if isinstance(action, actions.ReplaceItem)]
        for key in sorted({action.key for action in replacements}):
            self._replace_items(key, {one.target: one.path for one in replacements if one.key == key})
        if articles := [action.article for action in wanted if isinstance(action, actions.AddRelated)]:
            self._add_related(articles)

    def _edit_row(self, action: Action) -> None:
        if self.row is None:
            return
        if isinstance(action, actions.RestoreEntry):
            self._record(action.key, action.value_hash, action.written_body)
        elif isinstance(action, actions.CarryJudgments):
            self._carry(action.judged_body, self._page.record.body_hash)

    def _record(self, key: str, written: str, origin: str) -> None:
        assert self.row
        self.row = self.row._replace(
            written=self.row.written | {key: written}, written_body=self.row.written_body | {key: origin}
        )

    def _carry(self, old: str, new: str) -> None:
        assert self.row
        self.row = self.row.carried(old, new)._replace(
            body_hash=new if self.row.body_hash == old else self.row.body_hash
        )

    def _splice(self, wanted: list[actions.TextAction]) -> None:
        text = Splicer(self._page, decode(self.data), self._links).spliced(wanted)
        self._check_frontmatter(text)
        edited = lists.with_text(self.data, text)
        old_body, new_body = documents.body_of(self.data), documents.body_of(edited)
        if self.row and old_body != new_body:
            if not documents.same_prose(old_body, new_body):
                raise WriteError("it would make kb's judgment stale")
            self._carry(body_hash(old_body), body_hash(new_body))
        self.data = edited

    def _check_frontmatter(self, text: str) -> None:
        """Rules would see these too, but a rule can be silenced or switched off."""
        after = read_frontmatter(with_lf_breaks(text), like_kb=self._page.topic.policy.reads_like_kb)
        if after.error:
            raise WriteError("the frontmatter would not parse")
        for key, old in self._page.record.owned.items():
            if self._is_kbs(key) and value_hash(after.get(key)) != old.lstrip("+"):
                raise WriteError(f"`{key}` would no longer be what kb wrote")

    def _replace_items(self, key: str, new_paths: dict[str, str | None]) -> None:
        listed = lists.listed_in(self.data, key) or []
        items: list[str] = []
        for item in listed:
            link = WIKILINK.fullmatch(item.strip())
            target = split_wikilink(link[1])[0] if link else ""
            if target not in new_paths:
                items.append(item)
            elif path := new_paths[target]:
                new = self._links.list_item(self._page.path, path, item.strip())
                items += writer.unlisted(items + listed, [new])
        self._write_owned(key, items)

    def _add_related(self, articles: list[str]) -> None:
        listed = lists.listed_in(self.data, "related")
        items = [self._links.related_item(self._page.path, article) for article in articles]
        if self._page.topic.policy.keeps_state_log and (listed is None or self._is_kbs("related")):
            self._write_owned("related", [*(listed or []), *items])
        else:
            self.data = lists.appended(self.data, "related", items)

    def _write_owned(self, key: str, items: list[str]) -> None:
        if HIDDEN_BLOCK in self._page.record.traits or self.data.startswith(BOM):
            raise WriteError("kb cannot see this file's frontmatter")
        self.data = lists.rewritten(self.data, key, items, self.row)
        if self.row:
            body = body_hash(documents.body_of(self.data))
            origin = self.row.written_body[key] if self._is_kbs(key) else body
            self._record(key, value_hash(list(items)), origin)

    def _is_kbs(self, key: str) -> bool:
        """Whether kb wrote the value that the key had before this edit."""
        return kb_wrote(self._page.record.owned, self._page.row, key)
