"""Taking the links to withheld pages out of a page that is packed."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property

from kbcheck.links.lookup import Resolution
from kbcheck.pages.link_reader import has_extension
from kbcheck.pages.names import link_name, link_path, name_key, names_reaching
from kbcheck.pages.record import Link
from kbcheck.pages.vocabulary import FOLDER_PAGES
from kbcheck.search.packs.visibility import Visibility
from kbcheck.search.page_text import PageText
from kbcheck.system.paths import is_markdown
from kbcheck.text import links
from kbcheck.text.decoding import UnreadableError
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import Range, line_end, line_starts, offsets
from kbcheck.topics.topic import Topic
from kbcheck.vault.vault import Vault

MARK = "[withheld]"

IsBeyondGit = Callable[[Topic, str, Link], bool]
"""Whether a link on the page at a path may lead to a file that git ignores."""

_NAMING_KEYS = ("slug", "permalink", "url", "id")
_INCLUSION = pattern(
    r"(?:\{\{[<%]?|\{%-?)[ \t]*#?(?:(?:rel)?ref|link|post_url|include[\w-]*)\b([^{}\n]{1,500})\}\}?"
    r"|--8<--[ \t]+([^\n]{1,500})"
    r"|\{!([^{}\n]{1,500})!\}"
    r"|(?m:^<<<[ \t]*([^\n]{1,500}))"
    r"|(?m:^import [^\n]{1,200} from ([^\n]{1,500}))"
    r"|<[A-Z][\w.]*\s[^<>]{0,1000}?(?<=\s)(?:href|to|src|link)=(\"[^\"<>]*\"|'[^'<>]*')[^<>]{0,1000}>"
)
_TEMPLATE_WORD = pattern(r""""([^"]*)"|'([^']*)'|([^\s"'{}<>%|]+)""")
_REFERENCE = pattern(rf"!?\[({links.LABEL})\](?:\[([^\[\]]{{0,200}})\])?")
_ELEMENT = pattern(r"(?is)<a\b[^<>]*>.{0,2000}?</a>|<[^<>]*>")
_MARKER = r"(?:[-*+]|\d{1,9}[.)])[ \t]"
_ITEM_LEAD = pattern(rf"([ \t>]*+){_MARKER}(?:[ \t]*+\[.\][ \t])?[\W\d_]*")
_ROW_LEAD = pattern(r"[ \t>]*+\|(?:[^\[\n]*\|)?[\W_]*")
_LINE_LEAD = pattern(r"[ \t>*_]*")
_GLOSS = pattern(r"[*_]*+[ \t]*+(?:[:：—–]|--?[ \t])")
_INDENT = pattern(r"[ \t>]*")
_OPENS_A_BLOCK = pattern(rf"{_MARKER}|[#|<]|```|~~~|[-*_=]{{3}}")


