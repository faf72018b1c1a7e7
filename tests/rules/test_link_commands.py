"""The commands that a dead link's help names work as they are printed."""

import re
import shlex

import pytest

LONG = "it's a very long name (" + "of the kind that a clipper makes, " * 4 + "$HOME)"


def run_help(repo, *arguments, cwd="."):
    (command,) = set(re.findall(r"`kbcheck ((?:mv|rm) .*?)`", repo.run(*arguments, cwd=cwd).out))
    result = repo.run(*shlex.split(command), cwd=cwd)
    assert result.code == 0, result.err
    assert repo.findings("dead-link") == []
    return command


@pytest.mark.parametrize("cwd", [".", "wiki/pots"])
@pytest.mark.parametrize("name", ["kiln", LONG])
def test_a_deleted_page_is_removed(repo, name, cwd):
    repo.commit({f"wiki/pots/{name}.md": "Hot.\n", "wiki/pots/a.md": f"A [[{name}|box]].\n"})
    repo.stage({f"wiki/pots/{name}.md": None})
    assert run_help(repo, "--staged", cwd=cwd).startswith("rm ")
    assert repo.read("wiki/pots/a.md") == "A box.\n"


def test_a_page_that_a_commit_deleted_is_removed(repo):
    base = repo.commit({"wiki/kiln.md": "Hot.\n", "wiki/a.md": "A [box](kiln.md).\n"})
    repo.commit({"wiki/kiln.md": None})
    assert run_help(repo, "--from-ref", base) == "rm wiki/kiln.md"


@pytest.mark.parametrize("cwd", [".", "wiki/pots"])
@pytest.mark.parametrize(
    ("right", "link"),
    [
        ("smoker", "[[smokr]]"),
        ("smoker", "[[gear/smokr]]"),
        ("smoker", "[x](../gear/smokr.md)"),
        ("smoker", "[x](../tools/smoker.md)"),
        ("how-to-light-a-bee-smoker", "[[how-to-light-a-smoker]]"),
        ("bee-smoker-fuel-bsf", "[[bee-smoker-fuel]]"),
        (f"{LONG} smoker", f"[[{LONG} smokr]]"),
    ],
)
def test_a_shared_near_miss_is_moved(repo, right, link, cwd):
    pages = {f"wiki/pots/{name}.md": f"A {link}.\n" for name in "abc"}
    repo.commit(pages | {f"wiki/gear/{right}.md": "Hot.\n", "kbcheck.toml": 'select = ["dead-link"]\n'})
    assert run_help(repo, cwd=cwd).endswith(shlex.quote(f"wiki/gear/{right}.md"))


def test_a_lone_near_miss_needs_no_command(repo):
    repo.commit({"wiki/smoker.md": "Hot.\n", "wiki/a.md": "A [[smokr]].\n"})
    assert repo.found("dead-link", fields="help") == ["did you mean wiki/smoker.md?"]


@pytest.mark.parametrize(
    ("files", "gone"),
    [
        ({"wiki/a.md": "---\ncover: img/kiln.png\nbuilt_by: tools/kiln.png\n---\n"}, "wiki/img/kiln.png"),
        ({"hugo.toml": 'title = "x"\n', "content/a.md": '[x]({{< ref "kiln" >}})\n'}, "content/kiln.md"),
    ],
)
def test_a_path_that_a_move_would_follow_is_dead_once_a_change_breaks_it(repo, files, gone):
    repo.commit(files | {gone: "Hot.\n"})
    assert repo.findings("dead-link") == []
    repo.stage({gone: None})
    assert repo.found("dead-link", "--staged", fields="severity") == ["warning"]


def test_a_move_makes_no_error_of_a_link_that_was_no_better(repo):
    repo.commit(
        {"wiki/pots/kiln.md": "Hot.\n", "wiki/a.md": "[x](kiln.md) [y](index.md)\n", "wiki/index.md": ""}
    )
    before = repo.found("dead-link", fields="severity")
    repo.git("mv", "wiki/pots", "wiki/gear")
    assert repo.found("dead-link", fields="severity") == before != []


def test_a_renamed_view_breaks_its_embed(repo):
    base = "views:\n  - type: table\n    name: {}\n"
    repo.commit(
        {
            ".obsidian/app.json": "{}",
            "Pots.base": base.format("By glaze"),
            "a.md": "![[Pots.base#By glaze]]\n",
        }
    )
    assert repo.findings("dead-anchor") == []
    repo.stage({"Pots.base": base.format("By size")})
    assert repo.found("dead-anchor", "--staged", fields="message") == ["Pots.base has no view `By glaze`"]
    assert repo.run("mv", "Pots.base", "Ware.base").code == 0
    assert repo.read("a.md") == "![[Ware.base#By glaze]]\n"


def test_nor_of_a_name_that_two_pages_had(repo):
    pages = {
        "content/pots/kiln.md": "Hot.\n",
        "content/en/pots/kiln.md": "Warm.\n",
        "content/a.md": "[[kiln]]\n",
    }
    repo.commit(pages | {"quartz.config.ts": 'Plugin.CrawlLinks({ markdownLinkResolution: "shortest" })\n'})
    repo.git("mv", "content/pots", "content/gear")
    (message,) = repo.found("dead-link", fields="message")
    assert message.endswith("only by the end of its path")
