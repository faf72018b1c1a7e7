import shlex

import pytest

from tests.support import article, source

LISTS = ["wanted", "revisit", "thin", "uncited", "unused", "isolated", "similar", "tags"]


def prose(subject, words=120):
    return (
        " ".join(f"{subject}{chr(97 + number % 26) * (1 + number // 26)}" for number in range(words)) + "\n"
    )


def page(name, body="", keys="sources: [raw/talk.md]\n"):
    return f"---\n{keys}---\n# {name}\n\n{body}\n\n{prose(name.lower().replace(' ', ''))}"


def apiary():
    """Twelve sound pages in a ring, on which no list has anything to say."""
    names = "Hive Frame Smoker Queen Drone Worker Brood Comb Nectar Pollen Propolis Swarm".split()  # noqa: SIM905
    pages = {
        f"wiki/{name}.md": page(name, f"See [[{names[number - 1]}]] and [[Hive]].")
        for number, name in enumerate(names)
    }
    return {**pages, "raw/talk.md": "A talk.\n"}


def listed(repo, name, *arguments, field="subject", cwd="."):
    return [item[field] for item in repo.json("health", *arguments, cwd=cwd)["lists"][name]]


def commit_on(repo, monkeypatch, day, files):
    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{day}T12:00:00Z")
    return repo.commit(files)


def test_a_sound_wiki_has_empty_lists_outside_git(folder):
    folder.write(apiary())
    assert folder.json("health") == {"version": 1, "lists": {name: [] for name in LISTS}, "history": []}
    assert folder.run("health") == (0, "No upkeep to do in 12 pages.\n", "")


def test_wanted_pages_are_ranked_by_their_linkers_whatever_the_check_hides(folder):
    folder.write(apiary())
    folder.write(
        {
            "kbcheck.toml": 'unwritten-links = "off"\n',
            "wiki/Wax.md": page(
                "Wax",
                "[[Mead]] [[Mead]] [[Varroa]] [[Smokr]] [[book.md#page=3]] [[2026-05-01]] ![[a.png]] `[[Code]]`",
            ),
            "wiki/Mite.md": page(
                "Mite", "[[varroa]] and [[winter-feeding-in-the]]\n\n## Sources\n\n- [[A book]]"
            ),
            "raw/2026-01-02-winter-feeding-in-the-north.md": "[[From a source]]\n",
            "wiki/log.md": "[[Long gone]]\n",
        }
    )
    assert listed(folder, "wanted", field="related") == [["wiki/Mite.md", "wiki/Wax.md"], ["wiki/Wax.md"]]


@pytest.mark.parametrize(
    ("keys", "body", "reason"),
    [
        ("status: Contested\n", "", "marked contested (`status: Contested`)"),
        ("contested: true\n", "", "marked contested (`contested: true`)"),
        ("confidence: 0.3\n", "", "marked low in confidence (`confidence: 0.3`)"),
        ("confidence: 낮음\n", "", "marked low in confidence (`confidence: 낮음`)"),
        ("tags: [status/todo]\n", "", "marked to do (the tag `status/todo`)"),
        ("a: b\n", "TODO: the winter.", "marked to do (line 6)"),
        (
            "updated: 2026-01-01\nsources: [raw/new.md]\n",
            "",
            "updated on 2026-01-01, before its source was captured",
        ),
        (
            "contested: false\nconfidence: high\ncontradictions: []\n",
            "```\nTODO: code\n```\nA TODO list.",
            None,
        ),
    ],
)
def test_what_sends_a_page_to_be_revisited(folder, keys, body, reason):
    folder.write({**apiary(), "wiki/Hive.md": page("Hive", body, keys)})
    folder.write({"raw/new.md": "---\ningested: 2026-03-01\n---\nNews.\n"})
    assert listed(folder, "revisit", field="reason") == ([f"{reason}; 11 pages link to it"] if reason else [])


