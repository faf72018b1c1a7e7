import pytest

from tests.links.tools import write_for

PAGES = {
    "wiki/gear/hive-tool.md": "---\ntitle: The steel lever\naliases: [Crowbar]\n---\n## Use\n",
    "wiki/index.md": "[[page]]\n",
}
LINKS = {
    "hyphens": "[[Hive tool]]",
    "titles": "[[the steel lever]]",
    "aliases": "[[Crowbar|it]]",
    "root": "[it](gear/hive-tool.md)",
}


@pytest.mark.parametrize("spelling", LINKS)
def test_a_habit_is_one_entry_and_the_setting_that_it_names_cures_it(folder, spelling):
    folder.write({**PAGES, "wiki/bees/page.md": f"{LINKS[spelling]}\n" * 2})
    folder.write({"wiki/bees/README.md": LINKS[spelling]})
    (entry,) = folder.run("--select", "dead-link", "--format", "concise", "--quiet").out.splitlines()
    assert "3 links" in entry
    assert entry.split("`")[-2] == f'link-spelling = ["{spelling}"]'
    folder.write({"kbcheck.toml": entry.split("`")[-2]})
    assert folder.findings(None, "--ignore", "unindexed-page,empty-page") == []


@pytest.mark.parametrize("spelling", LINKS)
def test_one_spelling_accepts_no_other(folder, spelling):
    folder.write({**PAGES, "wiki/bees/page.md": "\n".join(LINKS.values())})
    folder.write({"kbcheck.toml": f'link-spelling = ["{spelling}"]\n'})
    expected = [line for line, name in enumerate(LINKS, 1) if name != spelling]
    assert folder.found("dead-link", fields="line") == expected


def test_a_files_name_wins_over_a_title_and_two_aliases_are_ambiguous(folder):
    claim = "---\ntitle: Wax\naliases: [Box]\n---\n"
    folder.write({"kbcheck.toml": 'link-spelling = ["titles", "aliases"]\n', "wax.md": "## Melting\n"})
    folder.write({"x/a.md": f"{claim}A.\n", "x/b.md": f"{claim}B.\n", "p.md": "[[Wax#Melting]] [[Box]]\n"})
    found = folder.found(None, "--select", "dead-link,dead-anchor,ambiguous-link", fields=("rule", "subject"))
    assert found == [("ambiguous-link", "Box")]


@pytest.mark.parametrize(
    ("tool", "setting", "link", "before", "after", "expected"),
    [
        ("plain", "titles", "[[Lever]]", "# Lever\n", "# Bar\n", ["dead-link", "orphan"]),
        (
            "plain",
            "aliases",
            "[[Lever#Use]]",
            "---\nalias: Lever\n---\n## Use\n",
            "---\nalias: Lever\n---\n",
            ["dead-anchor"],
        ),
        ("quartz", "", "[[Lever]]", "---\naliases: [Lever]\n---\n", "Steel.\n", ["dead-link", "orphan"]),
        ("quartz", "", "[[tool]] [a](tags/kit)", "A #kit item.\n", "An item.\n", ["dead-link"]),
        ("logseq", "", "[[Lever]]", "title:: Lever\n", "title:: Bar\n", ["orphan"]),
    ],
)
def test_a_change_to_a_pages_names_is_seen_by_every_kind_of_run(
    repo, tool, setting, link, before, after, expected
):
    root = write_for(repo, tool, {"index.md": f"{link}\n", "tool.md": before})
    repo.commit({"kbcheck.toml": f'link-spelling = ["{setting}"]\n' if setting else ""})
    assert repo.findings(None, "--ignore", "empty-page") == []
    repo.stage({f"{root}tool.md": after})
    for arguments in (["--staged", "--no-cache"], ["--staged"], [], ["--no-cache"]):
        assert (
            sorted(repo.found(None, *arguments, "--ignore", "unindexed-page,empty-page", fields="rule"))
            == expected
        )


def test_a_change_to_a_folders_page_reaches_the_links_to_the_folder(repo):
    repo.commit({"kit/README.md": "## Care\n", "a.md": "[a](kit#care)\n", "kit/x/b.md": "[b](../#care)\n"})
    repo.stage({"kit/README.md": "## Use\n"})
    assert repo.found("dead-anchor", "--staged", fields="path") == ["a.md", "kit/x/b.md"]


def test_removing_the_last_link_by_title_makes_an_orphan(repo):
    repo.commit(
        {"kbcheck.toml": 'link-spelling = ["titles"]\n', "index.md": "[[Lever]]\n", "t.md": "# Lever\n"}
    )
    assert repo.stage({"index.md": "Empty.\n"}).found("orphan", "--staged", fields="path") == ["t.md"]
