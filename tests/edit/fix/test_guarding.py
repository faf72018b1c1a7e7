"""A fix that writes more than it declared is left out, even where no rule would notice."""

import pytest

from kbcheck.edit.fix.document import DocumentEdit
from kbcheck.links.respelling import Respeller
from tests.edit.fix.vaults import UNSAFE, changed_by_fix, wiki

HIVE = "wiki/Hive.md"
REST = "\nThen the [[Smoker]], gently.\n\n[[Floor]] [[Smoker]]\n"
FIRST_LINES = ["Lay a queen excluder on top.\n", "Lay the [[Old/Queen excluder]] on top.\n"]


def hive(folder, first_line):
    return wiki(folder, first_line + REST).write({"wiki/Floor.md": "[[Hive]]\n"})


@pytest.mark.parametrize("first_line", FIRST_LINES)
@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        (b"", b"", [HIVE]),
        (b"gently", b"hard", []),
        (b"the [[Smoker]]", b"the [[Floor]]", []),
        (b"Then the [[Smoker]], gently.\n", b"", []),
    ],
)
def test_a_change_on_another_line_is_refused(folder, monkeypatch, first_line, old, new, changed):
    apply = DocumentEdit.apply

    def faulty(edit, wanted):
        apply(edit, wanted)
        edit.data = edit.data.replace(old, new)

    monkeypatch.setattr(DocumentEdit, "apply", faulty)
    assert changed_by_fix(hive(folder, first_line), *UNSAFE) == changed


def test_an_edit_beside_the_link_is_refused(folder, monkeypatch):
    respell = Respeller.respell
    page = "Lay the [[Old/Queen excluder]] by a smoker, or a Smoker.\n"
    monkeypatch.setattr(
        Respeller,
        "respell",
        lambda *given, **named: [(page.index("Lay"), page.index(" the"), "Put"), *respell(*given, **named)],
    )
    wiki(folder, page).json("--fix", *UNSAFE)
    assert folder.read(HIVE) == page.replace("a Smoker", "a [[Smoker]]")
