"""`PAGE#Heading`."""

import pytest

from tests.edit.fix.vaults import SMOKER, kb_topic
from tests.edit.move.support import faults, mv, refusal
from tests.support import article


@pytest.mark.parametrize("new", ["#Price & fees", "wiki/a.md#Price & fees"])
def test_a_heading_is_renamed_with_its_links(repo, new):
    page = "# A\r\n\r\n## {0} ##\r\n\r\n[[#{0}]]\r\n\r\n### Tax\r\n"
    links = "[[a#{0}|x]] [[a#{0}#Tax]] [x](a.md#{1}) [x](a.md#{2}) [[a#Tax]]\n"
    repo.commit(
        {
            "wiki/a.md": page.format("The costs"),
            "wiki/b.md": links.format("The costs", "the-costs", "The%20costs"),
        }
    )
    mv(repo, "wiki/a.md#The costs", new)
    assert repo.read("wiki/a.md") == page.format("Price & fees")
    assert repo.read("wiki/b.md") == links.format("Price & fees", "price--fees", "Price%20&%20fees")


def test_a_repeat_of_the_heading_keeps_its_links(repo):
    repo.commit({"wiki/a.md": "## Notes\n\n## Notes\n", "wiki/b.md": "[x](a.md#notes) [y](a.md#notes-1)\n"})
    assert repo.run("mv", "wiki/a.md#Notes", "#Early notes").code == 0
    assert repo.read("wiki/b.md") == "[x](a.md#early-notes) [y](a.md#notes)\n"


def test_an_id_of_its_own_stays(repo):
    repo.commit({"wiki/a.md": "Costs {#money}\n-----\n", "wiki/b.md": "[x](a.md#money)\n"})
    mv(repo, "wiki/a.md#Costs", "#Price")
    assert (repo.read("wiki/a.md"), repo.read("wiki/b.md")) == (
        "Price {#money}\n-----\n",
        "[x](a.md#money)\n",
    )


@pytest.mark.parametrize(
    ("section", "new", "fragment", "slug"),
    [
        ("## Costs\n", "wiki/b-1.md", "#Costs", "#costs"),
        ("## All fees\n", "wiki/b-1.md#All fees", "#All fees", "#all-fees"),
        ("Text.\n", "wiki/b-1.md", "", ""),
    ],
)
def test_links_follow_a_section_to_another_page(repo, section, new, fragment, slug):
    links = "[[{0}]] [x]({1}) [[a-1]]\n"
    repo.commit(
        {
            "wiki/a-1.md": "[x](#costs)\n",
            "wiki/b-1.md": section,
            "wiki/c.md": links.format("a-1#Costs", "a-1.md#costs"),
        }
    )
    mv(repo, "wiki/a-1.md#Costs", new)
    assert repo.read("wiki/c.md") == links.format(f"b-1{fragment}", f"b-1.md{slug}")
    assert repo.read("wiki/a-1.md") == f"[x](b-1.md{slug})\n"


def test_a_title_that_links_use_is_followed(repo):
    settings = 'link-spelling = ["titles"]\n'
    repo.commit({"kbcheck.toml": settings, "wiki/a.md": "# Fog net\n", "wiki/b.md": "A [[Fog net]] helps.\n"})
    mv(repo, "wiki/a.md#Fog net", "#Mist net")
    assert repo.read("wiki/b.md") == "A [[a|Fog net]] helps.\n"


