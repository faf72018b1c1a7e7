import pytest

from tests.links.tools import SITES, TOOLS, write_for
from tests.support import Repo

PAGES = {
    "gear/Hive Tool.md": "---\naliases: [Lever]\ntags: [kit/steel]\n---\n## Deep frames\n\n## Über-all\n",
    "gear/README.md": "## Storage\n",
    "gear/smoker.md": "Tin.\n",
    "gear/comb.png": "png",
    "gear/notes.mdx": "Notes.\n",
    "Q&A.md": "Answers.\n",
    "bees.queen.md": "## Marking\n",
    "bees.markdown.md": "Text.\n",
}
DEAD, ANCHOR = "dead", "anchor"


def verdict(place, tool, link, page="guide/page.md"):
    write_for(place, tool, {**PAGES, page: f"See {link} now.\n"})
    found = place.found(None, "--select", "dead-link,dead-anchor,ambiguous-link", fields=("rule", "reason"))
    names = {"dead-anchor": ANCHOR, "ambiguous-link": "ambiguous"}
    return [names.get(rule) or (DEAD if reason in (None, "unwritten") else reason) for rule, reason in found]


SOUND = {
    "plain": "[[hive tool]] [[notes]] [[bees.markdown]] [a](../gear/smoker.md) [b](/gear/smoker.md) [c](/any/url) "
    "[d](../gear/#storage) [e](../gear/notes.mdx) [[Hive\xa0Tool]] [g](../../issues)",
    "obsidian": "[[gear/smoker]] [a](SMOKER.md) [b](gear/smoker.md) [c](smoker) [[/gear/smoker]] [[../Q&A]] "
    "[[Hive Tool#deep frames]] [[Hive Tool#Über-all]] [d](Hive%20Tool.md#deep-frames)",
    "quartz": "[[Hive Tool]] [[Hive-Tool#deep-frames]] [[Lever]] [[gear/]] [a](tags/kit) [b](/tags/kit/steel) "
    "[c](Q-and-A) [[Q&A]] [d](/index.xml) ![[comb.png]] [e](gear/Hive-Tool) [f](/)",
    "quartz-absolute": "[[gear/smoker]] [a](gear/smoker.md)",
    "quartz-relative": "[[../gear/smoker]] [a](../gear/smoker)",
    "foam": "[[SMOKER]] [[gear#Storage]] [[/gear/smoker]] [a](../gear/smoker) [b](../gear/smoker.md)",
    "logseq": "[[Nobody]] [[a|b#c]] [a]([[Nobody]]) [b](Nobody) #tag",
    "dendron": "[[the mother|bees.queen#marking]] [[Bees/Queen]] [[other]] [[dendron://more/other]] "
    "[[dendron://remote/any]] [[bees.markdown]] ![a](gear/comb.png)",
    "github-wiki": "[[lever|hive-tool]] [[any/Smoker]] [a](Hive-Tool#deep-frames) [b](../issues) ![c](gear/comb.png)",
    "okf": "[a](/gear/smoker.md) [b](../gear/smoker.md) [[no link]]",
    "site": "[a](../gear/smoker.md) [b](gear/smoker.md) [c](any/route) [[no link]] ![d](any.png)",
    "mkdocs": '[a](../gear/smoker.md) [b](../../gear/smoker/) [c](/any.md) <img src="any.png"> '
    "[d](../gear/Hive%20Tool.md#uber-all)",
    "docusaurus": "[a](gear/smoker.md) [b](/gear/notes.mdx) [c](@site/docs/gear/smoker.md) ![d](/img/a.png) [e](./id)",
    "hugo": "[a](/GEAR/smoker.md) [b](smoker.md) [c](../gear.md) ![d](any.png)",
    "jekyll": "[a](/gear/smoker.md) [b](any.html) ![c](any.png)",
    "mdbook": "[a](../gear/index.html#storage) [b](../gear/smoker.html) [c](../print.html)",
    "vitepress": "[a](../gear/smoker) [b](/gear/smoker.md) ![c](/logo.png) [[toc]]",
}


