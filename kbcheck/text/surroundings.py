"""What stands around a mention: whether it probably means the article, and whether a link fits there."""

import re
from collections.abc import Iterator

from kbcheck.text.chars import fold, is_cjk
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import BLANK_LINE, LIST_MARKER, pattern

_REACH = 400
_BLOCK_REACH = 4000
_OPENING_REACH = 30
_WRAPPED_LINE = 50
_PARAGRAPH_BREAK = pattern(r"\n(?:[ \t\r]*\n|(?=[ \t]*(?:[-*+|#]|\d+[.)]) ))")
_QUOTATION = pattern(rf"\n[ \t]*(?:{LIST_MARKER}[ \t]+)?>")
_QUOTE_MARK = pattern('[>"“”„«»「」『』《》‘‚]')
_QUOTED = pattern(
    '"[^"]*"|„[^„“”"]*[“”"]|“[^“”]*”|«[^«»]*»|»[^«»]*«|「[^「」]*」|『[^『』]*』|《[^《》]*》|‘[^‘’]*’|‚[^‚‘’]*[‘’]'
)
_SINGLE_QUOTED = pattern(r"'(?<!\w')[^'\s][^']*'(?!\w)")
_ITALIC = pattern(r"\*(?<![*\w]\*)([^*\s][^*]*)(?<!\s)\*(?![*\w])|_(?<!\w_)([^_\s][^_]*)(?<!\s)_(?!\w)")
_NEXT_WORD = pattern(r"(?:[*_]{0,3}[ \xa0][*_]{0,3}|['’]s )(\w+)")
_GERMAN_WORD = pattern(" (?:der|und|ist|wird|für|eine?|im|von|nicht|oder|zur)(?= )")
_OPEN_DESTINATION = pattern(r"\]\(\S*\Z")
_GLUED_OPENER = pattern(r"[^\W_][*~]+\Z")
_GLUED_CLOSER = pattern(r"[*~]+[^\W_]|::")
_MARKUP = pattern(r"[\n|\[\]*]")
# Deep indentation that may be code, and an abbreviation's definition.
_DOUBTFUL_LINE = pattern(rf"(?:> ?)*+(?: {{4}}|\t)[ \t]*+(?!{LIST_MARKER}[ \t])|[ \t]*\*\[")
_NESTED_HEADING = pattern(rf"[ \t>]*(?:{LIST_MARKER}[ \t]+)?#{{1,6}}[ \t]")
_FOREIGN_HEADING = pattern("={2,6} ")
_HTML_LINE = pattern(r"(?m)^[ \t]*<")
_OUTER_LINE = pattern(rf"(?m)^(?:( {{0,3}}{LIST_MARKER}[ \t]| {{2,3}}\S)| ?\S)")
_START_OF_NAME = pattern(r"(?:(?<![A-Za-z0-9])[#@]|[a-z]/)[\w/-]+\Z")
_REST_OF_FILE_NAME = pattern(r"[\w-]{1,100}\.[a-z]{2,4}(?![a-z])")
# Template tags, and Logseq's macros and blocks.
_FOREIGN_SYNTAX = (("{{", "}}"), ("{%", "%}"), ("<%", "%>"), ("#+BEGIN_", "#+END_"))
_SENTENCE_OPENING = pattern(r"(?:\A[\W\d_]*(?:[xX]\][\W_]*)?|[.!?:|。！？：][\W_]*|<br ?/?>[\W_]*)\Z")
_TASK_MARKERS = (
    "TODO",
    "DOING",
    "DONE",
    "NOW",
    "LATER",
    "WAIT",
    "WAITING",
    "CANCELED",
    "CANCELLED",
    "FIXME",
    "NOTE",
)
_IDEOGRAPHS = pattern("[\u3400-\u9fff]+")
IDEOGRAPHS_OF_A_PHRASE = 4
_PARTICLES = "的和与與及或是在了等把被从從对對为為于於由将將即如"
_KATAKANA = pattern("[ァ-ヺー]{2}")
_NAME_SO_FAR = pattern(r"(?:\b[A-Z][a-z]+ &|[\w,] [A-Z][a-z]+ of(?: the)?) \Z")
_REST_OF_NAME = pattern(" (?:&|of(?: the)?) [A-Z][a-z]++(?! ?[A-Z])")
_DATED_FIELD = pattern(
    r"(?:[-*+] )?[*_]{0,2}\w[\w ]{0,30}[*_]{0,2}[:：][*_ ]*\d{4}-\d\d-\d\d ?[(（][^()（）]*"
)
_LISTED_LINK = pattern(r"[-*+] \[\[[^\[\]]+\]\][:：] ?")
_WORD_GAP = pattern(r"[\s_-]+")
_JOINERS = "-/.#@‑_\\"
_OPENERS = frozenset(
    """a an the this that these those each every any all some no both our your its their his her my in on
    at to for from with without by of as if when while unlike like and but or see use using also then why
    how what is are was does do can
    der die das den dem des ein eine einer einen einem eines kein keine jede jeder jedes alle diese dieser
    dieses im am beim zum zur vom bei für mit ohne nach von zu auf aus als auch und oder wenn ob ist sind wird
    werden siehe durch über unter bis vor nur sowie gilt
    o os um uma uns umas no na nos nas em com para por do da el la los las un una en con le les une du dans
    il lo gli i de het een
    в на с по для из от при как и но если это этот""".split()  # noqa: SIM905
)


