"""The links that Logseq has besides `[[page]]`: a `#tag`, the bare names after `tags::`, and `[[a [[page]] b]]`."""

from collections.abc import Iterator

from kbcheck.pages.record import WIKILINK, Link
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import BLANK, Locator

_TAG = pattern(r"""(?<![^\s,])#([^\s#,;!?'"\[\]+][^\s#,;!?'"\[\]]*+)""")
_TAGS_LINE = pattern(r"(?m)^[- \t]*+tags::(.*)")
_NESTED = pattern(r"\[\[((?:[^\[\]\n]*+\[\[[^\[\]\n]++\]\])++[^\[\]\n]*+)\]\]")
_LISTED = pattern(r"\[\[.*?\]\]|#\S*|([^\s,#\[][^,#\[\r]*)")


def tag_links(page: Markdown, locator: Locator) -> Iterator[Link]:
    found = list(_TAG.finditer(page.visible, page.body_start))
    for line in _TAGS_LINE.finditer(page.visible, page.body_start):
        found += _LISTED.finditer(page.visible, *line.span(1))
    for link in _NESTED.finditer(page.visible, page.body_start):
        line_number, column, _, end_column = locator.span(*link.span())
        yield Link(
            line_number, column, end_column, WIKILINK, page.text[slice(*link.span(1))].strip(), "", "", 0
        )
    for tag in found:
        if tag[1] and BLANK not in tag[1] and (name := tag[1].rstrip(".: \t")):
            line_number, column, _, end_column = locator.span(tag.start(1), tag.start(1) + len(name))
            yield Link(line_number, column, end_column, WIKILINK, name, "", "", 0)
