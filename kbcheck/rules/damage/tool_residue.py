"""A tool's output, saved as a page's text.

Line numbers count from three lines in a row. Each message and elision is a finding, and a page has one for each
other reason.
"""

from collections.abc import Iterator

from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.rules.base.finding import plural, shortened
from kbcheck.rules.damage.debris_rule import WHERE, DebrisRule, and_more
from kbcheck.text import residue
from kbcheck.text.spans import Range

GAPS = ("message", "elision")
"""The reasons of lines that stand in place of text."""
_RESTORE = "restore the text that it stands for from git, and delete this line"
_FOR_A_MESSAGE = "a tool's message stands in place of the text"
_FOR_AN_ELISION = "this line stands for text that was left out"


class ToolResidue(DebrisRule):
    name = "tool-residue"
    summary = "A tool's output was saved as a page's text."
    why = (
        "An agent wrote back what its tools showed it, often in place of the text. `reason` is `line-numbers` "
        '(`12|`), `tags` (`</invoke>`), `message` ("File unchanged since last read"), `elision` (`[... rest '
        "unchanged ...]`), `citation` (`【4:0†source】`), `patch` (a patch saved as the page) or `escapes` (`\\n` in "
        f"place of line breaks). To show one on purpose, put it in code. {WHERE}"
    )
    bad = {"wiki/Hive.md": "1|# Hive\n2|\n3|A box.\n"}
    good = {"wiki/Hive.md": "# Hive\n\nA box.\n"}
    fix = "Unsafe: strips line numbers, citation marks, and tags that enclose nothing but the page."

    def inspect(self, document: Document) -> Iterator[Flaw]:
        page = document.markdown
        has_odd_line = residue.has_odd_line(page.text)
        if has_odd_line and (numbers := residue.line_numbers(page)):
            message = f"{plural(len(numbers), 'line')} start with the number that a tool showed beside them"
            advice = "strip the numbers; the tool may also have shown only part of the page"
            yield _stripped(document, numbers, message, advice, "line-numbers")
        if tags := residue.call_tags(page):
            message = f"`{_first(document, tags)}` is left from a tool call{and_more(len(tags), 'place')}"
            flaw = _stripped(document, tags, message, "delete it, and check that the page is whole", "tags")
            yield flaw._replace(repair=()) if residue.holds_a_call(page, tags) else flaw
        if marks := residue.citation_marks(page):
            message = f"a chat's citation mark leads nowhere{and_more(len(marks), 'place')}"
            yield _stripped(document, marks, message, "cite the source itself, or delete it", "citation")
        if has_odd_line:
            # Each stands for other text, so an old one must not hide a new one.
            for line in residue.tool_messages(page):
                yield Flaw(document.rest_of_line(line), _FOR_A_MESSAGE, _RESTORE, reason="message")
            for line in residue.elisions(page):
                yield Flaw(document.rest_of_line(line), _FOR_AN_ELISION, _RESTORE, reason="elision")
        if lines := residue.patch_lines(page):
            advice = "keep only the text that the patch adds, without the `+` before each line"
            yield Flaw(document.rest_of_line(lines[0]), "a patch was saved as text", advice, reason="patch")
        if lines := residue.escaped_lines(page):
            message = "line breaks are spelled `\\n` here, so the text is all one line"
            yield Flaw(document.rest_of_line(lines[0]), message, "write real line breaks", reason="escapes")


def _first(document: Document, places: list[Range]) -> str:
    return shortened(document.text[slice(*places[0])].strip(), 60)


def _stripped(document: Document, places: list[Range], message: str, advice: str, reason: str) -> Flaw:
    start, end = places[0]
    written = document.text[start:end]
    span = document.locator.span(end - len(written.lstrip()), start + len(written.rstrip("\r\n")))
    repair = tuple((document.locator.span(*place), "") for place in places)
    return Flaw(span, message, advice, reason=reason, repair=repair)
