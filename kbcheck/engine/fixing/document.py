"""Applying fixes to one document and its row, in memory.

kb's writer makes the bytes wherever kb owns the key. The row follows a stricter policy than kb's: a document
with no row gets none, a list that the user wrote never enters `written`, and a list that kb wrote keeps the
body that it was written from.
"""

from collections.abc import Iterator

from kbcheck.engine.fixing.link_text import LinkWriter
from kbcheck.kb import documents, writer
from kbcheck.kb.hashes import body_hash, value_hash
from kbcheck.kb.keys import LINK_LISTS
from kbcheck.kb.rows import Row
from kbcheck.kb.verdicts import kb_wrote
from kbcheck.kb.writer import Update, WriteError
from kbcheck.rules import actions
from kbcheck.rules.actions import Action
from kbcheck.rules.page import Page
from kbcheck.text.decoding import BOM, decode, encode, with_lf_breaks
from kbcheck.text.frontmatter import read_frontmatter
from kbcheck.text.links import WIKILINK, split_wikilink
from kbcheck.text.list_edits import append_items
from kbcheck.text.patterns import pattern
from kbcheck.text.repairs import quoted
from kbcheck.text.scalars import Value, string_list
from kbcheck.text.spans import blank_out, line_end, line_starts, offsets
from kbcheck.vault.record import HIDDEN_BLOCK

_UNESCAPED_PIPE = pattern(r"(?<!\\)\|")
_INDENTED_LINES = pattern(r"(?:\n(?:[ \t][^\n]*|\r?(?=\n)))*")
_LIST_KEYS = (*LINK_LISTS, "sources")


