import random

import pytest

from kbcheck.pages.names import Names, names_of

PIECES = (
    "a",
    "B",
    " ",
    "-",
    "\xa0",
    "é",
    "e\u0301",
    "\u0301",
    "İ",
    "Σ",
    "한",
    "\u1161",
    "#",
    ".",
    "\udcff",
    "tml",
)
ENDINGS = (".md", ".md", ".md", ".MD", ".mdx", ".html.md", ".md.md", ".markdown.md", ".html", ".png", "")


@pytest.mark.parametrize("seed", range(5))
def test_a_file_is_found_by_each_of_its_names_and_by_no_other(seed):
    chance = random.Random(seed)

    def path():
        stem = "".join(chance.choices(PIECES, k=chance.randint(1, 5)))
        return chance.choice(["", "a/", "c#/", "e\u0301/b/"]) + stem + chance.choice(ENDINGS)

    paths = sorted({path() for _ in range(600)})
    expected = {}
    for one in paths:
        for name in names_of(one):
            expected.setdefault(name, []).append(one)
    names = Names(paths)
    assert {name: list(names.get(name)) for name in names.all()} == expected
    assert not names.get("absent-a")