class Redactor:
    def __init__(
        self, vault: Vault, topic: Topic, visibility: Visibility, is_beyond_git: IsBeyondGit
    ) -> None:
        self._vault = vault
        self._topic = topic
        self._visibility = visibility
        self._is_beyond_git = is_beyond_git

    def body(self, path: str, page: Markdown) -> str:
        """The body with a mark for each such link, and without the list items and rows that start with one."""
        starts = line_starts(page.text)
        verdicts = {
            offsets(starts, link.span): self._leads_to_withheld(path, link, found)
            for link, found in self._vault.links(path)
            if not link.key
        }
        return _without(page, self._ranges(page, verdicts))

    def line(self, path: str, text: str) -> str:
        """For a value of the page's frontmatter."""
        page = Markdown(text)
        held = (
            link
            for link, found in self._vault.links(path)
            if link.key and self._leads_to_withheld(path, link, found)
        )
        written = links.body_links(page)
        targets = {link.target for link in held} if written else ()
        verdicts = {(link.start, link.end): True for link in written if link.target in targets}
        return _without(page, self._ranges(page, verdicts))

    def _leads_to_withheld(self, origin: str, link: Link, found: Resolution) -> bool:
        """Where it is not certain what a link reaches, its name decides."""
        if any(map(self._visibility.is_withheld, filter(None, (found.meant, *found.rivals)))):
            return True
        path = link_path(link.form, link.target)
        # A site's URL is never certain, but its folders tell a page from its namesakes.
        if found.is_sound or (found.is_opaque and found.path and "/" in path.strip("/")):
            return False
        may_be_page = not found.path and (is_markdown(path) or not has_extension(path))
        return link_name(link) in self._names or (
            may_be_page and self._is_beyond_git(self._topic, origin, link)
        )

    def _ranges(self, page: Markdown, verdicts: dict[Range, bool]) -> Iterator[Range]:
        """`verdicts` has the links that the dialect reads. The others, such as a template's, go by name."""
        yield from (place for place, is_withheld in verdicts.items() if is_withheld)
        by_start = sorted((start, is_withheld) for (start, _), is_withheld in verdicts.items())
        labels = set()
        for link in links.body_links(page, brackets_in_names=True):
            within = by_start[bisect_left(by_start, (link.start,)) : bisect_left(by_start, (link.end,))]
            is_templated = "{" in link.target
            if any(one for _, one in within) or (
                (is_templated or not within) and self._is_named(link.target)
            ):
                yield _whole(page.text, link)
                if link.shape == links.DEFINED:
                    labels.add(links.label_key(link.label))
        for found in _REFERENCE.finditer(page.markup, page.body_start) if labels else ():
            if links.label_key(page.text[slice(*found.span(2 if found[2] else 1))]) in labels:
                yield found.span()
        for found in _INCLUSION.finditer(page.visible, page.body_start):
            if self._is_named(f"{{{found[found.lastindex or 0]}}}"):
                yield found.span()

    def _is_named(self, target: str) -> bool:
        if links.is_external(target):
            return False
        words = map("".join, _TEMPLATE_WORD.findall(target)) if "{" in target else [target]
        paths = (re.split(r"[#?:]", links.percent_decoded(word))[0] for word in words)
        return not self._names.isdisjoint(map(name_key, paths))

    @cached_property
    def _names(self) -> set[str]:
        """All that a link may call the topic's withheld pages."""
        pages = filter(is_markdown, self._vault.catalog.listing(self._topic).paths)
        paths = list(filter(self._visibility.is_withheld, pages))
        names = {name for path in paths for name in names_reaching(path)}
        for path, data in zip(paths, self._vault.tree.contents(paths), strict=True):
            with suppress(UnreadableError):
                page = PageText(path, data if isinstance(data, bytes) else b"")
                own = (name for key in _NAMING_KEYS for name in page.items(key))
                names.update(map(name_key, (page.title, *page.aliases, *own)))
        return names - {"", ".", "..", *FOLDER_PAGES}


def _whole(text: str, link: links.RawLink) -> Range:
    """With the label and the title, which may be the page's."""
    if link.shape == links.DEFINED:
        return link.start, line_end(text, link.end)
    element = (
        _ELEMENT.match(text, max(text.rfind("<", 0, link.start), 0)) if link.shape == links.HTML else None
    )
    return element.span() if element and element.end() > link.end else (link.start, link.end)


def _end_of_entry(text: str, line: int, start: int, end: int) -> int | None:
    """The offset after the item, row or line that starts at `line`, if the link between the offsets is its subject."""
    last = line_end(text, end) + 1
    if not (item := _ITEM_LEAD.fullmatch(text, line, start)):
        is_glossed = _LINE_LEAD.fullmatch(text, line, start) and _GLOSS.match(text, end)
        return last if is_glossed or _ROW_LEAD.fullmatch(text, line, start) else None
    at, depth = last, len(item[1].expandtabs(4))
    while at < len(text):
        below = text[at : line_end(text, at)]
        indent = _INDENT.findall(below)[0]
        words = below[len(indent) :].strip()
        is_wrapped = at == last and not _OPENS_A_BLOCK.match(words)
        at += len(below) + 1
        if words and not (is_wrapped or len(indent.expandtabs(4)) > depth):
            break
        last = at if words else last
    return last


def _without(page: Markdown, ranges: Iterator[Range]) -> str:
    text, done, pieces = page.text, page.body_start, []
    for start, end in sorted(ranges, key=lambda place: (place[0], -place[1])):
        if start >= done:
            line = text.rfind("\n", 0, start) + 1
            # What follows the link in an index's entry is a summary of the page.
            if line >= done and (last := _end_of_entry(text, line, start, end)):
                pieces.append(text[done:line])
                end = last
            else:
                pieces += [text[done:start], MARK]
        done = max(done, end)
    return "".join([*pieces, text[done:]])
