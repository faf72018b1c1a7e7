"""Pointing a link that exists at another file, in its own style and with all around it left as it is."""

import json
from functools import cached_property
from urllib.parse import quote

from kbcheck.kb.writer import WriteError
from kbcheck.links.dialects import dialect_of
from kbcheck.links.link_style import reaches_alone, ways_of, ways_used
from kbcheck.links.lookup import NO_EXTENSION
from kbcheck.links.path_steps import BUNDLE_PAGES, is_book_summary, site_root, value_bases
from kbcheck.links.steps import space_folders
from kbcheck.links.writer import LinkWriter, destination, with_ending_like
from kbcheck.pages.link_reader import LABEL_FIRST, ON_CANVAS, WHOLE_NAME, LinkParts, link_parts
from kbcheck.pages.names import link_path, name_key, names_of
from kbcheck.pages.page_names import ID
from kbcheck.pages.record import EMBED, IN_TABLE, MARKDOWN, PATH, PLAIN, SITE_PATH, UNQUOTED, WIKILINK, Link
from kbcheck.pages.vocabulary import FOLDER_PAGES
from kbcheck.system.paths import folder_of, folders_up, is_markdown, joined, relative_to, without_page_ending
from kbcheck.text.decoding import with_lf_breaks
from kbcheck.text.frontmatter import Frontmatter, read_frontmatter
from kbcheck.text.list_edits import scalar_like
from kbcheck.text.nodes import Node
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import line_starts, offsets
from kbcheck.topics.topic import Topic

Edit = tuple[int, int, str]
"""Two offsets in the page's text, and what is to stand between them."""

_IN_PIECES = "the link is not written out in one piece"
_ESCAPED_LETTER = pattern(r"%[C-Fc-f][0-9A-Fa-f]%[89ABab]")
_SUBPATH = pattern(r'"subpath"\s*:\s*"#?((?:[^"\\]|\\.)*)"')
_NEEDS_NO_QUOTES = pattern(r"[\w/][\w ./()&+-]*")
_SPACE_OR_PARENTHESIS = pattern(r" |(?<!\\)[()]")
_ONE_WORD = pattern(r"[\w/-]+")
_BREAKS_PLAIN_YAML = pattern(r": | #|[,\[\]{}]|:\Z")


