"""No link fix changes the blocks that markdown-it finds, in seeded pages whose names look like markup."""

import random
import re

import pytest
from markdown_it import MarkdownIt

from tests.edit.fix.vaults import UNSAFE, changed_by_fix, fix, wiki

PARSER = MarkdownIt("commonmark").enable("table")
TITLES = [
    "Sea chart",
    "2. Reading tides",
    "1) Rigging masts",
    "- Loose ends",
    "> Said aloud",
    "Port | Starboard",
]
PIECES = [*TITLES, *TITLES, "[[Old chart]]", "[[Old/Sea chart]]", "[it](old/page0.md)", "then", "`code`"]
STARTS = ["", "", "", "- ", "1. ", "> ", "  ", "    ", "# ", "- [ ] ", "> - "]
BETWEEN = ["", "", "", "---", "===", "```", "<div>", "[1]: page0.md", "| a | b |\n|---|---|"]
_LINK = re.compile(r"\[\[(?:[^\]|]*\|)?(?:Old/)?([^\]]*)\]\]|\[([^\]]*)\]\([^)]*\)")


def page(chance):
    lines = []
    for _ in range(chance.randint(2, 7)):
        words = chance.sample(PIECES, chance.randint(1, 2))
        is_row = bool(lines) and lines[-1].startswith("|")
        lines.append(f"| {' | '.join(words)} |" if is_row else chance.choice(STARTS) + " ".join(words))
        if chance.random() < 0.5:
            lines.append(chance.choice(BETWEEN))
    return "\n".join(lines) + "\n"


def blocks(text):
    """Each block, with the words that it shows."""
    return [
        (
            token.type,
            token.level,
            token.map,
            token.markup,
            _LINK.sub(r"\1\2", token.content).replace("\\", ""),
        )
        for token in PARSER.parse(text)
    ]


@pytest.mark.parametrize("form", ["[[Sea chart]]", "[it](Sea%20chart.md)"])
def test_random_pages_keep_their_blocks_and_words(folder, form):
    chance = random.Random(form)
    articles = {
        f"wiki/page{number}.md": f'---\ntitle: "{title}"\n---\n' for number, title in enumerate(TITLES[1:])
    }
    articles["wiki/Sea chart.md"] = "A map.\n"
    articles["wiki/Atlas.md"] = "---\naliases: [Old chart]\n---\n" + f"{form} " * 400
    pages = {f"wiki/voyage{number}.md": page(chance) for number in range(60)}
    folder.write({**articles, **pages, "kbcheck.toml": 'mentions = "all"\n'})
    folder.json("--fix", *UNSAFE, "--select", "unlinked-mention,dead-link")
    fixed = {path: folder.read(path) for path in pages}
    assert sum(fixed[path] != pages[path] for path in pages) > 30
    for path, text in pages.items():
        before, after = (
            blocks(re.sub(r"\[\[Atlas\]\]", "[[Old chart]]", one)) for one in (text, fixed[path])
        )
        assert after == before, text


@pytest.mark.parametrize("lead", ["1. Lunch\n", "Then:\n", "Then:\n\n\t- Lunch\n\t"])
def test_a_list_marker_stays_outside_links_wherever_an_editor_shows_one(folder, lead):
    folder.write({"wiki/2. Reading tides.md": "Twice a day.\n", "wiki/Plan.md": f"{lead}2. Reading tides\n"})
    assert changed_by_fix(folder.write({"kbcheck.toml": 'mentions = "all"\n'}), *UNSAFE) == []


def test_the_other_links_of_the_page_are_still_made(folder):
    folder.write({"wiki/2. Reading tides.md": "Twice a day.\n", "wiki/Sea chart.md": "A map.\n"})
    fix(folder.write({"wiki/Plan.md": "1. Sea chart\n2. Reading tides\n"}), *UNSAFE)
    assert folder.read("wiki/Plan.md") == "1. [[Sea chart]]\n2. Reading tides\n"


@pytest.mark.parametrize(
    ("table", "is_fixed"),
    [
        ("| [[Smoker|tin]] | Use |\n|---|---|\n| a | b |\n", True),
        ("| Part | Use |\n|---|---|\n| [[Smoker|tin]] | b |\n", True),
        ("| [[Smoker | tin]] | Use |\n| --- | --- | --- |\n| a | b |\n", False),
        ("[[Smoker|tin]]\n--- | ---\na | b\n", False),
        ("> | [[Smoker|tin]] | Use |\r\n> |---|---|---|\r\n", False),
    ],
)
def test_escaping_a_pipe_may_make_a_table_and_never_unmakes_one(folder, table, is_fixed):
    assert bool(changed_by_fix(wiki(folder, table), *UNSAFE)) == is_fixed
    assert "<table>" in PARSER.render(folder.read("wiki/Hive.md"))
