"""What a report prints leads on to a clean run."""

import re
import shlex

import pytest

FIX = ("--fix", "--unsafe-fixes")


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\x1b[2J", b"\xff\xd8\xff"])
def test_the_patch_that_removes_a_picture_has_none_of_its_bytes(repo, data):
    repo.commit({"wiki/Hive.md": "A box.\n\n![[a b.png]]\n", "wiki/a b.png": data})
    patch = repo.run("rm", "a b.png", "--diff", cwd="wiki").out
    assert patch.endswith("Binary files a/wiki/a b.png and /dev/null differ\n")
    repo.write({"../removal.patch": patch}).git("apply", "../removal.patch")
    assert not (repo / "wiki/a b.png").exists()


def test_mv_takes_the_names_that_links_use(repo):
    repo.commit({"wiki/gear/smoker.md": "A can.\n", "wiki/Hive.md": "Light the [[smoke-can]].\n"})
    assert repo.run("mv", "smoke-can", "smoker").code == 0
    assert repo.read("wiki/Hive.md") == "Light the [[smoker]].\n"


@pytest.mark.parametrize(
    ("names", "error"),
    [
        (("smoker", "Hive"), "did you mean wiki/gear/smoker.md?"),
        (("can", "Comb"), "several files have that name"),
        (("can", "nowhere"), "no such file or folder"),
    ],
)
def test_mv_guesses_nothing_from_names(repo, names, error):
    paths = ("wiki/gear/smoker.md", "wiki/Hive.md", "wiki/Comb.md", "wiki/gear/Comb.md")
    repo.commit(dict.fromkeys(paths, "[[smoker]] [[can]]\n"))
    result = repo.run("mv", *names)
    assert (result.code, error in result.err, repo.git("status", "--short")) == (2, True, "")


def test_a_name_that_ends_in_a_space_gets_a_move_and_no_fix(repo):
    repo.commit({"wiki/Smoker .md": "A can.\n", "wiki/Hive.md": "Light the [[Smoker]].\n"})
    [finding] = repo.findings("dead-link")
    assert finding["fix"] is None
    assert repo.run(*shlex.split(re.search("`kbcheck (.*)`", finding["help"])[1])).code == 0
    assert repo.found("dead-link") == []


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("written", "fixed"),
    [
        ("[a.md, Ants, bees, wasps.md]", '[a.md, "Ants, bees, wasps.md"]'),
        ("[Ants, bees, wasps.md, Ants, bees, wasps.md]", '["Ants, bees, wasps.md", "Ants, bees, wasps.md"]'),
        ('["Wax, at last" - a talk.md]', """['"Wax, at last" - a talk.md']"""),
        ('["Wax" - a talk.md, a.md]', None),
        ("[Ants, moths.md]", None),
    ],
)
def test_a_cited_name_gets_the_quotes_that_it_lacks(repo, written, fixed, end):
    names = ("a.md", "Ants, bees, wasps.md", '"Wax, at last" - a talk.md')
    text = "---\nsources: {}\n---\nA box.\n".replace("\n", end)
    repo.commit({**{f"raw/{name}": name for name in names}, "wiki/Hive.md": text.format(written)})
    repo.run(*FIX)
    assert (repo / "wiki/Hive.md").read_bytes().decode() == text.format(fixed or written)


@pytest.mark.parametrize("rule", ["uningested-source", "duplicate-document"])
def test_the_setting_for_kept_sources_works_as_printed(repo, rule):
    copies = {f"bees/raw/{name}/talk.md": "A talk.\n" for name in "abcd"}
    repo.commit(
        {**copies, "bees/raw/a.md": "A.\n", "bees/wiki/Hive.md": "---\nsources: [a.md]\n---\nA box.\n"}
    )
    line, table = re.search("put `(.*)` under `(.*)` in", repo.run("--select", rule).out).groups()
    assert repo.write({"kbcheck.toml": f"{table}\n{line}\n"}).found(rule) == []
