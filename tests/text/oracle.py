"""What markdown-it finds in a page, and what the scanner does, in forms that can be compared."""

from collections import Counter

from markdown_it import MarkdownIt

from kbcheck.text import links
from kbcheck.text.markdown import Markdown

PARSER = MarkdownIt("commonmark", {"inline_definitions": True, "store_labels": True}).enable("table")
PARSER.normalizeLink = lambda destination: destination


def descendants(tokens):
    for token in tokens:
        yield token
        # An image's label is only text, in which a link is none.
        shown = [one for one in token.children or () if token.type != "image" or one.type == "code_inline"]
        yield from descendants(shown)


def expected(text):
    """Destinations, the texts of headings, and all that is code."""
    tokens = list(descendants(PARSER.parse(text)))
    destinations = [token.meta["url"] for token in tokens if token.type == "definition"]
    for token in tokens:
        # A reference is counted once, at its definition.
        if token.type in ("link_open", "image") and token.markup != "autolink" and "label" not in token.meta:
            destinations.append(token.attrs.get("href", token.attrs.get("src")))
    headings = [tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open"]
    code = [token.content for token in tokens if token.type in ("fence", "code_block", "code_inline")]
    return (
        Counter(links.percent_decoded(one).replace("\\", "/").removesuffix("#") for one in destinations),
        {" ".join(heading.split()) for heading in headings},
        " ".join(code),
    )


def actual(text):
    page = Markdown(text)
    found = [link for link in links.body_links(page, has_wikilinks=False) if link.shape != links.HTML]
    headings = [heading.text for heading in page.headings] + page.all_headings.others
    return (
        Counter(links.destination_path(f"{link.target}#{link.fragment}".removesuffix("#")) for link in found),
        {" ".join(heading.split()) for heading in headings},
        " ".join(text[start:end] for start, end in page.code),
    )
