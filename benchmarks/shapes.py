"""Plain wikis that each take one trait to an extreme."""

from pathlib import Path
from random import Random

from benchmarks.vaults.prose import FIRST_HEADING, Prose
from benchmarks.vaults.repository import Repository
from benchmarks.vaults.words import Namer

LONG_PAGE_BYTES = 40_000


def long_pages(root: Path, count: int) -> None:
    """Articles that link to a few others, and mention a few more."""
    rng, namer = Random(1), Namer()
    titles = [namer.name(rng) for _ in range(count)]
    _write(root / "wiki/index.md", "".join(f"- [[{title}]]\n" for title in titles))
    for title in titles:
        links = [f"[[{other}]]" for other in rng.choices(titles, k=20)]
        inserts = [*links, f"[[{rng.choice(titles)}#{FIRST_HEADING}]]", *rng.choices(titles, k=20)]
        _write(root / f"wiki/{title}.md", Prose(rng).body(title, LONG_PAGE_BYTES, inserts))
    Repository(root).create()


def overviews(root: Path, count: int) -> None:
    """Each folder has an `overview.md`, and a page that links to it by that name alone."""
    _folders(root, count, "overview")


def renamed_indexes(root: Path, count: int) -> None:
    """Each folder has an `index.md`, and has been renamed in the index of git. The links still name the old one."""
    _folders(root, count, "index")
    for number in range(count):
        (root / f"wiki/p{number}").rename(root / f"wiki/q{number}")
    Repository(root).stage(["wiki"])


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
