"""On pages that are full of links which must stay, a move changes exactly the others."""

import posixpath
import random
from urllib.parse import quote

import pytest

from tests.edit.move.test_link_graph import SEEDS, TOOLS

# Each has the moved page's name, or leads to a folder around it, and none is a link to it.
MUST_STAY = (
    "[Home](/)",
    '<a href="/">Home</a>',
    "[top](../)",
    "[here](./)",
    "[here](.)",
    "[none]()",
    "[up](#)",
    "[use](#use)",
    "[query](?page=kiln)",
    "[issues](../../../issues)",
    "[web](https://pots.test/kiln.md#use)",
    "[web](//pots.test/kiln.md)",
    "<https://pots.test/kiln.md>",
    "[mail](mailto:kiln@pots.test)",
    "[kiln.md](shed.md 'kiln.md')",
    "[x](shed.md#use)",
    "[x](kiln-shelf.md#use)",
    "[x](kiln.md.bak)",
    "![x](kiln.png)",
    '<img srcset="kiln.png 2x" alt="kiln.md">',
    "[[shed]] [[shed#Use]] [[kiln-shelf]] [[kilns]]",
    "`[[kiln]] [x](kiln.md)`",
    "```\n[[kiln]] [x](kiln.md#use)\n```",
    "<!-- [[kiln#Use]] [x](kiln.md) -->",
    "\\[x](kiln.md)",
    "Read kiln.md, under Use.",
    "[x](kiln.md.md)",
    "[{label}]: shed.md",
)
MUST_FOLLOW = (
    "[kiln]({0})",
    "[use]({0}#{1} 'kiln.md')",
    '<a href="{0}#{1}">kiln.md</a>',
    "[{label}]: {0}",
    "| kiln.md |\n|-|\n| [![x](kiln.png)]({0}) |",
)


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("dialect", ["plain", "kb", "obsidian", "foam", "okf"])
def test_a_move_changes_the_links_to_its_page_and_no_other_byte(repo, dialect, seed):
    chance, tool = random.Random(f"{dialect} {seed}"), TOOLS[dialect]
    folder = f"{tool.root}pots/"
    old, new = f"{folder}kiln.md", folder + chance.choice(("oven.md", "gas/oven.md", "big oven.md"))
    pages = {}
    for name in ("shed.md", "index.md", "kiln-shelf.md"):
        blocks = [*MUST_STAY, *chance.choices(MUST_FOLLOW, k=6)]
        chance.shuffle(blocks)
        text = "\n\n".join(block.replace("{label}", f"l{at}") for at, block in enumerate(blocks))
        pages[folder + name] = f"## Use\n\n{text}\n".replace("\n", chance.choice(("\n", "\r\n")))
    arguments, path, slug = chance.choice(
        [
            ((old, new), quote(posixpath.relpath(new, folder)), "use"),
            ((f"{old}#Use", "#Daily care"), "kiln.md", "daily-care"),
            (("--merge", old, f"{folder}heir.md"), "heir.md", "use"),
        ]
    )
    files = {old: "# Kiln\n\n## Use\n", f"{folder}heir.md": "Text.\n", f"{folder}kiln.png": b"\0"}
    repo.commit(tool.markers | files | {page: text.format("kiln.md", "use") for page, text in pages.items()})
    result = repo.run("mv", *arguments)
    assert result.code == 0, result.err
    assert {page: repo.read(page) for page in pages} == {
        page: text.format(path, slug) for page, text in pages.items()
    }
