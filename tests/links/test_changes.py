"""Random edits in each dialect: the shortcut of a change run must find what two whole runs would."""

import random
from collections import Counter

import pytest

from tests.links.tools import write_for

FOLDERS = ("", "kit/", "kit/old/", "a.b/")
NAMES = ("hive tool", "hive-tool", "README", "index", "bees.queen", "Q&A")
CALLED = ("Lever", "hive tool", "kit", "bees/queen")
TARGETS = (*NAMES, *CALLED, "kit/", "../", "tags/kit", "kit/index", "/hive-tool", "a.b/x/y", "Q-and-A")
RULES = "dead-link,dead-anchor,ambiguous-link,orphan"


def random_page(pick):
    def link():
        target, fragment = pick(TARGETS), pick(("", "", "#use"))
        destination = target.replace(" ", "%20") + pick(("", ".md"))
        return pick((f"[[{target}{fragment}]]", f"[a]({destination}{fragment})"))

    head = pick(("", "---\n{}: {}\n---\n", "{}:: {}\n\n")).format(
        pick(("title", "alias", "tags", "id")), pick(CALLED)
    )
    return f"{head}Text. {link()} {link()}\n\n{pick(('## Use', ''))}\n"


def counted(findings):
    return Counter((one["rule"], one["path"], one["subject"]) for one in findings)


@pytest.mark.parametrize(
    "tool", ["plain", "obsidian", "quartz", "foam", "logseq", "dendron", "github-wiki", "mdbook"]
)
def test_a_change_run_reports_all_that_the_change_brought(repo, tool):
    pick = random.Random(tool).choice
    paths = [f"{folder}{name}.md" for folder in FOLDERS for name in NAMES]
    root = write_for(
        repo, tool, {"keep.md": "Text.\n", **{pick(paths): random_page(pick) for _ in range(12)}}
    )
    repo.commit(
        {"kbcheck.toml": 'link-spelling = ["hyphens", "titles", "aliases"]\n' if tool == "plain" else ""}
    )
    before = counted(repo.findings(None, "--select", RULES))
    for _ in range(10):
        path = root + pick(paths)
        repo.stage({path: None if (repo / path).exists() and pick((True, False)) else random_page(pick)})
        cold = repo.findings(None, "--select", RULES, "--no-cache")
        assert repo.findings(None, "--select", RULES) == cold
        after = counted(cold)
        staged = counted(repo.findings(None, "--select", RULES, "--staged"))
        assert (after - before) - staged == Counter()
        assert staged - after == Counter()
        repo.commit()
        before = after
