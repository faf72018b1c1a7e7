"""Sources outside kb topics, however a wiki cites and dates them."""

import pytest

from kbcheck.text.dates import day_of

TALK = "---\ningestedAt: 2026-06-01T09:30:00.000Z\nurl: https://www.bees.test/talk/\n---\nHives need shade.\n"
OTHER = {"raw/paper.md": "A paper.\n", "wiki/Wax.md": "A fat.^[paper.md]\n"}
CITATIONS = [
    ("sources: [talk.md]", ""),
    ('sources: ["[[talk]]"]', ""),
    ("source_file: raw/2026/talk.md", ""),
    ("source_path: raw/2026/talk.md", ""),
    ("raw_path: raw/2026/talk.md", ""),
    ("raw_paths: [raw/2026/talk.md]", ""),
    ("", "^[talk.md]"),
    ("", "^[paper.md, talk.md:1-2]"),
    ("", "^[raw/2026/talk.md#L1-L2]"),
]


def page(head, body=""):
    return {"wiki/Hive.md": f"---\nlast_updated: 4 May 2026\n{head}\n---\nA box.{body}\n"}


@pytest.mark.parametrize(("head", "body"), CITATIONS)
def test_every_rule_reads_every_way_to_cite(head, body, repo):
    repo.commit(OTHER | page(head, body) | {"raw/2026/talk.md": TALK})
    assert repo.found("outdated-article", fields=("line", "subject")) == [(2, "raw/2026/talk.md")]
    assert repo.found("uningested-source") == repo.found("missing-source") == []
    repo.stage({"raw/2026/talk.md": TALK.replace("shade", "sun")})
    assert repo.found("source-changed", "--staged", fields="path") == ["raw/2026/talk.md"]
    repo.stage({"raw/2026/talk.md": None})
    assert repo.found("missing-source", "--staged", fields="path") == ["wiki/Hive.md"]
    assert repo.found("dead-link", "--staged") == []


def test_what_names_no_file_is_no_citation(folder):
    body = (
        "^[inferred] ^[As told in notes.md] ^[https://bees.test/a.html] `^[gone.md]` x^[a.md](https://a.test)"
    )
    assert folder.write(OTHER | page("tags: [bees]", body)).found("missing-source") == []


@pytest.mark.parametrize(
    "files",
    [
        page("sources: [https://bees.test/talk]"),
        page("source: talk.md"),
        page("", " As said (source: talk.md §3, paper.md p.5)."),
        page("source: raw/2026/talk.pdf"),
        page("source: raw/old/talk.md"),
        page("", " From `raw/2026/talk.md`."),
        {"wiki/sources/source-talk.md": "In short.\n"},
    ],
)
def test_a_source_may_be_cited_without_a_link(files, repo):
    repo.commit(OTHER | files | {"raw/2026/talk.md": TALK})
    assert repo.found("uningested-source") == []
    repo.stage(dict.fromkeys(files))
    assert repo.found("uningested-source", "--staged", fields="path") == ["raw/2026/talk.md"]


def test_what_is_no_uningested_source(folder):
    others = ["raw/README.md", "raw/paper.pdf", "raw/a.png"]
    assert folder.write(OTHER | dict.fromkeys(others, "Text.\n")).found("uningested-source") == []


@pytest.mark.parametrize("name", ["I hated wax, so I built combs.md", "Ants, bees, and wasps.md"])
def test_a_name_that_yaml_splits_at_its_commas_is_told_to_use_quotes(name, folder):
    folder.write(OTHER | page(f"sources: [paper.md, {name}, gone.md]") | {f"raw/{name}": "A post.\n"})
    assert folder.found("missing-source", fields="help") == [
        f"put `{name}` in quotes: a comma ends an item of the list",
        "add the source, or correct or remove the entry",
    ]


@pytest.mark.parametrize(
    "written",
    [
        *(
            "2026-05-14",
            "2026-05-14 10:30",
            "2026/5/14",
            "2026.05.14",
            "2026年5月14日",
            "2026년 5월 14일",
            20260514,
        ),
        *(
            "14.05.2026",
            "14/05/2026",
            "5/14/2026",
            "May 14, 2026",
            "14th May 2026",
            "Thu, 14 May 2026 10:00 GMT",
        ),
        *("14. Mai 2026", "14 de mayo de 2026", "[[2026-05-14]]"),
    ],
)
def test_dates_as_people_write_them(written):
    assert day_of(written) == "2026-05-14"


