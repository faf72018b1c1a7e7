"""What `search` and `ask` do beyond BM25: conditions, spellings, reports and named pages."""

import pytest


def paths(result):
    return [hit["path"] for hit in result["hits"]]


@pytest.mark.parametrize(
    ("frontmatter", "met", "unmet"),
    [
        ("Type: Person", ["type=person", "TYPE = PERSON", 'type="person"'], ["type=per", "type="]),
        (
            "tags: [Bees, '#wax']",
            ["tags=#bees", "tags=wax", "tags=wax,bees", "tags=[bees, wax]"],
            ["tags=bees,x"],
        ),
        ("tags: bees, wax", ["tags=wax", "tags=bees, wax"], ["tags=bee"]),
        ("tags: '#bees #wax'", ["tags=wax"], ["tags=bee"]),
        ("n: 1200.50", ["n=1200.5", "n=1,200.5", "n=+01200.500"], ["n=1200", "n=-1200.5"]),
        ("zip: 01234", ["zip=01234", "zip=1234"], ["zip=668"]),
        ("done: yes", ["done=true", "done=Yes"], ["done=false"]),
        ("done: False", ["done=no", "done=false"], ["done=true", "done="]),
        (
            "day: 2026-01-05",
            ["day=2026-1-5", "day=2026/01/05", "day=5.1.2026", "day=Jan 5, 2026", "day=2026-01", "day=2026"],
            ["day=2026-05-01", "day=2026-02", "day=2025"],
        ),
        ("day: 2026-01-05T10:30:00Z", ["day=2026-01-05", "day=2026-01-05T10:30:00Z"], ["day=2026-01-06"]),
        ("day: 5 January 2026", ["day=2026-01-05", "day=january 2026"], ["day=2026-01-15"]),
        ('by: "[[people/Ada|her]]"', ["by=ada", "by=[[Ada]]", "by=her"], ["by=people"]),
        ("by: [[Ada]]", ["by=ada", "by=[[Ada]]"], ["by=a"]),
        ("seo: {noindex: true}", ["seo.noindex=true"], ["noindex=true"]),
        ("a: &x [one]\nb: *x\nempty:\nnone: []", ["b=one", "empty=", "none="], ["empty=x"]),
        ("town: Ne\u0301voa\nurl: a=b", ["town=NÉVOA", "url=a=b"], ["town=\udce9"]),
    ],
)
def test_a_value_is_met_however_it_is_written(folder, frontmatter, met, unmet):
    folder.write({"wiki/a.md": f"---\n{frontmatter}\n---\nWax.\n", "wiki/b.md": "Wax.\n"})
    found = {where: paths(folder.json("search", "wax", "--where", where)) for where in met + unmet}
    assert found == dict.fromkeys(met, ["wiki/a.md"]) | dict.fromkeys(unmet, [])  # noqa: RUF024


@pytest.mark.parametrize(
    "command",
    ["search wax", "search wax --documents", "ask wax", "search", "search --documents", "ask wax --pack out"],
)
def test_all_conditions_hold_and_come_before_the_limit(folder, command):
    folder.write({f"wiki/{tag}.md": f"---\ntags: [{tag}]\n---\nWax wax.\n" for tag in "xy"})
    folder.write({"wiki/z.md": "---\ntags: [x, y]\n---\nSome words, and among them wax.\n"})
    folder.run("pack", "--out", "out")
    hits = folder.json(*command.split(), "--where", "tags=x", "--where", "tags=y", "--limit", "1")["hits"]
    assert [hit["title"] for hit in hits] == ["z"]


@pytest.mark.parametrize("where", ["type", "=x", "n>=3", "type!=x", "type==x"])
def test_a_condition_of_another_shape_is_refused(folder, where):
    result = folder.write({"wiki/a.md": "Wax.\n"}).run("search", "wax", "--where", where)
    assert (result.code, "KEY=VALUE" in result.err) == (2, True)


@pytest.mark.parametrize("command", ["search", "search --documents", "ask", "ask --pack out"])
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("the authentcation", "the authentication"),
        ("Freibetrga", "freibetrag"),
        ("транзакцыя", "транзакция"),
        ("zebra", None),
    ],
)
def test_a_spelling_is_suggested_when_nothing_matches(folder, command, typed, meant):
    folder.write({"wiki/a.md": "Authentication, транзакция.\n", "wiki/b.md": "Der Freibetrag ist hoch.\n"})
    folder.run("pack", "--out", "out")
    result = folder.json(*command.split(), typed)
    assert (result["hits"], result.get("suggestion")) == ([], meant)


def test_a_suggestion_comes_from_pages_that_meet_the_conditions(folder):
    folder.write({"wiki/a.md": "---\ntype: x\n---\nWax.\n", "wiki/b.md": "Propolis.\n"})
    assert "suggestion" not in folder.json("search", "propolys", "--where", "type=x")


@pytest.mark.parametrize("command", ["search", "search --documents", "ask"])
def test_logs_and_reports_come_last(folder, command):
    last = [
        "wiki/log.md",
        "wiki/lint-report-2026-01-05.md",
        "wiki/reports/week.md",
        "outputs/audit-report.md",
    ]
    first = ["wiki/concepts/log.md", "raw/annual-report.md", "docs/log-rotation.md"]
    folder.write(
        dict.fromkeys(last, "Wax wax wax.\n") | dict.fromkeys(first, "Some words, and among them wax.\n")
    )
    found = paths(folder.json(*command.split(), "wax", "--limit", "0"))
    assert (sorted(found[:3]), sorted(found[3:])) == (sorted(first), sorted(last))


