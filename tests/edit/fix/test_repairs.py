"""A rule may offer any new text for a page. It is written unless a link that worked would be lost or broken."""

import pytest

from kbcheck.pages.record import Flaw
from kbcheck.rules.base import reads
from kbcheck.rules.markup.conflict_marker import ConflictMarker
from tests.edit.fix.vaults import UNSAFE, wiki

HIVE = "wiki/Hive.md"
PAGE = "---\ntitle: Bee box\nsources: [raw/gone.md]\n---\n# Hive\n\nSee [[Smoker]] and [[Nowhere]].\n"
NUMBERED = "".join(f"{number:6}→{line}" for number, line in enumerate(PAGE.splitlines(True), 1))


@pytest.fixture
def repaired(folder, monkeypatch):
    """The page after a rule has offered to replace the whole of `old` with `new`."""

    def run(old, new, hides="", **more):
        def inspect(rule, document):
            if document.text == old:
                whole = document.locator.span(0, len(old))
                yield Flaw((1, 1, 1, 2), "damaged", repair=((whole, new),))

        monkeypatch.setattr(ConflictMarker, "inspect", inspect)
        monkeypatch.setattr(ConflictMarker, "hides", hides)
        wiki(folder, old, **more).json("--fix", *UNSAFE, "--select", "conflict-marker", "--no-cache")
        return folder.read(HIVE)

    return run


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("A cafÃ© by the [[Smoker]].\r\n", "A café by the [[Smoker]].\r\n"),
        ("---\na: 1\n---\n---\nb: 2\n---\n[[Smoker]]\n", "---\na: 1\nb: 2\n---\n[[Smoker]]\n"),
        ("---\na: 1\n---\n[[Nowhere]]\n", "---\na: 1\nupdated: 2026-05-04\n---\n[[Nowhere]]\n"),
        ("[[Smoker]]\n</content>", "[[Smoker]]\n"),
    ],
)
def test_lines_may_be_rewritten_added_and_dropped(repaired, old, new):
    assert repaired(old, new) == new


@pytest.mark.parametrize(("hides", "expected"), [("", NUMBERED), (reads.TEXT, PAGE)])
def test_only_a_flaw_that_hid_the_page_may_reveal_findings(repaired, hides, expected):
    assert repaired(NUMBERED, PAGE, hides, **{"wiki/Shed.md": "Fetch the Bee box.\n"}) == expected


@pytest.mark.parametrize("new", ["# Lid\n\nGone.\n", "# Roof\n\n[[Smoker]]\n"])
def test_even_that_may_not_cost_a_link_that_worked(repaired, new):
    old = "# Lid\n\n[[Smoker]]\n"
    assert repaired(old, new, reads.TEXT, **{"wiki/Shed.md": "[[Hive#Lid]]\n"}) == old
