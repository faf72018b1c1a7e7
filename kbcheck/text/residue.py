"""What agents' tools and chats add to a text that they show. In code it is an example, and is not found."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import Range, covers, line_starts

_RUN = 3
_PADDED = "  "
_MARKUP = ("#", "|", "- ", "---")
# A page that was read and saved twice has two numbers on each line.
_NUMBERED = pattern(r"(?m)^( *+)([0-9]{1,7})( \||[|→\t])(?: {2,}[0-9]+\3|\2\3)*(.*)")
_NUMBERED_WITH_COLON = pattern(r"(?m)^()([0-9]{1,7})(:)(?= |\r?$)(.*)")
_OPENS_WITH_COLON = ("1: ---", "1: #")
_BLANK = pattern(r"\s*+")
_YEARS = range(1000, 2200)
_FENCE_OR_SPAN = pattern(r"[^\n]*?(?:```|~~~)|[`<{]")

_CALL_NAMES = "function_calls|function_results|invoke|tool_(?:calls?|use|result)|write_to_file|arg_value"
_ARGUMENT_NAMES = "content|parameter|function|file_text|file_content|file|new_string|new_str"
_SPACE = r"(?:antml:|minimax:|[｜|]DSML[｜|])?"
_CLOSING = pattern(rf"</{_SPACE}({_CALL_NAMES}|{_ARGUMENT_NAMES}|system-reminder)>")
_OPENING = pattern(rf"<{_SPACE}({_CALL_NAMES}|{_ARGUMENT_NAMES}|system-reminder)(?:[ =][^<>\n]{{1,200}})?>")
_PATH_ARGUMENT = rf"<{_SPACE}parameter name=\"(?:file_?[pP]ath|path)\">[^<\r\n]*+"
_TAIL = pattern(
    rf"(?:(?:</{_SPACE}(?:{_CALL_NAMES}|{_ARGUMENT_NAMES}|system-reminder)>|{_PATH_ARGUMENT})[ \t]*+){{1,8}}+"
    r"(?=\r?\n|\Z)"
)
_PATH_LINE = pattern(rf"(?m)^{_PATH_ARGUMENT}")
_FIRST_TAG = pattern(rf'\s*+<{_SPACE}(?:content|file_text|file|parameter name="content")>(?:[ \t]*\r?\n)?')
_NAMES_AN_ARGUMENT = pattern(r"<[^ =]++(?:=| name=)")
_PROSE_BEFORE = pattern(r"[^\W_][:：]?[ *_(\"“]*\Z")
_LINE_END = pattern(r"\r?\n|\Z")

_CITATION = pattern(
    r" ?(?:\ue200(?:file)?cite\ue202[^\ue200\ue201\n]{1,400}\ue201|(?:file)?cite(?:turn\d+[a-z]+\d+)+"
    r"|(?:&#8203;)?::?contentReference\[oaicite:\d+\](?:\{index=\d+\})?|【[\d:]{1,12}†[^【】\n]{0,200}】"
    r"|\[cite: ?\d[\d, -]{0,80}\])|\[cite_start\]"
)
_NAMED_CITATION = pattern(r"cite(?:turn|: ?[0-9]|_start)")

# A sentence that goes on is about the message.
_MESSAGE = pattern(
    r'(?m)^[ *_\[(]{0,8}(?:<[\w-]+>|\{.{0,200}?": ?")?'
    r"(?:File (?:is |has )?(?:unchanged|not (?:been )?(?:changed|modified)) since (?:the |your )?last read"
    r'(?![*_"]*+(?:[:,] | ?[a-z]))|Wasted call . file unchanged|File unchanged\.?[*_\])]*[ \r]*$)'
)
_PATCH = pattern(
    r"(?m)^\*\*\* (?:(?:Begin|End) Patch|(?:Add|Update) File: .*?)\r?$|\A\+(?:---|# .*?)\r?\n\+.*\n\+"
)
_ESCAPED = pattern(r'(?m)^"?(?:\\n)*+(?:---|#{1,6} )(?:.*?\\n){4}')
_ESCAPED_BLOCK = pattern(r"\\n(?:\\n|---|- |#|\w+: )")
_PART = r"(?:file|page|article|document|content|text|body|sections?|entries|index|log|code|list|table)"
_SAME = r"(?:(?:is|are|remains?|stays?|kept|left) )?(?:unchanged|the same|as before|as[ -]is|omitted)"
_LEFT_OUT = (
    rf"(?:the )?(?:rest|remainder)(?: of(?: \w+){{1,4}}?)? {_SAME}"
    rf"|(?:all )?(?:the )?(?:remaining|existing|previous|other)(?: \w+)? {_PART} {_SAME}"
    r"|(?:其余|其他|以下)(?:内容|部分)(?:保持)?不变"
)
_WHOLE = r"(?:file|page|article|document|content)"
_SENTENCE = rf"(?:the )?(?:rest|remainder) of (?:the |this )?{_WHOLE} (?:(?:is|remains|stays) )?(?:unchanged|the same)"
_GOES_ON = rf"(?:the )?{_PART} (?:continues |remains |is )?(?:unchanged|as before)"
_IMPLIED = rf"(?:existing|unchanged|previous) {_PART}(?: here)?|(?:the )?rest of (?:the )?{_PART}(?: here)?"
_OPENER = r"[*_]{0,3}(?:\[(?!\[)|[(（]|<!--|//|\.\.\.|…)[ .…]*"
_ELISION = pattern(
    rf"(?im)^(?:[->] )?(?:{_OPENER}(?:{_LEFT_OUT}|{_GOES_ON})|[*_]{{0,3}}{_SENTENCE}"
    rf"|[*_\[(<!/ -]{{0,8}}(?:\.\.\.|…) ?(?:{_IMPLIED}))[-> .…)）\]*_\r]*$"
)
_ODD_LINE = pattern(
    r"\n(?:[->] (?=[\[(（<.…*_]))?[ *_]*+(?![-#|>\n`a-zA-EG-QSUVX-Z])"
    r"(?:[0-9]++ ?(?:[|\t]|: [-#]|→)|[\[(]?(?:<[\w-]++>)?(?:File (?:is |has )?(?:unch|not )|Wasted )"
    r"|\{.{0,220}?unchanged|The re(?:st|mainder) of |Re(?:st|mainder) of "
    r"|[\[(（<.…/][-!/.… ]*+(?:[Aa]ll |[Tt]he re|[Rr]e(?:st |main)|[Ee]xisting|[Pp]revious|[Oo]ther |[Uu]nch|RE[SM]"
    r"|(?:\w++ ){1,3}(?:unchanged|as before)|其|以下))"
)


def has_odd_line(text: str) -> bool:
    """A quick test, without which `line_numbers`, `tool_messages` and `elisions` find nothing."""
    return bool(_ODD_LINE.search(f"\n{text}"))


def line_numbers(page: Markdown) -> list[Range]:
    """The number before each line, with its separator, where three in a row count up."""
    has_colons = page.text.startswith(_OPENS_WITH_COLON)
    runs = list(_runs(_NUMBERED_WITH_COLON if has_colons else _NUMBERED, page))
    starts = line_starts(page.text)
    sure = [_is_shown_by_a_tool(run, page, starts) for run in runs]
    separators = {run[0][3] for run, is_sure in zip(runs, sure, strict=True) if is_sure}
    # Later edits break a numbered page into short runs.
    return [
        place
        for run, is_sure in zip(runs, sure, strict=True)
        if is_sure or (run[0][3] in separators and not _is_data(run, page))
        for place in _prefixes(run)
    ]


def _runs(numbered: re.Pattern[str], page: Markdown) -> Iterator[list[re.Match[str]]]:
    """Adjacent lines with the same separator. Those that start in an example are left out."""
    runs: list[list[re.Match[str]]] = []
    for line in numbered.finditer(page.text):
        if runs and runs[-1][-1].end() + 1 == line.start() and runs[-1][-1][3] == line[3]:
            runs[-1].append(line)
        else:
            runs.append([line])
    return (run for run in runs if not _is_example(page, run[0].start(2)))


def _is_example(page: Markdown, offset: int) -> bool:
    """Numbers that are aligned on the right look like indented code, which counts only where it is announced."""
    if not covers(page.code, offset):
        return offset < page.body_start or covers(page.comments, offset) or covers(page.math, offset)
    start = page.code[bisect_right(page.code, (offset, len(page.text) + 1)) - 1][0]
    is_indented = page.text.startswith(("    ", "\t"), start)
    if is_indented and (_NUMBERED.match(page.text, start) or not _FENCE_OR_SPAN.match(page.text, start)):
        return page.text[max(0, start - 200) : start].rstrip().endswith((":", "："))
    return True


def _is_shown_by_a_tool(run: list[re.Match[str]], page: Markdown, starts: list[int]) -> bool:
    numbers = [int(line[2]) for line in run]
    counts_up = any(
        numbers[at : at + _RUN] == list(range(first, first + _RUN)) for at, first in enumerate(numbers)
    )
    is_in_place = bisect_right(starts, run[0].start()) == numbers[0]
    is_first = bool(_BLANK.fullmatch(page.text, page.body_start, run[0].start()))
    return counts_up and (is_in_place or is_first or _numbers_markup(run)) and not _is_data(run, page)


def _numbers_markup(run: list[re.Match[str]]) -> bool:
    """Nobody pads the numbers of a list, or gives one to a blank line or a heading."""
    rests = (line[4].strip() for line in run)
    return run[0][1].startswith(_PADDED) or any(not rest or rest.startswith(_MARKUP) for rest in rests)


def _is_data(run: list[re.Match[str]], page: Markdown) -> bool:
    """Whether the numbers are a table's first column, years, or part of their lines, as in `1→2` or `1→ Open it`."""
    if run[0][1].startswith(_PADDED) and not covers(page.tables, run[0].start()):
        return False
    separator, rests = run[0][3].strip(" "), [line[4].strip(" ") for line in run]
    if separator == "|" and _is_in_open_table(page, run[0].start()):
        return True
    if any(rest.startswith(_MARKUP) or not rest.strip() for rest in rests):
        return False
    is_columns = all(separator in rest or rest[:1].isdigit() for rest in rests)
    is_listed = separator == "→" and all(line[4].startswith(" ") for line in run)
    is_dated = all(len(line[2]) == 4 and int(line[2]) in _YEARS for line in run)
    return is_columns or is_listed or is_dated or covers(page.tables, run[0].start())


