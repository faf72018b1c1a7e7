import pytest

from kbcheck.config import Config
from kbcheck.kb.writer import WriteError
from kbcheck.links.respelling import Respeller, edited
from kbcheck.repo.disk_tree import DiskTree
from kbcheck.system.workers import Workers
from kbcheck.topics.catalog import Catalog
from kbcheck.vault.vault import Vault
from tests.links.tools import SITES, write_for

OLD, NEW = "gear/old-tin.md", "kit/Bob's smoker.md"


def open_vault(place):
    return Vault(Catalog(DiskTree(str(place.path)), lambda _: Config(), ""), Workers())


def respelled(place, tool, text, *, page="guide/page.md", old=OLD, new=NEW, **options):
    root = write_for(place, tool, {page: text, new: "Tin.\n"})
    vault = open_vault(place)
    respeller = Respeller(vault.link_writer(), root + page, text)
    was = root + page, root + old
    links = vault.record(root + page).links
    return edited(
        text, [edit for link in links for edit in respeller.respell(link, root + new, was=was, **options)]
    )


@pytest.mark.parametrize(
    ("tool", "before", "after"),
    [
        ("plain", "![[old-tin#Fuel|a tin]]", "![[Bob's smoker#Fuel|a tin]]"),
        (
            "plain",
            "[[gear/old-tin.md]] [[../gear/old-tin]]",
            "[[kit/Bob's smoker.md]] [[../kit/Bob's smoker]]",
        ),
        ("plain", '[a](../gear/old-tin.md#x "T")', '[a](../kit/Bob%27s%20smoker.md#x "T")'),
        ("plain", "[a](</gear/old-tin.md>)", "[a](</kit/Bob%27s smoker.md>)"),
        ("plain", "[a](gear/old-tin.md)", "[a](../kit/Bob%27s%20smoker.md)"),
        ("plain", "[a](../gear/old-tin.html?x=1)", "[a](../kit/Bob%27s%20smoker.html?x=1)"),
        (
            "plain",
            "[a]\r\n\r\n[a]:\r\n  ../gear/old-tin.md\r\n",
            "[a]\r\n\r\n[a]:\r\n  ../kit/Bob%27s%20smoker.md\r\n",
        ),
        ("plain", "<a href='../gear/old-tin.md'>a</a>", "<a href='../kit/Bob%27s%20smoker.md'>a</a>"),
        ("plain", "---\nup: {a: '[[old-tin]]'}\n---\n", "---\nup: {a: '[[Bob''s smoker]]'}\n---\n"),
        ("plain", "---\nsources: [gear/old-tin.md]\n---\n", '---\nsources: ["kit/Bob\'s smoker.md"]\n---\n'),
        (
            "plain",
            '---\nsources: ["gear/old-tin.md:3-9"]\n---\n',
            '---\nsources: ["kit/Bob\'s smoker.md:3-9"]\n---\n',
        ),
        ("plain", '+++\nup = "[[old-tin]]"\n+++\n', '+++\nup = "[[Bob\'s smoker]]"\n+++\n'),
        ("obsidian", "[a](old-tin.md)", "[a](Bob%27s%20smoker.md)"),
        ("quartz-absolute", "[[gear/old-tin]]", "[[kit/Bob's smoker]]"),
        ("quartz-absolute", "[[old-tin]]", "[[kit/Bob's smoker]]"),
        ("github-wiki", "[[a tin|old tin]] [a](old-tin)", "[[a tin|Bob's smoker]] [a](Bob%27s-smoker)"),
        ("okf", "[a](/gear/old-tin.md)", "[a](/kit/Bob%27s%20smoker.md)"),
        ("vitepress", "[a](/gear/old-tin)", "[a](/kit/Bob%27s%20smoker)"),
    ],
)
def test_a_link_keeps_its_own_style(folder, tool, before, after):
    assert respelled(folder, tool, before) == after


def test_a_canvas_card_gets_the_whole_path(folder):
    card = '{"nodes":[{"type":"file","file":"%s","subpath":"#%s"},{"type":"text","text":"[[%s]]"}]}'
    before = card % (r"gear\/old-tin.md", "A", "old-tin#A")
    after = card % ("kit/new.md", r"\"B\"", r"new#\"B\"")
    assert (
        respelled(folder, "obsidian", before, page="Yard.canvas", new="kit/new.md", fragment='"B"') == after
    )


