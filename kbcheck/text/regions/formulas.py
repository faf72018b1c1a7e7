"""Math between dollars or LaTeX's brackets, told apart from prices."""

from collections.abc import Iterator
from itertools import pairwise

from kbcheck.text.patterns import BLANK_LINE, LIST_MARKER, pattern
from kbcheck.text.spans import Range, blank_out

_LONGEST_DISPLAY = 8000
_LONGEST_PREFIX = 80
_DOUBLE_DOLLAR = pattern(r"\$\$")
_GLUED = pattern(r"[\\A-Za-z0-9]")
_LINE_END = pattern(r"[ \t\r]*(?:\n|\Z)")
_LINE_START = pattern(rf"(?:\A|\n)[ \t>]*+(?:{LIST_MARKER}[ \t]++)*+\Z")
_QUOTED_LINE = pattern(r"[ \t]*>")
_NEW_SECTION = pattern(r"\n[ \t\r]*\n#{1,6} ")
_COMMAND = pattern(r"\\[a-zA-Z$]")
_INLINE = pattern(
    r"\$(?<![\\A-Za-z0-9]\$)(?:"
    r"(?![\s$])[^$\n]{1,400}(?<![\s\\])\$(?!\d)"
    # With spaces inside its dollars it is a formula only if it has a command.
    r"| (?=[^$\n]{0,400}\\[a-zA-Z])[^$\n]{1,400} \$(?!\d))"
)
_LATEX = pattern(
    r"\\(?:\((?<!\\\\\()(?:[^\\\n]|\\[^()\n]){1,400}\\\)|\[\r?\n(?:[^\\]|\\[^\[\]]){1,8000}\\\]"
    r"|begin\{[a-z]{1,20}\*?\}(?:[^\\]|\\(?!begin\{|end\{)){1,8000}\\end\{)"
)
_IN_DESTINATION = pattern(r"\]\([^()\n]*\Z")
_PRICE = pattern(r"\$\d[\d.,]*[a-zA-Z]{0,2}(?:\W|[^\0-\x7f]).*(?:\w{3} \w|\[\[)")


def formulas(text: str, body_start: int) -> list[Range]:
    """Finds the math. `text` has its code and comments blanked out."""
    found: list[Range] = []
    if "$" in text:
        found += _displays(text, body_start)
        inline = _INLINE.finditer(blank_out(text, found), body_start)
        found += (one.span() for one in inline if not _PRICE.match(one[0]) or _COMMAND.search(one[0]))
    if "\\" in text:
        # A file name's brackets are escaped in the same way inside a link's destination.
        found += (
            one.span()
            for one in _LATEX.finditer(text, body_start)
            if not _IN_DESTINATION.search(text, max(0, one.start() - 200), one.start())
        )
    return sorted(found)


def _displays(text: str, body_start: int) -> Iterator[Range]:
    done = 0
    for opener, closer in pairwise(mark.start() for mark in _DOUBLE_DOLLAR.finditer(text, body_start)):
        if opener >= done and _is_display(text, opener, closer):
            done = closer + 2
            yield opener, done


def _is_display(text: str, opener: int, closer: int) -> bool:
    """Whether two `$$` enclose a formula."""
    # A `$$` also rates a restaurant and names a shell's process, so the more it spans, the more it must show.
    if not 0 < closer - opener - 2 <= _LONGEST_DISPLAY or (opener and _GLUED.match(text, opener - 1)):
        return False
    content = text[opener + 2 : closer]
    opens_block = bool(_LINE_END.match(text, opener + 2))
    blank_line = BLANK_LINE.search(content)
    if not blank_line:
        return "$" not in content or opens_block or bool(_COMMAND.search(content))
    # A formula ends with the quotation or section that it starts in.
    line_start = text.rfind("\n", max(0, opener - _LONGEST_DISPLAY), opener) + 1
    if _QUOTED_LINE.match(text, line_start, line_start + _LONGEST_PREFIX) or _NEW_SECTION.search(content):
        return False
    if opens_block and _starts_line(text, opener):
        return True
    is_closed_by_itself = _starts_line(text, closer) and bool(_LINE_END.match(text, closer + 2))
    return is_closed_by_itself and bool(content[: blank_line.start()].strip()) and "\n#" not in content


def _starts_line(text: str, offset: int) -> bool:
    return bool(_LINE_START.search(text, max(0, offset - _LONGEST_PREFIX), offset))
