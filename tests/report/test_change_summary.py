import pytest
from markdown_it import MarkdownIt

from tests.rules.test_lost_content import chinese, prose

FILES = {
    "CLAUDE.md": "Write well.\n",
    "raw/talk.md": "A talk.\n",
    "wiki/Hive.md": prose(1, 100),
    "wiki/Smoker.md": "---\nupdated: 2026-01-01\n---\nOne two three.\nFour five.\n",
    "wiki/Veil.md": prose(2, 30),
    "wiki/Frame.md": prose(3, 50),
    "wiki/蜂.md": chinese(1, 20),
}
CHANGE = {
    "kbcheck.toml": '# Ours.\nignore = ["orphan"]\n',
    "raw/study.md": "A study.\n",
    "raw/paper.pdf": b"%PDF\0",
    "raw/idle.md": "Unread.\n",
    "wiki/Hive.md": prose(1, 100)[:60],
    "wiki/Smoker.md": "---\nupdated: 2026-02-01\n---\r\nFour five.\r\nOne three. See [[study]].\r\n",
    "wiki/Veil.md": None,
    "wiki/Frame.md": None,
    "wiki/gear/Frame.md": prose(3, 50),
    "wiki/蜂.md": chinese(1, 20) + "蜜蜂住在蜂箱",
    "wiki/Wax.md": "---\nsources: [raw/paper.pdf]\nkbcheck-ignore: [dead-anchor]\n---\nFrom raw/study.md too.\n",
    "wiki/wax.png": b"\0",
}


def item(path, gained, lost, role="article", **more):
    return {"path": path, "role": role, "words_gained": gained, "words_lost": lost, **more}


def job_summary(repo, monkeypatch, tmp_path):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    repo.run("--staged", "--format", "github")
    return (tmp_path / "summary.md").read_text(encoding="utf-8")


def test_json_is_the_same_in_every_kind_of_run(repo):
    repo.commit(FILES)
    change = repo.write(CHANGE).json("--changed")["summary"]["change"]
    assert change == {
        "added": [
            item("raw/idle.md", 1, 0, "source", cited_by=[]),
            item("raw/paper.pdf", 0, 0, "source", cited_by=["wiki/Wax.md"]),
            item("raw/study.md", 2, 0, "source", cited_by=["wiki/Smoker.md", "wiki/Wax.md"]),
            item("wiki/Wax.md", 3, 0),
        ],
        "edited": [item("wiki/Hive.md", 0, 90), item("wiki/Smoker.md", 2, 1), item("wiki/蜂.md", 3, 0)],
        "moved": [item("wiki/gear/Frame.md", 0, 0, old_path="wiki/Frame.md")],
        "removed": [item("wiki/Veil.md", 0, 30)],
        "relaxed": [
            {"path": "kbcheck.toml", "line": 2, "setting": "ignore", "message": "`ignore` gains `orphan`"},
            {
                "path": "wiki/Wax.md",
                "line": 3,
                "setting": "kbcheck-ignore",
                "message": "`kbcheck-ignore` gains `dead-anchor`",
            },
        ],
    }
    assert repo.stage().json("--staged", "--no-cache", "--select", "dead-link")["summary"]["change"] == change
    repo.commit()
    assert repo.json("--from-ref", "HEAD^")["summary"]["change"] == change
    assert repo.json("--staged")["summary"]["change"] == {kind: [] for kind in change}
    assert "change" not in repo.json()["summary"]


def test_the_text_has_it_in_two_lines(repo):
    repo.commit(FILES)
    lines = repo.stage(CHANGE).run("--staged").out.splitlines()
    assert [line for line in lines if line.startswith(("This change", "Read first"))] == [
        "This change: 1 page added, 3 edited, 1 moved, 1 removed (8 words gained, 121 lost); "
        "3 sources added and taken up by 2 pages; 2 checks relaxed",
        "Read first: kbcheck.toml (`ignore` gains `orphan`), wiki/Hive.md (shortened, 90 words lost), "
        "wiki/Veil.md (removed, 30 words) (+2 more)",
    ]