def test_dendron_and_logseq_get_the_pages_name(folder, tmp_path):
    before = "[[a|dendron://bees/old]] [[old]]"
    after = "[[a|dendron://bees/bees.new]] [[old|bees.new]]"
    assert (
        respelled(folder, "dendron", before, page="p.md", old="old.md", new="bees.new.md", keeps_text=True)
        == after
    )
    graph = type(folder)(tmp_path / "graph")
    assert respelled(graph, "logseq", "- [[old]]", page="p.md", new="gear___tin.md") == "- [[gear/tin]]"


def test_a_link_to_a_folder_stays_one(folder):
    before, after = "[a](../gear/#x) [b](../gear)", "[a](../kit/#x) [b](../kit)"
    assert respelled(folder, "plain", before, old="gear/README.md", new="kit/README.md") == after


def test_a_fragment_is_replaced_added_or_removed(folder):
    before = "[[page#A|b]] [[#A]] [c](page.md)"
    places = {"old": "guide/page.md", "new": "guide/page.md"}
    folder.write({"guide/page.md": before})
    vault = open_vault(folder)
    respeller, links = (
        Respeller(vault.link_writer(), places["old"], before),
        vault.record(places["old"]).links,
    )
    for fragment, after in (
        ("B c", "[[page#B c|b]] [[#B c]] [c](page.md#B%20c)"),
        ("", "[[page|b]] [[page]] [c](page.md)"),
    ):
        edits = [edit for link in links for edit in respeller.respell(link, places["new"], fragment=fragment)]
        assert edited(before, edits) == after


def test_no_wikilink_is_written_that_cannot_spell_the_name(folder):
    with pytest.raises(WriteError):
        respelled(folder, "plain", "[[old-tin]]", new="C# notes.md")


MENTION = "Lay a Queen Excluder on top.\n"


@pytest.mark.parametrize(
    ("tool", "link"),
    [
        ("obsidian", "[[queen-excluder|Queen Excluder]]"),
        ("foam", "[[queen-excluder|Queen Excluder]]"),
        ("quartz-absolute", "[[gear/queen-excluder|Queen Excluder]]"),
        ("quartz-relative", "[[./gear/queen-excluder|Queen Excluder]]"),
        ("github-wiki", "[Queen Excluder](queen-excluder)"),
        ("logseq", "[Queen Excluder]([[queen-excluder]])"),
        ("okf", "[Queen Excluder](/gear/queen-excluder.md)"),
        ("mkdocs", "[Queen Excluder](gear/queen-excluder.md)"),
        ("hugo", "Queen Excluder"),
    ],
)
def test_a_new_link_is_one_that_the_tool_follows(folder, tool, link):
    root = write_for(
        folder, tool, {"page.md": MENTION, "gear/queen-excluder.md": "# Queen Excluder\n\nA grid.\n"}
    )
    folder.run("--fix", "--unsafe-fixes", "--select", "unlinked-mention")
    assert folder.read(f"{root}page.md") == MENTION.replace("Queen Excluder", link)


@pytest.mark.parametrize("tool", SITES)
def test_no_wikilink_is_written_on_a_site(folder, tool):
    pages = {"page.md": f"---\nrelated: []\n---\n{MENTION}", "excluder.md": "# Queen Excluder\n\nA grid.\n"}
    root = write_for(folder, tool, pages)
    folder.run("--fix", "--unsafe-fixes", "--select", "unlinked-mention")
    assert "[[" not in folder.read(f"{root}page.md")


def test_a_name_that_two_files_fit_is_not_written_in_a_vault(folder):
    pages = {
        "wiki/a/page.md": MENTION,
        "wiki/b/Queen Excluder.md": "A grid.\n",
        "raw/Queen Excluder.md": "Talk.\n",
    }
    folder.write({".obsidian/app.json": "{}", **pages}).run("--fix", "--unsafe-fixes")
    assert "[[b/Queen Excluder|Queen Excluder]]" in folder.read("wiki/a/page.md")


@pytest.mark.parametrize("spelling", ["hyphens", "titles"])
def test_a_wikis_own_spelling_is_written(folder, spelling):
    folder.write({"kbcheck.toml": f'link-spelling = ["{spelling}"]\n', "page.md": MENTION})
    folder.write({"queen-excluder.md": "# Queen Excluder\n\nA grid.\n"}).run("--fix", "--unsafe-fixes")
    assert folder.read("page.md") == "Lay a [[Queen Excluder]] on top.\n"
