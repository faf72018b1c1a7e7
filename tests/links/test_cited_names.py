"""Which of several files of one name a citation reaches."""

import pytest

from kbcheck.topics.workspace import Workspace
from kbcheck.vault.session import in_session

CITING = '---\nsources: ["{}"]\n---\nSee [[talk]].\n'
NAMESAKES = {"cache/talk.md": "", "wiki/sources/talk.md": "A summary.\n"}


def reached(place, page):
    def work(session):
        return [found.path for _, found in session.disk_vault().links(page)]

    workspace = Workspace([str(place.path)])
    try:
        return in_session(workspace, work, use_cache=False)
    finally:
        workspace.close()


@pytest.mark.parametrize("more", [{}, {"raw/talk.md": ""}, {"raw/talk.md": "", ".obsidian/app.json": "{}"}])
def test_a_wikilink_reaches_one_page_from_sources_and_from_the_body(folder, more):
    folder.write({**NAMESAKES, **more, "wiki/index.md": "", "wiki/hive.md": CITING.format("[[talk]]")})
    assert reached(folder, "wiki/hive.md") == ["wiki/sources/talk.md"] * 2


def test_a_file_name_cites_a_source_then_a_summary_and_last_an_unchecked_page(folder):
    folder.write({**NAMESAKES, "wiki/hive.md": CITING.format("talk.md")})
    assert reached(folder, "wiki/hive.md")[0] == "wiki/sources/talk.md"
    assert reached(folder.write({"raw/talk.md": ""}), "wiki/hive.md")[0] == "raw/talk.md"


def test_a_summary_cites_the_source_of_its_name_and_not_itself(folder):
    folder.write({**NAMESAKES, "raw/talk.md": "", "wiki/sources/talk.md": CITING.format("[[talk]]")})
    assert reached(folder, "wiki/sources/talk.md")[0] == "raw/talk.md"
