"""The HTML report, in a real browser."""

from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import sync_playwright

from tests.health.test_lists import commit_on, page

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
MARKUP = "</script><img src=x onerror=alert(1)>"
ODD_NAME = "wiki/50% & 蜂's.md"


@pytest.fixture(scope="module")
def browser(tool):
    program = tool("chromium")
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def show(browser):
    """Opens a wiki's report, and fails the test if that logs an error or asks for another file."""
    tab, troubles = browser.new_page(), []
    tab.on("pageerror", lambda error: troubles.append(error))
    tab.on("console", lambda message: troubles.append(message.text))
    tab.on("request", lambda request: request.url.endswith("/health.html") or troubles.append(request.url))

    def show(wiki):
        (wiki / "out").mkdir()
        assert wiki.run("health", "--format", "html", "--output", "out/health.html") == (0, "", "")
        tab.goto((wiki / "out/health.html").as_uri())
        return tab

    yield show
    tab.close()
    assert troubles == []


def clique(name, size):
    """Pages that all link to each other."""
    names = [f"{name}{chr(97 + number)}" for number in range(size)]
    return {f"wiki/{one}.md": page(one, " ".join(f"[[{other}]]" for other in names)) for one in names}


@pytest.fixture
def wiki(repo, monkeypatch):
    commit_on(repo, monkeypatch, "2026-01-01", clique("Hive", 7))
    files = {**clique("Honey", 6), **clique("Mead", 2), ODD_NAME: f'---\ntitle: "{MARKUP}"\n---\n'}
    files["wiki/Honeya.md"] += "[[Hivea]] [[Zinc]] [[Alum]]\n"
    files["wiki/Honeyb.md"] += "[[Zinc]]\n"
    files["wiki/index.md"] = "[[Borax]]\n"
    for path, tag in (("wiki/Meada.md", MARKUP), ("wiki/Meadb.md", MARKUP.upper())):
        files[path] = files[path].replace("---\n", f'---\ntags: ["{tag}"]\n', 1)
    commit_on(repo, monkeypatch, "2026-02-01", files)
    return repo


def test_the_map_parts_clusters_and_islands_and_the_charts_follow_the_history(wiki, show):
    tab = show(wiki)
    assert tab.locator("#groups button").all_text_contents() == [
        "Hivea7",
        "Honeya6",
        "Island: Meada2",
        "Unlinked pages1",
    ]
    assert tab.locator("figure:first-child circle").all_text_contents() == ["2026-01-01: 7", "2026-02-01: 16"]


def test_the_keyboard_reaches_a_page_and_sorts_a_list(wiki, show):
    tab = show(wiki)
    whole = tab.get_attribute(".atlas svg", "viewBox")
    tab.focus("#mark")
    for key in ("Tab", "Tab", "Enter", "Tab", "Enter"):
        tab.keyboard.press(key)
    assert tab.locator("#detail :is(h3, h4)").all_text_contents() == [
        "Honeya",
        "Linked from (5)",
        "Links to (6)",
    ]
    assert tab.get_attribute(".atlas svg", "viewBox") != whole
    tab.keyboard.press("Escape")
    assert tab.get_attribute(".atlas svg", "viewBox") == whole

    names = tab.locator("#wanted td:nth-child(2)")
    assert names.all_text_contents() == ["Zinc", "Alum", "Borax"]
    tab.locator("#wanted th button").nth(1).press("Enter")
    assert names.all_text_contents() == ["Alum", "Borax", "Zinc"]
    tab.keyboard.press("Space")
    assert names.all_text_contents() == ["Zinc", "Borax", "Alum"]


def test_text_stays_text_and_every_link_reaches_its_file(wiki, show):
    tab = show(wiki)
    tab.fill("#find", "蜂")
    tab.keyboard.press("Enter")
    assert (tab.text_content("#detail h3"), tab.text_content("#detail a")) == (MARKUP, ODD_NAME)
    assert tab.text_content("#tags strong") == MARKUP
    assert tab.locator("img").count() == 0
    addresses = tab.eval_on_selector_all("main a", "links => links.map(link => link.href)")
    files = {wiki / url2pathname(urlsplit(address).path) for address in addresses}
    assert wiki / ODD_NAME in files
    assert all(file.is_file() for file in files)


CONTRAST = """() => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).reduce(
    (sum, part, at) => sum + [0.2126, 0.7152, 0.0722][at] * ((part / 255 + 0.055) / 1.055) ** 2.4, 0.05);
  const back = light(getComputedStyle(document.body).backgroundColor);
  const inks = [...document.querySelectorAll("p, a, td, th button, #groups b")].map(
    (node) => light(getComputedStyle(node).color));
  return [back, Math.min(...inks.map((ink) => Math.max(ink / back, back / ink)))];
}"""


def test_both_themes_are_readable(wiki, show):
    tab = show(wiki)
    for theme in ("light", "dark"):
        tab.emulate_media(color_scheme=theme)
        background, contrast = tab.evaluate(CONTRAST)
        assert (background > 0.5) == (theme == "light")
        assert contrast >= 4.5


def test_a_crowded_map_has_no_overlaps(folder, show):
    files = {}
    for number in range(24):
        files |= clique(f"Subject {number} ", 2 + number)
        files[f"wiki/Subject {number} a.md"] += f"[[Subject {number // 2} b]]" * (number % 4 > 0)
    tab = show(folder.write(files))
    assert tab.locator(".page").count() == len(files)
    for selector in (".disc", ".page"):
        circles = tab.eval_on_selector_all(
            selector, "all => all.map(one => [one.cx, one.cy, one.r].map(size => size.baseVal.value))"
        )
        for at, (x, y, radius) in enumerate(circles):
            assert all(abs(complex(x - u, y - v)) >= 0.9 * (radius + other) for u, v, other in circles[:at])


def test_a_wiki_with_no_article_has_a_report(folder, show):
    assert "no articles to draw" in show(folder.write({"wiki/index.md": "Soon.\n"})).text_content("#map")
