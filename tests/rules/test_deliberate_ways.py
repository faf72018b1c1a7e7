"""What real wikis do on purpose, and must not be blamed for."""

import pytest

VAULT = {".obsidian/app.json": "{}"}


def test_obsidian_stops_at_the_top_of_the_vault(folder):
    text = "![[../../../img/map.png]] ![[../../../img/gone.png]] ![[../img/map.png]] ![[../../map.png]]\n"
    folder.write({**VAULT, "img/map.png": "png", "a/b/page.md": text})
    assert folder.found("dead-link", fields=("subject",)) == [
        ("../../../img/gone.png",),
        ("../img/map.png",),
    ]


@pytest.mark.parametrize(("site", "count"), [({}, 2), ({"mkdocs.yml": "site_name: Bees\n"}, 1)])
def test_a_vault_that_mkdocs_publishes_may_use_its_slugs(folder, site, count):
    folder.write({**VAULT, **site, "docs/page.md": "## Pólen\n\n[a](#polen) [b](#mel)\n"})
    assert len(folder.findings("dead-anchor")) == count


@pytest.mark.parametrize("path", ["wiki/audits/2026-03-04/hives.md", "wiki/.md"])
def test_dated_audits_and_hidden_files_are_not_checked(folder, path):
    folder.write({path: "[[gone]]\n", "wiki/schema/tables.md": "[[gone]]\n"})
    assert folder.found("dead-link") == [("wiki/schema/tables.md", "gone")]


@pytest.mark.parametrize(
    "text",
    [
        "## Frames [Link to heading](#frames)",
        '## <font color="#ffc000">Hive</font>\n### Lid\n[[#<font color="#ffc000">Hive</font>#Lid]]',
        "The code ^[[1g|clears a tab",
        '---\nsource: https://bees.test/a\nauthor: ["[[Ann Keeper]]"]\n---',
        "Type ``[[hive.parts#` to list the headings.",
    ],
)
def test_it_draws_no_error_or_warning(folder, text):
    folder.write({**VAULT, "page.md": f"{text}\n", "other.md": "[[$SPY]] [[Report 2026-03]]\n"})
    found = [(one["path"], one["subject"]) for one in folder.findings() if one["severity"] != "notice"]
    assert found == [("other.md", "$SPY"), ("other.md", "Report 2026-03")]


def test_a_deleted_daily_note_is_missed(repo):
    repo.commit({**VAULT, "page.md": "[[2026-03-04]]\n", "2026-03-04.md": "Rain.\n"})
    repo.stage({"2026-03-04.md": None})
    assert repo.found("dead-link", "--staged") == [("page.md", "2026-03-04")]


@pytest.mark.parametrize(
    ("link", "advice"),
    [
        ("[[https://bees.test/a]]", "a wikilink cannot hold a URL: write it as `[text](URL)`"),
        ("[[Wax/honey ratio]]", "did you mean Wax honey ratio.md?"),
        ("[[#Swarm control]]", "did you mean `#2. Swarm control (May to July)`?"),
        ("[[#The keeper's long year#Mites]]", "correct the fragment, or remove it"),
    ],
)
def test_the_help_fits_the_link(folder, link, advice):
    headings = "## The keeper's long year\n### 2. Swarm control (May to July)\n"
    folder.write({**VAULT, "Wax honey ratio.md": "Low.\n", "page.md": f"{headings}{link}\n"})
    assert [one["help"] for one in folder.findings() if one["severity"] == "warning"] == [advice]


@pytest.mark.parametrize(
    ("ignored", "settings", "dead"),
    [
        ("Scans/", '{"attachmentFolderPath": "Scans"}', ["Smoker"]),
        ("Scans/", "{}", ["comb.png", "Smoker"]),
    ],
)
def test_a_picture_may_lie_in_an_ignored_folder_of_attachments(repo, ignored, settings, dead):
    files = {".gitignore": ignored, ".obsidian/app.json": settings, "lid.png": "png"}
    repo.commit({**files, "page.md": "![[comb.png]] [[Smoker]] ![[lid.png]]\n"})
    assert [subject for _, subject in repo.found("dead-link")] == dead
    repo.stage({"lid.png": None})
    assert ("page.md", "lid.png") in repo.found("dead-link", "--staged")


def test_where_the_ignored_attachments_are_here_a_missing_one_is_dead(repo):
    repo.commit({**VAULT, ".gitignore": "assets/", "page.md": "![[comb.png]] ![[lid.png]]\n"})
    assert repo.write({"assets/lid.png": "png"}).found("dead-link") == [("page.md", "comb.png")]