@pytest.fixture
def gossip(folder):
    others = {
        f"wiki/note{number}.md": "Where Ada Lovelace works now, 张伟现在工作.\n" for number in range(12)
    }
    filler = " ".join(f"word{number}" for number in range(60))
    page = f"Born in London. {filler}\n## Family\n{filler}\n## Career\nShe works on engines. 工作 {filler}\n"
    return folder.write(
        {
            **others,
            "wiki/ada.md": f"---\ntitle: Ada Lovelace (mathematician)\naliases: [张伟]\n---\n{page}",
            "raw/ada-lovelace.md": f"# Ada Lovelace\nWorks. {filler}\n",
            "wiki/work.md": f"# Work\n{filler}\n",
        }
    )


@pytest.mark.parametrize(
    "arguments",
    [
        ["ask", "where does Ada Lovelace work now"],
        ["ask", "where is ada lovelace's work now?", "--limit", "1"],
        ["ask", "where does Ada Lovelace work now", "--limit", "0", "--max-tokens", "130"],
        ["ask", "张伟现在在哪里工作"],
        ["search", "where does Ada Lovelace work now"],
    ],
)
def test_a_question_that_names_a_page_gets_its_best_passage(gossip, arguments):
    hits = gossip.json(*arguments)["hits"]
    assert "wiki/ada.md#Career" in [hit["anchor"] for hit in hits]
    assert hits == sorted(hits, key=lambda hit: -hit["score"])


def test_a_named_page_keeps_to_the_budget_and_the_conditions(gossip):
    question = "where does Ada Lovelace work now"
    assert "wiki/ada.md" not in paths(gossip.json("ask", question, "--max-tokens", "50"))
    assert paths(gossip.json("ask", question, "--where", "aliases=none")) == []


def test_logseq_properties_count_as_frontmatter(folder):
    folder.write(
        {"pages/a.md": "type:: [[Tool]], [[Gift]]\nalias:: Skep, [[Old hive]]\n\n- Wax.\n  size:: 3\n"}
    )
    assert paths(folder.json("search", "--where", "type=gift")) == ["pages/a.md"]
    assert folder.json("search", "--where", "size=3")["note"] == "No page has the key `size`."
    assert folder.json("show", "old hive")["path"] == "pages/a.md"


def test_a_condition_that_no_page_meets_is_named(folder):
    folder.write({"wiki/a.md": "---\ntype: person\n---\nWax.\n", "wiki/b.md": "---\ntype: tool\n---\nWax.\n"})
    notes = [
        folder.json("ask", "wax", *(f"--where=type={value}" for value in values))["note"]
        for values in (["persn"], ["idea"], ["person", "tool"])
    ]
    assert notes == [
        "No page has `type=persn`; did you mean `person`?",
        "No page has `type=idea`; the commonest are `person`, `tool`.",
        "No page has all of `type=person`, `type=tool`.",
    ]


ROLES = {
    "wiki/index.md": "# Index\n\n- [[Swarm]]: swarm control, swarm season\n- [[Hive]]: on propolis\n",
    "CLAUDE.md": "# Rules\n\nWrite on swarm control as [[Swarm]] does.\n",
    "wiki/Swarm.md": "# Swarm\n\nIn spring, control it by giving the colony more room.\n",
    "wiki/Hive.md": "# Hive\n\nA wooden box.\n",
    "raw/letter.md": "Swarm control! Swarm control is all.\n",
}


def paths_of(folder, *arguments):
    return [hit["path"] for hit in folder.json(*arguments)["hits"]]


@pytest.mark.parametrize("command", [["search"], ["search", "--documents"], ["ask"]])
def test_role_keeps_the_pages_of_those_roles(folder, command):
    asking = [*command, "swarm control", "--role"]
    assert paths_of(folder.write(ROLES), *asking, "source") == ["raw/letter.md"]
    assert paths_of(folder, *asking, "hub") == ["wiki/index.md"]
    assert sorted(paths_of(folder, *asking, "article", "--role", "source")) == [
        "raw/letter.md",
        "wiki/Swarm.md",
    ]
    assert folder.json(*asking, "summary")["note"] == "No page that matches has the role summary."
    assert folder.run(*asking, "articles").code == 2


@pytest.mark.parametrize("limit", [[], ["--limit", "5"]])
def test_ask_prefers_articles_and_gives_an_index_only_if_nothing_else_answers(folder, limit):
    assert paths_of(folder.write(ROLES), "ask", "swarm control", *limit) == ["wiki/Swarm.md", "raw/letter.md"]
    assert paths_of(folder, "ask", "propolis", *limit) == ["wiki/index.md"]


def test_a_question_that_is_a_pages_name_gets_more_than_its_opening(folder):
    sections = "".join(f"## Part {at}\n\nMite control, step {at}. {'Words. ' * 54}\n\n" for at in range(30))
    folder.write({"wiki/Mite control.md": f"# Mite control\n\nIn short.\n\n{sections}"})
    assert folder.json("ask", "mite control")["tokens"] > 2000


def test_ask_fills_its_budget_but_not_with_poor_matches(folder):
    folder.write(
        {f"wiki/p{number}.md": f"Mites in hive {number}. {'Words. ' * 54}\n" for number in range(40)}
    )
    assert 2850 <= folder.json("ask", "mites")["tokens"] <= 3000
    assert paths_of(folder.write({"wiki/acid.md": "Oxalic acid kills mites.\n"}), "ask", "oxalic mites") == [
        "wiki/acid.md"
    ]
