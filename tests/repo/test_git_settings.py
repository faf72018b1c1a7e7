"""No git setting of the user's changes a result."""

import os
import subprocess

import pytest

from kbcheck.repo.git import Git
from kbcheck.repo.git_setup import hook_folder
from tests.edit.fix.vaults import prose

SETTINGS = {
    "diff.renameLimit": "1",
    "diff.renames": "copies",
    "diff.orderFile": "/no/such/file",
    "diff.relative": "true",
    "diff.ignoreSubmodules": "all",
    "diff.external": "false",
    "diff.noprefix": "true",
    "status.showUntrackedFiles": "no",
    "status.renames": "false",
    "log.showSignature": "true",
    "log.follow": "true",
    "log.diffMerges": "off",
    "format.pretty": "%s",
    "color.ui": "always",
    "i18n.logOutputEncoding": "UTF-16",
    "core.abbrev": "5",
    "core.quotePath": "true",
    "core.bigFileThreshold": "1",
    "core.ignoreCase": "true",
    "core.useReplaceRefs": "true",
}
RUNS = [(), ("--staged",), ("--changed",), ("--from-ref", "HEAD~")]


def rename_with_edits(repo, count):
    repo.commit({f"wiki/p{number}.md": f"{prose(number)}[[Old debt]]\n" for number in range(count)})
    for number in range(count):
        text = repo.read(f"wiki/p{number}.md")
        repo.write({f"wiki/p{number}.md": None, f"wiki/q{number}.md": f"{text}More.\n"})
    return repo.stage()


@pytest.mark.parametrize(("count", "limit"), [(3, 1), (1100, 1000)])
def test_renames_are_paired_however_many(repo, count, limit):
    repo.git("config", "diff.renameLimit", str(limit))
    rename_with_edits(repo.write({"raw/x.md": "X.\n"}), count)
    for run in ("--staged", "--changed"):
        assert repo.found("dead-link", run, "--select", "dead-link", fields="new") == [False] * count


@pytest.fixture
def wiki(repo):
    hub = "[[p0]] [[p1]] [[ä]] [[Private/x]] [[scratch/y]] [s](s.bak)\n"
    rename_with_edits(
        repo.write({"wiki/hub.md": hub, "wiki/ä.md": prose("ä"), ".gitignore": "private/\n"}), 3
    ).commit()
    return repo.stage(
        {"wiki/ä.md": None, "wiki/ö.md": prose("ä") + "More.\n", "wiki/hub.md": f"{hub}\nMore.\n"}
    )


def results(repo):
    return [repo.findings("dead-link", *run, "--no-cache") for run in RUNS]


def test_settings_and_variables_change_nothing(wiki, tmp_path, monkeypatch):
    before = results(wiki)
    assert [found["fix"] for found in before[0] if found["path"] == "wiki/hub.md"] == ["unsafe"] * 3 + [
        None
    ] * 3
    (tmp_path / "ignore").write_text("scratch/\n*.bak\n")
    (tmp_path / "attributes").write_text("*.md binary filter=secret\n")
    files = {"core.excludesFile": tmp_path / "ignore", "core.attributesFile": tmp_path / "attributes"}
    for name, value in {**SETTINGS, **files}.items():
        wiki.git("config", name, str(value))
    for name in ("GIT_ICASE_PATHSPECS", "GIT_LITERAL_PATHSPECS", "GIT_TRACE"):
        monkeypatch.setenv(name, "1")
    monkeypatch.setenv("GIT_EXTERNAL_DIFF", "false")
    assert results(wiki) == before


@pytest.mark.parametrize("means", ["replace", "graft"])
def test_a_rewritten_view_of_history_changes_nothing(wiki, means):
    before = results(wiki)
    if means == "replace":
        wiki.git("config", "core.useReplaceRefs", "true")
        wiki.git("replace", "--graft", "HEAD")
    else:
        wiki.write({".git/info/grafts": wiki.git("rev-parse", "HEAD") + "\n"})
    assert results(wiki) == before


@pytest.mark.parametrize(("scope", "is_shared"), [("--local", False), ("--global", True)])
def test_a_hooks_path_is_seen_by_a_git_with_no_show_scope(repo, tmp_path, monkeypatch, scope, is_shared):
    repo.git("config", scope, "core.hooksPath", str(tmp_path / "hooks"))
    start = subprocess.Popen

    def like_git_2_25(command, **options):
        return start([word.replace("--show-scope", "--unknown") for word in command], **options)

    monkeypatch.setattr(subprocess, "Popen", like_git_2_25)
    folder = hook_folder(Git(str(repo.path)))
    assert folder == (os.path.realpath(tmp_path / "hooks"), True, False, is_shared)
