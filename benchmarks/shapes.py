"""Plain wikis that each take one trait to an extreme."""

from itertools import cycle
from pathlib import Path
from random import Random

from benchmarks.vaults.prose import Prose
from benchmarks.vaults.repository import Repository
from benchmarks.vaults.words import Namer

_PAGE_BYTES = 3_000
_QUOTED_WORDS = 16


def quotations(root: Path, count: int) -> None:
    """One page quotes one source of 200 kB that often."""
    _quoted(root, count, 200_000)


def long_source(root: Path, size: int) -> None:
    """One page has 100 quotations from a source of that many bytes."""
    _quoted(root, 100, size)


def near_copies(root: Path, count: int) -> None:
    """Articles in pairs, of which the second has another title and a further sentence."""
    rng, namer = Random(1), Namer()
    for _ in range(count // 2):
        prose = Prose(rng)
        text = prose.body("", _PAGE_BYTES, []).partition("\n")[2]
        for title, ending in ((namer.name(rng), ""), (namer.name(rng), f"\n{prose.sentence()}\n")):
            _write(root / f"wiki/{title}.md", f"# {title}\n{text}{ending}")
    Repository(root).create()


def gutted_pages(root: Path, count: int) -> None:
    """In the index of git, every article is a stub, and the text of every other one has gone to a new page."""
    rng, namer = Random(1), Namer()
    titles = [namer.name(rng) for _ in range(count)]
    texts = {title: Prose(rng).body(title, _PAGE_BYTES, []) for title in titles}
    for title, text in texts.items():
        _write(root / f"wiki/{title}.md", text)
    Repository(root).create()
    for title in titles:
        _write(root / f"wiki/{title}.md", f"# {title}\n\nSee above.\n")
    for title in titles[::2]:
        heir = namer.name(rng)
        _write(root / f"wiki/{heir}.md", texts[title].replace(title, heir, 1))
    Repository(root).stage(["wiki"])


def footnotes(root: Path, count: int) -> None:
    """One page has them all, and defines every other one."""
    prose = Prose(Random(1))
    marks = [f"{prose.sentence()}[^note-{number}]" for number in range(count)]
    definitions = [f"[^note-{number}]: {prose.sentence()}" for number in range(0, count, 2)]
    _one_page(root, [*marks, *definitions])


def debris(root: Path, count: int) -> None:
    """One page has that many lines that a tool or a wrong encoding has left."""
    prose = Prose(Random(1))
    kinds = cycle(
        (
            "{number}|{sentence}\n{following}|{sentence}",
            "{sentence}\u3010{number}:0\u2020source\u3011",
            "[... rest of the page unchanged ...]",
            "</invoke>",
            "{sentence} It\u00e2\u20ac\u2122s a caf\u00c3\u00a9 \ufffd",
            "---\ntitle: Again {number}\ntags: [stray]\n---",
        )
    )
    lines = [
        next(kinds).format(number=number, following=number + 1, sentence=prose.sentence())
        for number in range(count)
    ]
    _one_page(root, lines)


def overviews(root: Path, count: int) -> None:
    """Each folder has an `overview.md`, and a page that links to it by that name alone."""
    _folders(root, count, "overview")


def renamed_indexes(root: Path, count: int) -> None:
    """Each folder has an `index.md`, and has been renamed in the index of git. The links still name the old one."""
    _folders(root, count, "index")
    for number in range(count):
        (root / f"wiki/p{number}").rename(root / f"wiki/q{number}")
    Repository(root).stage(["wiki"])


def _quoted(root: Path, count: int, size: int) -> None:
    """Every other quotation has the source's words in the wrong order."""
    rng = Random(1)
    words = Prose(rng).words(size // 4)
    lines = (" ".join(words[start : start + 60]) + ".\n\n" for start in range(0, len(words), 60))
    source = "".join(lines)[:size]
    _write(root / "raw/talk.md", source)
    said = source.replace(".", "").split()
    blocks = ["---\nsources: [raw/talk.md]\n---"]
    for number in range(count):
        start = rng.randrange(len(said) - _QUOTED_WORDS)
        quoted = said[start : start + _QUOTED_WORDS]
        blocks.append(f'> "{" ".join(reversed(quoted) if number % 2 else quoted)}."')
    _one_page(root, blocks)


def _one_page(root: Path, blocks: list[str]) -> None:
    _write(root / "wiki/Page.md", "\n\n".join(blocks) + "\n")
    Repository(root).create()


def _folders(root: Path, count: int, name: str) -> None:
    prose = Prose(Random(1))
    for number in range(count):
        following = f"p{(number + 1) % count}/{name}"
        links = f"[[{following}]], [next](../{following}.md) and [[notes {number}]]"
        _write(root / f"wiki/p{number}/{name}.md", f"# Project {number}\n\n{prose.sentence(links)}\n")
        _write(root / f"wiki/p{number}/notes {number}.md", f"{prose.sentence(f'[[{name}]]')}\n")
    Repository(root).create()


def _write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode())
