import pytest

LOG = "---\nupdated: 2026-05-01\n---\n# Log\n\n## One\n- a\n\n## Two\n- b\n"
TALK, PDF = "A talk.\nOn hives.\nAnd shade.\nAnd sun.\n", b"%PDF\0\r\n1"
FILES = {
    "kbcheck.toml": 'immutable = ["raw/", "/legal/"]\nappend-only = ["log.md"]\nexclude = ["legal/"]\n',
    "bees/wiki/Hive.md": "A box.\n",
    "bees/wiki/log.md": LOG,
    "bees/raw/talk.md": TALK,
    "bees/raw/paper.pdf": PDF,
    "legal/terms.txt": "Terms.\n",
}


def reported(repo, change):
    repo.commit(FILES)
    fields = {"fields": ("path", "reason", "severity")}
    on_disk = repo.write(change).found("protected-file", "--changed", **fields)
    assert repo.stage().found("protected-file", "--staged", **fields) == on_disk
    assert not on_disk or repo.run("--staged").code == 1
    return on_disk


@pytest.mark.parametrize(
    "change",
    [
        {"bees/raw/talk.md": TALK.replace("\n", "\r\n"), "bees/wiki/log.md": LOG.replace("\n", "\r\n")},
        {"bees/raw/talk.md": None, "bees/raw/2026/lecture.md": TALK.replace("\n", "\r\n")},
        {"bees/raw/paper.pdf": None, "bees/raw/old/study.pdf": PDF, "bees/raw/new.md": "New.\n"},
        {"bees/wiki/log.md": LOG.replace("05-01", "05-02") + "\n## Three\n- a"},
        {"bees/wiki/log.md": LOG.replace("## One", "## Zero\n- b\n\n## One")},
        {"bees/wiki/log.md": "# Log\n", "bees/wiki/log-2026.md": LOG},
    ],
)
def test_what_is_allowed(change, repo):
    assert reported(repo, change) == []


@pytest.mark.parametrize(
    ("path", "content", "reason"),
    [
        ("bees/raw/talk.md", TALK + "More.\n", "immutable"),
        ("bees/raw/talk.md", None, "immutable"),
        ("bees/raw/paper.pdf", PDF.replace(b"\r", b""), "immutable"),
        ("legal/terms.txt", None, "immutable"),
        ("bees/wiki/log.md", LOG.replace("- a\n", ""), "append-only"),
        ("bees/wiki/log.md", LOG.replace("- b", "- b and c"), "append-only"),
        ("bees/wiki/log.md", LOG.replace("## One\n- a\n", "") + "## One\n- a\n", "append-only"),
        ("bees/wiki/log.md", None, "append-only"),
    ],
)
def test_what_is_not(path, content, reason, repo):
    assert reported(repo, {path: content}) == [(path, reason, "error")]


def test_a_move_hides_no_edit(repo):
    change = {"bees/raw/talk.md": None, "bees/talk.md": TALK + "More.\n"}
    assert reported(repo, change) == [("bees/talk.md", "immutable", "error")]


def test_deleting_the_whole_topic(repo):
    found = reported(repo, {path: None for path in FILES if path.startswith("bees/")})
    assert [path for path, _, _ in found] == ["bees/raw/paper.pdf", "bees/raw/talk.md", "bees/wiki/log.md"]
    assert repo.run("--staged", "--ignore", "protected-file").code == 0


def test_no_fix_touches_a_protected_file(repo):
    page = "| a |\n|---|\n| [[Hive|box]] |\n"
    repo.commit({"kbcheck.toml": 'immutable = ["Old.md"]\n', "wiki/Hive.md": "A box.\n", "wiki/Old.md": page})
    assert repo.found("table-pipe", "--fix", fields="fix") == [None]
    assert repo.read("wiki/Old.md") == page
