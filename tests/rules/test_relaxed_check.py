import pytest

RULE = "relaxed-check"
FILES = {"raw/talk.md": "A talk.\n", "wiki/Hive.md": "A box. [[talk]]\n", "wiki/index.md": "- [[Hive]]\n"}
BROKEN = {"wiki/Hive.md": "A box. [[talk]] [[Gone]]\n"}
IGNORING = "---\nkbcheck-ignore: [dead-link]\n---\n"


def reported(repo, committed, change, *flags):
    repo.commit({**FILES, **committed})
    repo.stage(change)
    found = repo.found(RULE, "--staged", *flags, fields=("path", "subject", "reason"))
    alone = ("--changed", "--no-cache", "--select", RULE, *flags)
    assert repo.found(RULE, *alone, fields=("path", "subject", "reason")) == found
    return found


@pytest.mark.parametrize(
    "setting",
    [
        'ignore = ["dead-link", "relaxed-check"]',
        'select = ["orphan"]',
        'severity.dead-link = "warning"',
        'per-path-ignores."wiki/" = ["dead-link"]',
        'exclude = ["Hive.md"]',
        'roles.unchecked = ["Hive.md"]',
        'unwritten-links = "off"',
        'fail-on = "never"',
    ],
)
def test_a_looser_setting_that_lets_a_new_finding_through(setting, repo):
    assert reported(repo, {}, {**BROKEN, "kbcheck.toml": setting}) == [
        ("kbcheck.toml", "dead-link", "setting")
    ]


@pytest.mark.parametrize(
    ("old", "new", "change", "rule"),
    [
        ('immutable = ["raw/"]', None, {"raw/talk.md": "Other.\n"}, "protected-file"),
        (
            'immutable = ["raw/"]',
            'immutable = ["raw/", "!talk.md"]',
            {"raw/talk.md": "No.\n"},
            "protected-file",
        ),
        (
            "[[pages]]\nmax-lines = 2",
            "[[pages]]\nmax-lines = 9",
            {"wiki/Hive.md": "[[talk]]\n" * 5},
            "page-shape",
        ),
    ],
)
def test_a_rule_of_the_wikis_own_that_is_given_up(old, new, change, rule, repo):
    found = reported(repo, {"kbcheck.toml": old}, {**change, "kbcheck.toml": new})
    assert found == [("kbcheck.toml", rule, "setting")]


def test_the_file_that_a_flag_names(repo):
    change = {**BROKEN, "ci.toml": 'ignore = ["dead-link"]'}
    assert reported(repo, {"ci.toml": ""}, change, "--config", "ci.toml") == [
        ("ci.toml", "dead-link", "setting")
    ]


def test_a_new_ignore(repo):
    change = {"wiki/Hive.md": IGNORING + BROKEN["wiki/Hive.md"]}
    assert reported(repo, {}, change) == [("wiki/Hive.md", "dead-link", "ignore")]


@pytest.mark.parametrize(
    ("committed", "change"),
    [
        (BROKEN, {"kbcheck.toml": 'ignore = ["dead-link"]'}),
        (BROKEN, {"wiki/Hive.md": IGNORING + BROKEN["wiki/Hive.md"]}),
        ({"wiki/Hive.md": f"{IGNORING}[[talk]]\n"}, {"wiki/Hive.md": IGNORING + BROKEN["wiki/Hive.md"]}),
        ({}, {**BROKEN, "kbcheck.toml": 'ignore = ["orphan"]'}),
        ({"kbcheck.toml": "ignore = 3"}, {**BROKEN, "kbcheck.toml": 'ignore = ["dead-link"]'}),
        ({"kbcheck.toml": 'ignore = ["no-such"]'}, {**BROKEN, "kbcheck.toml": 'ignore = ["dead-link"]'}),
        (
            {},
            {
                "wiki/bee-box.md": "[[Hive]]\n",
                "wiki/index.md": "- [[Hive]]\n- [[bee box]]\n",
                "kbcheck.toml": 'link-spelling = ["hyphens"]\nunwritten-links = "off"',
            },
        ),
    ],
)
def test_what_hides_nothing_new(committed, change, repo):
    assert reported(repo, committed, change) == []


def test_the_base_can_make_it_an_error_that_no_change_takes_back(repo):
    repo.commit({**FILES, "kbcheck.toml": 'severity.relaxed-check = "error"'})
    repo.stage({**BROKEN, "kbcheck.toml": 'ignore = ["dead-link"]'})
    assert repo.run("--staged").code == 1
    assert repo.run("--staged", "--ignore", RULE).code == 0


def test_a_first_commit_relaxes_nothing(repo):
    repo.stage(
        {**FILES, **BROKEN, "kbcheck.toml": 'ignore = ["dead-link"]', "wiki/a.md": f"{IGNORING}[[b]]\n"}
    )
    assert repo.json("--staged")["summary"]["change"]["relaxed"] == []
