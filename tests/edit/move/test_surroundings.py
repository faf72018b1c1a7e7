"""Moves among what a check does not see: sparse checkouts, other file systems, ignored pages and a site's build."""

import unicodedata

import pytest

from tests.edit.move.support import faults, mv, refusal

BOOK = {
    "book.toml": '[book]\ntitle = "x"\n',
    "src/SUMMARY.md": "- [Intro](README.md)\n- [Guide](guide/README.md)\n- [Other](other.md)\n",
    "src/README.md": "# Intro\n",
    "src/guide/README.md": "# Guide\n",
    "src/other.md": "# Other\n",
}


def test_links_to_the_root_stay(repo):
    index, page = "[Home](/), [top](../) and [a]({})\n", '<a href="/">Home</a>\n'
    repo.commit({"docs/index.md": index.format("a.md"), "docs/a.md": page})
    mv(repo, "docs/a.md", "docs/c.md")
    assert (repo.read("docs/index.md"), repo.read("docs/c.md")) == (index.format("c.md"), page)


@pytest.mark.parametrize(
    "arguments",
    [
        ("wiki/c.md", "wiki/deep/z.md"),
        ("wiki/x", "wiki/deep"),
        ("wiki/deep/z.md", "wiki/c.md"),
        ("wiki", "notes"),
    ],
)
def test_a_page_outside_a_sparse_checkout_is_neither_replaced_nor_left_behind(repo, arguments):
    repo.commit({"wiki/c.md": "C.\n", "wiki/x/z.md": "X.\n", "wiki/deep/z.md": "Precious.\n"})
    repo.git("sparse-checkout", "set", "--no-cone", "/*", "!/wiki/deep/")
    assert "wiki/deep/z.md: git tracks it outside the sparse checkout" in refusal(repo, *arguments)


@pytest.mark.parametrize("new", ["wiki/A.md", "Wiki/c.md", unicodedata.normalize("NFD", "wiki/é.md")])
def test_no_twin_is_made(repo, new):
    repo.commit({"wiki/a.md": "A.\n", "wiki/é.md": "E.\n", "wiki/c.md": "C.\n"})
    if (repo / "wiki/A.md").exists():
        pytest.skip("this file system cannot hold twins")
    error = refusal(repo, "wiki/c.md", new)
    assert "differs only in case or Unicode form" in error or "it exists" in error


def test_a_dot_folder_follows_and_an_ignored_page_is_listed(repo):
    link = "[b](../wiki/{}.md) [other](b.md)\n"
    repo.commit(
        {".gitignore": "private/\n", "wiki/b.md": "## Use\n", ".github/CONTRIBUTING.md": link.format("b")}
    )
    repo.write({"wiki/private/p.md": "Text.\n[b](../b.md#use) [[b]]\n", "wiki/private/q.md": "[b](b.md)\n"})
    out = repo.run("mv", "wiki/b.md#Use", "#Care").out
    assert out.splitlines()[1:] == ["Left alone:", "  wiki/private/p.md:2: 1 link, ignored by git"]
    out = mv(repo, "wiki/b.md", "wiki/n.md")
    assert repo.read(".github/CONTRIBUTING.md") == link.format("n")
    assert out.splitlines()[2:] == ["Left alone:", "  wiki/private/p.md:2: 2 links, ignored by git"]


def test_a_books_summary_names_source_files(repo):
    repo.commit(BOOK)
    assert repo.found("dead-link") == []
    repo.run("--fix", "--unsafe-fixes")
    mv(repo, "src/guide", "src/manual")
    mv(repo, "src/other.md", "src/Über (old).md")
    summary = "- [Intro](README.md)\n- [Guide](manual/README.md)\n- [Other](Über%20(old).md)\n"
    assert repo.read("src/SUMMARY.md") == summary
    assert not faults(repo)


@pytest.mark.parametrize("entry", ["guide/index.html", "guide/", "other", "%6Fther.md"])
def test_any_other_spelling_in_a_books_summary_is_dead(repo, entry):
    repo.commit(BOOK | {"src/SUMMARY.md": f"{BOOK['src/SUMMARY.md']}- [More]({entry})\n- [Draft]()\n"})
    assert repo.found("dead-link", fields="subject") == [entry]


def test_a_page_that_leaves_a_sites_content_is_named_with_its_links(repo):
    repo.commit(
        {"mkdocs.yml": "site_name: x\n", "docs/index.md": "# Home\n\n[x](a.md)\n", "docs/a.md": "# A\n"}
    )
    note = (
        "a.md lies outside the site's content and is not built, so 1 link will be dead there: docs/index.md:3"
    )
    assert note in mv(repo, "docs/a.md", "a.md")
    assert "note:" not in mv(repo, "a.md", "docs/b.md")


