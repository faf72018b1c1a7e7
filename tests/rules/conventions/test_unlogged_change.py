import pytest

RULE = "unlogged-change"
LOG = "---\nupdated: 2026-05-01\n---\n- Added Hive.\n"
FILES = {
    "kbcheck.toml": 'log = "bees/wiki/log.md"\n',
    "bees/raw/talk.md": "A talk.\n",
    "bees/wiki/Hive.md": "A box.\n",
    "bees/wiki/log.md": LOG,
    "wasps/raw/talk.md": "Another talk.\n",
    "wasps/wiki/Nest.md": "Paper.\n",
}
NEW = {"bees/wiki/Smoker.md": "A can.\n"}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (NEW, "adds wiki/Smoker.md, and this log gains no line"),
        ({"bees/raw/paper.pdf": b"%PDF\0"}, "adds raw/paper.pdf"),
        ({"bees/raw/talk.md": None}, "removes raw/talk.md"),
        ({**NEW, "bees/wiki/log.md": LOG.replace("05-01", "05-02").replace("\n", "\r\n") + "\n"}, "no line"),
        ({**NEW, "bees/wiki/log.md": None}, "is missing"),
        ({**NEW, "bees/wiki/log.md": LOG + "- Added Smoker.\n"}, None),
        ({"bees/wiki/Hive.md": "A white box.\n"}, None),
        ({"bees/wiki/Hive.md": None, "bees/wiki/gear/Hive.md": "Boxes, stacked.\n"}, None),
        ({"bees/wiki/index.md": "- [[Hive]]\n", "bees/raw/assets/hive.png": b"\0"}, None),
        ({"wasps/wiki/Sting.md": "It hurts.\n"}, None),
        ({**NEW, "kbcheck.toml": ""}, None),
    ],
)
def test_what_needs_an_entry(change, words, repo):
    repo.commit(FILES)
    found = repo.write(change).found(RULE, "--changed", fields="message")
    assert repo.stage().found(RULE, "--staged", fields="message") == found
    assert [words in message for message in found] == ([True] if words else [])
    assert repo.run("--staged").code == 0


@pytest.mark.parametrize(("logged", "is_written"), [("yyy", True), ("yy", False), ("yyyn", False)])
def test_init_writes_the_setting_where_history_bears_it_out(logged, is_written, repo):
    repo.commit({"raw/talk.md": "A talk.\n", "wiki/Hive.md": "A box.\n", "wiki/log.md": LOG})
    for number, answer in enumerate(logged):
        entry = f"- Added page {number}.\n" * (answer == "y")
        repo.commit(
            {f"wiki/{number}.md": f"Page {number}.\n", "wiki/log.md": repo.read("wiki/log.md") + entry}
        )
    repo.commit({"wiki/Hive.md": None, "wiki/gear/Hive.md": "A box.\n"})
    assert repo.run("init", "--infer", "--hooks", "none", "--no-workflow", "--no-agent").code == 0
    assert ('\nlog = "wiki/log.md"\n' in repo.read("kbcheck.toml")) == is_written