def test_a_page_ages_only_against_the_rest_and_a_move_is_no_edit(repo, monkeypatch):
    files = apiary()
    hive = files.pop("wiki/Hive.md")
    commit_on(repo, monkeypatch, "2020-01-01", {**files, "wiki/Hive.md": hive})
    assert listed(repo, "revisit") == []
    edited = {path: f"{text}More.\n" for path, text in files.items() if path.startswith("wiki/")}
    commit_on(repo, monkeypatch, "2020-06-01", {**edited, "wiki/Hive.md": None, "wiki/gear/Hive.md": hive})
    assert listed(repo, "revisit", field="reason") == [
        "unedited since 2020-01-01; 11 of the 11 pages that link to it are far newer"
    ]
    shallow = repo.clone("shallow", "--depth=1")
    assert listed(shallow, "revisit") == []
    assert len(shallow.json("health")["history"]) == 1


@pytest.mark.parametrize(
    ("body", "is_thin"),
    [
        ("A box.", True),
        ("养蜂的箱子。", True),
        ("蜂箱是养蜂人为蜜蜂准备的住所，里面有巢框。" * 5, False),
        ("ミツバチのための箱で、中に巣枠が入っています。" * 5, False),
        ("벌통은 꿀벌이 사는 집이다. " * 15, False),
        ("![[Frame]]", False),
        (f"<!-- {prose('note')} -->", True),
    ],
)
def test_thin_counts_the_words_of_any_script(folder, body, is_thin):
    folder.write({**apiary(), "wiki/Hive.md": f"# Hive\n\n{body}\n"})
    assert listed(folder, "thin") == ["wiki/Hive.md"] * is_thin


def test_uncited_is_for_a_folder_whose_other_pages_cite(folder):
    plans = {f"wiki/plans/{name}.md": page(name, keys="a: b\n") for name in ("Spring", "Autumn")}
    folder.write({**apiary(), **plans, "wiki/Hive.md": page("Hive", keys="sources: []\n")})
    folder.write({"wiki/Comb.md": page("Comb", "From https://example.org/comb.", "a: b\n")})
    assert listed(folder, "uncited") == ["wiki/Hive.md"]


def test_unused_sources_come_before_attachments_and_a_folder_is_one_item(folder):
    book = {f"raw/book/{number}.md": prose(f"chapter{number}", 400) for number in range(5)}
    pictures = {f"wiki/assets/{name}.png": b"\x89" * 90_000 for name in ("shown", "in css", "spare")}
    folder.write({**apiary(), **book, **pictures, "raw/paper.md": "A paper.\n", "raw/figure.png": b"\x89"})
    folder.write({"wiki/index.md": "![[shown.png]]\n", "style.css": "a { background: url(in%20css.png) }"})
    assert listed(folder, "unused") == ["raw/book/", "raw/paper.md", "wiki/assets/spare.png"]
    # Outside git, `kbcheck rm` would refuse.
    assert listed(folder, "unused", field="command") == [None] * 3


def test_a_source_outside_a_sparse_checkout_is_listed(repo):
    repo.commit({**apiary(), "raw/paper.md": "A paper.\n" * 200})
    repo.git("sparse-checkout", "set", "wiki")
    assert listed(repo, "unused", field="reason") == ["a source that no page cites (2 KB)"]


def test_a_source_of_a_kb_topic_is_unused_until_an_article_cites_it(folder):
    folder.write({"topic.yaml": "", "raw/a.md": source("[[b]]\n"), "raw/b.md": source("B.\n")})
    folder.write({"wiki/concepts/Hive.md": article("Hive", "From [[a]].\n")})
    assert listed(folder, "unused") == ["raw/b.md"]


def test_isolated_pages_and_islands_each_get_the_page_that_could_link(folder):
    folder.write(
        {
            **apiary(),
            "wiki/index.md": "[[Queen excluder]] [[Skep]] [[Mead]] [[Cask]] [[Quiet]]\n",
            "wiki/Queen excluder.md": page("Queen excluder"),
            "wiki/Frame.md": page("Frame", "Lay a queen excluder on top of the [[Hive]]."),
            "wiki/Skep.md": page("Skep", "It holds a [[Swarm]]."),
            "wiki/Mead.md": page("Mead", "In a [[Cask]]: nectara, nectarb and nectarc."),
            "wiki/Cask.md": page("Cask", "For [[Mead]]: nectara, nectarb and nectarc."),
            "wiki/Quiet.md": page("Quiet", "[[Hive]]", "kbcheck-ignore: [orphan]\n"),
        }
    )
    assert [(item["subject"], item["action"]) for item in folder.json("health")["lists"]["isolated"]] == [
        ("wiki/Queen excluder.md", "link to it from wiki/Frame.md, which names it on line 6"),
        ("wiki/Cask.md", "link to it from wiki/Nectar.md, whose words are most like its own"),
        ("wiki/Skep.md", "link to it from wiki/Swarm.md, which it links to"),
    ]