@pytest.mark.parametrize(
    "written", ["04/05/2026", "04-05-2026", "2026-05", "2026-02-30", "1 jui 2026", "soon", True]
)
def test_a_date_is_not_guessed(written):
    assert day_of(written) == ""


def test_the_entry_for_a_renamed_folder_says_so(repo):
    texts = {f"{name}.md": f"All about the {name}.\n" for name in ("comb", "drone", "swarm")}
    repo.commit({f"raw/{name}": text for name, text in texts.items()})
    repo.commit(page(f"sources: [{', '.join(f'raw/{name}' for name in texts)}]"))
    repo.git("mv", "raw", "01a-raw")
    repo.commit()
    said = repo.run().out
    assert "3 sources are cited in `raw/`, and were moved to `01a-raw/`" in said
    assert ".gitignore" not in said


def test_a_sequel_is_not_cited_with_its_first_part(folder):
    files = {f"raw/winter-feeding-guide{part}.md": f"Part{part}.\n" for part in ("", "-part-2")}
    folder.write(
        files | {"wiki/sources/winter-feeding-guide.md": "---\nsource: raw/winter-feeding-guide\n---\n"}
    )
    assert folder.found("uningested-source", fields="path") == ["raw/winter-feeding-guide-part-2.md"]


def test_a_name_may_have_an_ending_inside(folder):
    files = {"raw/README.md at main.md": "A tool.\n", "wiki/log.md": "- From `raw/README.md at main.md`\n"}
    assert folder.write(OTHER | files).found("uningested-source") == []


@pytest.mark.parametrize(
    ("captured", "cited", "is_same"),
    [
        ("watch?v=a&utm_source=feed", "watch?v=a", True),
        ("feeding?fbclid=1", "feeding", True),
        ("watch?v=a", "watch?v=b", False),
        ("view-2.php?id=1", "view-2.php?id=2", False),
    ],
)
def test_a_query_counts_only_where_it_names_the_page(captured, cited, is_same, folder):
    folder.write(OTHER | {"raw/a.md": f"---\nurl: https://bees.test/{captured}\n---\nA post.\n"})
    assert bool(folder.write(page(f"url: https://bees.test/{cited}")).found("uningested-source")) != is_same


def test_half_a_name_is_told_to_use_quotes_though_the_file_is_gone(folder):
    folder.write(OTHER | page("sources: [paper.md, web-search, gone.md, I hated wax, so I left.md]"))
    assert folder.found("missing-source", fields="help") == [
        "add the source, or correct or remove the entry",
        "if `I hated wax, so I left.md` is one name, put it in quotes: a comma ends an item of the list",
    ]


def test_sources_that_moved_to_another_inner_folder_are_one_entry(repo):
    texts = {f"{name}.md": f"All about the {name}.\n" for name in ("comb", "drone", "swarm")}
    repo.commit({f"raw/new/{name}": text for name, text in texts.items()})
    repo.commit(page(f"sources: [{', '.join(f'raw/new/{name}' for name in texts)}]"))
    repo.git("mv", "raw/new", "raw/done")
    repo.commit()
    assert "3 sources are cited in `raw/new/`, and were moved to `raw/done/`" in repo.run().out
    assert repo.found("missing-source", "--fix", "--unsafe-fixes") == []


def test_a_comma_in_brackets_does_not_part_two_names(folder):
    name = "raw/Bees (shop.org, mirror.org, copy.org).md"
    assert (
        folder.write(OTHER | page(f"source_path: {name}") | {name: "A book.\n"}).found("missing-source") == []
    )
    folder.write(page("source_path: paper.md, gone (2).md"))
    assert folder.found("missing-source", fields="subject") == ["gone (2).md"]


@pytest.mark.parametrize(
    ("files", "cited"),
    [
        (["raw/12-comb.pdf", "raw/12-comb.txt"], "raw/12-comb.txt"),
        (["raw/12-comb.pdf", "raw/12-comb.txt"], "raw/12-comb.pdf"),
        (["raw/12-comb.pdf", "raw/text/12-comb.md"], "raw/12-comb.pdf"),
    ],
)
def test_a_work_is_cited_in_all_its_formats(files, cited, folder):
    folder.write(OTHER | dict.fromkeys([*files, "raw/drone.pdf"], "Text.\n") | page(f"sources: [{cited}]"))
    assert folder.found("uningested-source", fields="path") == ["raw/drone.pdf"]