def is_function_word(word: str) -> bool:
    return word in _OPENERS or word == "l"


def is_german(text: str) -> bool:
    return len(set(_GERMAN_WORD.findall(f" {text} "))) >= 2


def is_plain_use(page: Markdown, start: int, end: int) -> bool:
    """Whether the mention stands by itself in the author's own words."""
    text = page.visible
    if _is_joined(text, start, end):
        return False
    before, after = _line_around(text, start, end)
    if _is_in_an_address(before):
        return False
    if _is_bracketed(before, after) or _is_in_longer_name(before, text[start:end], after):
        return False
    if _opens_with_a_capital(text, start, end, before) or _is_in_longer_word(before, text[start:end], after):
        return False
    if ("#" in before and _NESTED_HEADING.match(before)) or _FOREIGN_HEADING.match(before):
        return False
    line = before + text[start:end] + after
    if _is_quoted(text, start, end):
        return False
    if "'" in before and _inside(_SINGLE_QUOTED.finditer(line), len(before)):
        return False
    return not (("*" in before or "_" in before) and _is_in_italic_title(line, len(before), end - start))


def is_incidental(page: Markdown, start: int, end: int) -> bool:
    """Whether a plain use is only part of a compound name, of a date's note, or the caption of a link."""
    text = page.visible
    term = text[start:end]
    # A run of katakana is one word.
    if _KATAKANA.match(text, end - 1) or (start and _KATAKANA.match(text, start - 1)):
        return True
    before, after = _line_around(text, start, end)
    is_word = term.isalpha() and term.istitle()
    if is_word and (_REST_OF_NAME.match(after) or _NAME_SO_FAR.search(before[-_OPENING_REACH:])):
        return True
    return bool(_DATED_FIELD.fullmatch(before) or (not after.strip() and _LISTED_LINK.fullmatch(before)))


def overlaps_name(page: Markdown, start: int, end: int, name: str) -> bool:
    """Whether the mention and the name share words and run on, as `oak barrel` and `barrel stave` can."""
    text = page.visible
    own, words = (_WORD_GAP.split(fold(one)) for one in (name, text[start:end]))
    for shared in range(1, min(len(own), len(words))):
        if words[-shared:] == own[:shared]:
            after = _WORD_GAP.sub(" ", fold(text[end : end + _REACH]))
            if re.match(rf" {re.escape(' '.join(own[shared:]))}\b", after):
                return True
        if words[:shared] == own[-shared:]:
            before = _WORD_GAP.sub(" ", fold(text[max(0, start - _REACH) : start]))
            if re.search(rf"\b{re.escape(' '.join(own[:-shared]))} \Z", before):
                return True
    return False


def can_hold_link(page: Markdown, start: int, end: int) -> bool:
    """Whether wrapping the span in link markup changes nothing else about the line."""
    text = page.visible
    if _MARKUP.search(text, start, end) or _is_joined(text, start, end):
        return False
    if text[start - 1 : start] in ("!", "\\", "[", "]", "^", "&", "<") or text[end : end + 1] in (
        "(",
        "[",
        "]",
    ):
        return False
    before, after = _line_around(text, start, end)
    # `**` between a letter and a bracket no longer opens or closes, and `Name::` is a Dataview field.
    if _GLUED_OPENER.search(before[-4:]) or _GLUED_CLOSER.match(after) or _is_in_an_address(before):
        return False
    if _is_bracketed(before, after) or _DOUBTFUL_LINE.match(before) or _NESTED_HEADING.match(before):
        return False
    # Markdown inside an HTML block is not rendered.
    above = text[max(page.body_start, start - _BLOCK_REACH) : start]
    if "<" in above and _HTML_LINE.search(BLANK_LINE.split(above)[-1]):
        return False
    if any(
        opener[1] in above and above.rfind(opener) > above.rfind(closer) for opener, closer in _FOREIGN_SYNTAX
    ):
        return False
    # An indented item is code, such as YAML, unless a list has begun further out.
    outer_lines = _OUTER_LINE.findall(above) if before.startswith(("    ", "\t")) else None
    return outer_lines is None or any(outer_lines[-1:])