@pytest.mark.parametrize(
    ("one", "other", "is_pair"),
    [
        ("Bee diseases", "Diseases of the bee", True),
        ("エクストラクター", "エクストラクタ", True),
        ("Wax to honey", "Honey to wax", False),
        ("Hive with frames", "Hive without frames", False),
        ("C", "C++", False),
    ],
)
def test_similar_names(folder, one, other, is_pair):
    folder.write({**apiary(), **{f"wiki/{name}.md": page(name) for name in (one, other)}})
    assert len(listed(folder, "similar")) == is_pair


def test_a_copy_is_similar_and_pages_from_one_form_are_not(folder):
    forms = {f"wiki/{name}.md": prose("blank") for name in ("Ash", "Elm", "Oak")}
    folder.write({**apiary(), **forms, "wiki/Skep.md": prose("straw"), "wiki/Basket.md": prose("straw")})
    assert listed(folder, "similar", field="command") == ["kbcheck mv --merge wiki/Basket.md wiki/Skep.md"]


def test_variants_of_a_tag_in_frontmatter_and_text(folder):
    folder.write(
        {
            ".obsidian/app.json": "{}",
            "a.md": "---\ntags: [bee-disease, AI编程, サーバー, c++, css, 꿀 벌]\n---\nText.\n",
            "b.md": "---\ntags: [bee-disease, ＡＩ 编程, サーバ, c, cs, 꿀벌]\n---\nText.\n",
            "c.md": "On #Bee_Diseases, but not `#bee_disease`.\n",
        }
    )
    first, *rest = folder.json("health")["lists"]["tags"]
    assert (first["reason"], first["action"]) == (
        "on 2 pages, but `Bee_Diseases` on 1",
        "write `bee-disease` in c.md",
    )
    assert [item["subject"] for item in rest] == ["AI编程", "サーバ", "꿀벌"]


def test_every_command_works_as_printed_from_a_subfolder(repo):
    repo.commit(
        {
            **apiary(),
            "wiki/Wax.md": page("Wax", "Sold at [[Tom's stall]]."),
            "wiki/-blank.md": "# Blank\n",
            "wiki/Smokers.md": page("Smokers"),
            "wiki/old photo.png": b"\x89",
        }
    )
    repo.write({"wiki/uncommitted.png": b"\x89"})

    def commands():
        lists = repo.json("health", cwd="wiki")["lists"]
        return [item["command"] for items in lists.values() for item in items if item["command"]]

    printed = commands()
    assert len(printed) == 4
    for line in printed:
        result = repo.run(*shlex.split(line)[1:], cwd="wiki")
        assert result.code == 0, (line, result.err)
    assert commands() == []


def test_topics_are_judged_apart_and_a_path_selects_one(folder):
    for name, tag in (("bees", "mite"), ("ants", "Mites")):
        folder.write({f"{name}/{path}": text for path, text in apiary().items()})
        folder.write(
            {
                f"{name}/wiki/Hive.md": page(
                    "Hive", "[[Swarm]] [[Mead]]", f"tags: [{tag}]\nsources: [raw/talk.md]\n"
                )
            }
        )
    lists = folder.json("health")["lists"]
    assert {name: len(items) for name, items in lists.items() if items} == {"wanted": 2}
    assert listed(folder, "wanted", "ants", field="related") == [["ants/wiki/Hive.md"]]


def test_history_counts_what_a_check_of_each_commit_would(repo, monkeypatch):
    commit_on(repo, monkeypatch, "2026-01-01", {"notes.txt": "No wiki yet.\n"})
    first = commit_on(repo, monkeypatch, "2026-02-01", {"wiki/Hive.md": "[[Frame]] [[Comb]]\n"})
    findings = len(repo.findings())
    commit_on(repo, monkeypatch, "2026-03-01", {"wiki/Frame.md": "[[Hive]]\n", "wiki/Comb.md": "Wax.\n"})
    assert findings > len(repo.findings()) == 0
    assert repo.json("health")["history"] == [
        {"commit": first, "date": "2026-02-01", "pages": 1, "links": 0, "findings": findings},
        {"commit": None, "date": "2026-03-01", "pages": 3, "links": 3, "findings": 0},
    ]
    assert [
        one["pages"] for one in repo.clone("partial", "--filter=blob:none").json("health")["history"]
    ] == [3]


