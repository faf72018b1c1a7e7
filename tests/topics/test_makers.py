"""A small wiki as each common template lays it out: sound as it stands, and not when a link is broken."""

import pytest

from tests.topics.support import roles, shown

TALK = "A talk about hives.\n"
CITING = "---\nsources: [{}]\n---\nA box for bees.\n"

WIKIS = {
    "claude-obsidian": {
        ".raw/.manifest.json": "{}",
        ".raw/articles/talk.md": TALK,
        "wiki/index.md": "- [[hive]]\n",
        "wiki/hot.md": "Next: [[Swarm traps]].\n",
        "wiki/concepts/hive.md": CITING.format('"[[.raw/articles/talk.md]]"'),
    },
    "llm-wiki-compiler": {
        ".llmwiki/state.json": "{}",
        "sources/talk.md": TALK,
        "wiki/index.md": "- [[hive]]\n- [[Queen Excluder]]\n- [[Bees (wild)]]\n",
        "wiki/concepts/hive.md": "A box. ^[talk.md:1-1]\n",
        "wiki/concepts/queen-excluder.md": "A grid.\n",
        "wiki/concepts/bees-wild.md": "---\ntitle: Bees (wild)\n---\nThey live in trees.\n",
    },
    "llm_wiki": {
        ".llm-wiki/project.json": "{}",
        ".obsidian/app.json": "{}",
        "purpose.md": "Link like [[this]].\n",
        "schema.md": "Link like [[that]].\n",
        "raw/sources/talk.md": TALK,
        "wiki/index.md": "- [[hive]]\n- [[Queen Excluder]]\n",
        "wiki/concepts/hive.md": CITING.format("talk.md"),
        "wiki/concepts/queen-excluder.md": "A grid.\n",
    },
    "llm-wiki": {
        "wikis.json": "{}",
        "_index.md": "[Bees](topics/bees/_index.md)\n",
        "log.md": "",
        "topics/bees/_index.md": "[Concepts](wiki/concepts/_index.md) [Settings](config.md)\n",
        "topics/bees/config.md": "Link like [[this]].\n",
        "topics/bees/raw/articles/talk.md": TALK,
        "topics/bees/wiki/concepts/_index.md": "[Hive](hive.md)\n",
        "topics/bees/wiki/concepts/hive.md": CITING.format("raw/articles/talk.md"),
    },
    "llm-wiki, in a project": {
        "README.md": "A program.\n",
        ".wiki/_index.md": "[Concepts](wiki/concepts/_index.md)\n",
        ".wiki/config.md": "",
        ".wiki/raw/articles/talk.md": TALK,
        ".wiki/wiki/concepts/_index.md": "[[hive|Hive]] ([Hive](hive.md)) [[smoker]]\n",
        ".wiki/wiki/concepts/hive.md": CITING.format("raw/articles/talk.md"),
        ".wiki/wiki/topics/smoker.md": "A tin.\n",
    },
}
UNMARKED_WIKIS = {
    "obsidian-wiki": {
        "index.md": "- [[hive]]\n",
        "_raw/talk.md": TALK,
        "_archives/2031-03-04/concepts/hive.md": "See [[Skep]].\n",
        "concepts/hive.md": CITING.format("_raw/talk.md"),
    },
    "karpathy-llm-wiki": {
        "raw/bees/talk.md": TALK,
        "wiki/index.md": "[Hive](bees/hive.md)\n",
        "wiki/bees/hive.md": "# Hive\n\n> Raw: [A talk](../../raw/bees/talk.md)\n\nA box.\n",
    },
    "llmwiki": {
        ".llmwiki/index.db": "",
        "talk.pdf": "%PDF",
        "wiki/overview.md": "[Hive](concepts/hive.md)\n",
        "wiki/concepts/hive.md": "A box.[^1]\n\n[^1]: talk.pdf, p.3\n",
    },
    "obsidian-llm-wiki-local": {
        ".olw/state.db": "",
        "raw/talk.md": TALK,
        "wiki/index.md": "- [[hive]]\n",
        "wiki/hive.md": CITING.format("raw/talk.md"),
        "wiki/.drafts/hive.md": "See [[Skep]].\n",
    },
}


@pytest.mark.parametrize("name", [*WIKIS, *UNMARKED_WIKIS])
def test_a_templates_wiki_is_sound_until_a_link_is_broken(repo, name):
    files = (WIKIS | UNMARKED_WIKIS)[name]
    repo.commit(files)
    assert repo.found(None) == []
    made_with = [topic["made_with"] for topic in shown(repo)["topics"]]
    assert made_with == [name.partition(",")[0] if name in WIKIS else None]
    hive = next(path for path, role in roles(repo).items() if role == "article" and path.endswith("hive.md"))
    repo.stage({hive: files[hive] + "\nSee [it](gone.md).\n"})
    assert repo.found("dead-link", "--staged", fields=("path", "severity")) == [(hive, "error")]


def test_sources_in_a_hidden_raw_folder_are_read(repo):
    repo.commit({**WIKIS["claude-obsidian"], ".raw/.cache/talk.md": TALK})
    assert roles(repo)[".raw/articles/talk.md"] == "source"
    assert roles(repo)[".raw/.cache/talk.md"] == "not read"


def test_a_link_from_a_scratch_page_saves_no_orphan(repo):
    repo.commit({**WIKIS["claude-obsidian"], "wiki/hot.md": "[[wax]]\n", "wiki/concepts/wax.md": "Soft.\n"})
    assert repo.found("orphan", "--select", "orphan", fields="path") == ["wiki/concepts/wax.md"]


def test_a_marker_that_git_ignores_counts_in_every_clone(repo):
    files = {path: text for path, text in WIKIS["llm-wiki-compiler"].items() if not path.startswith(".")}
    repo.commit(files)
    assert repo.found("dead-link")
    repo.commit({".gitignore": "node_modules/\n.llmwiki/\n"})
    assert repo.found(None) == []


def test_a_hidden_wiki_is_found_outside_git_too(folder):
    folder.write({".wiki/index.md": "[[hive]] [[gone]]\n", ".wiki/bees/hive.md": "A box.\n"})
    assert folder.found("dead-link") == [(".wiki/index.md", "gone")]
