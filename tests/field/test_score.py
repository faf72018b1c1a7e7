import re

import pytest

from benchmarks.field import labels
from benchmarks.field.repositories import Repository
from benchmarks.field.views import Item
from tests.support import PROJECT

SOUND = {"wiki/index.md": "- [[Hive]]\n", "wiki/Hive.md": "A box.\n"}
BROKEN = {"wiki/Hive.md": "A box.\n\n![A lid](lid.png)\n"}


@pytest.fixture
def score(field, tmp_path):
    (tmp_path / "labels.tsv").touch()
    return lambda *arguments, **options: field.run(
        "score", "--labels", tmp_path / "labels.tsv", *arguments, **options
    )


def drawn(score, file, *arguments):
    score("--draw", file, *arguments)
    return re.findall(r"^## (\S+)\n\n([\w/]+)", file.read_text(), re.MULTILINE)


def test_replay_blames_the_commit_that_brings_a_fault(field):
    commits = (SOUND, BROKEN, {"wiki/Hive.md": BROKEN["wiki/Hive.md"] + "\nOf cedar.\n"})
    guilty = field.add("bees/open", *commits).git("rev-parse", "HEAD~")[:7]
    field.add("bees/shut", *commits, sealed="yes")
    report = field.run("replay")
    assert "blocked: 2 of 4 (50%)" in report
    assert "| `dead-link` | error | 2 | 2 |" in report
    assert f"- bees/open {guilty}: 1 dead-link\n  - wiki/Hive.md:3: error dead-link" in report
    assert report.count("wiki/Hive.md") == 1
    assert "blocked: 0 of 2" in field.run("replay", "--commits", "1")
    assert "blocked: 0 of 4" in field.run("replay", "--select", "orphan")


def test_verdicts_on_a_worksheet_become_a_score(field, score, tmp_path):
    field.add("bees/open", SOUND, BROKEN)
    field.add("bees/shut", SOUND, BROKEN, sealed="yes")
    sheet, verdicts = tmp_path / "sheet.md", tmp_path / "verdicts.txt"
    names = drawn(score, sheet)
    assert len(names) == 6
    assert "3 | ![A lid](lid.png)" in sheet.read_text()
    assert not re.search(r"\b(error|sealed)\b", sheet.read_text())

    said = {"bees/open": "right", "bees/shut": "wrong"}
    verdicts.write_text("".join(f"{name} {said[owner]} no lid\n" for name, owner in names if "first" in name))
    score("--read", verdicts)
    assert "lid" not in (tmp_path / "labels.tsv").read_text()
    report = score()
    assert report.count("| `dead-link` | error | 2 | 2 | 1 | 0 | 1 | 1 of 1 (100%) | 0 of 1 (0%) |") == 1
    assert report.count("| `dead-link` | error | 2 | 0 | 0 | 0 | 0 | - | - |") == 2
    assert "bees/shut" not in report
    assert drawn(score, sheet) == [(name, owner) for name, owner in names if "first" not in name]

    verdicts.write_text(f"\n{names[0][0]} maybe\n")
    assert "verdicts.txt:2: expected" in score("--read", verdicts, code=2)
    assert "outside the project" in score("--draw", PROJECT / "sheet.md", code=2)


def test_labels_drawn_for_one_rule_do_not_skew_the_share_of_every_rule(field, score, tmp_path):
    field.add("bees/open", SOUND | BROKEN)
    sheet, verdicts, view = tmp_path / "sheet.md", tmp_path / "verdicts.txt", ("--view", "all")
    [(name, _)] = drawn(score, sheet, *view, "--select", "dead-link")
    verdicts.write_text(f"{name} wrong\n")
    score("--read", verdicts)
    report = score(*view)
    assert "| `dead-link` | error | 1 | 1 | 0 | 0 | 1 |" in report
    assert "| Every rule | any | 1 | 0 | 0 | 0 | 0 |" in report
    assert drawn(score, sheet, *view, "--select", "dead-link") == []
    assert len(drawn(score, sheet, *view)) == 1


def test_a_folded_entry_is_one_item_and_shows_a_page_that_it_stands_for(field, score, tmp_path):
    pages = {f"wiki/hive-{number}.md": f"Box {number}.\n" for number in range(40)}
    field.add("bees/open", pages | {"wiki/index.md": "".join(f"- [[hive-{n}]]\n" for n in range(5, 40))})
    only = ("--select", "unindexed-page", "--view")
    assert len(drawn(score, tmp_path / "sheet.md", *only, "all")) == 5
    assert len(drawn(score, tmp_path / "sheet.md", *only, "first")) == 1
    assert "1 | Box 0." in (tmp_path / "sheet.md").read_text()


def test_a_worksheet_that_quotes_a_damaged_page_is_still_text(field, score, tmp_path):
    field.add("bees/open", SOUND | {"wiki/Hive.md": "A box.".encode("utf-16")})
    drawn(score, tmp_path / "sheet.md", "--view", "all", "--select", "unreadable")
    assert "A\ufffd \ufffdb\ufffdo\ufffdx" in (tmp_path / "sheet.md").read_text()


def item(owner, subject, **fields):
    finding = {"rule": "dead-link", "path": "a.md", "line": 1, "subject": subject, **fields}
    return Item("all", Repository(owner, "0" * 40, "wiki", False, PROJECT), "0" * 40, finding)


def test_a_label_outlives_wording_and_severity():
    assert item("a", "x", severity="error", message="dead").name == item("a", "x", severity="notice").name
    assert len({item("a", "x").name, item("a", "y").name, item("b", "x").name}) == 3


def test_repositories_take_turns_in_a_seeded_draw():
    items = [
        item(owner, f"page-{number}")
        for owner, count in (("big", 90), ("small", 5))
        for number in range(count)
    ]
    sample = labels.draw(items, {}, 8, 0)
    assert [one.repository.name for one in sample].count("small") == 4
    assert sample == labels.draw(items[::-1], {}, 8, 0) != labels.draw(items, {}, 8, 1)


def test_the_stored_table_holds_names_and_verdicts_alone():
    table = PROJECT / "benchmarks/field/labels.tsv"
    rows = [f"{name}\t{verdict}" for name, verdict in sorted(labels.read(table).items())]
    assert table.read_text().splitlines()[1:] == rows