def _is_in_open_table(page: Markdown, offset: int) -> bool:
    """One whose rows start with their first cell, and not with `|`."""
    if not covers(page.tables, offset):
        return False
    start = page.tables[bisect_right(page.tables, (offset, len(page.text) + 1)) - 1][0]
    return not page.text[start : start + 4].lstrip().startswith("|")


def _prefixes(run: list[re.Match[str]]) -> Iterator[Range]:
    """Some tools put a space after the separator, and then do so on every line."""
    is_spaced = run[0][3] in (":", " |") or run[0][2].startswith("0")
    for line in run:
        rest = line[4].removeprefix(" " if is_spaced else "").removeprefix("\ufeff")
        yield line.start(), line.end() - len(rest)


def call_tags(page: Markdown) -> list[Range]:
    """The tags of a tool call that end a line, each with its line if that holds nothing else."""
    text = page.text
    if "<" not in text or not _CLOSING.search(text):
        return []
    first = _FIRST_TAG.match(text)
    opened: dict[str, int] = {}
    for tag in _OPENING.finditer(page.visible, first.end() if first else 0):
        # An element of the page's own, such as `<content>` in a prompt, names no argument.
        if tag[1] in _ARGUMENT_NAMES.split("|") and not _NAMES_AN_ARGUMENT.match(tag[0]):
            opened.setdefault(tag[1], tag.start())
    starts = [tag.start() for tag in _CLOSING.finditer(text) if opened.get(tag[1], len(text)) > tag.start()]
    found = [first.span()] if first and starts else []
    for start in sorted([*starts, *(line.start() for line in _PATH_LINE.finditer(text) if starts)]):
        if (found and start < found[-1][1]) or _is_hidden(page, start):
            continue
        if not _is_in_a_sentence(text, start) and (tail := _TAIL.match(text, start)):
            ending = _LINE_END.match(text, tail.end())
            is_alone = start == 0 or text[start - 1] == "\n"
            found.append((start, ending.end() if ending and is_alone else tail.end()))
    return found