def test_a_list_may_give_the_folder_only_once(repo):
    files = {f"raw/talks/part-{number}.md": f"Part {number}.\n" for number in (1, 2, 3)}
    repo.commit(files | page("", " From `raw/talks/part-1.md`, `part-2.md`."))
    assert repo.found("uningested-source", fields="path") == ["raw/talks/part-3.md"]
    repo.stage(page("", " From `raw/talks/part-1.md`."))
    assert repo.found("uningested-source", "--staged", fields="path") == ["raw/talks/part-2.md"]


def test_a_slug_reaches_its_source_before_the_page_of_that_name(folder):
    entries = "winter-hive-feeding, summer-hive-feeding"
    summary = {"wiki/winter-hive-feeding.md": f"---\nsources: [{entries}]\n---\nSugar.\n"}
    folder.write(summary | {"raw/Winter Hive Feeding.pdf": "Text.\n"})
    assert folder.found("missing-source", fields="subject") == ["summer-hive-feeding"]


def test_a_path_may_start_in_the_source_folder_and_be_ignored(repo):
    repo.commit(OTHER | page("sources: [papers/a.pdf, talks/b.pdf]") | {".gitignore": "raw/papers/\n"})
    assert repo.found("missing-source", fields="subject") == ["talks/b.pdf"]


def test_articles_behind_one_days_captures_are_one_entry(folder):
    text = page("sources: [talk.md]")["wiki/Hive.md"]
    folder.write({f"wiki/p{number}.md": text for number in range(10)} | {"raw/talk.md": TALK})
    assert "10 citations are of sources captured on 2026-06-01" in folder.run().out


def test_a_source_may_be_cited_by_its_id(repo):
    repo.commit(
        OTHER | page("sources: [src-talk-1]") | {"raw/talk.md": "---\nid: src-talk-1\n---\nA talk.\n"}
    )
    assert repo.found("missing-source") == repo.found("uningested-source") == []
    repo.stage({"raw/talk.md": "---\nid: src-talk-2\n---\nA talk.\n"})
    assert repo.found("missing-source", "--staged", fields="subject") == ["src-talk-1"]
    repo.stage({"raw/talk.md": None})
    assert repo.found("missing-source", "--staged", fields="subject") == ["src-talk-1"]


def test_a_value_that_a_source_breaks_in_two_is_not_invalid(folder):
    text = "Email: ann@bees. ru\n\narXiv:2408.033\n14\n\narXiv:2408.034\n2. Next\n"
    folder.write(OTHER | {"raw/talk.md": text, "wiki/a.md": text})
    assert folder.found("invalid-fact", "raw", fields="subject") == ["2408.034"]
    assert folder.found("invalid-fact", "wiki", fields="subject") == ["ann@bees", "2408.033", "2408.034"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("how-to-keep-bees-in-the-winter-part-1.md", "how-to-keep-bees-in-the-winter-part-2.md"),
        ("annual-hive-report-2024.md", "annual-hive-report-2025.md"),
        ("2024/report.pdf", "2025/report.docx"),
    ],
)
def test_a_summary_that_names_its_file_cites_no_other(first, second, folder):
    name = first.rpartition("/")[2].rpartition(".")[0] if "-" in first else "first"
    summary = {f"wiki/sources/{name}.md": f"---\nsources: [raw/{first}]\n---\nText.\n"}
    folder.write(summary | {f"raw/{first}": "One.\n", f"raw/{second}": "Two.\n"})
    assert folder.found("uningested-source", fields="path") == [f"raw/{second}"]


def test_a_log_may_name_what_was_not_ingested(folder):
    log = "## [2026-01-02] ingest failed | talk\nTo read: https://bees.test/talk\n"
    folder.write(OTHER | {"raw/talk.md": TALK, "wiki/log.md": log})
    assert folder.found("uningested-source", fields="path") == ["raw/talk.md"]


def test_a_stem_cites_the_summary_of_that_name(folder):
    folder.write(page("sources: [talk]") | {"raw/talk.pdf": "A talk.\n", "wiki/sources/talk.md": TALK})
    assert folder.found("outdated-article", fields="subject") == ["wiki/sources/talk.md"]


def test_a_bare_name_may_be_ignored_beside_committed_sources(repo):
    ignores = {".gitignore": "raw/**/*.md\n!raw/kept/*.md\n", "raw/kept/a.md": "Kept.\n"}
    repo.commit(page("sources: [talk.md]") | ignores)
    assert repo.found("missing-source") == []
    assert repo.write({"raw/other.md": "Here.\n"}).found("missing-source", fields="subject") == ["talk.md"]


