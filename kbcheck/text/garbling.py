"""What a wrong encoding leaves in a text. In code it is an example or a program's output, and is not found."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import covers, line_end

REPLACEMENT = "\ufffd"

_CONTROL_BYTES = bytes([*range(9), 11, 12, *range(14, 32), 127])
_C1_BYTES = pattern(rb"\xc2[\x80-\x9f]")
# A form feed is a page break, unless an escape has eaten the start of a formula's `\frac` or `\forall`.
_NON_TEXT = pattern(r"[\0-\x08\x0b\x0e-\x1f\x7f-\x9f\ufffd]|\x0c(?=rac\b|orall\b)")
_QUESTION_MARKS = pattern(r"(?<!\S)(?:\?{2,40}+[,.]? ){2}\?{2}|(?<!\?)\?{6,}+[A-Za-z0-9]{1,40}\?{3}|\?{20}")
"""What an encoding leaves of words whose letters it lacks. A writer's own `???` stands alone."""

# How Latin-1 and Windows-1252 show the later bytes of a UTF-8 sequence.
_LATER = "[\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"
_WESTERN_BYTES = pattern(
    rb"\xc3[\x82-\xb0](?:\xc2|\xe2[\x80\x82\x84]|\xc5[\x92\x93\xa0\xa1\xb8\xbd\xbe]|\xc6\x92|\xcb)"
)
_FRENCH = "[\xa0…»”’][»”…]|[…»”]\xa0"
"""What follows a last letter such as `é` in sound text."""
_LAST_CAPITAL = r"(?<=[^\sa-z])[Ã-Ï][”“»«’…](?!\w)|(?<=[A-ZÀ-ÞĐ]{2})[Ã-Ï][—–\xa0]"
"""How a word in capitals ends in sound text, as in `“AMANHÃ”`."""
# Latin and Greek letters come alone. One of another script does not, and `×²` is sound.
_WESTERN = pattern(
    rf"(?!{_LAST_CAPITAL})[Â-ÆÈËÎÏ]{_LATER}|(?:[Ð-Û]{_LATER}){{2,}}"
    rf"|[à-ï](?!{_FRENCH}){_LATER}{{2}}|ð{_LATER}{{3}}|â€"
)
_WESTERN_OR_PART = pattern(rf"[Â-ÖØ-ð]{_LATER}++|(?:×{_LATER}){{2,}}|[ÃÂÅÐ] ")
_CUT_SHORT = pattern(f"â€(?!{_LATER})")
# Each key is a character that such text can hardly lack. Looking for one is many times quicker than a pattern.
_SIGNS = {
    "Ђ": ("cp1251", pattern("вЂ")),
    "ѕ": ("cp1251", pattern("[РС][ѕµ°ё‚][РС]")),
    "‚": ("mac-roman", pattern("‚Ä[îìôòúù¶¢]")),
    "√": ("mac-roman", pattern("√(?<=[a-zA-Z]√)[©®§∂ºü°≠≥±ß]")),
    "Γ": ("cp437", pattern("ΓÇ")),
    "├": ("cp437", pattern("├(?<=[a-zA-Z]├)[⌐¿ñ╢╝ƒí¡│▒º]")),
    **dict.fromkeys("锟鈥銆锛鐨", ("gb18030", pattern("[锟鈥銆锛鐨]"))),
    "縺": ("cp932", pattern("[縺繧]")),
}
_KNOWN_TO_FTFY = ("cp1252", "cp1251")
_DOUBLE_BYTE = ("gb18030", "cp932")
_SURELY_GBK = pattern(r"锟斤拷|[ -~]鈥[^ ][ -~]")
_NOT_ASCII = pattern(r"[^\0-\x7f]")
_IDEOGRAPHS = pattern(r"[\u3001-\u30ff\u4e00-\u9fff\uff01-\uff5e]{4}")


class Misreading(NamedTuple):
    """A line, or a part of one between spans of code."""

    start: int
    end: int
    meant: str
    """Empty where characters were lost."""
    sign: int
    """Where it first shows."""

    def first_word(self, text: str) -> tuple[int, int, str]:
        """The start and end of the first garbled word, and what that should be, if it is known."""
        pairs = enumerate(zip(text[self.start : self.end], self.meant, strict=False))
        same = next((at for at, (written, meant) in pairs if written != meant), 0)
        at = self.start + same if self.meant else self.sign
        before = text[max(self.start, at - 20) : at].rpartition(" ")[2]
        rest = text[at : self.end].partition(" ")[0].rstrip("\r")[:60]
        return (
            at - len(before),
            at + len(rest),
            self.meant and before + self.meant[same:].partition(" ")[0][:20],
        )