@pytest.mark.parametrize("tool", SOUND)
def test_what_the_tool_follows_is_sound(folder, tool):
    assert verdict(folder, tool, SOUND[tool]) == []


@pytest.mark.parametrize(
    ("tool", "link", "expected"),
    [
        ("plain", "[a](../gear/Smoker.md)", "wrong-case"),
        ("plain", "[a](gear/smoker.md)", "other-folder"),
        ("plain", "[a](/smoker.md)", "other-folder"),
        ("plain", "[a](../gear/smoker) [b](../Q&A.md) [c](../bees.queen.md)", "no-extension"),
        ("plain", "[a](../gear/notes.md)", DEAD),
        ("plain", "[a](../gear#cleaning)", ANCHOR),
        ("plain", "![a](Page.assets/comb.png)", DEAD),
        ("plain", "[[Hive-Tool]]", DEAD),
        ("obsidian", "[[Lever]]", DEAD),
        ("obsidian", "[[/smoker]]", "other-folder"),
        ("obsidian", "[[Hive Tool#deep-frames]]", ANCHOR),
        ("quartz", "[[SMOKER]]", "wrong-case"),
        ("quartz", "[a](tags/wax)", DEAD),
        ("quartz-absolute", "[[smoker]]", "other-folder"),
        ("quartz-relative", "[[gear/smoker]]", "other-folder"),
        ("foam", "[[Hive-Tool]]", DEAD),
        ("foam", "[[gear#Cleaning]]", ANCHOR),
        ("dendron", "[[bees.queen|the mother]]", DEAD),
        ("dendron", "[[dendron://more/bees.queen]]", DEAD),
        ("github-wiki", "[[smoker|a tin]]", DEAD),
        ("okf", "[a](/bundle/gear/smoker.md)", "other-folder"),
        ("mkdocs", "[a](gear/smoker.md)", "other-folder"),
        ("mkdocs", "![a](../gear/gone.png)", DEAD),
        ("mkdocs", "[a](../gear/Hive%20Tool.md#Deep%20frames)", ANCHOR),
        ("docusaurus", "[a](./gear/smoker.md)", "other-folder"),
        ("mdbook", "[a](../gear/README.md)", "not-served"),
        ("vitepress", "[a](/gone.md)", DEAD),
        ("vitepress", "[a](../gear/smoker#fuel)", ANCHOR),
    ],
)
def test_what_it_does_not_follow_is_reported(folder, tool, link, expected):
    assert verdict(folder, tool, link) == [expected]


@pytest.mark.parametrize("tool", TOOLS)
def test_a_planted_dead_link_is_found(folder, tool):
    root = write_for(folder, tool, {"page.md": "A [tin](lost-page.md), and [[lost-note]].\n"})
    has_dead_wikilinks = tool not in (*SITES, "okf", "logseq")
    expected = ["lost-page.md", "lost-note"] if has_dead_wikilinks else ["lost-page.md"]
    assert folder.found("dead-link") == [(f"{root}page.md", subject) for subject in expected]


def test_what_only_some_hosts_miss_is_a_warning(folder):
    links = '[a](B.md) [b](wiki/b.md) [c](/gone.md) <img src="gone.png"> ![d](A.assets/gone.png) [e](gone.md)'
    folder.write({"wiki/a.md": links, "wiki/b.md": "Text.\n"})
    assert folder.found("dead-link", fields="severity") == ["warning"] * 5 + ["error"]


def test_a_page_beside_the_content_is_plain(folder):
    write_for(folder, "mkdocs", {"index.md": "[[gone]]\n"})
    assert folder.write({"NOTES.md": "[[gone]]\n"}).found("dead-link") == [("NOTES.md", "gone")]


def test_a_wikilink_never_leaves_its_vault(folder):
    folder.write({f"{vault}/.obsidian/app.json": "{}" for vault in "ab"})
    folder.write({"a/Hive.md": "[[Smoker]] [[b/Smoker]] [tin](../b/Smoker.md)\n", "b/Smoker.md": "Tin.\n"})
    assert folder.found("dead-link", fields="subject") == ["Smoker", "b/Smoker"]


