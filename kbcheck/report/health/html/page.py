"""The whole file."""

import os
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from kbcheck.health.run import Health
from kbcheck.report.health.headings import HEADINGS, first, total
from kbcheck.report.health.html.charts import growth_section
from kbcheck.report.health.html.markup import Addresses, text
from kbcheck.report.health.html.tables import list_section
from kbcheck.report.health.html.wiki_map import map_section

_LIMIT = 300


def render(health: Health, limit: int | None, output: str | None) -> str:
    addresses, workspace = Addresses(output), health.survey.workspace
    style, script = (files(__package__).joinpath(name).read_text("utf-8") for name in ("page.css", "page.js"))
    # Even if some text were not escaped, it could neither run nor fetch anything.
    policy = f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'"
    name = text(os.path.basename(workspace.paths[0] or workspace.root))
    tiles = "".join(
        f'<a href="#{key}" title="{HEADINGS[key].summary}"><b>{len(items):,}</b>{key}</a>'
        if items
        else f"<span><b>0</b>{key}</span>"
        for key, items in health.lists.items()
    )
    lists = "\n".join(
        list_section(key, first(items, _LIMIT if limit is None else limit), len(items), addresses)
        for key, items in health.lists.items()
        if items
    )
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>Health of {name}</title>
<style>{style}</style>
</head>
<body>
<header><h1>Health of {name}</h1><p>{total(health.lists, health.survey.size)}</p>
<nav aria-label="Lists">{tiles}</nav></header>
<main>
<section id="map"><h2>Map</h2>{map_section(health, addresses)}</section>
<section id="growth"><h2>Growth</h2>{growth_section(health.history)}</section>
{lists}
</main>
<script>{script}</script>
</body>
</html>
"""


def _digest(source: str) -> str:
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"
