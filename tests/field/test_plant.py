import pytest

from benchmarks.field.plant import sow
from benchmarks.field.planters import PLANTERS, Fault, Planter
from benchmarks.field.wiki import Wiki
from kbcheck.rules.registry import RULES

SAID = "A hive should stand where the morning sun can reach its entrance and no wind can get at it."


def wiki_files(count):
    """A sound wiki, whose pages cite a source each and link to the next, which lies in the other folder."""
    files = {"wiki/index.md": "".join(f"- [[hive-{number}]]\n" for number in range(count))}
    for number in range(count):
        words = " ".join(f"w{number}x{position}{',' * (position % 10 == 0)}" for position in range(150))
        keys = f"title: Langstroth Box{number}\ncreated: 2026-01-01\nupdated: 2026-03-01\n"
        files[f"raw/talk-{number}.md"] = f"A talk that says {words}.\n{SAID}\n"
        files[f"wiki/{('concepts', 'entities')[number % 2]}/hive-{number}.md"] = (
            f"---\n{keys}sources:\n  - raw/talk-{number}.md\n---\nSee [[hive-{(number + 1) % count}]] …\n\n{words}.\n"
        )
    return files


def rows(report):
    cells = [line.strip("| ").split(" | ") for line in report.splitlines() if line.startswith("| ")]
    return {row[0]: row[2:] for row in cells[1:]}


def test_every_rule_that_applies_outside_kb_has_a_planter():
    outside = {
        name for name, rule in RULES.items() if not type(rule).__module__.startswith("kbcheck.rules.kb.")
    }
    assert {planter.rule for planter in PLANTERS.values()} == outside


def test_each_kind_is_found_where_it_is_planted_once(field):
    field.add("bees/open", {**wiki_files(12), "wiki/concepts/smoker.md": "It calms the bees. " * 12})
    found = rows(field.run("plant", "--scale", "once"))
    assert {kind: row[:2] for kind, row in found.items()} == {
        kind: ["1 of 1 (100%)" if run in planter.runs else "-" for run in ("change", "whole")]
        for kind, planter in PLANTERS.items()
    }


def test_a_miss_is_listed_and_an_old_finding_is_no_hit(field, monkeypatch):
    harmless = Planter(lambda wiki, page: Fault((page,)), "dead-link", "harmless", "", ("change", "whole"))
    monkeypatch.setitem(PLANTERS, "harmless", harmless)
    files = {"wiki/Hive.md": "A box for bees. " * 20 + "[[Smoker]]\n"}
    field.add("bees/open", files)
    field.add("bees/shut", files, sealed="yes")
    report = field.run("plant", "--fault", "harmless", "--scale", "once")
    assert rows(report) == {"harmless": ["0 of 2 (0%)", "0 of 2 (0%)"]}
    assert "- harmless in bees/open: once change 1, once whole 1; wiki/Hive.md\n" in report
    assert "- harmless in bees/shut (sealed): once change 1, once whole 1\n" in report


@pytest.mark.parametrize(("scale", "count"), [("once", 1), ("ten", 10), ("most", 16)])
def test_planting_is_seeded_and_can_be_undone(repo, scale, count):
    repo.commit(wiki_files(20))
    wiki, before = Wiki(repo.path), repo.files()
    planted = sow(wiki, "cut-from-index", scale, 0)
    assert len(planted) == count
    assert len(repo.read("wiki/index.md").splitlines()) == 20 - count
    wiki.restore()
    for kind in PLANTERS:
        sow(wiki, kind, scale, 0)
        wiki.restore()
    assert repo.files() == before
    assert sow(wiki, "cut-from-index", scale, 0) == planted != sow(wiki, "cut-from-index", scale, 1)
