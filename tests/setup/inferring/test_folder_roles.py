import pytest

from tests.setup.inferring.wikis import comments, committed, infer

WIKI = {
    "wiki/index.md": "[[Hive]]\n",
    "wiki/Hive.md": "A box. [[Smoker]]\n",
    "wiki/Smoker.md": "[[Missing]]\n",
}
CAPTURE = "---\nurl: https://bees.test/{}\n---\n![](img/{}.png)\n"


def test_captured_pages_become_sources(repo):
    repo.commit({**WIKI, **{f"wiki/web [old]/c{n}.md": CAPTURE.format(n, n) for n in range(3)}})
    assert infer(repo) == {"roles": {"sources": ["wiki/web \\[old\\]/"]}}
    assert "3 errors" in comments(repo)
    assert repo.found("dead-link", fields="subject") == ["Missing"]


def test_summaries_that_link_to_pages_are_no_sources(repo):
    pages = {f"wiki/web/c{n}.md": CAPTURE.format(n, n) + "[[Hive]]\n" for n in range(3)}
    assert infer(committed(repo, {**WIKI, **pages})) == {}


@pytest.mark.parametrize(
    "pages",
    [
        {f"wiki/forms/{name}.md": "# {{title}}\n\n[[Related page]]\n" for name in ("person", "place")},
        {f"wiki/forms/sweep-2026-05-0{day}.md": "[[Gone]]\n" for day in (1, 2, 3)},
    ],
)
def test_templates_and_records_go_unchecked(repo, pages):
    assert infer(committed(repo, {**WIKI, **pages})) == {"roles": {"unchecked": ["wiki/forms/"]}}
    assert repo.found("dead-link", fields="subject") == ["Missing"]


@pytest.mark.parametrize(
    "pages",
    [
        {f"wiki/forms/{name}.md": "# {{title}}\n" for name in ("person", "place")},
        {f"wiki/posts/2026-05-01-{name}.md": "[[Gone]]\n" for name in ("wax", "honey", "mead")},
        {f"wiki/tools/{name}.md": "[[Gone]]\n" for name in ("wax", "honey", "mead")},
    ],
)
def test_neither_quiet_folders_nor_articles_with_dead_links_change_role(repo, pages):
    assert infer(committed(repo, {**WIKI, **pages})) == {}


def test_articles_beside_the_wiki_are_checked(repo):
    people = {
        "people/Ada.md": "[[Hive]] [[Nowhere]]\n",
        "people/Bo.md": "[[Hive]]\n",
        "people/README.md": "[[x]]\n",
    }
    repo.commit(
        {
            **WIKI,
            **people,
            "wiki/Hive.md": "[[Ada]] [[Bo]] [[Smoker]]\n",
            "docs/a.md": "A\n",
            "docs/b.md": "B\n",
        }
    )
    assert infer(repo) == {"roles": {"articles": ["/people/", "!people/README.md"]}}
    assert "brings 1 error to light" in comments(repo)
    assert repo.found("dead-link", fields="subject") == ["Nowhere", "Missing"]


def test_a_role_that_the_user_chose_stands(repo):
    pages = {f"wiki/web/c{n}.md": CAPTURE.format(n, n) for n in range(3)}
    repo.commit({**WIKI, **pages, "kbcheck.toml": '[roles]\narticles = ["wiki/web/"]\n'})
    assert infer(repo) == {"roles": {"articles": ["wiki/web/"]}}
