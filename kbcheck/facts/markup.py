"""The markup that is not read for facts, apart from code and comments.

Each pattern stops at the next opener of its own sort or has a bound, so that scans stay linear.
"""

from kbcheck.text.patterns import pattern
from kbcheck.text.spans import Range

_TAG = pattern(
    r"</?[A-Za-z][A-Za-z0-9:._-]{0,60}(?=[\s/>])"
    r"""(?>(?:=\s?"[^"<]*+"|=\s?'[^'<]*+'|[^<>\n=]++|=|\n(?![ \t\r]*\n)){0,400})>"""
)
_URL_CHARS = r"""[^\s<>"()\[\]|\0]*+"""
_URL_REST = rf"{_URL_CHARS}(?:(?:\({_URL_CHARS}\)|\[{_URL_CHARS}\]){_URL_CHARS}){{0,20}}"
_INLINE = pattern(
    r"\[\[(?>(?:[^\[\]]++|\[(?!\[)|\](?!\])){0,20})\]\]"
    r"|\]\([^()]*+(?:\([^()]*+\)[^()]*+){0,20}\)"
    rf"|(?:://|:(?<=(?i:mailto):)|\.(?<=(?<![\w@.])www\.)|\.(?<=[^\W_]\.)[a-z]{{2,12}}/){_URL_REST}"
)
_DEFINITION = pattern(r""" {0,3}\[(?!\^)[^\]]++\]:[ \t]*+(<[^<>]*+>|\S++)(?:[ \t]++["'(].*["')])?\s*+\Z""")


def find_tags(text: str) -> list[Range]:
    """The HTML tags of a page, which may run over several lines."""
    return [tag.span() for tag in _TAG.finditer(text)]


def find_link_markup(line: str) -> list[Range]:
    """The wikilinks, link destinations and URLs of a line. A URL's range leaves out its first word."""
    if definition := _DEFINITION.match(line):
        return [(definition.start(1), len(line))]
    return [found.span() for found in _INLINE.finditer(line)]