def test_a_judgment_outlasts_a_new_heading(repo):
    kb_topic(repo).write({SMOKER: article("Smoker", "## Fuel\n\nSee [[#Fuel]].\n")}).judge(SMOKER)
    before = faults(repo)
    mv(repo, f"{SMOKER}#Fuel", "#Tinder")
    assert repo.read(SMOKER).endswith("## Tinder\n\nSee [[#Tinder]].\n")
    assert faults(repo) == before


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("wiki/a.md#Costs", "#Tax", "has a heading `Tax` already"),
        ("wiki/a.md#Cots", "#Price", "no heading `Cots`; did you mean `Costs`?"),
        ("wiki/a.md#Costs", "wiki/b.md#Costs", "move the section there first"),
        ("wiki/a.md#Costs", "wiki/c.md", "no such page"),
        ("wiki/a.md#Costs", "#Two\nlines", "would not be read"),
        ("raw/s.md#Costs", "#Price", "it is a source"),
        ("wiki/a.md", "wiki/b.md#Costs", "only a heading"),
    ],
)
def test_refusals(repo, old, new, cause):
    repo.commit({"wiki/a.md": "## Costs\n\n## Tax\n", "wiki/b.md": "Text.\n", "raw/s.md": "## Costs\n"})
    assert cause in refusal(repo, old, new)


def test_a_merge_sends_links_to_a_heading_that_exists(repo):
    repo.commit({"wiki/a.md": "## Costs\n\n## Tax\n", "wiki/b.md": "[[a#Costs]]\n"})
    mv(repo, "--merge", "wiki/a.md#Costs", "#Tax")
    assert (repo.read("wiki/a.md"), repo.read("wiki/b.md")) == ("## Costs\n\n## Tax\n", "[[a#Tax]]\n")


def test_dead_anchor_names_the_page_that_a_heading_moved_to_and_the_command_works(repo):
    links = "[[a#The costs]] [x](a.md#the-costs) [[a#Taxis]] [[a#Never]]\n"
    pages = {"wiki/a.md": "## The costs\n\n## Taxes\n", "wiki/had.md": "## The costs\n", "wiki/c.md": links}
    base = repo.commit(pages)
    split = {"wiki/a.md": "## Taxes\n", "wiki/b.md": "## The costs\n\n## Never\n"}
    repo.write({**split, "wiki/had.md": "## The costs\n\nMore.\n"})
    moved = "it has moved to wiki/b.md: `kbcheck mv {} wiki/b.md` sends its links there"
    expected = [
        moved.format("'wiki/a.md#The costs'"),
        moved.format("'wiki/a.md#the-costs'"),
        "did you mean `#Taxes`?",
        "correct the fragment, or remove it",
    ]
    assert repo.found("dead-anchor", fields="help") == expected
    assert repo.found("dead-anchor", "--changed", fields="help")[:2] == expected[:2]
    assert repo.stage().found("dead-anchor", "--staged", fields="help")[:2] == expected[:2]
    repo.commit()
    assert repo.found("dead-anchor", "--from-ref", base, fields="help")[:2] == expected[:2]
    assert repo.found("dead-anchor", fields="help")[0] == "correct the fragment, or remove it"
    mv(repo, "wiki/a.md#the-costs", "wiki/b.md")
    assert repo.read("wiki/c.md").startswith("[[b#The costs]] [x](b.md#the-costs) ")


@pytest.mark.parametrize(
    ("new", "slug"), [("Café & wax_melts", "cafe-wax-melts"), ("2. Step one?", "_2-step-one")]
)
def test_vitepress_gets_its_own_slug(repo, new, slug):
    repo.commit({".vitepress/config.ts": "", "a.md": "## Deep frames\n", "b.md": "[a](./a#deep-frames)\n"})
    mv(repo, "a.md#Deep frames", f"#{new}")
    assert repo.read("b.md") == f"[a](./a#{slug})\n"


def test_links_to_subsections_follow_their_section(repo):
    links = "[[{0}#Sales tax]] [a]({0}.md#sales-tax) [[old#Use]] [[old#Later]]\n"
    new = "# New\n## Costs\n### Sales tax\n### Use\n## Later\n"
    repo.commit({"wiki/old.md": "# Old\n## Use\n", "wiki/new.md": new, "wiki/a.md": links.format("old")})
    mv(repo, "wiki/old.md#Costs", "wiki/new.md")
    assert repo.read("wiki/a.md") == links.format("new")
