"""GitHub's anchors, judged by markdown-it for a heading's text and by github-slugger for its id."""

import unicodedata

import pytest
from markdown_it import MarkdownIt

from kbcheck.text.slugs import GITHUB, slugs_of
from tests.oracles.awkward import HEADINGS, fragments
from tests.oracles.sites import run_script

MORE = [
    "Setup-1",
    "*a*_b_ __init__.py",
    "``a`b`` c",
    "A ![logo](a.png) B",
    "İstanbul ΟΔΟΣ",
    "a\u00a0b",
    "?",
    "!",
]


@pytest.fixture
def ids_of(tool):
    def ids(texts):
        script = "((slugger) => question.map((text) => slugger.slug(text)))(new library.default())"
        return run_script(tool, "github-slugger/index.js", script, texts)

    return ids


def shown(heading):
    tokens = MarkdownIt().parseInline(heading)[0].children
    return "".join(token.content for token in tokens if token.type in ("text", "code_inline"))


def test_each_heading_gets_its_id(ids_of):
    headings = [*HEADINGS, *MORE]
    assert slugs_of(headings, GITHUB) == ids_of(list(map(shown, headings)))


def test_each_character_is_kept_or_dropped_alike(ids_of):
    # The package knows an older Unicode than Python does.
    known = [chr(code) for code in range(0x20, 0x3100) if unicodedata.ucd_3_2_0.category(chr(code)) != "Cn"]
    headings = [f"{ord(char)}{char}x" for char in known]
    differing = zip(headings, slugs_of(headings, GITHUB), ids_of(headings), strict=True)
    assert [heading for heading, own, real in differing if own != real] == []


def test_a_link_is_reported_if_github_would_miss_its_heading(repo, ids_of):
    ids = ids_of(list(map(shown, HEADINGS)))
    written = sorted({*ids, "setup_1", "setup-9"}.union(*map(fragments, HEADINGS)))
    links = "".join(f"[a](#{fragment})\n" for fragment in written)
    repo.commit({"README.md": links + "".join(f"\n## {heading}\n\nWords.\n" for heading in HEADINGS)})

    def reported():
        return {written[line - 1] for line in repo.found("dead-anchor", fields="line")}

    # GitHub looks for a fragment in small letters too.
    dead, found = {one for one in written if one.lower() not in ids}, reported()
    assert found <= dead
    with_markup = ("salt", "the", "own", "run")
    assert [one for one in dead - found if not one.lower().startswith(with_markup)] == []

    repo.run("--fix", "--unsafe-fixes")
    lines = dict(zip(written, repo.read("README.md").split("\n"), strict=False))
    mended = [lines[one][len("[a](#") : -1] for one in found - reported()]
    assert len(mended) > 20
    assert set(mended) <= set(ids)