def non_text(page: Markdown, data: bytes) -> list[int]:
    """The first control or replacement character of each line that has one."""
    text = page.text
    # A search for each byte is quicker than one for any of them.
    has_control = any(map(data.__contains__, _CONTROL_BYTES))
    if not (has_control or REPLACEMENT in text or (b"\xc2" in data and _C1_BYTES.search(data))):
        return []
    found = []
    position = 0
    while mark := _NON_TEXT.search(text, position):
        at = mark.start()
        position = at + 1
        is_named = mark[0] == REPLACEMENT and "FFFD" in text[max(0, at - 40) : at + 40].upper()
        if not (is_named or covers(page.code, at)):
            found.append(at)
            position = line_end(text, at)
    return found


def question_marks(page: Markdown) -> list[int]:
    """Where each line starts to have them in place of its letters."""
    return [at for _, _, at in _pieces(page, _QUESTION_MARKS)] if "???" in page.text else []


def mojibake(page: Markdown, data: bytes) -> list[Misreading]:
    """In the order of the text."""
    text = page.text
    if text.isascii():
        return []
    signs = [_SIGNS[mark] for mark in _SIGNS if mark in text]
    if b"\xc3" in data and _WESTERN_BYTES.search(data):
        signs.append(("cp1252", _WESTERN))
    if not signs:
        return []
    found = {
        (start, end): Misreading(start, end, meant, at)
        for encoding, sign in dict.fromkeys(signs)
        for start, end, at in _pieces(page, sign)
        if (meant := _meaning(text[start:end], encoding)) is not None
    }
    wholes = (_all_misread(page, encoding) for encoding in dict(signs) if found)
    # A lone misreading beside `×²` says too little about the rest of the page.
    is_sure = len(found) > 1 or "×" not in text
    return (is_sure and next(filter(None, wholes), None)) or sorted(found.values())


def _all_misread(page: Markdown, encoding: str) -> list[Misreading]:
    """Every line that is not ASCII, if each is UTF-8 in disguise. One that is short may show no sign of it."""
    # It registers the "sloppy" encodings, which read unassigned bytes as Windows does.
    import ftfy.bad_codecs  # noqa: F401

    codec = f"sloppy-{encoding}" if encoding in _KNOWN_TO_FTFY else encoding
    try:
        found = [
            Misreading(start, end, page.text[start:end].encode(codec).decode(), at)
            for start, end, at in _pieces(page, _NOT_ASCII)
        ]
    except UnicodeError:
        return []
    # Text may have been misread twice.
    return [] if any(_WESTERN.search(one.meant) for one in found) else found


def _pieces(page: Markdown, sign: re.Pattern[str]) -> Iterator[tuple[int, int, int]]:
    """The start and end of each stretch of a line that has the sign outside code, and where it has it."""
    text, code = page.text, page.code
    position = 0
    while found := sign.search(text, position):
        at = found.start()
        following = bisect_right(code, (at, len(text) + 1))
        after_code = code[following - 1][1] if following else 0
        if at < after_code:
            position = after_code
            continue
        start = max(after_code, text.rfind("\n", after_code, at) + 1)
        limit = code[following][0] if following < len(code) else len(text)
        position = end if (end := text.find("\n", at, limit)) >= 0 else limit
        yield start, position - text.endswith("\r", start, position), at


def _meaning(written: str, encoding: str) -> str | None:
    """None for text that is sound, and empty for text that cannot be restored."""
    if encoding in _KNOWN_TO_FTFY:
        return _as_ftfy_reads(written, encoding)
    meant = written.encode(encoding, "replace").decode(errors="replace")
    # Sound text does not happen to be several characters of UTF-8.
    if encoding in _DOUBLE_BYTE and not (_IDEOGRAPHS.search(meant) or _SURELY_GBK.search(written)):
        return None
    is_whole = REPLACEMENT not in meant and meant.count("?") == written.count("?")
    return meant if is_whole else ""


def _as_ftfy_reads(written: str, encoding: str) -> str | None:
    from ftfy import badness, fix_encoding

    # ftfy would guess at the missing byte.
    if _CUT_SHORT.search(written):
        return ""
    meant = fix_encoding(written)
    if meant == written:
        return None
    sound = set(_WESTERN_OR_PART.sub("", written)) if encoding == "cp1252" else set()
    is_whole = REPLACEMENT not in meant and sound.issubset(f"{meant} ") and not badness.is_bad(meant)
    return meant if is_whole else ""