def test_logseq_renames_the_pages_that_are_named_after_one(repo):
    pages = {
        f"pages/{name}.md": "- Text.\n" for name in ("kiln", "kiln___gas", "old [[kiln]] parts", "kilns")
    }
    links = "- [[old [[{0}]] parts]] [[{0}/gas]] [[new [[{0}]] parts]] [[kilns]]\n"
    repo.commit(
        {
            "logseq/config.edn": "{:file/name-format :triple-lowbar}",
            **pages,
            "pages/a.md": links.format("kiln"),
        }
    )
    assert "pages/kiln___gas.md is now pages/oven___gas.md" in mv(repo, "pages/kiln.md", "pages/oven.md")
    assert repo.read("pages/a.md") == links.format("oven")
    assert (repo / "pages/old [[oven]] parts.md").exists()


@pytest.mark.parametrize(("link", "is_new"), [("../gone.md", False), ("../lost.md", True)])
def test_a_dead_link_stays_old_while_it_spells_the_same_path(repo, link, is_new):
    page = (
        "# A\n\nA long enough page of prose, so that git pairs it.\nMore lines.\nAnd more.\n\nSee [x]({}).\n"
    )
    repo.commit({"wiki/index.md": "- [a](a.md)\n", "wiki/a.md": page.format("gone.md")})
    repo.stage({"wiki/index.md": "- [a](sub/a.md)\n", "wiki/a.md": None, "wiki/sub/a.md": page.format(link)})
    assert repo.found("dead-link", "--staged", fields="new") == [is_new]


def test_an_old_fault_on_a_rewritten_link_stays_old(repo):
    page = "---\nrelated:\n  - [[old]]\n---\n| a | b |\n|-|-|\n| [[old|it]] | [[old#Gone]] |\n"
    repo.commit({"wiki/old.md": "## Use\nPry.\n", "wiki/a.md": page, "wiki/index.md": "[[a]] [[old]]\n"})
    assert set(faults(repo)) == {"table-pipe", "unquoted-link", "dead-anchor"}
    mv(repo, "wiki/old.md", "wiki/new.md")
    assert repo.stage().found(None, "--staged", fields="new") == [False] * 3
    repo.stage({"wiki/a.md": repo.read("wiki/a.md") + "| [[new|more]] | |\n"})
    assert repo.found("table-pipe", "--staged", fields=("line", "new")) == [(7, False), (8, True)]


def test_a_cited_summary_is_not_taken_for_its_source(repo):
    files = {"raw/talk.pdf": b"\0", "wiki/sources/talk.md": "# Talk\n", "wiki/index.md": "- [[kiln]]\n"}
    repo.commit(files | {"wiki/concepts/kiln.md": "---\nsources: [talk]\n---\n"})
    mv(repo, "wiki/concepts/kiln.md", "wiki/sources/")
    assert repo.read("wiki/sources/kiln.md") == "---\nsources: [wiki/sources/talk]\n---\n"


@pytest.mark.parametrize(
    ("settings", "wider"),
    [
        ({".gitignore": "wiki/staff/pay.md\n"}, {".gitignore": "pay.md\nsums.md\n"}),
        (
            {"kbcheck.toml": '[pack]\nexclude = ["wiki/staff/pay.md"]\n'},
            {"kbcheck.toml": '[pack]\nexclude = ["pay.md"]\n'},
        ),
        ({"mkdocs.yml": "docs_dir: wiki\nexclude_docs: staff/pay.md\n"}, {"mkdocs.yml": "docs_dir: wiki\n"}),
    ],
)
def test_a_rename_lets_out_no_page_that_is_kept_in_by_its_path(repo, settings, wider):
    repo.commit(settings | {f"wiki/{name}.md": "Text.\n" for name in ("a", "staff/b", "staff/pay")})
    assert "wiki/team/pay.md" in refusal(repo, "wiki/staff", "wiki/team")
    assert "wiki/staff/sums.md" in refusal(repo, "wiki/staff/pay.md", "wiki/staff/sums.md")
    repo.write(wider)
    assert repo.run("mv", "wiki/staff", "wiki/team").code == 0


def test_a_page_that_is_moved_out_of_a_private_folder_is_named(repo):
    repo.commit({"wiki/hr/index.md": "---\nprivate: true\n---\n", "wiki/hr/pay.md": "Sums.\n"})
    assert repo.run("mv", "wiki/hr", "wiki/staff").code == 0
    assert "wiki/pay.md may now be published" in repo.run("mv", "wiki/staff/pay.md", "wiki/pay.md").out


def test_a_folder_takes_its_own_gitignore_along(repo):
    repo.commit({"wiki/hr/.gitignore": "pay.md\n", "wiki/hr/pay.md": "Sums.\n", "wiki/hr/a.md": "Text.\n"})
    assert repo.run("mv", "wiki/hr", "wiki/staff").code == 0


def test_an_ignore_that_names_the_moved_page_is_listed(repo):
    page = '---\nkbcheck-ignore: ["unlinked-mention:wiki/Hot smoker.md"]\n---\nA hot smoker.\n'
    repo.commit({"wiki/Hive.md": page, "wiki/Hot smoker.md": "A tin.\n"})
    said = mv(repo, "wiki/Hot smoker.md", "wiki/Smoker.md")
    assert "`kbcheck-ignore` at wiki/Hive.md:2 names the old path: change it to wiki/Smoker.md" in said
