"""kb's tokens, ranking fields, token estimate and provenance."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from kbcheck.kb.documents import title_of
from kbcheck.text.chars import lower, trim
from kbcheck.text.links import BAD_ESCAPE, flatten
from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import Value, list_of, text_of

FIELD_WEIGHTS = {
    "aliases": 3.0,
    "criterion": 2.0,
    "entities": 1.5,
    "head": 1.0,
    "questions": 1.2,
    "summary": 1.5,
    "title": 3.0,
}
HEAD_CHARACTERS = 2000

_STOP_WORDS = """an and are as at be but by for from has have in into is it its of on or that the their this to was
were will with what which who how why when not no do does can than then there these those they we you your our os
um uma uns umas de da dos das em na nos nas por para com que se ou ao aos às são ser foi como mais mas não sem sobre
entre seu sua seus suas ele ela eles elas isso isto este esta esse essa"""
_STOPPED = frozenset(_STOP_WORDS.split())
_ALPHANUMERIC = pattern(r"[^\W_]{2,}")
_URL = pattern(r"(?s)(?:[a-zA-Z][a-zA-Z0-9+.-]*:)?//([^/?#]*)([^?#]*)(?:\?[^#]*)?(?:#(.*))?")
_USER = pattern(r"[A-Za-z0-9._:~!$&'()*+,;=%@-]*")
_HOST = pattern(
    r"""(?:\[([^\[\]\s]*)\]|(?!\[)((?:[A-Za-z0-9._~!$&'()*+,;=<>"\]\[-]|[^\0-\x7f]|%[89a-fA-F]\w|%25)*))(?::[0-9]*)?"""
)
_CONTROL = pattern(r"[\0-\x1f\x7f]")


def tokenize(text: str) -> list[str]:
    words = _ALPHANUMERIC.findall(lower(text))
    if not text.isascii():
        words = [word for run in words for word in ((run,) if run.isalpha() else _words_in(run))]
    return [word for word in words if word not in _STOPPED]


def _words_in(run: str) -> Iterator[str]:
    """Python takes `²` and `½` for digits, and Go does not."""
    for is_word, chars in groupby(run, lambda char: char.isalpha() or char.isdecimal()):
        if is_word and len(word := "".join(chars)) > 1:
            yield word


def head(body: str, characters: int) -> str:
    return trim(trim(flatten(body))[: max(characters, 0)])


def estimate_tokens(text: str) -> int:
    return tokens_for(len(text))


def tokens_for(characters: int) -> int:
    return (characters + 3) // 4


def field_tokens(path: str, values: Mapping[str, Value], body: str) -> list[list[str]]:
    """In the order of `FIELD_WEIGHTS`."""
    texts = {
        **{key: " ".join(list_of(values.get(key))) for key in ("aliases", "entities", "questions")},
        **{key: text_of(values.get(key)) for key in ("criterion", "summary")},
        "head": head(body, HEAD_CHARACTERS),
        "title": title_of(path, values, body),
    }
    return [tokenize(texts[field]) for field in FIELD_WEIGHTS]


def provenance(path: str, values: Mapping[str, Value]) -> dict[str, str]:
    fields = {
        "path": path,
        "source_kind": text_of(values.get("source_kind")),
        "source_host": _host(text_of(values.get("source_url"))),
        "ingest_batch": text_of(values.get("ingest_batch")),
        "ingest_query": text_of(values.get("ingest_query")),
    }
    return {key: text for key, text in fields.items() if text}


def _host(url: str) -> str:
    """Empty where Go's `url.Parse` fails, which `urllib` hardly ever does."""
    parts = _URL.fullmatch(url)
    if not parts or _CONTROL.search(url.partition("#")[0]):
        return ""
    user, _, address = parts[1].rpartition("@")
    host = _HOST.fullmatch(address)
    if not host or not _USER.fullmatch(user) or any(BAD_ESCAPE.search(part or "") for part in parts.groups()):
        return ""
    from urllib.parse import unquote

    return lower(unquote(host[1] or host[2] or "")).removeprefix("www.")