class Respeller:
    """For the links of one page. The writer's tree is the one in which they are to work."""

    def __init__(self, writer: LinkWriter, page: str, text: str) -> None:
        self._writer, self._page, self._text = writer, page, text
        self._topic, self._folder = writer.topic_of(page), folder_of(page)
        self._syntax = dialect_of(self._topic, page).syntax
        self._starts = line_starts(with_lf_breaks(text))

    def respell(
        self,
        link: Link,
        path: str,
        *,
        fragment: str | None = None,
        was: tuple[str, str] | None = None,
        keeps_text: bool = False,
    ) -> list[Edit]:
        """The edits that make the link reach `path`, which is a file or a folder with its final `/`.

        `fragment` replaces the link's own. `was` holds the paths that the page and the file had when the link
        reached it, which tell its style exactly. With `keeps_text`, a wikilink without a label gets what it showed
        as one. Raises `WriteError` if the dialect's tool could not follow the link, or other text would be harmed.
        """
        start, end = offsets(self._starts, link.span)
        if link.flags & ON_CANVAS:
            return self._on_canvas(link, start, end, path, fragment, was)
        if link.form in (PATH, SITE_PATH):
            return self._bare_path(link, start, end, path, was)
        stays_within = not link.target and path == self._page and fragment != ""
        target = "" if stays_within else self._target(link, path, was)
        # After the name of an image, Gollum expects its options.
        keeps_text = keeps_text and (is_markdown(path) or not self._syntax.gollum_tags)
        return self.rewrite(link, target, fragment=fragment, keeps_text=keeps_text)

    def rewrite(
        self, link: Link, target: str | None, *, fragment: str | None = None, keeps_text: bool = False
    ) -> list[Edit]:
        """The same with a target that the caller vouches for, and that has no escapes yet. None keeps the link's."""
        start, end = offsets(self._starts, link.span)
        if target and link.form == WIKILINK and not link.key and self._text[start:end] == link.target:
            # One of Logseq's tags, which needs brackets only around a name of several words.
            return [(start, end, target if _ONE_WORD.fullmatch(target) else f"[[{target}]]")]
        scalar = self._scalar_at(link.key, start) if link.key and link.form != UNQUOTED else None
        if target is not None and link.form == PLAIN and scalar and scalar.value == link.target:
            return self._whole_entry(link, scalar, start, end, target)
        parts = self._parts(link, start, end, scalar)
        if target is not None and link.form == MARKDOWN:
            target = self._destination_like(link, parts, target)
        edits = [] if target is None else [(*parts.target, target)]
        if fragment is not None and link.form != PLAIN:
            new = destination(fragment) if link.form == MARKDOWN else fragment
            edits.append((parts.target[1], parts.fragment[1], f"#{new}" if new else ""))
        if keeps_text and link.form == WIKILINK and link.target:
            edits += self._label(link, parts, start, end)
        is_bare = link.form == UNQUOTED or (scalar and scalar.style not in ("'", '"', "|", ">"))
        if is_bare and any(_BREAKS_PLAIN_YAML.search(new) for _, _, new in edits):
            raise WriteError("the new name would need quotes")
        escaped = ((at, to, self._escaped(new, scalar)) for at, to, new in edits)
        return [edit for edit in escaped if self._text[edit[0] : edit[1]] != edit[2]]

    def spell_properly(self, link: Link, fragment: str | None) -> list[Edit]:
        """The edits that escape the bare spaces of a Markdown link in the body, or else give it this fragment."""
        if fragment is not None:
            return self.rewrite(link, None, fragment=fragment)
        parts = self._parts(link, *offsets(self._starts, link.span), None)
        start, end = parts.target[0], parts.fragment[1]
        return [(start, end, _SPACE_OR_PARENTHESIS.sub(lambda char: quote(char[0]), self._text[start:end]))]

    def _target(self, link: Link, path: str, was: tuple[str, str] | None) -> str:
        form = WIKILINK if link.form == UNQUOTED else link.form
        old = link_path(form, link.target)
        if path.endswith("/") or not path:
            return self._folder_like(old, path)
        if not ways_of(self._topic, self._folder, form):
            raise WriteError("this tool has no wikilinks")
        is_plain = self._topic.dialect_at(self._page) == "plain"
        if is_plain and form == MARKDOWN and self._may_start_at_a_site(old, was):
            raise WriteError("a site that includes this page may start the path elsewhere")
        if form == PLAIN and was and name_key(old) not in names_of(was[1]) and (own := self._id_of(path)):
            return own
        used = was and ways_used(
            self._writer.resolver, self._topic, folder_of(was[0]), form, link.target, was[1]
        )
        way = used[0] if used else self._writer.way_like(self._page, path, form, old)
        if old.startswith(("./", "../")):
            way = "relative"
        elif form == PLAIN:
            way = way or "topic"
        target = self._writer.target(self._page, path, form, way)
        if link.cites_source and form != MARKDOWN:
            # A cited name prefers a source, and so may need the whole path where a link would not.
            cited = with_ending_like(old, target, path)
            found = self._writer.resolver.resolve(self._topic, self._folder, form, cited, cites_source=True)
            if found.path != path or found.rivals:
                target = self._writer.target(self._page, path, form, "topic")
        if form == MARKDOWN and is_book_summary(self._topic, self._page):
            return f"./{target}" if old.startswith("./") else target
        if form != MARKDOWN:
            place = link.target[len(old) :] if form == PLAIN else ""
            if form == PLAIN and not link.target.startswith(old):
                place = "".join(link.target.partition("#")[1:])
            return with_ending_like(old, target, path) + place
        is_dotted = old.startswith("./") and target == relative_to(self._folder, path) and target[:3] != "../"
        named_a_folder = bool(was and name_key(was[1]) in FOLDER_PAGES and name_key(old) not in FOLDER_PAGES)
        # A path that missed its file's folder shows no site that would add the ending.
        missed_its_folder = is_plain and not was and name_key(path) == name_key(old)
        return self._as_published_like(
            old,
            f"./{target}" if is_dotted else target,
            path,
            is_strict=named_a_folder or missed_its_folder,
        )

    def _id_of(self, path: str) -> str | None:
        resolver = self._writer.resolver
        ids = (name for kind, name in resolver.directory.names_of_page(path) if kind == ID)
        return next(
            (one for one in ids if reaches_alone(resolver, self._topic, self._folder, PLAIN, one, path)), None
        )

    def _may_start_at_a_site(self, old: str, was: tuple[str, str] | None) -> bool:
        """Beside a site, a root path is known to start at the repository's root only if it spells out the
        content folder, or did reach its file so."""
        sites = [topic for topic in self._writer.resolver.catalog.by_root.values() if topic.is_published]
        contents = tuple(f"/{root}" for topic in sites for root in topic.content_roots if root)
        if not (sites and old.startswith("/")) or old.startswith(contents):
            return False
        return not (was and was[1].startswith(without_page_ending(old[1:]).removesuffix(".html")))

    def _folder_like(self, old: str, folder: str) -> str:
        root = (
            "" if self._topic.dialect_at(self._page) == "plain" else self._topic.content_root_of(self._page)
        )
        is_absolute = old.startswith("/") and folder.startswith(root or "")
        target = f"/{folder[len(root or '') :]}" if is_absolute else relative_to(self._folder, folder) or "./"
        return target if old.endswith("/") else target.rstrip("/") or "/"

    def _as_published_like(self, model: str, target: str, path: str, *, is_strict: bool) -> str:
        """A site serves a page under another ending than its file's, or as its folder."""
        if not model or is_markdown(model) or not is_markdown(target):
            return target
        ending = next((ending for ending in (".html", "/") if model.endswith(ending)), "")
        published = [without_page_ending(target) + ending]
        if ending == "/" and model.startswith("../"):
            published.insert(0, f"../{published[0]}")
        if name_key(path) in FOLDER_PAGES and name_key(model) not in FOLDER_PAGES:
            published.insert(0, self._folder_like(model, folder_of(path)))
        resolve = self._writer.resolver.resolve
        readings = [
            (one, resolve(self._topic, self._folder, MARKDOWN, destination(one))) for one in published
        ]
        sound = [one for one, found in readings if found.path == path and found.is_sound]
        on_a_site = [one for one, found in readings if found.path == path and found.leniency == NO_EXTENSION]
        return [*sound, *(() if is_strict else on_a_site), target][0]

    def _label(self, link: Link, parts: LinkParts, start: int, end: int) -> list[Edit]:
        if self._syntax.wikilinks == WHOLE_NAME or (
            link.flags & EMBED and not self._topic.policy.reads_like_kb
        ):
            return []
        pipe = "\\|" if link.flags & IN_TABLE else "|"
        if self._syntax.wikilinks == LABEL_FIRST:
            at = parts.target[0]
            return [] if "|" in self._text[start:end] else [(at, at, link.target + pipe)]
        rest = self._text[parts.fragment[1] : end - 2]
        return [] if rest.strip(" \t\\|#") else [(parts.fragment[1], end - 2, pipe + link.target)]

    def _parts(self, link: Link, start: int, end: int, scalar: Node | None) -> LinkParts:
        quoted = link._replace(
            target=self._escaped(link.target, scalar), fragment=self._escaped(link.fragment, scalar)
        )
        parts = link_parts(self._text, start, end, quoted, self._syntax)
        if parts is None:
            raise WriteError(_IN_PIECES)
        return parts

    def _escaped(self, text: str, scalar: Node | None) -> str:
        if scalar and scalar.style == "'":
            if "'" in text and self._frontmatter.block and self._frontmatter.block.is_toml:
                raise WriteError("the new name would need other quotes")
            return text.replace("'", "''")
        is_json = self._page.endswith(".canvas") or (scalar and scalar.style == '"')
        return _in_json(text) if is_json else text

    def _whole_entry(self, link: Link, scalar: Node, start: int, end: int, target: str) -> list[Edit]:
        """Only where the span holds just the name: YAML can fold, escape and alias one."""
        written = self._text[start:end]
        if written != f"{scalar.style}{self._escaped(link.target, scalar)}{scalar.style}":
            raise WriteError("the entry is not written out in one piece")
        if scalar.style:
            return [(start + 1, end - 1, self._escaped(target, scalar))]
        # What follows the path, such as a fragment, needed no quotes before.
        path = link_path(link.form, target)
        return [(start, end, target if scalar_like(scalar, path) == path else scalar_like(scalar, target))]

    def _destination_like(self, link: Link, parts: LinkParts, target: str) -> str:
        """A Markdown link's new target, with its escapes and its query as the old one has them."""
        new = self._writer.destination(self._page, target)
        if _ESCAPED_LETTER.search(link.target) and not is_book_summary(self._topic, self._page):
            new = quote(new, safe="".join(filter(str.isascii, new)))
        if self._text.endswith("<", 0, parts.target[0]):
            new = new.replace("%20", " ")
        return new if is_markdown(link.target) else new + "".join(link.target.partition("?")[1:])

    def _bare_path(
        self, link: Link, start: int, end: int, path: str, was: tuple[str, str] | None
    ) -> list[Edit]:
        old = link_path(link.form, link.target)
        if link.form == PATH:
            spellings = _value_spellings(self._page, path, old, was)
        else:
            spellings = _site_spellings(self._topic, self._folder, path, old)
        for new in spellings:
            if self._writer.resolver.resolve(self._topic, self._folder, link.form, new).path != path:
                continue
            if link.form == PATH:
                scalar = self._scalar_at(link.key, start)
                return self._whole_entry(link, scalar, start, end, new + link.target[len(old) :])
            if _NEEDS_NO_QUOTES.fullmatch(new):
                return [(start, end, new)]
        raise WriteError("the new path cannot be written there")

    def _on_canvas(
        self, link: Link, start: int, end: int, path: str, fragment: str | None, was: tuple[str, str] | None
    ) -> list[Edit]:
        root = self._topic.content_root_of(self._page) or ""
        # A language tree is a vault of its own, unless the canvas's paths start above it.
        for tree in space_folders(self._topic, self._page):
            if path.startswith(tree) and not (root + self._text[start:end]).startswith(self._topic.spaces):
                root = tree
        # Where the vault's settings are not committed, the card itself shows where its paths start.
        if (
            was
            and self._topic.dialect_at(self._page) != "obsidian"
            and f"/{was[1]}".endswith(f"/{link.target}")
        ):
            root = _base_now(was[1].removesuffix(link.target), was[0], self._page)
        if not path.startswith(root):
            raise WriteError("a canvas cannot show a file outside its vault")
        return _card_edits(self._text, start, end, path[len(root) :], fragment)

    @cached_property
    def _frontmatter(self) -> Frontmatter:
        return read_frontmatter(with_lf_breaks(self._text))

    def _scalar_at(self, key: str, offset: int) -> Node:
        """The string, at any depth under the key, that holds the offset."""
        position = offset - self._frontmatter.start
        nodes = [self._frontmatter.pairs[key][1]] if key in self._frontmatter.pairs else []
        for node in nodes:
            if node.style != "*" and isinstance(node.value, str) and node.start <= position < node.end:
                return node
            if node.style != "*":
                nodes += node.items or [value for _, value in (node.pairs or {}).values()]
        raise WriteError(_IN_PIECES)


