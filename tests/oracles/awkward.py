"""A site with awkward names and headings, and links to them in many forms, both right and wrong."""

import itertools
import posixpath
import re
from urllib.parse import quote

from tests.oracles.sites import GENERATORS, MARK

HEADINGS = [
    "Setup",
    "Setup",
    "Setup 1",
    "Setup",
    "Step 2 - Load",
    "2. Fire",
    "🚀 Quick start",
    "Done ✅",
    "⚠️ Careful",
    "a_b & c.d",
    "What's new?",
    "Résumé für Straße",
    "安装",
    "配置",
    "Установка пакета",
    "हिन्दी पाठ",
    "x² and ½",
    "`run_all()` and `<T>`",
    "**Bold** and _slanted_ snake_case",
    "See [the guide](https://bees.test/a_b) first",
    "Salt &amp; pepper",
    r"One \* two \_three",
    "C++ / C#",
    "Wide   gap",
    "Own name {#my_own-id}",
    "Long -- dash",
    "The <em>real</em> one",
]
PAGES = [
    "guide/setup.md",
    "guide/deep/notes.md",
    "other/notes.md",
    "Hive Tool.md",
    "other/Größe.md",
    "other/蜂蜜.md",
    "other/v1.2.md",
    "other/a&b (c).md",
    "other/under_score.md",
    "shed/README.md",
]
IMAGE = "guide/comb.png"
ORIGIN = "guide"


def fragments(heading):
    """As people guess them."""
    words = heading.lower()
    kept = re.sub(r"[^\w -]", "", words)
    return {
        kept.replace(" ", "-"),
        "-".join(re.findall(r"[^\W_]+", words)),
        "-".join(kept.split()).title(),
        "_".join(kept.split()),
        "-".join(kept.encode("ascii", "ignore").decode().split()),
    } - {""}


def destinations(path):
    """For a page in `ORIGIN`."""
    relative = posixpath.relpath(path, ORIGIN)
    stem, (folder, name) = relative.removesuffix(".md"), posixpath.split(relative)
    written = {
        relative,
        f"./{relative}",
        f"/{path}",
        path,
        name,
        f"../{relative}",
        stem,
        f"{stem}.html",
        f"{stem}/",
    }
    written |= {
        posixpath.join(folder, name[:-3].swapcase() + ".md"),
        relative.replace(" ", "-"),
        f"{stem}-gone.md",
    }
    return {quote(one) for one in written} | {f"<{relative}>", relative}


def wikilinks(path):
    stem = path.removesuffix(".md")
    name, relative = posixpath.basename(stem), posixpath.relpath(stem, ORIGIN)
    dotted = relative if relative.startswith("../") else f"./{relative}"
    ending = "/".join(stem.split("/")[-2:])
    return {
        stem,
        path,
        name,
        name.swapcase(),
        name.replace(" ", "-"),
        dotted,
        f"/{stem}",
        ending,
        f"{name}-gone",
    }


class AwkwardSite:
    def __init__(self, repo, tool, name):
        self.repo, self._tool, self.name, self.generator = repo, tool, name, GENERATORS[name]
        self.root = self.generator.root
        self._numbers = itertools.count()
        self.links = {}
        """As it is written, with `_` for its label, by name."""
        home = {"hugo": "_index.md"}.get(name, "index.md")
        self._pages = {path: self._page() for path in (home, *PAGES)}
        self._pages["headings.md"] = self._page() + "".join(
            f"\n## {one}\n\n{self._mark()}\n" for one in HEADINGS
        )
        repo.write({**self.generator.settings, self.root + IMAGE: self._mark()})
        self._write()

    def _mark(self):
        return f"SPOT{next(self._numbers)}"

    def _page(self):
        return f"# Page {next(self._numbers)}\n\n{self._mark()}\n"

    def _write(self):
        self.repo.write({self.root + path: text for path, text in self._pages.items()})
        if self.name == "mdbook":
            chapters = "".join(f"- [Chapter](<{path}>)\n" for path in self._pages)
            self.repo.write({"src/SUMMARY.md": f"# Summary\n\n{chapters}"})
        self.repo.commit()

    def add_links(self, links):
        for link in links:
            name = f"L{len(self.links)}"
            self.links[name] = link
            path = f"{ORIGIN}/{name if self.name == 'foam' else 'links'}.md".replace("/L", "/from")
            labelled = link.replace("[_]", f"[{name}]").replace("|_]", f"|{name}]")
            self._pages[path] = f"{self._pages.get(path) or self._page()}\n{labelled}\n"
        self._write()

    def add_all_links(self):
        links = {f"[_]({one})" for path in PAGES for one in destinations(path)}
        links |= {"[_](../shed/)", "[_](../shed/index.html)", "[_](../shed/index.md)", "![_](comb.png)"}
        if self.name != "vitepress":
            # There a missing image stops the build.
            links |= {
                "![_](Comb.png)",
                "![_](gone.png)",
                f"![_]({IMAGE})",
                f"![_](/{IMAGE})",
                "![_](/up/gone.png)",
            }
        if self.generator.has_wikilinks:
            links |= {f"[[{one}|_]]" for path in PAGES for one in wikilinks(path)} | {"[[shed|_]]"}
        else:
            ids = self.build().heading_ids
            assert len(ids) >= len(HEADINGS)
            guesses = {"setup-1", "setup_1", "setup-2", "setup_2", "setup-9", "gone"}.union(
                *map(fragments, HEADINGS)
            )
            links |= {f"[_](../headings.md#{one})" for one in (*ids, *guesses)}
        if self.name.startswith("quartz"):
            # Its parser, which is not run here, takes these for text.
            links = {one for one in links if not re.fullmatch(r"\[_\]\([^<].* .*", one)}
        self.add_links(sorted(links))

    def build(self):
        return self.generator.build(self._tool, self.repo.path)

    def change(self, *arguments):
        result = self.repo.run(*arguments)
        assert result.code in ((0,) if arguments[0] in ("mv", "rm") else (0, 1)), result.err + result.out
        self.repo.commit()
        return result.out + result.err

    def mark_of(self, path):
        return MARK.search(self.repo.read(self.root + path))[0]

    def written(self, names):
        return sorted(self.links[name] for name in names)

    def strayed(self, before, after):
        """The links that worked, and no longer lead to the same place."""
        return self.written(
            name for name, place in before.arrivals.items() if place and after.arrivals.get(name) != place
        )

    def reported(self):
        """The names of the links that kbcheck finds fault with."""
        findings = self.repo.findings(None, "--select", "dead-link,dead-anchor")
        lines = {path: self.repo.read(path).split("\n") for path in {one["path"] for one in findings}}
        return {re.search(r"L\d+|$", lines[one["path"]][one["line"] - 1])[0] for one in findings}
