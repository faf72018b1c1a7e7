import pytest

CONFIG = {"kbcheck.toml": '[pack]\nout = "out"\n'}
MANIFEST = "out/.llms/manifest.json"
PRIVATE = "---\nprivate: true\n---\nShut.\n"


def stale(repo, *arguments):
    return repo.found("stale-pack", *arguments, fields=("path", "reason"))


@pytest.fixture
def packed(repo):
    repo.write({**CONFIG, "wiki/a.md": "See [[b]].\n", "wiki/b.md": "Open.\n"}).run("pack")
    repo.commit()
    return repo


def test_both_rules_are_off_without_a_configured_pack(repo):
    repo.write({"wiki/a.md": "[[b]]\n", "wiki/b.md": PRIVATE})
    assert repo.findings(None, "--select", "private-link,stale-pack") == []


def test_links_and_embeds_in_the_body_of_a_visible_page_count(repo):
    page = '---\nrelated: ["[[b]]"]\n---\n[[b]]\n![[b#x]]\n[t](b.md)\n`[[b]]` %% [[b]] %% [[c]] ![[i.png]]\n'
    repo.write({**CONFIG, "wiki/a.md": page, "wiki/b.md": PRIVATE, "wiki/c.md": "Open.\n", "wiki/i.png": "x"})
    repo.write({"wiki/d.md": f"{PRIVATE}[[b]]\n"})
    assert repo.found("private-link", fields=("path", "line", "subject")) == [
        ("wiki/a.md", line, "wiki/b.md") for line in (4, 5, 6)
    ]


@pytest.mark.parametrize(
    "text",
    [
        PRIVATE,
        "",
        "---\nbroken: [\n---\nOpen.\n",
        "---\ntype: index\n---\nOpen.\n",
        "---\ndraft: true\n---\nOpen.\n",
    ],
)
def test_hiding_a_page_is_reported_in_the_pages_that_link_to_it(packed, text):
    packed.stage({"wiki/b.md": text})
    assert packed.found("private-link", "--staged", fields=("path", "new")) == [("wiki/a.md", True)]


def test_unmarking_a_knowledge_folder_is_reported_in_the_pages_that_link_into_it(repo):
    index = "wiki/kb/index.md"
    repo.commit(
        {
            **CONFIG,
            "wiki/a.md": "[[b]]\n",
            "wiki/kb/b.md": PRIVATE.replace("private", "hidden"),
            index: "---\nknowledge: true\n---\n",
        }
    )
    assert repo.found("private-link") == []
    assert repo.stage({index: None}).found("private-link", "--staged") == [("wiki/a.md", "wiki/kb/b.md")]


def test_the_pack_is_missing_then_current_then_out_of_date_then_invalid(repo):
    repo.write({**CONFIG, "wiki/a.md": "One.\n"})
    assert stale(repo) == [(MANIFEST, "missing")]
    repo.run("pack")
    assert stale(repo) == []
    assert stale(repo.write({"wiki/a.md": "Two.\n"})) == [(MANIFEST, "out of date")]
    assert stale(repo.write({MANIFEST: "{"})) == [(MANIFEST, "invalid")]
    repo.run("pack")
    assert stale(repo) == []


def test_an_edit_that_does_not_reach_the_pack_leaves_it_current(packed):
    packed.stage({"wiki/c.md": PRIVATE, "wiki/b.md": "---\nupdated: 2026-05-01\n---\nOpen.\n"})
    assert stale(packed, "--staged") == []


def test_a_change_is_judged_by_what_is_staged_and_not_by_the_disk(packed):
    packed.stage({"wiki/b.md": "Edited.\n"}).run("pack")
    assert stale(packed) == []
    assert stale(packed, "--staged") == [(MANIFEST, "out of date")]
    assert stale(packed.stage(), "--staged") == []


def test_a_pack_that_was_stale_already_is_old_debt(packed):
    packed.commit({"wiki/b.md": "Edited.\n"})
    assert stale(packed.stage({"wiki/b.md": "Again.\n"}), "--staged") == []


def test_a_pack_that_git_ignores_is_not_checked(repo):
    assert stale(repo.write({**CONFIG, ".gitignore": "out/\n", "wiki/a.md": "One.\n"})) == []


@pytest.mark.parametrize("out", [".", "wiki"])
def test_a_pack_may_share_a_folder_with_the_pages(repo, out):
    repo.write({"kbcheck.toml": f'[pack]\nout = "{out}"\n', "wiki/a.md": "See [[gone]].\n"})
    assert repo.found("stale-pack", fields="reason") == ["missing"]
    assert repo.run("pack").code == 0
    assert repo.found(None, "--ignore", "orphan", fields="rule") == ["dead-link"]


def test_a_link_to_a_page_that_git_ignores_gives_its_name_away_too(repo):
    repo.write({**CONFIG, ".gitignore": "wiki/Pay.md\n*.png\n", "wiki/a.md": "[[Pay]] ![[a.png]] [[gone]]\n"})
    assert repo.write({"wiki/Pay.md": "Sums.\n"}).found("private-link") == [("wiki/a.md", "Pay")]