def test_the_only_namesake_below_a_page_wins(folder):
    folder.write(
        {"a/x/Queen.md": "A bee.\n", "b/Queen.md": "A piece.\n", "a/p.md": "[[Queen]]", "c/p.md": "[[Queen]]"}
    )
    assert folder.found("ambiguous-link", fields="path") == ["c/p.md"]


def test_a_site_shows_the_original_of_a_page_that_is_not_translated(folder):
    write_for(folder, "mkdocs", {"en/a.md": "A.\n", "en/b.md": "B.\n", "fr/a.md": "[b](b.md) [c](c.md)\n"})
    assert folder.found("dead-link", fields="subject") == ["c.md"]


def test_the_tooltips_of_all_contributors_are_no_anchors(folder):
    folder.write({"wiki/a.md": '<a href="#ideas-marta" title="Ideas">x</a> <a href="#gone">y</a>\n'})
    assert folder.found("dead-anchor", fields="subject") == ["#gone"]


def orphans(place: Repo):
    return place.found("orphan", fields="path")


def test_logseq_pages_are_reached_by_their_names(folder):
    pages = {
        "index.md": "tags:: wax, [[Queen bee]]\n\n- [[Gear/Smoker]] #skep [[why?]] [[old]]\n",
        "gear___smoker.md": "- Tin.\n",
        "why%3F.md": "- Because.\n",
        "wax.md": "- Yellow.\n",
        "queen.md": "title:: Queen bee\n\n- Lays.\n",
        "basket.md": "alias:: hamper, [[Skep]]\n\n- Straw.\n",
        "old.md": "title:: New\n\n- Renamed.\n",
    }
    write_for(folder, "logseq", pages)
    assert orphans(folder.write({"journals/2026_01_05.md": "- Rain.\n"})) == ["pages/old.md"]


def test_a_sites_menus_and_urls_count_as_links(repo):
    menu = "site_name: Bees\nnav: [index.md, a.md]\n"
    pages = {f"docs/{name}.md": f"About {name}.\n" for name in "abc"}
    repo.commit({"mkdocs.yml": menu, "docs/index.md": "[b](b/)\n", **pages})
    assert orphans(repo) == ["docs/c.md"]
    repo.stage({"mkdocs.yml": menu.replace("a.md", "c.md")})
    assert repo.found("orphan", "--staged", fields="path") == ["docs/a.md"]


@pytest.mark.parametrize("mark", [".vuepress/config.js", "_sidebar.md"])
def test_other_sites_start_a_path_at_their_own_folder(repo, mark):
    repo.commit(
        {
            f"docs/{mark}": "",
            "docs/a/p.md": "[a](/b/q.md) [b](b/q.md) [c](/b/gone.md)\n",
            "docs/b/q.md": "Q.\n",
        }
    )
    assert repo.found("dead-link", fields="subject") == ["/b/gone.md"]
    assert repo.stage({f"docs/{mark}": None}).found("dead-link", "--staged", fields="subject") == [
        "/b/q.md",
        "b/q.md",
    ]


def test_a_vault_inside_a_topic_is_told_apart_from_it(folder):
    folder.write(
        {"wiki/.obsidian/app.json": "{}", "wiki/a.md": "[[wiki/b]] [[raw/talk]] [t](../raw/talk.md)\n"}
    )
    folder.write({"wiki/b.md": "Text.\n", "raw/talk.md": "A talk.\n"})
    assert folder.found("dead-link", fields="reason") == ["other-folder", "other-vault"]


NESTED = {
    "ideas/.obsidian/app.json": "{}",
    "ideas/Swarms.md": "[[Smoker]] [[gear/Smoker]] [[Almanac]] [[Nobody]]\n",
    "books/.obsidian/app.json": "{}",
    "books/Almanac.md": "Dates.\n",
}


