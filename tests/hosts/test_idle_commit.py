"""A commit that cannot concern the wiki passes without a check, and no other does."""

import pytest

from kbcheck.engine import run as engine
from tests.hosts.scenes import broken, page, posix_only


def project(top):
    return {
        "kbcheck.toml": 'immutable = ["LICENSE"]\n[[pages]]\npaths = ["*.md"]\nschema = "src/page.json"\n',
        f"{top}wiki/index.md": page("Index", "[[Hive]]\n"),
        f"{top}wiki/Hive.md": page("Hive", "See [[scales.py]], [[later.py]] and [[index]].\n"),
        f"{top}raw/letter.md": "Dear keeper.\n",
        "LICENSE": "Free.\n",
        "src/main.py": "pass\n",
        "src/app.ts": ";\n",
        "src/scales.py": "pass\n",
        "src/page.json": "{}\n",
        "lib/util.py": "pass\n",
    }


@pytest.fixture(params=["", "kb/"], ids=["at the top", "in a folder"])
def top(request):
    return request.param


@pytest.fixture
def is_checked(repo, top, monkeypatch):
    """Stages files, runs the hook and commits. A first commit of code has been checked."""
    runs, run = [], engine.run
    monkeypatch.setattr(engine, "run", lambda *arguments: runs.append(1) or run(*arguments))

    def commit(files):
        runs.clear()
        result = repo.stage(files).run("hook", "pre-commit")
        assert result.code in (0, 1), result.err
        repo.commit()
        return bool(runs)

    repo.commit(project(top))
    assert commit({"src/main.py": "1\n"})
    return commit


def test_commits_of_code_need_no_check(is_checked):
    for files in (
        {"src/main.py": "2\n", "src/app.ts": "2\n"},
        {"src/new.py": "", "tool.sh": ""},
        {"tool.sh": "2"},
    ):
        assert not is_checked(files)


def test_whatever_could_give_a_finding_is_checked(repo, top, is_checked):
    start = repo.git("rev-parse", "HEAD")
    for files in (
        {f"{top}wiki/Hive.md": broken()},
        {f"{top}raw/paper.pdf": "%PDF"},
        {"src/NOTES.MD": broken()},
        {"src/main.py": None},
        {"src/scales.py": "cited\n"},
        {"lib/Scales.py": "a namesake\n"},
        {"src/page.json": '{"required": ["tags"]}'},
        {"LICENSE": "Not free.\n"},
        {"kbcheck.toml": ""},
        {"src/kbcheck.toml": ""},
        {"src/docusaurus.config.js": ""},
        {"src/.obsidian/x": ""},
    ):
        assert is_checked({"src/app.ts": "2\n", **files}), files
        repo.git("reset", "-q", "--hard", start)
        is_checked({"lib/util.py": "2\n"})
        assert not is_checked({"lib/util.py": "3\n"})
        repo.git("reset", "-q", "--hard", start)


def test_a_commit_that_no_hook_saw_makes_the_next_one_checked(repo, top, is_checked):
    repo.commit({f"{top}wiki/Hive.md": page("Hive", "Now [[main.py]].\n")})
    assert is_checked({"lib/util.py": "2\n"})
    assert not is_checked({"lib/util.py": "3\n"})
    assert is_checked({"src/main.py": "2\n"})


@posix_only
def test_a_symlinks_target_is_the_page(repo, top, is_checked):
    (repo.write({"src/text": page("Text")}) / f"{top}wiki/Text.md").symlink_to(
        f"{'../' * (1 + bool(top))}src/text"
    )
    repo.commit()
    is_checked({"lib/util.py": "2\n"})
    assert is_checked({"src/text": broken("Text")})


@pytest.mark.parametrize("top", ["kb/"])
@pytest.mark.parametrize("link", ["", "[use](../../README.md#use)"])
def test_a_readme_beside_the_wiki_matters_once_a_page_links_to_it(repo, is_checked, link):
    repo.commit({"README.md": "# Use\n", "kb/wiki/Hive.md": page("Hive", f"[[index]] {link}\n")})
    is_checked({"lib/util.py": "2\n"})
    assert is_checked({"README.md": "# Usage\n"}) == bool(link)


def test_a_file_whose_lines_a_page_cites_cannot_shrink_unseen(repo, top, is_checked):
    cited = page("Hive", "A box.\n", "sources: [src/spec.txt:2-3]\n")
    repo.commit({f"{top}wiki/Hive.md": cited, "src/spec.txt": "1\n2\n3\n"})
    is_checked({"lib/util.py": "2\n"})
    assert not is_checked({"lib/util.py": "3\n"})
    assert "missing-source" in repo.stage({"src/spec.txt": "1\n"}).run("hook", "pre-commit").out
