"""kbcheck's findings and writes, judged by the tools that build the sites."""

import re

import pytest

from tests.oracles.awkward import AwkwardSite
from tests.oracles.sites import GENERATORS

ROUTE = r"\[_\]\([^#]*(?<!\.md)(?<!\.png)(?<!>)\)"
ROOT_PATH = r"!?\[_\]\(/.*"
# The last misses from its page, and only some releases of Quartz look further.
URL = rf"{ROUTE}|{ROOT_PATH}|\[_\]\(\.\./(deep/notes|setup)\.md\)"
FOLDER_URL = r"\[_\]\(.*/\)"
UNCERTAIN_SLUG = r"(?i).*#(long.*dash|the.*real.*|salt.*)\)"
ABOVE_THE_ROOT = r"\[_\]\(\.\./\.\./.*"
QUARTZ = [FOLDER_URL, r"\[\[shed\|_\]\]", r".*%26.*"]
NOT_JUDGED = {
    "mkdocs": [ROUTE, ROOT_PATH, UNCERTAIN_SLUG],
    "mdbook": [ROUTE, ROOT_PATH, UNCERTAIN_SLUG, r".*#[\u0900-\u097f_-]+\)"],
    "hugo": [ROUTE, UNCERTAIN_SLUG, r"!.*", r"\[_\]\([^/]*\.md\)"],
    "vitepress": [ROUTE, UNCERTAIN_SLUG],
    "foam": [ROOT_PATH, r".*\.html\)", ABOVE_THE_ROOT, r"\[\[NOTES\|_\]\]"],
    "quartz-shortest": [*QUARTZ, ABOVE_THE_ROOT],
    "quartz-absolute": [*QUARTZ, ABOVE_THE_ROOT],
    "quartz-relative": QUARTZ,
}
"""The dead links that may pass. docs/dialects.md lists each kind."""

MOVES = [
    ("guide/setup.md", "other/First steps (new).md"),
    ("other/Größe.md", "guide/deep/Übermaß.md"),
    ("Hive Tool.md", "tools/lever.md"),
    ("guide/comb.png", "guide/wax comb.png"),
    ("shed", "barn"),
    ("other/under_score.md", "other/R&D + 1.5.md"),
    ("guide/links.md", "far/away/links.md"),
]
RENAMES = {
    "Step 2 - Load": "🔥 Step 3 – Unload & rest",
    "2. Fire": "10. `fire_up()` -- *now*",
    "Done ✅": "完成",
    "Setup": "Größe _und_ Gewicht?",
    "Wide   gap": "हिन्दी x³ &amp; more",
}


def judged(site, links):
    return [link for link in links if not any(re.fullmatch(kind, link) for kind in NOT_JUDGED[site.name])]


@pytest.fixture(params=GENERATORS)
def site(request, repo, tool):
    site = AwkwardSite(repo, tool, request.param)
    site.add_all_links()
    return site


def test_what_is_dead_is_reported_and_nothing_else(site):
    arrivals, reported = site.build().arrivals, site.reported()
    dead = {name for name in site.links if not arrivals.get(name)}
    assert min(len(dead), len(site.links) - len(dead)) > 40
    assert site.written(reported - dead) == []
    missed = site.written(dead - reported)
    assert judged(site, missed) == []
    assert [
        kind for kind in NOT_JUDGED[site.name] if not any(re.fullmatch(kind, one) for one in missed)
    ] == []


def test_writes_keep_every_page_and_working_link(site):
    before, reported = site.build(), site.reported()

    site.change("--fix", "--unsafe-fixes")
    fixed, mended = site.build(), reported - site.reported()
    assert (fixed.pages, site.strayed(before, fixed)) == (before.pages, [])
    assert len(mended) > 3 or site.name == "quartz-shortest"
    assert judged(site, site.written(name for name in mended if not fixed.arrivals.get(name))) == []

    moves = [
        (site.root + old, site.root + new) for old, new in MOVES if (site.repo / site.root / old).exists()
    ]
    said = "".join(site.change("mv", *move) for move in moves)
    for old, new in RENAMES.items():
        site.change("mv", f"{site.root}headings.md#{old}", f"#{new}")
    moved = site.build()
    # A site's URLs are not rewritten, but listed.
    strayed = site.strayed(fixed, moved)
    assert (moved.pages, [link for link in strayed if not re.fullmatch(URL, link)]) == (before.pages, [])
    assert not strayed or "a URL" in said, strayed
    assert site.written(name for name in site.reported() if moved.arrivals.get(name)) == []

    gone = site.mark_of("other/v1.2.md")
    site.change("rm", f"{site.root}other/v1.2.md")
    removed = site.build()
    kept = {name: place for name, place in moved.arrivals.items() if place != gone}
    assert (removed.pages, site.strayed(moved._replace(arrivals=kept), removed)) == (
        before.pages - {gone},
        [],
    )
    left = site.written(name for name in removed.arrivals if moved.arrivals[name] == gone)
    assert [link for link in left if not re.fullmatch(URL, link)] == []