def _is_in_an_address(before: str) -> bool:
    """Whether this text ends inside the address of a link whose parentheses do not close."""
    return bool(_OPEN_DESTINATION.search(before)) and before.count("(") > before.count(")")


def _opens_with_a_capital(text: str, start: int, end: int, before: str) -> bool:
    """Whether the word's capitals may come from starting a sentence, item or cell, or marking a task."""
    word = text[start:end]
    if not (word in _TASK_MARKERS or (word.isalpha() and word.istitle())):
        return False
    if not before:
        # In hard-wrapped prose, the sentence may have begun on the line above.
        above = text[max(0, start - _REACH) : start].removesuffix("\n").rpartition("\n")[2].rstrip()
        return not (
            above[:1].isalpha() and (above[-1].islower() or above[-1] == ",") and len(above) > _WRAPPED_LINE
        )
    return bool(_SENTENCE_OPENING.search(before, max(0, len(before) - _OPENING_REACH)))


def _line_around(text: str, start: int, end: int) -> tuple[str, str]:
    before = text[start - _REACH if start > _REACH else 0 : start]
    return before[before.rfind("\n") + 1 :], text[end : end + _REACH].partition("\n")[0]


def _is_quoted(text: str, start: int, end: int) -> bool:
    """Whether the span is quoted, also over the lines of a hard-wrapped paragraph."""
    before = text[start - _REACH if start > _REACH else 0 : start]
    if not _QUOTE_MARK.search(before):
        return False
    # The frontmatter's closing fence ends a paragraph too, and its values are often in quotes.
    before = before.rpartition("\n---")[2]
    before = _PARAGRAPH_BREAK.split(before)[-1]
    if ">" in before and _QUOTATION.search(f"\n{before}" if len(before) < _REACH else before):
        return True
    paragraph = before + _PARAGRAPH_BREAK.split(text[start : end + _REACH], 1)[0]
    return _inside(_QUOTED.finditer(paragraph), len(before))


def _is_joined(text: str, start: int, end: int) -> bool:
    left, right = text[start - 1 : start], text[end : end + 1]
    # CJK needs no word boundary, so a match can stand in the middle of a tag, a handle or a path.
    if left.isalnum() and _START_OF_NAME.search(text, max(0, start - _REACH), start):
        return True
    if right.isalnum() and _REST_OF_FILE_NAME.match(text, end):
        return True
    if left and left in _JOINERS:
        beyond = text[start - 2 : start - 1] if start > 1 else ""
        if left in "#@/" or (
            beyond.strip() and (left != "_" or beyond.isalnum()) and not is_cjk(text[start])
        ):
            return True
    if right and right in _JOINERS:
        beyond = text[end + 1 : end + 2]
        return beyond.isalnum() or right in "-/‑"
    return False


def _is_bracketed(before: str, after: str) -> bool:
    return "]" in after and before.rfind("[") > before.rfind("]")


def _inside(enclosures: Iterator[re.Match[str]], offset: int) -> bool:
    return any(found.start() < offset < found.end() for found in enclosures)


def _is_in_italic_title(line: str, offset: int, length: int) -> bool:
    for found in _ITALIC.finditer(line):
        if found.start() < offset < found.end():
            title = found[1] or found[2]
            return len(title) > length + 1 and title[0].isupper()
    return False


def _is_in_longer_word(before: str, term: str, after: str) -> bool:
    """Whether the term may be only a part of a longer word."""
    # Ideographs have no spaces, so a short term is known to be a word only between particles or punctuation.
    opening = None if term.isascii() else _IDEOGRAPHS.match(term)
    if not opening:
        return after.startswith(("[]", "()"))
    if before.endswith("非"):
        return True
    neighbours = before[-1:], after[:1] if opening[0] == term else ""
    return len(opening[0]) < IDEOGRAPHS_OF_A_PHRASE and any(
        _IDEOGRAPHS.fullmatch(one) and one not in _PARTICLES for one in neighbours
    )


def _is_in_longer_name(before: str, name: str, after: str) -> bool:
    if name.islower() or is_cjk(name[0]):
        return False
    following = _NEXT_WORD.match(after)
    if following and (following[1][0].isupper() or following[1][0].isdigit()) and following[1] != "I":
        return True
    lead = before.rstrip("*_").replace("\xa0", " ")
    if not lead.endswith(" ") or name[0].islower():
        return False
    word = lead[:-1].rpartition(" ")[2].strip("*_").lstrip("(")
    if not word[-1:].isalnum() or not (word[0].isupper() or word[0].isdigit()):
        return False
    return word.lower() not in _OPENERS