def test_a_vault_among_other_notes_may_link_to_them(repo):
    repo.commit(NESTED)
    assert repo.found("dead-link", fields="subject") == ["Smoker", "gear/Smoker", "Almanac", "Nobody"]
    repo.commit({"gear/Smoker.md": "Tin.\n", "gear/Veil.md": "Net.\n", "Plans.md": "[[Veil]]\n"})
    assert repo.found("dead-link", fields="subject") == ["Nobody"]
    assert "gear/Smoker.md" not in repo.found("orphan", fields="path")
    repo.stage({"gear/Smoker.md": None})
    assert repo.found("dead-link", "--staged", "--new-only", fields="subject") == ["Smoker", "gear/Smoker"]


def test_a_translations_vault_stays_apart_among_other_notes(folder):
    markers = {f"{language}/.obsidian/app.json": "{}" for language in ("en", "de")}
    folder.write({**markers, "Plans.md": "Soon.\n", "en/Smoker.md": "Tin.\n", "de/Stock.md": "[[Smoker]]\n"})
    assert folder.found("dead-link", fields="subject") == ["Smoker"]


def prose(word):
    """Enough for git's history to prove a rename."""
    return "".join(
        f"The {word} number {number} is called {word}{number} in {word} lore.\n" for number in range(30)
    )


def test_no_fix_is_offered_that_no_link_could_carry_out(repo):
    repo.commit(
        {
            **NESTED,
            "ideas/Swarms.md": "[[Smoker]] [[Veil]]\n",
            "ideas/Smoker.md": prose("tin"),
            "ideas/Veil.md": prose("net"),
        }
    )
    repo.git("mv", "ideas/Smoker.md", "books/Bellows.md")
    repo.git("mv", "ideas/Veil.md", "ideas/Hood.md")
    repo.commit()
    assert repo.found("dead-link", fields=("subject", "fix")) == [("Smoker", None), ("Veil", "unsafe")]


def test_a_page_that_came_from_outside_its_topic_is_traced_under_configured_roles(repo):
    repo.commit(
        {
            "ideas/.obsidian/app.json": "{}",
            "ideas/kbcheck.toml": '[roles]\nhubs = ["Map.md"]\n',
            "ideas/Map.md": "Map.\n",
            "old/Swarms.md": "Light the [[Smoker]] before you lift the lid.\n" + prose("swarm"),
            "old/Smoker.md": "A tin.\n",
            "old/more/Smoker.md": "A person.\n",
        }
    )
    repo.git("mv", "old/Swarms.md", "ideas/Swarming.md")
    repo.commit({"old/Smoker.md": None})
    assert repo.found("dead-link", fields="subject") == ["Smoker"]


def test_a_link_may_leave_out_the_caret_of_a_heading(folder):
    page = "###### ^41a\n\nText. ^42b\n\n[[#41a]] [[#^41a]] [[#^42b]] [[#42b]]\n"
    write_for(folder, "obsidian", {"Hive.md": page})
    assert folder.found("dead-anchor", fields="column") == [30]


def test_logseq_finds_assets_from_any_folder_of_the_graph(folder):
    write_for(folder, "logseq", {"Hive.md": "- Wood.\n"})
    folder.write(
        {"assets/comb.png": "png", "old/bees/Wax.md": "![](../assets/comb.png) ![](../assets/no.png)\n"}
    )
    assert folder.found("dead-link", fields="subject") == ["../assets/no.png"]


def test_a_dendron_wikilink_may_name_a_file(folder):
    links = "[[a | /assets/plan.pdf]] [[assets/plan.pdf]] [[dendron.yml]] [[assets/no.pdf]]\n"
    write_for(folder, "dendron", {"assets/plan.pdf": "pdf", "bees.md": links})
    assert folder.found("dead-link", fields="subject") == ["assets/no.pdf"]


def test_html_images_are_dead_also_where_a_page_has_no_other(folder):
    write_for(folder, "obsidian", {"Hive.md": "".join(f'<img src="shots/{name}.png">\n' for name in "abc")})
    assert folder.found("dead-link", fields="subject") == ["shots/a.png", "shots/b.png", "shots/c.png"]
