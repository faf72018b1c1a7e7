"""The least that makes a repository each tool's, and where its pages then lie."""


def quartz(strategy):
    return {"quartz.config.ts": f'Plugin.CrawlLinks({{ markdownLinkResolution: "{strategy}" }})\n'}


DENDRON = "workspace:\n  vaults:\n    - {fsPath: vault, name: bees}\n    - {fsPath: more, name: more}\n"

TOOLS = {
    "plain": ({}, ""),
    "kb": ({"topic.yaml": "contract:\n  purpose: Bees.\n"}, "wiki/concepts/"),
    "okf": ({"bundle/topic.yaml": "mode: okf\n"}, "bundle/"),
    "obsidian": ({"vault/.obsidian/app.json": "{}"}, "vault/"),
    "quartz": (quartz("shortest"), "content/"),
    "quartz-absolute": (quartz("absolute"), "content/"),
    "quartz-relative": (quartz("relative"), "content/"),
    "foam": ({".vscode/foam.json": "{}"}, ""),
    "logseq": ({"logseq/config.edn": "{:file/name-format :triple-lowbar}\n"}, "pages/"),
    "dendron": ({"dendron.yml": DENDRON, "more/other.md": "More.\n"}, "vault/"),
    "github-wiki": ({"Home.md": "Hello.\n", "_Sidebar.md": "[Home](Home)\n"}, ""),
    "site": ({"kbcheck.toml": 'dialect = "site"\n'}, ""),
    "mkdocs": ({"mkdocs.yml": "site_name: Bees\n"}, "docs/"),
    "docusaurus": ({"docusaurus.config.js": "module.exports = {}\n"}, "docs/"),
    "hugo": ({"hugo.toml": 'title = "Bees"\n'}, "content/"),
    "jekyll": ({"_config.yml": "title: Bees\n"}, ""),
    "mdbook": ({"book.toml": "[book]\n"}, "src/"),
    "vitepress": ({"docs/.vitepress/config.ts": "export default {}\n"}, "docs/"),
}
SITES = ("site", "mkdocs", "docusaurus", "hugo", "jekyll", "mdbook", "vitepress")


def write_for(place, tool, pages):
    """The pages' paths start at the content root, which is returned."""
    markers, root = TOOLS[tool]
    place.write({**markers, **{root + path: text for path, text in pages.items()}})
    return root