def _is_in_a_sentence(text: str, closing: int) -> bool:
    """Whether the tag follows a space or an escape, or ends an element that opens after words on its line."""
    line = text[max(0, closing - 400) : closing].rpartition("\n")[2]
    opening = _OPENING.search(line)
    return line.endswith((" ", "\\")) or bool(opening and _PROSE_BEFORE.search(line, 0, opening.start()))


def _is_hidden(page: Markdown, offset: int) -> bool:
    return covers(page.code, offset) or covers(page.comments, offset)


def holds_a_call(page: Markdown, tags: list[Range]) -> bool:
    """Whether a tag opens elsewhere, so that a call's arguments would stay if these were stripped."""
    return any(not covers(tags, tag.start()) for tag in _OPENING.finditer(page.visible))


def citation_marks(page: Markdown) -> list[Range]:
    """Each with the space before it."""
    text = page.text
    is_named = "cite" in text and _NAMED_CITATION.search(text)
    if not (is_named or "\ue200" in text or ("†" in text and "【" in text)):
        return []
    return [mark.span() for mark in _CITATION.finditer(text) if not covers(page.code, mark.end() - 1)]


def tool_messages(page: Markdown) -> list[int]:
    """The start of each line in which a tool declines to show a file again."""
    return _line_starts(_MESSAGE, page)


def elisions(page: Markdown) -> list[int]:
    """The start of each line that only says that the text goes on as before."""
    return _line_starts(_ELISION, page)


def patch_lines(page: Markdown) -> list[int]:
    """The start of each marker of a patch, and of a page whose lines start with a diff's `+`."""
    text = page.text
    is_likely = text.startswith("+") or ("*** " in text and (" Patch" in text or " File: " in text))
    return _line_starts(_PATCH, page) if is_likely else []


def escaped_lines(page: Markdown) -> list[int]:
    """The start of each line that holds a page or section whose line breaks are spelled as in JSON."""
    text = page.text
    if "\\" not in text or not ("\\n\\n" in text or "\\n---" in text or "\\n- " in text):
        return []
    return [
        found.start()
        for found in _ESCAPED.finditer(text, page.body_start)
        if (block := _ESCAPED_BLOCK.search(text, found.start(), found.end() + 3))
        and page.visible[block.start()] == "\\"
    ]


def _line_starts(line: re.Pattern[str], page: Markdown) -> list[int]:
    return [found.start() for found in line.finditer(page.text) if not covers(page.code, found.start())]