def test_limits_output_and_exit_codes(folder):
    links = " ".join(f"[[Plant {chr(97 + number)}]]" for number in range(26))
    folder.write({**apiary(), "wiki/index.md": f"{links} [[@bee \x1b[31m]]\n"})
    assert "(10 of 26)" in folder.run("health").out
    assert len(listed(folder, "wanted", "--limit", "2")) == 2
    assert folder.run("health", "--format", "markdown", "--limit", "1", "--output", "../out.md") == (
        0,
        "",
        "",
    )
    assert folder.read("../out.md").splitlines()[4:] == [
        "## wanted: pages that are linked to, and not written (26)",
        "",
        "- [ ] `Plant a`: 1 page links to it: `wiki/index.md`",
        "  - Next: write it, or remove the links: `kbcheck rm 'Plant a'`",
        "",
        "(+25 more; `--limit 0` shows all)",
    ]
    for wrong in (["nowhere"], ["--limit", "-1"], ["--output", "no/such/folder"]):
        assert folder.run("health", *wrong).code == 2


def test_a_date_before_the_pages_first_commit_does_not_age_it(repo, monkeypatch):
    files = {**apiary(), "wiki/Hive.md": page("Hive", keys="updated: 2019-01-01\n")}
    commit_on(repo, monkeypatch, "2020-01-01", files)
    assert listed(repo, "revisit") == []


def test_a_dated_record_does_not_age_and_a_summary_is_compared_first(repo, monkeypatch):
    links = "[[Hive]] [[2020-01-01-site]]"
    commit_on(
        repo, monkeypatch, "2020-01-01", {"wiki/Hive.md": page("Hive"), "wiki/2020-01-01-site.md": "A."}
    )
    commit_on(repo, monkeypatch, "2020-06-01", {"wiki/sources/talk.md": page("Talk", links)})
    commit_on(repo, monkeypatch, "2020-07-01", {f"wiki/{name}.md": page(name, links) for name in ("A", "B")})
    assert listed(repo, "revisit", field="action") == [
        "compare it with them, starting with wiki/sources/talk.md"
    ]


@pytest.mark.parametrize(
    ("target", "verb"),
    [("skep-concept", "mv"), ("gear/skep-straw-basket", "mv"), ("skep-weaving", "rm")],
)
def test_a_wanted_name_that_only_pads_that_of_a_page_is_sent_there(repo, target, verb):
    skep = page("Skep: a basket of straw")
    repo.commit({**apiary(), "wiki/gear/skep.md": skep, "wiki/Wax.md": page("Wax", f"In a [[{target}]].")})
    [words] = map(shlex.split, listed(repo, "wanted", field="command"))
    assert (words[1], repo.run(*words[1:]).code, repo.found("dead-link")) == (verb, 0, [])


def test_a_links_example_is_not_wanted(folder):
    folder.write({**apiary(), "wiki/Wax.md": page("Wax", "Each entry ends in [[related-page]].")})
    assert listed(folder, "wanted") == []


def test_a_source_that_was_read_under_another_name_is_not_unused(folder):
    series = [f"raw/A year with bees, part {number}.pdf" for number in (1, 2)]
    folder.write(
        {
            **apiary(),
            **{path: path for path in (*series, "raw/Mail - How to catch a swarm _ Blog.pdf", "raw/TODO.md")},
            "raw/talk (1).md": "A talk.\n",
            "wiki/sources/lee.md": page("How to catch a swarm (Lee)"),
            "wiki/sources/kim.md": page("A year with bees"),
        }
    )
    assert listed(folder, "unused") == series


def test_an_isolated_page_goes_to_the_page_that_its_title_names(folder):
    folder.write({**apiary(), "wiki/stand.md": page("Hive stand", "[[Hive]] [[Frame]] [[Smoker]]")})
    assert listed(folder, "isolated", field="related") == [["wiki/Hive.md"]]