def _card_edits(text: str, start: int, end: int, path: str, fragment: str | None) -> list[Edit]:
    """For the file card of a canvas whose path lies between the offsets."""
    edits = [(start, end, _in_json(path))]
    if fragment is not None:
        subpath = _SUBPATH.search(text, text.rfind("{", 0, start), text.find("}", end))
        if not (subpath and fragment):
            raise WriteError("the card's heading cannot be added or removed")
        edits.append((*subpath.span(1), _in_json(fragment)))
    return sorted(edit for edit in edits if text[edit[0] : edit[1]] != edit[2])


def _in_json(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]


def _value_spellings(page: str, path: str, model: str, was: tuple[str, str] | None) -> list[str]:
    """For a frontmatter value: from where `model` started, or else from a folder above, or else from the page."""
    lead = next((lead for lead in ("/", "./") if model.startswith(lead)), "")
    relative = relative_to(folder_of(page), path)
    from_page = relative if relative.startswith("../") or lead != "./" else lead + relative
    if was is None or model.startswith(("./", "../")):
        return [from_page]
    old_bases = value_bases(folder_of(was[0]), model)
    base = next((base for base in old_bases if joined(base, model.lstrip("/")) == was[1]), "")
    starts = [_base_now(base, was[0], page), *reversed(folders_up(folder_of(page)))]
    from_above = [lead + path[len(start) :] for start in starts if path.startswith(start)]
    is_from_page = base == folder_of(was[0]) != "" and not lead
    return [from_page, *from_above] if is_from_page else [*from_above, from_page]


def _base_now(base: str, old_page: str, page: str) -> str:
    """A folder above a page, which may have moved with that page."""
    below = old_page.removeprefix(base)
    return page.removesuffix(below) if not page.startswith(base) and page.endswith(f"/{below}") else base


def _site_spellings(topic: Topic, folder: str, path: str, model: str) -> list[str]:
    new = relative_to(site_root(topic, folder), path)
    if topic.tool != "hugo":
        return [new]
    if not is_markdown(model):
        new = folder_of(new).rstrip("/") if f"/{new}".endswith(BUNDLE_PAGES) else without_page_ending(new)
    return [f"/{new}"]


def edited(text: str, edits: list[Edit]) -> str:
    pieces: list[str] = []
    done = 0
    for start, end, new in sorted(edits, key=lambda edit: edit[:2]):
        if start < done:
            raise WriteError("two fixes overlap")
        pieces += (text[done:start], new)
        done = end
    return "".join(pieces) + text[done:]
