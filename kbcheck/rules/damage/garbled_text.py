"""Text that went through the wrong encoding.

A page has one finding for its mojibake and one for the rest. Beside the wiki a page may be text extracted from a
PDF, so control bytes there are a notice.
"""

from collections.abc import Iterable, Iterator

from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.rules.base.finding import NOTICE, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.damage.debris_rule import WHERE, DebrisRule, and_more
from kbcheck.text import garbling
from kbcheck.text.spans import covers
from kbcheck.topics.topic import OUTSIDE, OWN_NOTE

_RESTORE = "restore the text from git or from its source"
_EXTRACTED = f"{_RESTORE}; if it was extracted from a PDF, list its folder under `sources` in `roles`"


class GarbledText(DebrisRule):
    name = "garbled-text"
    summary = "A page holds mojibake, replacement characters or control bytes."
    why = (
        "Readers see nonsense, and no search or link finds the words. `reason` is `mojibake` (`Ã¼` for `ü`), "
        "`replacement` (U+FFFD or `???`, for lost characters) or `control` (bytes that are no text). "
        f"Code is left alone. {WHERE}"
    )
    bad = {"wiki/Hive.md": "A box â€” with a lid.\n"}
    good = {"wiki/Hive.md": "A box — with a lid.\n"}
    fix = "Unsafe: undoes mojibake outside code, if no character was lost."

    def inspect(self, document: Document) -> Iterator[Flaw]:
        misread = garbling.mojibake(document.markdown, document.data)
        if misread:
            yield _mojibake(document, misread)
        mended = [(one.start, one.end) for one in misread]
        lost = garbling.non_text(document.markdown, document.data)
        if lost := [offset for offset in lost if not covers(mended, offset)]:
            yield _non_text(document, lost)
        elif marks := garbling.question_marks(document.markdown):
            message = f"letters were saved as question marks{and_more(len(marks), 'line')}"
            yield Flaw(document.rest_of_line(marks[0]), message, _RESTORE, reason="replacement")

    def check_page(self, page: Page) -> Iterable[Problem]:
        problems = super().check_page(page)
        if self.name not in page.record.flaws or page.topic.explained_role(page.path) not in (
            OWN_NOTE,
            OUTSIDE,
        ):
            return problems
        return (
            one._replace(severity=NOTICE, is_capped=True, help=_EXTRACTED) if one.reason == "control" else one
            for one in problems
        )


def _mojibake(document: Document, misread: list[garbling.Misreading]) -> Flaw:
    locate = document.locator.span
    start, end, meant = misread[0].first_word(document.text)
    repair = tuple((locate(one.start, one.end), one.meant.lstrip("\ufeff")) for one in misread)
    is_whole = all(one.meant for one in misread)
    more = and_more(len({span[0] for span, _ in repair}), "line")
    what = f"this is `{shortened(meant, 40)}`," if meant else "this text was"
    return Flaw(
        locate(start, end),
        f"{what} read in the wrong encoding{more}",
        f"{'correct the text' if is_whole else _RESTORE}, and have tools read and write it as UTF-8",
        reason="mojibake",
        repair=repair if is_whole else (),
    )


def _non_text(document: Document, offsets: list[int]) -> Flaw:
    text = document.text
    # Binary data has replacement characters too, and its control bytes say more about the cause.
    start = next((offset for offset in offsets if text[offset] != garbling.REPLACEMENT), offsets[0])
    span, more = document.locator.span(start, start + 1), and_more(len(offsets), "line")
    if text[start] == garbling.REPLACEMENT:
        return Flaw(span, f"a character was lost{more}", _RESTORE, reason="replacement")
    is_utf16 = text[start : start + 6 : 2] == "\0\0\0" and "\0" not in text[start + 1 : start + 6 : 2]
    advice = "text was added as UTF-16, as by PowerShell's `>>`; write it as UTF-8" if is_utf16 else _RESTORE
    return Flaw(span, f"a control byte (U+{ord(text[start]):04X}) is no text{more}", advice, reason="control")
