import pytest

from tests.support import BAD_IBAN, CONTRACT

DEAD = "[[gone]]\n"


def layouts(place, *arguments, cwd="."):
    return {topic["path"]: topic["layout"] for topic in place.json(*arguments, cwd=cwd)["summary"]["topics"]}


@pytest.fixture(params=["folder", "repo"])
def place(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (["wiki/a.md"], {".": "wiki"}),
        (["wiki/conceitos/a.md", "raw/b.md", "README.md", "docs/c.md"], {".": "wiki"}),
        (["wiki-en/a.md", "wiki-ru/a.md"], {".": "wiki"}),
        (["concepts/a.md", "index.md"], {".": "wiki"}),
        (["entities/a.md", "log.md"], {".": "wiki"}),
        (["concepts/a.md"], {".": "notes"}),
        (["wiki/concepts/a.md", "wiki/index.md"], {".": "wiki"}),
        (["wiki/wiki/a.md", "wiki/raw/b.md"], {"wiki": "wiki"}),
        (["raw/captured/wiki/a.md", "wiki/a.md"], {".": "wiki"}),
        (["a.md", "daily/b.md", ".obsidian/app.json"], {".": "notes"}),
        (["topic.yaml", "raw/a.md"], {".": "kb"}),
        ([".decisions/review.jsonl", "wiki/concepts/a.md"], {".": "kb"}),
        (["kb.toml", "bees/CLAUDE.md", "bees/raw/a.md", "README.md"], {"bees": "kb"}),
        ([".kb/vault/bees/CLAUDE.md", ".kb/vault/bees/raw/a.md"], {".kb/vault/bees": "kb"}),
        (["wiki/a.md", "skills/wiki-lint/references/r.md", "tools/wiki/SKILL.md"], {".": "wiki"}),
        (["wiki/views.py", "raw/a.md"], {".": "notes"}),
        (["README.md", "docs/a.md", "bees/topic.yaml", "bees/raw/a.md"], {".": "notes", "bees": "kb"}),
        (["kafka/topic.yaml", "wiki/a.md"], {".": "wiki"}),
        (["wiki/bees/topic.yaml", "wiki/bees/raw/a.md", "wiki/README.md"], {"wiki/bees": "kb"}),
        (
            [
                "a/topic.yaml",
                "a/raw/x.md",
                "a/b/topic.yaml",
                "a/b/raw/x.md",
                "c/wiki/x.md",
                "d/e/x.md",
            ],
            {"a": "kb", "a/b": "kb", "c": "wiki", "d": "notes"},
        ),
    ],
)
def test_layouts(place, files, expected):
    assert layouts(place.write(dict.fromkeys(files, ""))) == expected


def test_kb_toml_names_the_root_and_the_globs(place):
    place.write(
        {
            "kb.toml": '[vault]\nroot = "v"\ntopic_globs = ["**/*"]\n',
            "v/a/b/CLAUDE.md": "",
            "v/a/b/raw/x.md": "",
        }
    )
    assert layouts(place) == {"v/a/b": "kb"}


def test_a_broken_kb_toml_is_named_and_the_run_goes_on(place):
    report = place.write({"kb.toml": "[vault]\nroot = \n", "wiki/a.md": DEAD}).json()
    assert report["findings"]
    assert any(note.startswith("kb.toml:2: not valid TOML") for note in report["summary"]["notes"])


def test_an_okf_topic_is_checked_without_kbs_rules(place):
    place.write({"topic.yaml": "mode: okf\n", "index.md": "[a](a.md)\n", "a.md": "[b](gone.md)\n"})
    assert place.found(None, fields=("rule", "severity")) == [
        ("dead-link", "warning"),
        ("page-schema", "warning"),
    ]


def test_only_pages_that_someone_wrote_have_their_links_checked(place):
    checked = [
        "wiki/a.md",
        "wiki/index.md",
        "wiki/sources/s.md",
        "wiki/source-x.md",
        "wiki/concepts/agents.md",
        "wiki/archive/o.md",
        "wiki/reports/Annual.md",
        "wiki/devops/logs/Loki.md",
        "wiki/ingest-log.md",
    ]
    sources = ["raw/a.md", "_raw/a.md", "Clippings/a.md", "archive/a.md"]
    unchecked = [
        "wiki/log.md",
        "CLAUDE.md",
        "wiki/SCHEMA.md",
        "README.md",
        "wiki/lint-report-05.md",
        "wiki/templates/t.md",
        ".claude/x.md",
        "wiki/meta/lint-2026-01-02.md",
        "wiki/log-archive.md",
        "wiki/日志.md",
        "wiki/99 Templates/t.md",
    ]
    place.write(dict.fromkeys(checked + sources + unchecked, DEAD))
    assert place.found("dead-link", fields="path") == sorted(checked)


def test_a_fact_in_a_sources_body_is_only_a_warning_even_if_configured(place):
    place.write(
        {
            "raw/a.md": f"IBAN {BAD_IBAN}\n",
            "wiki/b.md": f"IBAN {BAD_IBAN}\n",
            "kbcheck.toml": 'severity = {invalid-fact = "error"}',
        }
    )
    assert place.found("invalid-fact", fields="severity") == ["warning", "error"]


