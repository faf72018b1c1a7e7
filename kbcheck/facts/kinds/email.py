"""Email addresses, in prose and as the target of `mailto:`. Only their syntax can be checked."""

import re
from collections.abc import Iterator
from functools import lru_cache

from kbcheck.facts.characters import ACCENTS, WORD_END, WORD_START, continues_word
from kbcheck.facts.fact import Fact
from kbcheck.facts.reading import Line, cue
from kbcheck.text.patterns import pattern

_LONGEST = 1000
_NAME_CHAR = rf"[\w{ACCENTS}.%+'-]"
_SHAPE = pattern(
    rf"(?<!{_NAME_CHAR})(?<!\\(?=[._%+'-]))(?:\\?[._%+'-]){{0,80}}+"
    rf"(?P<name>[^\W_](?:{_NAME_CHAR}|\\[._%+'-]){{0,300}}+)(?:\\?@){{1,80}}+"
    rf"(?P<domain>(?:[\w{ACCENTS}.-]|\\[._-]){{1,300}}+)"
)
_COMMA_FOR_DOT = pattern(rf",[a-z]{{2,3}}{WORD_END}")
_PATH = pattern(r"/|:[\w/~]|:\.{1,2}/")
_ESCAPE = pattern(r"\\([!-/:-@\[-`{-~])")
_CUE = cue("e-?mail")
_FILE_ENDINGS = {
    "png",
    "jpg",
    "jpeg",
    "gif",
    "svg",
    "webp",
    "pdf",
    "md",
    "js",
    "css",
    "json",
    "html",
    "service",
}
_STAND_IN_ENDINGS = {"test", "invalid", "local", "localhost", "onion", "arpa"}
_STAND_IN_ENDINGS |= {"example", "domain", "host", "hostname", "server"}

_MAILTO = pattern(rf"{WORD_START}mailto:", re.IGNORECASE)
# What comes before `mailto:` says where its target ends.
_OPENER = pattern(r"""(?:\](\() ?|(<)|= ?(["'])|\A {0,3}\[[^\]]*\](:) *)\Z""")
_TARGETS = {
    "(": pattern(r"[^\s?()\0]*(?:\([^\s?()\0]*\)[^\s?()\0]*){0,4}"),
    "<": pattern(r"[^?>\0\r]*"),
    '"': pattern(r'[^?"\0\r]*'),
    "'": pattern(r"[^?'\0\r]*"),
    ":": pattern(r"[^\s?\0]*"),
}
_BARE_TARGET = pattern(r'[^\s?()\]>"|\0]*')
_TEMPLATE = pattern(r"[{}<$\[*&;]")
_SEVERAL = pattern(r"@[^@,\s]*[,\s][^@]*@|,\Z")


def claimed(line: Line) -> Iterator[Fact]:
    yield from _mailto_targets(line)
    for start, end in _addresses(line):
        if not (line.has_cue(_CUE, start) and line.is_prose(start)):
            continue
        address = _unescaped(line.text[start:end])
        if canonical := _normalised(address):
            yield line.valid("email", start, end, canonical)
        elif not (_is_stand_in(address) or line.text.startswith(("...", "…"), end)):
            yield line.invalid("email", start, end, _problem(address))


def unclaimed(line: Line) -> Iterator[Fact]:
    for start, end in _addresses(line):
        if line.is_prose(start) and (canonical := _normalised(_unescaped(line.text[start:end]))):
            yield line.valid("email", start, end, canonical)


def _addresses(line: Line) -> Iterator[tuple[int, int]]:
    text = line.text
    for match in _SHAPE.finditer(text):
        domain = match["domain"].rstrip("\\._-")
        end = match.start("domain") + len(domain)
        if "." not in domain and (rest := _COMMA_FOR_DOT.match(text, end)):
            end = rest.end()
        ending = _last_label(domain)
        if (
            ending[:1].isalpha()
            and ending not in _FILE_ENDINGS
            and not text.endswith(("@", "/"), 0, match.start())
            and not continues_word(text, end)
            and not _PATH.match(text, end)
        ):
            yield match.start("name"), end


def _mailto_targets(line: Line) -> Iterator[Fact]:
    position = 0
    while prefix := _MAILTO.search(line.text, position):
        start = prefix.end()
        end, position = _target_end(line.text, prefix)
        if not 0 < end - start <= _LONGEST:
            continue
        address = _percent_decoded(_unescaped(line.text[start:end]))
        if canonical := _normalised(address):
            yield line.valid("email", start, end, canonical)
        elif address.strip() and not (
            _is_stand_in(address) or _TEMPLATE.search(address) or _SEVERAL.search(address)
        ):
            yield line.invalid("email", start, end, _problem(address))


def _target_end(text: str, prefix: re.Match[str]) -> tuple[int, int]:
    """Where the target ends, and how far the text was read to find that out."""
    start = prefix.end()
    opener = _OPENER.search(text, max(prefix.start() - 100, 0), prefix.start())
    found = (_TARGETS[opener[opener.lastindex or 0]] if opener else _BARE_TARGET).match(text, start)
    target = found[0] if found else ""
    read = start + len(target)
    if opener:
        return read, read
    # Outside a link, punctuation belongs to the sentence, and `mailto:-links` is talk about the scheme.
    target = target.rstrip(".,:;!'*_\\”’»。")
    return start + len(target) if "@" in target or "." in target else start, read


def _unescaped(written: str) -> str:
    return _ESCAPE.sub(r"\1", written) if "\\" in written else written


def _percent_decoded(target: str) -> str:
    if "%" not in target:
        return target
    from urllib.parse import unquote

    return unquote(target)


def _last_label(address: str) -> str:
    return address.rpartition("@")[2].rpartition(".")[2].lower()


def _is_stand_in(address: str) -> bool:
    return _last_label(address) in _STAND_IN_ENDINGS or "xxx" in address.lower() or "..." in address


@lru_cache(maxsize=4096)
def _normalised(address: str) -> str:
    """Empty for an invalid address."""
    from email_validator import validate_email

    try:
        return validate_email(address, check_deliverability=False).normalized.lower()
    except ValueError:
        return ""


def _problem(address: str) -> str:
    name, at, domain = address.rpartition("@")
    faults = (
        (address.lower().startswith("mailto:"), "mailto: is written twice"),
        (not at, "it has no @"),
        ("@" in name, "it has more than one @"),
        (not name, "it has nothing before the @"),
        (not domain, "it has nothing after the @"),
        (" " in address, "it contains a space"),
        ("," in domain, "its domain contains a comma"),
        ("." not in domain, "its domain has no dot"),
        (".." in address, "it has two dots in a row"),
        (domain.endswith("."), "it ends with a dot"),
        (name.endswith(".") or domain.startswith("."), "it has a dot next to the @"),
        ("_" in domain, "its domain contains an underscore"),
    )
    return next((problem for applies, problem in faults if applies), "its syntax is not that of an address")
