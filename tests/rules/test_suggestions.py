"""What the help of a dead link offers, and which links are to pages not yet written."""

import pytest

PAGES = ["Smoker", "gear/hive-tool", "C++", "Section 12", "bees/index", "Queen cell", "Queen", "内存池"]
FILES = {f"wiki/{name}.md": f"About {number}.\n" for number, name in enumerate(PAGES)}
FILES |= {
    "wiki/img/map.png": "png",
    "raw/wasps.md": "A talk.\n",
    "wiki/skep.md": "---\ntitle: Straw hive\n---\n",
}


def finding(folder, link, path="wiki/deep/page.md"):
    (found,) = folder.write({**FILES, path: f"{link}\n"}).findings("dead-link")
    return found


@pytest.mark.parametrize(
    ("link", "meant", "fixed"),
    [
        ("[[Hive, tool]]", "wiki/gear/hive-tool.md", "[[hive-tool|Hive, tool]]"),
        ("[[tools/hive-tool|it]]", "wiki/gear/hive-tool.md", "hive-tool|it]]"),
        ("[it](../../gear/hive_tool.md)", "wiki/gear/hive-tool.md", "[it](../gear/hive-tool.md)"),
        ("![m](../pictures/map.png)", "wiki/img/map.png", "![m](../img/map.png)"),
        ("[[Smokr]]", "wiki/Smoker.md", None),
        ("[[hive-tol]]", "wiki/gear/hive-tool.md", None),
        ("[[Smokers]]", "wiki/Smoker.md", None),
        ("[[Queen clel]]", "wiki/Queen cell.md", None),
    ],
)
def test_a_suggestion(folder, link, meant, fixed):
    found = finding(folder, link)
    assert (found["help"], found["fix"]) == (f"did you mean {meant}?", fixed and "unsafe")
    folder.run("--fix", "--unsafe-fixes")
    assert folder.read("wiki/deep/page.md").endswith(f"{fixed or link}\n")


@pytest.mark.parametrize(
    "link",
    [
        "[[Section 13]]",
        "[[Section 1.2]]",
        "[[Queen bell]]",
        "[[hive-too]]",
        "[[C]]",
        "[[SmokerX]]",
        "[[.Smoker]]",
        "[[内存条]]",
        "![[Smoker.png]]",
        "![[maps.png]]",
        "[[wasps/index]]",
        "[[concepts/wasps]]",
    ],
)
def test_no_suggestion_is_better_than_a_wrong_one(folder, link):
    found = finding(folder, link)
    assert ("did you mean" in found["help"], found["fix"]) == (False, None)


def test_a_link_to_the_pages_own_title(folder):
    folder.write({"wiki/skep.md": "---\ntitle: Straw hive\n---\nA [[Straw hive]] is old.\n"})
    (found,) = folder.findings("dead-link")
    assert found["help"].startswith("that is this page's own title")
    assert found["fix"] is None


@pytest.mark.parametrize(("setting", "severity"), [("", "error"), ("warning", "warning"), ("off", None)])
def test_the_setting_is_for_unwritten_pages_alone(repo, setting, severity):
    repo.commit(
        {**FILES, "wiki/a.md": "[[Queen]]\n", "kbcheck.toml": setting and f'unwritten-links = "{setting}"\n'}
    )
    repo.stage({"wiki/Queen.md": None, "wiki/b.md": "[[Propolis]] [[Smokr]] [[gear/Veil]] ![[Comb]]\n"})
    expected = dict.fromkeys(("Queen", "gear/Veil", "Comb"), ("error", None))
    expected |= {"Propolis": (severity, "unwritten"), "Smokr": (severity, "unwritten")} if severity else {}
    for scope in ([], ["--staged"]):
        found = repo.found("dead-link", *scope, fields=("subject", "severity", "reason"))
        assert {subject: (level, reason) for subject, level, reason in found} == expected


def test_a_suggestion_brings_no_finding_back(repo):
    repo.commit({"wiki/a.md": "[[Smokr]]\n", "kbcheck.toml": 'unwritten-links = "off"\n'})
    repo.stage({"wiki/Smoker.md": "A tin.\n"})
    assert repo.found("dead-link", "--staged") == repo.found("dead-link") == []


def test_an_old_link_is_not_new_because_a_page_now_resembles_it(repo):
    repo.commit({"wiki/a.md": "[[Smokr]]\n"})
    repo.stage({"wiki/Smoker.md": "A tin.\n", "wiki/a.md": "[[Smokr]] and more.\n"})
    assert repo.found("dead-link", "--staged", fields=("reason", "new")) == [("unwritten", False)]


def test_many_unwritten_pages_are_one_entry_that_names_the_setting(folder):
    folder.write({"wiki/a.md": "".join(f"[[Plan {number}]]\n" for number in range(12))})
    out = folder.run("--select", "dead-link").out
    assert "12 links go to pages that have not been written" in out
    assert folder.run("--select", "dead-link", "--format", "concise").out.count("reaches no file") == 12
    assert out.count('unwritten-links = "warning"') == 1


def test_no_help_asks_for_an_edit_to_a_plain_wikis_source(folder):
    folder.write({"wiki/a.md": "[[clip]]\n", "raw/clip.md": "---\ntitle: a: b\n---\nOn 2017-23-02.\n"})
    found = folder.write({"kbcheck.toml": '[severity]\ninvalid-frontmatter = "error"\n'}).findings(
        None, "raw"
    )
    assert {(one["severity"], one["fix"], one["help"][:18]) for one in found} == {
        ("warning", None, "the source came so")
    }


def test_of_several_namesakes_none_is_offered(folder):
    folder.write({"wiki/a/Nuc.md": "A.\n", "wiki/b/Nuc.md": "B.\n"})
    assert finding(folder, "[[c/Nuc]]")["help"].startswith("create the page")


def test_a_missing_picture_is_no_page_to_create(folder):
    assert finding(folder, "![[comb.png]]")["help"] == "add the file, or correct or remove the link"


def test_a_markdown_link_is_to_an_unwritten_page_in_obsidian_alone(folder):
    assert finding(folder, "[Propolis](Propolis.md)")["reason"] is None
    assert (
        finding(folder.write({".obsidian/app.json": "{}"}), "[Propolis](Propolis.md)")["reason"]
        == "unwritten"
    )


def test_a_drawing_is_not_checked(folder):
    folder.write(
        {"wiki/a.md": "[[sketch]]\n", "wiki/sketch.md": "---\nexcalidraw-plugin: parsed\n---\n[[Gone]]\n"}
    )
    assert folder.found("dead-link") == []


def test_a_template_is_no_near_spelling(folder):
    folder.write({"wiki/templates/question.md": "# Q\n"})
    assert "did you mean" not in finding(folder, "[[questions]]")["help"]