def test_a_path_selects_its_topic_and_narrows_the_report(place):
    place.write({"one/wiki/a.md": DEAD, "one/wiki/b.md": f"[[a]] {DEAD}", "two/wiki/c.md": DEAD})
    assert place.found("dead-link", "one/wiki/b.md") == [("one/wiki/b.md", "gone")]
    assert layouts(place, "two") == {"two": "wiki"}
    assert place.found("dead-link", cwd="one/wiki", fields="path") == ["a.md", "b.md"]
    assert place.found("dead-link", "../two", cwd="one", fields="path") == ["../two/wiki/c.md"]


def test_links_resolve_across_sibling_topics_even_when_one_is_named(place):
    place.write(
        {
            "a/topic.yaml": "",
            "a/wiki/concepts/X.md": "[[Y]]\n",
            "b/topic.yaml": "",
            "b/wiki/concepts/Y.md": "[[X]]\n",
        }
    )
    assert [rule for rule in place.found(None, "a", fields="rule") if rule != "missing-key"] == []


def test_the_classification_rules_need_adoption_or_a_flag(place):
    place.write({"raw/a.md": "A.\n", "wiki/concepts/b.md": "B.\n"})
    assert place.findings("unclassified") == []
    assert len(place.findings("unclassified", "--layout", "kb")) == 2
    assert len(place.findings("unclassified", "--select", "unclassified")) == 2
    assert len(place.write({"topic.yaml": CONTRACT}).findings("unclassified")) == 2


def test_git_ignored_files_are_not_checked_but_an_ignored_log_counts(repo):
    repo.write(
        {
            ".gitignore": "scratch/\n.decisions/\n",
            "topic.yaml": CONTRACT,
            "raw/a.md": "A.\n",
            "raw/scratch/b.md": DEAD,
        }
    )
    repo.judge("raw/a.md").write({"raw/a.md": "Edited.\n"})
    assert repo.found(None, "--select", "dead-link,stale-judgment", fields="rule") == ["stale-judgment"]


def test_a_sparse_checkout_reads_what_is_not_on_the_disk(repo):
    repo.commit({"wiki/a/x.md": "[[y#Part]] [[y#Other]]\n", "wiki/b/y.md": "## Part\nY.\n"})
    repo.git("sparse-checkout", "set", "wiki/a")
    assert not (repo / "wiki/b").exists()
    assert repo.found(None, "--ignore", "orphan", fields="subject") == ["y#Other"]


def test_a_link_into_a_submodule_is_not_dead(repo):
    repo.stage({"wiki/a.md": "[x](../vendor/lib/README.md) [y](../vendor/other/README.md)\n"})
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},vendor/lib")
    (repo / "vendor/lib").mkdir(parents=True)
    for scope in ([], ["--staged"]):
        assert repo.found("dead-link", *scope, fields="subject") == ["../vendor/other/README.md"]


def test_a_repositorys_own_files_are_no_articles_beside_root_concepts(folder):
    names = [
        "CONTRIBUTING.md",
        "LICENSE.md",
        "claude.md",
        "skills/x/SKILL.md",
        "skills/x/references/r.md",
        "_archive/old.md",
        "concepts/a.md",
    ]
    folder.write({"index.md": "[[a]]\n", **{name: f"{name} {DEAD}" for name in names}})
    assert folder.found(None) == [("concepts/a.md", "gone")]


def test_translated_indexes_and_summaries(folder):
    folder.write(
        {
            "wiki/índice.md": "[[B]] [[Aula Um]]\n",
            "wiki/conceitos/B.md": "A Aula Um diz.\n",
            "wiki/fontes/Aula Um.md": "Resumo.\n",
        }
    )
    assert folder.findings() == []


def test_many_unchecked_pages_are_mentioned(folder):
    folder.write({"wiki/a.md": "", **{f"daily/{day}.md": DEAD for day in range(7)}})
    assert "7 pages are not checked" in folder.run().out


def test_outside_git_a_named_note_sees_its_neighbours_but_not_all_of_home(folder, monkeypatch):
    folder.write({"daily/a.md": "[[b]]\n", "projects/b.md": "B.\n"})
    assert folder.findings("dead-link", "daily/a.md") == []
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(folder.path))
    assert layouts(folder, "daily/a.md") == {"daily": "notes"}


def test_a_readme_beside_a_topic_still_links_to_the_notes_below_it(place):
    place.write({"README.md": "[g](docs/guide.md)\n", "docs/guide.md": "Read.\n", "bees/wiki/index.md": ""})
    assert place.found("orphan") == []


@pytest.mark.parametrize("path", ["wiki/lint.md", "wiki/reports/lint.md", "wiki/lint-report/2026.md"])
def test_a_lint_report_may_name_pages_that_are_gone(folder, path):
    folder.write({path: DEAD, "wiki/concepts/lint.md": DEAD})
    assert folder.found("dead-link", fields="path") == ["wiki/concepts/lint.md"]


def test_a_kb_topics_template_need_not_be_yaml(folder):
    text = "---\ncreated: {{date}}: x\n---\n"
    folder.write({"topic.yaml": CONTRACT, "templates/t.md": text, "raw/templates/t.md": text})
    assert folder.found("invalid-frontmatter", fields="path") == ["raw/templates/t.md"]
