"""In each dialect, any move keeps every link on its page, and moving back restores the link graph."""

import os
import posixpath
import random
from contextlib import chdir
from typing import NamedTuple
from urllib.parse import quote

import pytest

from kbcheck.config import DIALECTS
from kbcheck.topics.workspace import Workspace
from kbcheck.vault.session import in_session
from tests.edit.move.support import faults, mv
from tests.support import CONTRACT

SEEDS = int(os.environ.get("MOVE_SEEDS", "4"))
NAMES = ("hive", "Queen", "fog net", "bee-bread", "Königin", "it's", "a.b", "index", "R&D (old)")


class Tool(NamedTuple):
    markers: dict[str, str]
    root: str = ""
    folders: tuple[str, ...] = ("", "a/", "a/b/", "c d/")
    has_shared_names: bool = True


TOOLS = {
    "plain": Tool({}, "wiki/"),
    "kb": Tool({"topic.yaml": CONTRACT, "raw/s.md": "A talk.\n"}, "wiki/concepts/"),
    "obsidian": Tool({".obsidian/app.json": "{}"}),
    "quartz": Tool({"quartz.config.ts": ""}, "content/"),
    "foam": Tool({".foam/x": ""}),
    "logseq": Tool({"logseq/config.edn": "{}"}, "pages/", has_shared_names=False),
    "dendron": Tool({"dendron.yml": "workspace:\n  vaults:\n    - fsPath: notes\n"}, "notes/", ("",)),
    "github-wiki": Tool({"Home.md": "", "_Sidebar.md": ""}, has_shared_names=False),
    "okf": Tool({"kbcheck.toml": 'dialect = "okf"\n'}),
    "site": Tool({"mkdocs.yml": "site_name: x\n"}, "docs/"),
}


def free_path(chance, tool, taken, ending):
    while True:
        name = chance.choice(NAMES) + chance.choice(("", "", "2")) + ending
        path = tool.root + chance.choice(tool.folders) + name
        if path not in taken and (tool.has_shared_names or name not in map(posixpath.basename, taken)):
            return path


def random_link(chance, tool, page, path):
    """In any shape, whether or not the dialect follows it."""
    relative = posixpath.relpath(path, posixpath.dirname(page) or ".")
    name, below = (one.removesuffix(".md") for one in (posixpath.basename(path), path[len(tool.root) :]))
    place = chance.choice(("", "#use")) if path.endswith(".md") else ""
    label = chance.random()
    return chance.choice(
        (
            f"See [[{name}]] here.",
            f"- [[{name}{place.title()}]]",
            f"[[{below}|{below}]]",
            f"![[{name}]]",
            f"|a|\n|-|\n|the [[{name}]]|",
            f"[x]({quote(relative)}{place})",
            f"[x](<./{relative}> 'title')",
            f"![x](/{quote(path[len(tool.root) :])})",
            f"[x][{label}]\n\n[{label}]: {quote(relative)}",
            f'<a href="{quote(relative)}">x</a>',
        )
    )


def random_wiki(chance, tool):
    paths = []
    for ending in [".md"] * 8 + [".png"] * 2:
        paths.append(free_path(chance, tool, paths, ending))
    files = {}
    for path in paths:
        related = posixpath.basename(chance.choice(paths[:8]))[:-3]
        links = "\n\n".join(random_link(chance, tool, path, chance.choice(paths)) for _ in range(6))
        text = f'---\nrelated: ["[[{related}]]"]\n---\n## Use\n\n{links}\n'
        files[path] = text.replace("\n", chance.choice(("\n", "\r\n"))) if path.endswith(".md") else b"\0PNG"
    return files


def link_graph(folder, dialect):
    """The file that each link surely reaches, by its page and its position there."""

    def read(session):
        vault = session.disk_vault()
        assert [topic.dialect for topic in vault.catalog.topics] == [dialect]
        return {
            (page, at): found.path
            for page in vault.tree.paths
            for at, (_, found) in enumerate(vault.links(page))
            if found.is_sound
        }

    with chdir(folder.path):
        workspace = Workspace([])
    try:
        return in_session(workspace, read, use_cache=False)
    finally:
        workspace.close()


def test_every_dialect_is_covered():
    assert sorted(TOOLS) == sorted(DIALECTS)


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("dialect", TOOLS)
def test_a_move_keeps_the_link_graph_and_moving_back_restores_it(repo, dialect, seed):
    chance, tool = random.Random(f"{dialect} {seed}"), TOOLS[dialect]
    files = random_wiki(chance, tool)
    repo.write(tool.markers | files)
    if dialect == "kb":
        repo.judge(*(path for path in files if path.endswith(".md")))
    repo.commit()
    graph, before = link_graph(repo, dialect), faults(repo)
    assert len(graph) > 5
    old = chance.choice(sorted(files))
    new = free_path(chance, tool, files, posixpath.splitext(old)[1])
    if seed % 2 and posixpath.dirname(old) + "/" not in (tool.root, "/"):
        old, new = posixpath.dirname(old), tool.root + chance.choice(("z", "y/x w"))

    def moved(path):
        return new + path[len(old) :] if f"{path}/".startswith(f"{old}/") else path

    mv(repo, old, new)
    after = link_graph(repo, dialect)
    assert {place: after.get((moved(place[0]), place[1])) for place in graph} == {
        place: moved(path) for place, path in graph.items()
    }
    if dialect == "kb":
        assert not (faults(repo) - before).keys() & {"stale-judgment", "key-conflict"}
    mv(repo, new, old)
    restored = link_graph(repo, dialect)
    assert {place: restored.get(place) for place in graph} == graph
