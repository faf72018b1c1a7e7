"""The `kbcheck-fix` hook writes to the files that the user's command selected, and to no others."""

import pytest

from tests.hosts.scenes import commit, commit_unchecked, page, shell

SETTINGS = 'ignore = ["orphan"]\nsafe-fixes = ["unquoted-link"]\nexclude = ["vendor/"]\n'
NAMES = ["-x.md", "One.md", "Zwölf.md"]


def fixable(name):
    return page(name.removesuffix(".md"), f"About {name}.\n", "up: [[Hive]]\n")


def fixed_among(repo):
    return sorted(name for name, data in repo.files().items() if b'up: "[[Hive]]"' in data)


@pytest.fixture(params=["pre-commit", "prek"])
def manager(request):
    return request.param


@pytest.fixture
def notes(repo, hook_config):
    pages = {name: fixable(name) for name in [*NAMES, "vendor/a.md"]}
    commit_unchecked(
        repo, {"kbcheck.toml": SETTINGS, "Hive.md": page("Hive"), **pages, **hook_config("kbcheck-fix")}
    )
    return repo


def test_run_with_files(notes, manager):
    done = shell(notes, manager, "run", "--files", "One.md", "vendor/a.md")
    assert done.code == 1
    assert "wrote One.md" in done.said
    assert "vendor" not in done.said
    assert fixed_among(notes) == ["One.md"]


def test_run_with_files_that_are_not_pages(notes, manager):
    assert shell(notes, manager, "run", "--files", "kbcheck.toml").code == 0
    assert fixed_among(notes) == []


def test_run_all_files_leaves_untracked_and_excluded_pages(notes, manager):
    notes.write({"Draft.md": fixable("Draft.md")})
    assert shell(notes, manager, "run", "--all-files").code == 1
    assert fixed_among(notes) == NAMES
    assert shell(notes, manager, "run", "--all-files").code == 0


def test_commit_is_refused_once_and_nothing_is_staged_for_the_user(notes, manager):
    shell(notes, manager, "install")
    assert commit(notes.stage({"-new.md": fixable("-new.md")})).code == 1
    assert fixed_among(notes) == ["-new.md"]
    assert notes.git("diff", "--name-only") == "-new.md"
    assert commit(notes.stage()).code == 0


def test_commit_that_only_deletes_is_still_checked(notes, manager):
    commit_unchecked(notes, {"Two.md": page("Two", "See [[One]].\n")})
    shell(notes, manager, "install")
    done = commit(notes.stage({"One.md": None}))
    assert "Two.md:4:5: warning dead-link" in done.said
    assert fixed_among(notes) == []


def test_commit_spares_what_the_hooks_own_exclude_names(notes, hook_config, manager):
    shell(notes, manager, "install")
    notes.stage(
        {**hook_config("kbcheck-fix", exclude="^Kept"), **{n: fixable(n) for n in ("Kept.md", "New.md")}}
    )
    assert commit(notes).code == 1
    assert fixed_among(notes) == ["New.md"]


def test_plain_hook_fixes_staged_files_and_skips_partly_staged_ones(notes):
    notes.stage({name: fixable(name) for name in ("New.md", "Part.md")})
    notes.write({"Part.md": fixable("Part.md") + "More.\n"})
    result = notes.run("hook", "pre-commit", "--fix")
    assert (result.code, fixed_among(notes)) == (1, ["New.md"])
    assert "1 skipped:changed" in result.out


def test_fix_as_an_argument_of_the_checking_hook_cannot_reach_unselected_files(notes, hook_config):
    notes.stage(hook_config("kbcheck", args=["--fix"]))
    done = shell(notes, "pre-commit", "run", "--files", "One.md")
    assert "--fix was not applied" in done.said
    assert fixed_among(notes) == []