class DocumentEdit:
    """Raises `WriteError` if an action cannot be carried out without harm."""

    def __init__(self, page: Page, data: bytes, links: LinkWriter) -> None:
        self._page = page
        self._links = links
        self._relative = page.topic.relative(page.path)
        self.data = data
        self.row: Row | None = page.row and page.row.pinned()._replace(path=self._relative)

    def apply(self, wanted: list[Action]) -> None:
        for action in wanted:
            self._edit_row(action)
        self._splice([action for action in wanted if isinstance(action, actions.TextAction)])
        for key in sorted({action.key for action in wanted if isinstance(action, actions.ReplaceItem)}):
            self._replace_items(
                key, [one for one in wanted if isinstance(one, actions.ReplaceItem) and one.key == key]
            )
        if articles := [action.article for action in wanted if isinstance(action, actions.AddRelated)]:
            self._add_related(articles)

    def _edit_row(self, action: Action) -> None:
        if self.row is None:
            return
        if isinstance(action, actions.RestoreEntry):
            self.row = self.row._replace(
                written=self.row.written | {action.key: action.value_hash},
                written_body=self.row.written_body | {action.key: action.written_body},
            )
        elif isinstance(action, actions.CarryJudgments):
            self._carry(action.judged_body, self._page.record.body_hash)

    def _carry(self, old: str, new: str) -> None:
        assert self.row
        self.row = self.row.carried(old, new)._replace(
            body_hash=new if self.row.body_hash == old else self.row.body_hash
        )

    def _splice(self, wanted: list[actions.TextAction]) -> None:
        if not wanted:
            return
        text = decode(self.data)
        starts = line_starts(with_lf_breaks(text))
        pieces: list[str] = []
        done = 0
        for start, end, new in sorted(
            edit for action in wanted for edit in self._edits(text, starts, action)
        ):
            # A fix that overlaps another is found again in the next round.
            if start >= done:
                pieces += (text[done:start], new)
                done = end
        edited = self._with_bom("".join(pieces) + text[done:])
        old_body, new_body = documents.body_of(self.data), documents.body_of(edited)
        if self.row and old_body != new_body:
            if not documents.same_prose(old_body, new_body):
                raise WriteError("it would make kb's judgment stale")
            self._carry(body_hash(old_body), body_hash(new_body))
        self.data = edited

    def _edits(
        self, text: str, starts: list[int], action: actions.TextAction
    ) -> Iterator[tuple[int, int, str]]:
        if isinstance(action, actions.Replace):
            yield from ((*offsets(starts, span), new) for span, new in action.edits)
            return
        start, end = offsets(starts, action.span)
        written, page = text[start:end], self._page.path
        new: str | None
        if isinstance(action, actions.EscapePipes):
            new = _UNESCAPED_PIPE.sub(r"\\|", written)
        elif isinstance(action, actions.QuoteLink):
            is_whole_value = text[text.rfind("\n", 0, start) + 1 : start].rstrip().endswith(":")
            new = f"[{quoted(written)}]" if is_whole_value and action.key in _LIST_KEYS else quoted(written)
        elif isinstance(action, actions.LinkInPlace):
            new = self._links.mention(page, action.article, written, in_table=action.in_table)
        elif action.in_body:
            new = self._links.retargeted(
                page, action.path, written, in_table=action.in_table, keeps_text=True
            )
        else:
            new = self._retargeted_in_frontmatter(text, start, written, action.path)
        if new is None:
            raise WriteError("no link can reach that file alone")
        yield start, end, new

    def _retargeted_in_frontmatter(self, text: str, start: int, written: str, path: str) -> str | None:
        is_item = not written.startswith("[[")
        new = self._links.retargeted(
            self._page.path, path, written.strip("\"'"), in_table=False, keeps_text=False
        )
        if new and is_item:
            is_plain = written[0] not in "\"'" and all(char.isalnum() or char in " -_./" for char in new)
            return new if is_plain else quoted(new)
        if new and text[start - 1] == "'":
            return new if "''" in new else new.replace("'", "''")
        return None if new is None or '"' in new else new

    def _replace_items(self, key: str, wanted: list[actions.ReplaceItem]) -> None:
        new_paths = {action.target: action.path for action in wanted}
        items: list[str] = []
        for item in string_list(self._value(key)) or []:
            link = WIKILINK.fullmatch(item.strip())
            target = split_wikilink(link[1])[0] if link else None
            if target not in new_paths:
                items.append(item)
            elif path := new_paths[target]:
                new = self._links.retargeted(
                    self._page.path, path, item.strip(), in_table=False, keeps_text=False
                )
                if new is None:
                    raise WriteError("no link can reach that file alone")
                items += writer.unlisted(items + (string_list(self._value(key)) or []), [new])
        self._write_owned(key, items)

    def _add_related(self, articles: list[str]) -> None:
        page = self._page
        listed = string_list(self._value("related"))
        new = [self._links.item(page.path, article, listed or []) for article in articles]
        items = [item for item in new if item is not None]
        if len(items) < len(new):
            raise WriteError("no link can reach that file alone")
        if page.topic.is_kb and (listed is None or kb_wrote(page.record.owned, page.row, "related")):
            self._write_owned("related", [*(listed or []), *items])
        else:
            self._append_in_style("related", items)

    def _write_owned(self, key: str, items: list[str]) -> None:
        """For a key that is absent, or whose value is kb's own."""
        if HIDDEN_BLOCK in self._page.record.traits or self.data.startswith(BOM):
            raise WriteError("kb cannot see this file's frontmatter")
        listed = string_list(self._value(key))
        if listed and items[: len(listed)] == listed:
            self._append_in_style(key, items[len(listed) :])
        elif _has_comment(self.data, key):
            # kb's writer replaces a key's whole block, and a person may have written in it.
            raise WriteError(f"`{key}` holds a comment")
        else:
            loaded = body_hash(documents.body_of(self.data))
            plan = writer.plan_write(self._relative, self.data, loaded, self.row, Update({key: list(items)}))
            if plan.written != (key,):
                raise WriteError(f"`{key}` is the user's")
            self.data = plan.data
        if self.row:
            was_written = self._page.record.owned.get(key, "").lstrip("+") == self.row.written.get(key)
            origin = self.row.written_body[key] if was_written else body_hash(documents.body_of(self.data))
            self.row = self.row._replace(
                written=self.row.written | {key: value_hash(list(items))},
                written_body=self.row.written_body | {key: origin},
            )

    def _append_in_style(self, key: str, items: list[str]) -> None:
        text = decode(self.data)
        before = read_frontmatter(text)
        node = before.pairs[key][1] if key in before.pairs else None
        edited = append_items(text, before.start, node, items) if node and node.items is not None else None
        expected = {name: value_hash(before.get(name)) for name in before.pairs}
        expected[key] = value_hash([*(string_list(before.get(key)) or []), *items])
        after = read_frontmatter(edited or "")
        if edited is None or {name: value_hash(after.get(name)) for name in after.pairs} != expected:
            raise WriteError(f"`{key}` is written in a way that cannot be added to")
        self.data = self._with_bom(edited)

    def _value(self, key: str) -> Value:
        return read_frontmatter(with_lf_breaks(decode(self.data))).get(key)

    def _with_bom(self, text: str) -> bytes:
        return BOM * self.data.startswith(BOM) + encode(text)


def _has_comment(data: bytes, key: str) -> bool:
    text = decode(data)
    frontmatter = read_frontmatter(text)
    if key not in frontmatter.pairs:
        return False
    name, value = frontmatter.pairs[key]
    offset = frontmatter.start
    scalars = [(offset + node.start, offset + node.end) for node in value.items or ()]
    rest = _INDENTED_LINES.match(text, line_end(text, offset + max(value.end, name.end) - 1))
    assert rest
    return "#" in blank_out(text, scalars)[offset + name.end : rest.end()]
