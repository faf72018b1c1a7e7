"""Paths that no check reads as links: under any frontmatter key, and in the link tags of Hugo and Jekyll."""

from collections.abc import Iterator

from kbcheck.edit.move.sides import Sides
from kbcheck.links.respelling import Edit
from kbcheck.pages.link_reader import has_extension
from kbcheck.pages.names import name_key
from kbcheck.system.paths import folder_of, folders_up, is_markdown, joined, relative_to, without_page_ending
from kbcheck.text.decoding import with_lf_breaks
from kbcheck.text.frontmatter import Frontmatter, read_frontmatter
from kbcheck.text.list_edits import scalar_like
from kbcheck.text.nodes import Node
from kbcheck.text.patterns import pattern
from kbcheck.vault.vault import Vault

_NAMING_KEYS = ("title", "name", "id", "slug", "url", "permalink", "alias", "aliases", "redirect_from")
_WORD_KEYS = ("tags", "tag", "categories", "keywords", "description", "summary")
_BUNDLES = ("/index.md", "/_index.md")
_HUGO_REF = pattern(r'\{\{[<%]\s*(?:rel)?ref\s+(?:path=)?"([^"#\n]+)')
# What stands between `raw` and `endraw` is shown and not run, and matches with no path.
_JEKYLL_LINK = pattern(
    r"\{%-?\s*(?:raw\s*-?%\}(?s:.*?)(?:\{%-?\s*endraw|\Z)|link\s+/?([^\s%{][^%{\n]*?)\s*-?%\})"
)


class BarePaths:
    def __init__(self, sides: Sides, old_page: str) -> None:
        self._sides, self._old_page = sides, old_page
        self._page = sides.moves.get(old_page, old_page)
        self._topic = topic = sides.before.catalog.topic_of(old_page)
        self._root = (topic.content_root_of(old_page) or "") if topic else ""

    def edits(self, old_text: str, text: str) -> list[Edit]:
        """`text` is `old_text` with its links rewritten, and is what the edits are for."""
        return [*self._in_frontmatter(old_text, text), *self._in_tags(text)]

    def followed(self, written: str, *, may_be_relative: bool) -> str | None:
        """The new spelling of a path from the page's folder or from one above it, if it must change."""
        sides, folder = self._sides, folder_of(self._old_page)
        is_dotted, path = written.startswith(("./", "../")), written.lstrip("/")
        # A page's bare name, such as `README.md`, is too common to be looked for in the folders above.
        is_local = is_dotted or (may_be_relative and "/" not in written and is_markdown(written))
        for base in [folder] if is_local else folders_up(folder):
            old = joined(base, path)
            if old is None or old not in sides.before.tree.files:
                continue
            is_root = base in ("", self._root, self._topic.root if self._topic else "")
            if is_dotted or (may_be_relative and base == folder and path == written and not is_root):
                new_base = folder_of(self._page)
            else:
                new_base = f"{sides.new_place(base.rstrip('/'))}/".lstrip("/")
            if self._may_stay(joined(new_base, path), old) or self._is_origin(old):
                return None
            new = relative_to(new_base, sides.successor(old))
            lead = next((lead for lead in ("/", "./") if written.startswith(lead)), "")
            return new if new.startswith("../") else lead + new
        return None

    def _may_stay(self, now: str | None, old: str) -> bool:
        sides = self._sides
        is_newer = now in sides.after.tree.files and not sides.predates_the_move(self._old_page)
        return now == sides.successor(old) or is_newer

    def _is_origin(self, old: str) -> bool:
        """Whether the page names the file to say where it came from, as under `merged_from`."""
        sides = self._sides
        is_own = sides.successor(old) == self._page
        return is_own and (old == sides.merged or not sides.predates_the_move(self._old_page))

    def _in_frontmatter(self, old_text: str, text: str) -> Iterator[Edit]:
        before, now = (read_frontmatter(with_lf_breaks(one)) for one in (old_text, text))
        record = self._sides.before.record(self._old_page)
        links = {(link.key, link.target) for link in record.links if link.key} if record else set()
        for (key, was), (_, node) in zip(_strings(before), _strings(now), strict=False):
            path, mark, fragment = str(node.value).partition("#")
            if was.value != node.value or (key, node.value) in links or not has_extension(path):
                continue
            start, end = now.start + node.start, now.start + node.end
            is_written_out = text[start:end] == f"{node.style}{node.value}{node.style}"
            if is_written_out and (new := self.followed(path, may_be_relative=True)):
                model = node
                if "'" in new and now.block and now.block.is_toml:
                    model = Node("", "", 0, 0, '"')
                new_value = new + mark + fragment
                yield (
                    start,
                    end,
                    new_value if scalar_like(model, new) == new else scalar_like(model, new_value),
                )

    def _in_tags(self, text: str) -> Iterator[Edit]:
        sides, tool = self._sides, self._topic.tool if self._topic else ""
        root = f"{sides.new_place(self._root.rstrip('/'))}/".lstrip("/")
        for tag in _JEKYLL_LINK.finditer(text) if tool == "jekyll" else ():
            old = tag[1] and self._root + tag[1]
            if old in sides.before.tree.files and not self._may_stay(root + tag[1], old):
                yield *tag.span(1), relative_to(root, sides.successor(old))
        for tag in _HUGO_REF.finditer(text) if tool == "hugo" else ():
            meant = _hugo_page(sides.before, self._root, self._old_page, tag[1])
            if meant and not self._may_stay(_hugo_page(sides.after, root, self._page, tag[1]), meant):
                new = relative_to(root, sides.successor(meant))
                if not is_markdown(tag[1]):
                    new = (
                        folder_of(new).rstrip("/")
                        if f"/{new}".endswith(_BUNDLES)
                        else without_page_ending(new)
                    )
                yield *tag.span(1), f"/{new}"


def _hugo_page(vault: Vault, root: str, page: str, written: str) -> str | None:
    """From the page, from the root, or by a name that only one page has."""
    name = written if is_markdown(written) else f"{written}.md"
    for base in [root] if written.startswith("/") else [folder_of(page), root]:
        for one in (name, *(written.rstrip("/") + index for index in _BUNDLES)):
            if (path := joined(base, one.lstrip("/"))) in vault.tree.files:
                return path
    namesakes = [
        path
        for path in vault.catalog.names.get(name_key(name)) or ()
        if path.startswith(root) and path.lower().endswith(f"/{name.lower()}")
    ]
    return namesakes[0] if len(namesakes) == 1 else None


def _strings(frontmatter: Frontmatter) -> Iterator[tuple[str, Node]]:
    """At any depth, each with its top key."""
    for key, (_, top) in frontmatter.pairs.items():
        nodes = [] if key.lower() in _NAMING_KEYS + _WORD_KEYS else [top]
        for node in nodes:
            if node.style != "*":
                nodes += node.items or [value for _, value in (node.pairs or {}).values()]
                if isinstance(node.value, str):
                    yield key, node
