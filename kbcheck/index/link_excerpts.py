"""A cheap way to rule out that a document links to a name, for topics that a run need not otherwise parse."""

from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from kbcheck.index.batches import load
from kbcheck.repo.tree import Content, Tree
from kbcheck.system.workers import Workers
from kbcheck.text.chars import fold
from kbcheck.text.links import entities_decoded
from kbcheck.text.patterns import pattern

_ANYTHING = "\0"
_BATCH_SIZE = 240
_YAML_ESCAPES = ("\\u", "\\U", "\\x", "\\\n", "\\\r", "!!")
_WIKILINK = pattern(r"\[\[(?:[^\]\n]++|\](?!\]))*+")
_TAG = pattern(r"\{[{%][^}\n]*+")
_CITATION = pattern(r"\^\[[^\]\n]*+")
_DESTINATION = pattern(r"\][(:](?!https?:)(?:[^\n]++|(?<=[(: \t\r])\n)*+")
_HTML_LINK = pattern(
    r"""=(?i:(?<=href=)|(?<=src=)|(?<=srcset=)|(?<=poster=)|(?<=\s=))(?:[^\n]++|(?<=[="',\s])\n)*+"""
)
_WORD = pattern(r"[^\W_]+")


def excerpts_of(
    tree: Tree, files: list[tuple[str, str]], workers: Workers
) -> Iterator[tuple[tuple[str, str], str]]:
    """Yields the link excerpt of each file. `files` are paths with their ids."""
    batches = [files[first : first + _BATCH_SIZE] for first in range(0, len(files), _BATCH_SIZE)]

    def contents(number: int) -> Sequence[Content]:
        return tree.portable_contents([path for path, _ in batches[number]])

    for number, excerpts in workers.each(_excerpt_batch, contents, len(batches), len(files), weight=0.1):
        yield from zip(batches[number], excerpts, strict=True)


def _excerpt_batch(contents: Sequence[Content]) -> list[str]:
    return [link_excerpt(data) if isinstance(data, bytes) else "" for data, _ in map(load, contents)]


def link_excerpt(data: bytes) -> str:
    """All the text in which a link's target could stand."""
    text = data.decode(errors="replace")
    head = _structured_head(text)
    if ("\\" in head or "!!" in head) and any(escape in head for escape in _YAML_ESCAPES):
        return _ANYTHING
    in_html = _HTML_LINK.findall(text) if "<" in text else []
    destinations = entities_decoded(" ".join(_DESTINATION.findall(text) + in_html))
    escaped = unquote(f"{head} {destinations}") if "%" in head or "%" in destinations else ""
    cited = _CITATION.findall(text) if "^" in text else []
    tags = _TAG.findall(text) if "{" in text else []
    return fold(" ".join([head, *cited, *tags, *_WIKILINK.findall(text, len(head)), destinations, escaped]))


def _structured_head(text: str) -> str:
    """The frontmatter, or all of a canvas."""
    opening = text[:200].lstrip("\ufeff \t\r\n")[:3]
    if opening.startswith("{"):
        return text
    if opening not in ("---", "--", "-", "", "+++"):
        return ""
    fence = "+++" if opening == "+++" else "---"
    closing = text.find(f"\n{fence}\n", text.find(fence) + 3)
    return text if closing < 0 else text[:closing]


def words_of(name: str) -> list[str]:
    return sorted(_WORD.findall(name), key=len, reverse=True)


def may_name(excerpt: str, words: list[str]) -> bool:
    for word in words:
        if word not in excerpt:
            return excerpt == _ANYTHING
    return True