def test_the_job_summary_opens_with_it(repo, monkeypatch, tmp_path):
    repo.commit(FILES)
    repo.stage({**CHANGE, "CLAUDE.md": "Write badly.\n", "raw/talk.md": "A chat.\n"})
    first = job_summary(repo, monkeypatch, tmp_path).split("\n### ")[1]
    assert first.startswith("What this change does\n")
    assert [line.split("`")[1] for line in first.splitlines() if line.startswith("- ")] == [
        *("kbcheck.toml", "raw/talk.md", "wiki/Hive.md", "wiki/Veil.md"),
        *("wiki/Wax.md", "CLAUDE.md", "raw/idle.md"),
    ]
    assert "| `wiki/gear/Frame.md` | moved from `wiki/Frame.md` | 0 | 0 |" in first
    assert "| `raw/study.md` | added | `wiki/Smoker.md`, `wiki/Wax.md` |" in first


def test_long_lists_are_cut_and_each_finding_has_a_row(repo, monkeypatch, tmp_path):
    repo.commit(FILES)
    repo.stage({f"wiki/p{number}.md": f"Page {number}: [[Gone]]\n" for number in range(40)})
    text = job_summary(repo, monkeypatch, tmp_path)
    assert "| (+15 more) | added |" in text
    assert text.count("| error `dead-link` |") == 40


def test_names_and_settings_stay_text(repo, monkeypatch, tmp_path):
    repo.commit({**FILES, "wiki/<b>@me|x.md": "Old.\n"})
    repo.stage({"wiki/<b>@me|x.md": None, "kbcheck.toml": 'exclude = ["` <img> @you `"]'})
    text = job_summary(repo, monkeypatch, tmp_path)
    assert "| `wiki/<b>@me\\|x.md` | removed |" in text
    html = MarkdownIt().enable("table").render(text)
    assert "&lt;img&gt;" in html
    assert "<img" not in html
    assert "<b>" not in html


KEYS = "---\nsources: [raw/talk.md]\ntags: [bees]\n---\n"
BODY = f"# Hive\n\n{prose(1, 60)}\n## A\n\n[[Veil]], [[Frame]] and [a](Smoker.md)\n\n## B\n"


@pytest.mark.parametrize(
    ("change", "concern"),
    [
        ({"wiki/Hive.md": KEYS.replace("raw/talk.md", "") + BODY}, "wiki/Hive.md (loses its `sources`)"),
        ({"wiki/Hive.md": KEYS.replace("tags", "topics") + BODY}, None),
        ({"wiki/Hive.md": f"{KEYS}```markdown\n{BODY}```\n"}, "wiki/Hive.md (loses 3 of its 3 links)"),
        ({"wiki/Hive.md": KEYS + BODY.replace("\n", " ")}, "wiki/Hive.md (loses 2 of its 3 headings)"),
        ({"wiki/Hive.md": KEYS + BODY + prose(1, 60)}, "wiki/Hive.md (repeats 60 words)"),
        ({"wiki/Hive.md": KEYS + BODY + prose(7, 60)}, None),
        ({"wiki/Hive.md": (KEYS + BODY).replace("\n", "\r\n")}, None),
        (
            {"wiki/Hive.md": KEYS + BODY.replace(prose(1, 60), prose(7, 60))},
            "wiki/Hive.md (rewritten, 60 words gained, 60 lost)",
        ),
        ({"wiki/Hive.md": KEYS.replace("tags: [bees]", "tag: bees") + BODY}, None),
        (
            {
                "wiki/Hive.md": KEYS
                + BODY
                + "".join(f"Run `{n}` to weigh the hive in the autumn.\n" for n in range(9))
            },
            None,
        ),
        ({"raw/paper.pdf": "404 Not Found"}, "raw/paper.pdf (source edited)"),
        (
            {"wiki/Veil.md": None, "wiki/templates/Veil.md": FILES["wiki/Veil.md"]},
            "wiki/templates/Veil.md (moved to where its links are not checked)",
        ),
        ({"kbcheck.toml": 'dialect = "logseq"\n'}, "kbcheck.toml (`dialect` becomes logseq)"),
        ({"kbcheck.toml": 'layout = "notes"\n'}, "kbcheck.toml (`layout` becomes notes)"),
    ],
)
def test_damage_that_keeps_the_count_of_words_is_read_first(repo, change, concern):
    repo.commit(FILES | {"wiki/Hive.md": KEYS + BODY, "raw/paper.pdf": b"%PDF\0"})
    lines = repo.stage(change).run("--staged").out.splitlines()
    assert [line for line in lines if line.startswith("Read first")] == [f"Read first: {concern}"] * bool(
        concern
    )
