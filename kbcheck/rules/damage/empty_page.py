"""Pages that were begun and never written."""

import re
from collections.abc import Iterator
from itertools import pairwise

from kbcheck.kb.documents import is_stub
from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.pages.roles import ARTICLE, SUMMARY
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import NOTICE, shortened
from kbcheck.rules.base.rule import Rule
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import text_of
from kbcheck.text.spans import FILE_START, covers

_TO_DO = r"(?i:todo|tbd|to be (?:written|done|added|filled in)|coming soon|待补充|待完善)"
_SLOT = r"\{\{[\w -]{1,60}\}\}|\{[\w -]{1,60}\}|\[[\w ,.'-]{1,80} here\]"
# A heading with a link says something, as on a map of content.
_NO_TEXT = pattern(
    r"(?:\s++|<!--(?s:.*?)-->|%%(?s:.*?)%%|#{1,6}(?:[ \t](?:[^\[\n]|\[(?!\[|[^\]\n]*+\]\())*+)?(?=[\r\n]|\Z)"
    r"|[^\n\[]{1,200}+\n(?:=++|--++)[ \t\r]*+(?=\n|\Z)"
    rf"|[-*+_>.… \t(]*+(?:{_TO_DO}|{_SLOT})?[*_.…) \t\r]*+(?:\n|\Z))*+\Z"
)
_BLANK = pattern(
    r"(?i)\{\{ ?(?:title|date|time|summary|description|content|topic)(?::[^{}\n]{1,40})? ?\}\}"
    r"|<%[*_-]? ?tp\.[^%\n]{1,200}%>"
)
_LONGEST_TO_DO = 24
_MEANT_KEYS = ("redirect", "stub", "excalidraw", "kanban")


class EmptyPage(Rule):
    name = "empty-page"
    severity = NOTICE
    is_urgent = True
    summary = "An article has no text under its headings, or still has a template's blanks."
    why = (
        "Links to it work, so nothing else shows that it was never written. `reason` is `empty` for a page with only "
        "headings, comments and lines such as `TODO`, or `unfilled` for a blank such as `{{title}}` outside code. "
        "A page whose frontmatter calls it a stub or a redirect is left alone, as is a site's page with frontmatter, "
        "which its layout may fill. Among `notes`, a page with blanks is a template."
    )
    bad = {"wiki/Hive.md": "# Hive\n\n## Parts\n\n## Upkeep\n"}
    good = {"wiki/Hive.md": "# Hive\n\nA box.\n"}
    reads = (reads.TEXT, reads.FRONTMATTER)
    roles = (ARTICLE, SUMMARY)

    def inspect(self, document: Document) -> Iterator[Flaw]:
        page = document.markdown
        is_site = document.dialect == "site"
        blank = None if is_site else _first_blank(document)
        if blank and document.settings.policy.has_page_per_subject:
            message = f"the template's blank `{shortened(blank[0], 60)}` was never filled in"
            yield Flaw(document.locator.span(*blank.span()), message, "fill it in", reason="unfilled")
        if blank:
            return
        if _has_no_text(page) and not ((is_site and document.values) or _is_meant_to_be_empty(document)):
            message = f"this page has no text{' under its headings' if page.headings else ''}"
            advice = "write it, restore its text from git, or remove it with `kbcheck rm`"
            yield Flaw(FILE_START, message, advice, reason="empty")


def _has_no_text(page: Markdown) -> bool:
    # The pattern is slow to compile, and most pages soon have a line that is surely text.
    lines = [] if page.comments else page.text[page.body_start : page.body_start + 600].split("\n")
    for line, below in pairwise([*lines, ""]):
        is_sentence = len(line) > _LONGEST_TO_DO and line[0].isalnum() and not below.startswith(("=", "--"))
        if is_sentence or "[[" in line:
            return False
    return bool(_NO_TEXT.match(page.text, page.body_start))


def _first_blank(document: Document) -> re.Match[str] | None:
    text, page = document.text, document.markdown
    if not (("{" in text and "{{" in text) or ("<" in text and "<%" in text)):
        return None
    shown = (
        one
        for one in _BLANK.finditer(text)
        if not (covers(page.code, one.start()) or covers(page.comments, one.start()))
    )
    return next(shown, None)


def _is_meant_to_be_empty(document: Document) -> bool:
    values = document.values
    said = [key for key, value in values.items() if value]
    said += [text_of(values.get(key)) for key in ("type", "status", "tags")]
    return is_stub(values) or any(word in one.lower() for one in said for word in _MEANT_KEYS)