def test_each_half_of_a_split_name_is_told_to_use_quotes(folder):
    folder.write(page("sources: [raw/Bees, Wasps.md]") | {"raw/Bees, Wasps.md": "Text.\n"})
    assert ["in quotes" in one for one in folder.found("missing-source", fields="help")] == [True, True]


@pytest.mark.parametrize("entry", ["talk", '"[[talk]]"'])
def test_a_summary_may_cite_itself_as_others_do(entry, repo):
    repo.commit(
        OTHER | {"wiki/sources/talk.md": f"---\nsources: [{entry}]\n---\nText.\n", "raw/talk.md": "A.\n"}
    )
    assert repo.stage({"raw/talk.md": None}).found("missing-source", "--staged", fields="subject") == ["talk"]
    repo.commit()
    assert repo.found("missing-source") == []


def test_a_merge_keeps_a_list_of_ids(repo):
    pages = {f"wiki/{name}.md": f"---\nid: water.{name}\n---\nDrops of {name}.\n" for name in ("dew", "mist")}
    repo.commit(pages | page("related: [water.dew]\nsources: [water.dew]"))
    repo.run("mv", "--merge", "wiki/dew.md", "wiki/mist.md")
    assert "related: [water.mist]\nsources: [water.mist]" in repo.read("wiki/Hive.md")


def test_a_sources_name_may_hold_a_hash(folder):
    folder.write(page("sources:\n- raw/Bees#1.txt\n- raw/Wasps #2.txt") | {"raw/Bees#1.txt": "A.\n"})
    assert [(one["subject"], "in quotes" in one["help"]) for one in folder.findings("missing-source")] == [
        ("raw/Wasps", True)
    ]


@pytest.mark.parametrize("count", [9, 10, 40])
def test_every_uncited_source_is_reported_however_many(count, folder):
    folder.write({f"raw/talks/s{n}.md": f"Talk {n}.\n" for n in range(count)} | {"wiki/Hive.md": "A box.\n"})
    assert len(folder.findings("uningested-source")) == count
    assert folder.run().out.count("notice uningested-source") == 1


def test_a_name_with_spaces_is_cited_in_a_sentence(folder):
    files = {"raw/Winter feeding, part 1.md": "One.\n", "raw/Winter feeding, part 2.md": "Two.\n"}
    folder.write(files | page("", " See the file Winter feeding, part 1.md for more."))
    assert folder.found("uningested-source", fields="path") == ["raw/Winter feeding, part 2.md"]


def test_a_path_cites_no_namesake_in_another_folder(folder):
    folder.write({"raw/a/notes.md": "A.\n", "raw/b/notes.md": "B.\n"} | page("", " From `raw/a/notes.md`."))
    assert folder.found("uningested-source", fields="path") == ["raw/b/notes.md"]


def test_captured_html_is_a_source_but_not_what_a_browser_saves_beside_it(folder):
    files = ["raw/a.html", "raw/b.html", "raw/b_files/frame.html", "raw/c.htm", "raw/d.html", "raw/d.md"]
    folder.write(OTHER | dict.fromkeys(files, "<p>Text.</p>\n") | page("sources: [raw/a.html, raw/d.md]"))
    assert folder.found("uningested-source", fields="path") == ["raw/b.html", "raw/c.htm"]


@pytest.mark.parametrize(
    ("head", "is_missing"),
    [
        ("source: raw/lecture.md", True),
        ("origin:\n  file: raw/lecture.pdf", True),
        ("source: raw/paper.md", False),
        ("source: lecture.md", False),
        ("source: raw/cache/lecture.md", False),
        ("covers: raw/*.md", False),
    ],
)
def test_a_path_into_the_sources_cites_one_under_any_key(repo, head, is_missing):
    repo.commit(OTHER | page(head) | {".gitignore": "raw/cache/\n"})
    assert repo.found("missing-source", fields="severity") == ["warning"] * is_missing


def test_a_source_may_lie_in_a_submodule_that_is_not_here(repo):
    repo.commit(OTHER | page("sources: [design/frames.md]"))
    (repo / "raw/code").mkdir()
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},raw/code")
    assert repo.found("missing-source", fields="help")[0].startswith(
        "unless it lies in raw/code/, a submodule"
    )
