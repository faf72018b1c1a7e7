"""Runs each real tool on a site, and says where a reader who follows each of its links arrives.

A link's label is its name, such as `L12`. A place is a mark such as `SPOT7`, which follows each heading and fills
each image. A dead link arrives at None, and so does one that the tool leaves as text.
"""

import base64
import json
import os
import re
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urljoin, urlsplit

LABEL = re.compile(r"\bL\d+\b")
MARK = re.compile(r"SPOT\d+")


def run(*command, cwd, stdin=None):
    environment = {**os.environ, "FOAM_TELEMETRY": "0", "NO_COLOR": "1"}
    done = subprocess.run(
        command, cwd=cwd, env=environment, input=stdin, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def run_script(tool, library, script, question):
    """The script has the library as `library`, and the question as `question`. It is an expression."""
    program = (
        f"import * as library from {json.dumps(tool(f'node_modules/{library}').as_uri())};"
        "import { readFileSync } from 'node:fs';"
        f"const question = JSON.parse(readFileSync(0, 'utf8')); console.log(JSON.stringify({script}));"
    )
    return json.loads(
        run(tool("node"), "--input-type=module", "-e", program, cwd=".", stdin=json.dumps(question))
    )


class BuiltPage(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.links, self.places, self.heading_ids = {}, {}, []
        self._address, self._waiting = None, [""]
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if ident := attributes.get("id"):
            self._waiting.append(ident)
            self.heading_ids += [ident] if tag == "h2" else []
        if tag == "img" and LABEL.fullmatch(attributes.get("alt") or ""):
            self.links[attributes["alt"]] = attributes["src"]
        self._address = attributes.get("href") if tag == "a" else None

    def handle_endtag(self, tag):
        self._address = None

    def handle_data(self, text):
        if self._address is not None and LABEL.fullmatch(text):
            self.links[text] = self._address
        if self.lasttag == "p" and (mark := MARK.search(text)):
            self.places = dict.fromkeys(self._waiting, mark[0]) | self.places
            self._waiting = []


class Built(NamedTuple):
    pages: set
    """The first mark of each."""
    arrivals: dict
    heading_ids: tuple = ()


def served(folder):
    """What a plain web server makes of a folder."""
    files = [
        file for file in folder.rglob("*.html") if file.name not in ("print.html", "404.html", "toc.html")
    ]
    pages = {file: BuiltPage(file.read_text("utf-8")) for file in files}

    def follow(origin, address):
        if address.startswith("data:"):
            return base64.b64decode(address.partition(",")[2]).decode()
        # A site is often served from a folder, out of which one `../` too many leads.
        base = "/" if address.startswith("/") else "/site/"
        url = urlsplit(urljoin(base + quote(origin.relative_to(folder).as_posix()), address))
        if not url.path.startswith(base):
            return None
        file = folder / unquote(url.path.removeprefix(base))
        file = file / "index.html" if file.is_dir() else file
        if file in pages:
            return pages[file].places.get(unquote(url.fragment))
        return MARK.search(file.read_text())[0] if file.is_file() and file.suffix == ".png" else None

    return Built(
        {page.places[""] for page in pages.values() if page.places},
        {name: follow(file, address) for file, page in pages.items() for name, address in page.links.items()},
        tuple(ident for page in pages.values() for ident in page.heading_ids),
    )


def builder(program, *arguments):
    """The last argument is followed by the folder to build into."""

    def build(tool, site):
        folder = site.parent / "built"
        shutil.rmtree(folder, ignore_errors=True)
        run(tool(program), *arguments, folder, cwd=site)
        return served(folder)

    return build


def build_vitepress(tool, site):
    # It looks for Vue from the site's folder upwards.
    if not (site.parent / "node_modules").exists():
        (site.parent / "node_modules").symlink_to(tool("node_modules/vitepress").parent)
    return builder("vitepress", "build", "docs", "--outDir")(tool, site)


def first_marks(folder):
    files = (file for file in folder.rglob("*") if file.suffix in (".md", ".png"))
    return {file.relative_to(folder).as_posix(): MARK.search(file.read_text("utf-8"))[0] for file in files}


def build_foam(tool, site):
    """Foam gives a graph of notes, so each note may hold one link."""
    graph, marks = json.loads(run(tool("foam"), "graph", cwd=site)), first_marks(site)
    arrivals = {
        name: marks.get(edge["target"])
        for edge in graph["links"]
        for name in LABEL.findall((site / edge["source"]).read_text("utf-8"))
    }
    return Built({marks[node["id"]] for node in graph["nodes"] if node["id"] in marks}, arrivals)


_WRITTEN = re.compile(r"\[\[([^\]|]*)\|(L\d+)\]\]|\[(L\d+)\]\(<?([^<>]*?)>?\)$", re.MULTILINE)
_QUARTZ = """(() => {
  const slugs = Object.fromEntries(question.files.map((file) => [library.slugifyFilePath(file), file]))
  const options = { strategy: question.strategy, allSlugs: Object.keys(slugs) }
  return question.links.map(([file, target]) => {
    const source = library.slugifyFilePath(file)
    const url = new URL(library.transformLink(source, target, options), `https://a.test/site/${source}`)
    const slug = decodeURIComponent(url.pathname).replace(/^\\/site\\//, "")
    if (slug.startsWith("/")) return null
    return slugs[slug] ?? slugs[library.joinSegments(slug, "index").replace(/^\\//, "")] ?? null
  })
})()"""


def quartz(strategy):
    """Only Quartz's resolver is a package, so the links are handed to it."""

    def build(tool, site):
        marks = first_marks(site / "content")
        links = {
            found[2] or found[3]: (path, found[1] or found[4])
            for path in marks
            for found in _WRITTEN.finditer(Path(site, "content", path).read_text("utf-8"))
        }
        question = {"files": list(marks), "links": list(links.values()), "strategy": strategy}
        files = run_script(tool, "@quartz-community/utils/dist/path.js", _QUARTZ, question)
        return Built(set(marks.values()), dict(zip(links, map(marks.get, files), strict=True)))

    return build


class Generator(NamedTuple):
    build: object
    root: str
    settings: dict
    has_wikilinks: bool = False


_HUGO_PAGE = "{{ .Content }}"
GENERATORS = {
    "mkdocs": Generator(
        builder("mkdocs", "build", "-q", "-d"),
        "docs/",
        {"mkdocs.yml": "site_name: Bees\nmarkdown_extensions: [attr_list]\nplugins: []\n"},
    ),
    "mdbook": Generator(builder("mdbook", "build", "-d"), "src/", {"book.toml": '[book]\ntitle = "Bees"\n'}),
    "hugo": Generator(
        builder("hugo", "--noBuildLock", "-d"),
        "content/",
        {
            "hugo.toml": 'baseURL = "/"\ndisableKinds = ["taxonomy", "term", "rss", "sitemap"]\n'
            '[markup.goldmark.renderHooks.link]\nuseEmbedded = "always"\n',
            "layouts/single.html": _HUGO_PAGE,
            "layouts/list.html": _HUGO_PAGE,
        },
    ),
    "vitepress": Generator(
        build_vitepress,
        "docs/",
        {
            "docs/.vitepress/config.mjs": "export default { ignoreDeadLinks: true, cacheDir: '../../cache' }\n",
            # The default theme takes three times as long to build.
            "docs/.vitepress/theme/index.mjs": "import { Content } from 'vitepress'\n"
            "export default { Layout: Content }\n",
        },
    ),
    "foam": Generator(build_foam, "", {".vscode/foam.json": "{}\n"}, has_wikilinks=True),
    **{
        f"quartz-{strategy}": Generator(
            quartz(strategy),
            "content/",
            {
                "quartz.config.yaml": f"plugins:\n- options: {{markdownLinkResolution: {strategy}}}\n",
                "package.json": '{"dependencies": {"@quartz-community/utils": "1.3.6"}}',
            },
            has_wikilinks=True,
        )
        for strategy in ("shortest", "absolute", "relative")
    },
}