@pytest.mark.parametrize(("stubs", "is_thin"), [(1, True), (6, False)])
def test_a_stub_among_long_pages_is_thin_though_no_page_links_to_it(folder, stubs, is_thin):
    short = {f"wiki/Stub {n}.md": f"# Stub {n}\n\n{prose(f'stub{n}', 20)}" for n in range(stubs)}
    folder.write({**apiary(), **short})
    assert listed(folder, "thin") == list(short) * is_thin


def test_an_empty_heading_or_a_chance_key_names_no_source(folder):
    ends = {
        "Comb": "## Sources\n",
        "Drone": "## Sources\n\n- None yet.\n\n## See also\n\nMore.\n",
        "Queen": "## Sources\n\n### Books\n\n- Lee, 1990\n",
    }
    folder.write({**apiary(), "wiki/Hive.md": page("Hive", keys="preferred_name: Box\n")})
    folder.write({f"wiki/{name}.md": f"{page(name, keys='')}\n{end}" for name, end in ends.items()})
    assert listed(folder, "uncited") == ["wiki/Hive.md", "wiki/Comb.md", "wiki/Drone.md"]


def test_one_page_of_two_is_no_habit_of_not_citing(folder):
    folder.write({**apiary(), "wiki/people/Lee.md": page("Lee"), "wiki/people/Kim.md": page("Kim", keys="")})
    assert listed(folder, "uncited") == ["wiki/people/Kim.md"]


def test_a_todo_counts_wherever_it_is_a_mark(folder):
    marks = {
        "Comb": "It has six sides. TODO: check.",
        "Drone": "TODO verify the numbers",
        "Frame": "It is wood (TODO: which?) and wire.",
        "Queen": "She lives for [TODO] years.",
        "Swarm": "- [ ] TODO: the summer",
    }
    words = {"Brood": "TODO lists help. See [[TODO]], a TODO app, or [TODO](Hive.md). Write `TODO: x`."}
    folder.write(apiary())
    folder.write({f"wiki/{name}.md": page(name, body) for name, body in (marks | words).items()})
    assert sorted(listed(folder, "revisit")) == [f"wiki/{name}.md" for name in marks]


@pytest.mark.parametrize(("count", "related"), [(1, [["raw/0.md"]]), (5, [])])
def test_a_page_is_older_than_a_source_that_a_later_commit_changes(repo, monkeypatch, count, related):
    sources = [f"raw/{number}.md" for number in range(count)]
    hive = page("Hive", keys=f"sources: [{', '.join(sources)}]\n")
    commit_on(repo, monkeypatch, "2020-01-01", {**apiary(), "wiki/Hive.md": hive, **{s: s for s in sources}})
    commit_on(repo, monkeypatch, "2020-01-20", {path: f"{path}, revised" for path in sources})
    assert listed(repo, "revisit", field="related") == related


def test_a_document_is_an_attachment_only_in_a_folder_for_those(folder):
    names = ("wiki/assets/plan.pdf", "wiki/assets/shown.pdf", "wiki/books/kept.pdf")
    folder.write({**apiary(), **{name: name for name in names}, "wiki/index.md": "![[shown.pdf]]\n"})
    assert listed(folder, "unused") == ["wiki/assets/plan.pdf"]


@pytest.mark.parametrize("key", ["updated", "created"])
def test_a_source_is_newer_by_its_own_date_but_not_for_being_committed_late(repo, monkeypatch, key):
    hive = page("Hive", keys="updated: 2020-01-01\nsources: [raw/late.md, raw/new.md]\n")
    new = f"---\n{key}: 2020-01-05\n---\nNews.\n"
    commit_on(repo, monkeypatch, "2020-01-10", {**apiary(), "wiki/Hive.md": hive, "raw/new.md": new})
    commit_on(repo, monkeypatch, "2020-01-20", {"raw/late.md": "A letter.\n"})
    assert listed(repo, "revisit", field="related") == [["raw/new.md"]]


def test_a_sites_signpost_and_a_dated_announcement_are_not_thin(folder):
    pages = {path.replace("wiki/", "docs/"): text for path, text in apiary().items() if "wiki/" in path}
    folder.write({**pages, "docs/Moved.md": prose("moved", 20), "docs/2020-01-01-fair.md": prose("fair", 20)})
    assert listed(folder, "thin") == ["docs/Moved.md"]
    folder.write({"mkdocs.yml": "site_name: Bees\n"})
    assert listed(folder, "thin") == []
