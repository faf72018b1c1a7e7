import pytest

from tests.support import BAD_IBAN

FILES = {"wiki/index.md": "[[a]] [[b]]\n", "wiki/a.md": "[[gone]]\n", "wiki/old/b.md": f"IBAN {BAD_IBAN}\n"}


def reported(folder, settings, *arguments, name="kbcheck.toml"):
    return folder.write({**FILES, name: settings}).found(None, *arguments, fields=("rule", "severity"))


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("", [("dead-link", "error"), ("invalid-fact", "error")]),
        ('exclude = ["old/"]', [("dead-link", "error")]),
        ('exclude = ["*.md", "!b.md", "!index.md"]', [("invalid-fact", "error")]),
        ('select = ["dead-link"]', [("dead-link", "error")]),
        ('ignore = ["dead-link"]', [("invalid-fact", "error")]),
        ('[severity]\ndead-link = "notice"\ninvalid-fact = "off"', [("dead-link", "notice")]),
        ('[per-path-ignores]\n"wiki/old/**" = ["invalid-fact", "dead-link"]', [("dead-link", "error")]),
        ('[roles]\nsources = ["wiki/old/"]\nunchecked = ["a.md"]', [("invalid-fact", "warning")]),
        ('layout = "notes"', [("dead-link", "warning"), ("invalid-fact", "error")]),
    ],
)
def test_settings(folder, settings, expected):
    assert reported(folder, settings) == expected


@pytest.mark.parametrize(("name", "heading"), [(".kbcheck.toml", ""), ("pyproject.toml", "[tool.kbcheck]\n")])
def test_other_names(folder, name, heading):
    assert reported(folder, f'{heading}ignore = ["dead-link"]', name=name) == [("invalid-fact", "error")]


def test_flags_beat_the_file(folder):
    assert reported(folder, 'ignore = ["dead-link"]', "--select", "dead-link") == [("dead-link", "error")]
    folder.write({"kbcheck.toml": 'fail-on = "never"'})
    assert (folder.run().code, folder.run("--fail-on", "error").code) == (0, 1)


def test_it_is_found_upward_and_each_topic_has_its_nearest(repo):
    repo.write(
        {
            "kbcheck.toml": 'ignore = ["orphan", "dead-link"]',
            "two/kbcheck.toml": 'ignore = ["orphan"]\nexclude = ["/wiki/b.md"]',
        }
    )
    repo.write(dict.fromkeys(["one/wiki/a.md", "two/wiki/a.md", "two/wiki/b.md"], "[[gone]]\n"))
    assert repo.found(None, fields="path") == ["two/wiki/a.md"]
    assert repo.findings(cwd="one/wiki") == []


def test_a_named_file_replaces_the_search(folder, tmp_path):
    (tmp_path / "mine.toml").write_text('select = ["invalid-fact"]')
    assert reported(folder, "nonsense", "--config", tmp_path / "mine.toml") == [("invalid-fact", "error")]


def test_an_excluded_file_is_not_checked_even_by_name(folder):
    result = folder.write({**FILES, "kbcheck.toml": 'exclude = ["old/"]'}).run("wiki/old/b.md")
    assert result.code == 0
    assert "wiki/old/b.md is not checked" in result.out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("exlude = []", "unknown key `exlude`; did you mean `exclude`?"),
        ("safe_fixes = []", "unknown key `safe_fixes`; did you mean `safe-fixes`?"),
        ('ignore = ["orphans"]', "unknown rule `orphans`; did you mean `orphan`?"),
        ('exclude = "old/"', "`exclude` must be a list of strings"),
        ('mentions = "some"', "`mentions` must be one of likely, all"),
        ('severity = {orphan = "loud"}', "`orphan` must be one of error, warning, notice, off"),
        ('phone-region = "Ireland"', '`phone-region` must be a two-letter country code, like "IE"'),
        ('pack = {out = "../site"}', "`out` must be a path inside the topic"),
        ('link-prefixes = {en = "/etc"}', "`en` must be a path inside the topic"),
        (
            'bank-versions = {classify = "3"}',
            'the version of `classify` must be a string like "2026-09-24.1"',
        ),
        ("exclude = [", "not valid TOML: Invalid value"),
    ],
)
def test_a_mistake_names_the_file_the_line_and_the_cause(folder, line, message):
    result = folder.write({**FILES, "kbcheck.toml": f"# Settings\n{line}\n"}).run()
    assert result == (2, "", f"kbcheck: kbcheck.toml:2: {message}\n")
