"""The views of an Obsidian base, which a link's fragment can name."""

from kbcheck.text.anchors import GENERATED
from kbcheck.text.frontmatter import read_mapping
from kbcheck.text.nodes import YamlError
from kbcheck.text.scalars import text_of


def is_base(path: str) -> bool:
    return path.endswith(".base")


def view_anchors(text: str) -> list[str]:
    """The views' names. A base that does not parse, or that leaves a view to be named by Obsidian, may have any."""
    try:
        pairs = read_mapping(text, like_kb=False)
    except YamlError:
        return [GENERATED]
    views = pairs["views"][1].value if "views" in pairs else None
    names = (
        [text_of(view.get("name")) for view in views if isinstance(view, dict)]
        if isinstance(views, list)
        else []
    )
    return names if names and all(names) else [GENERATED]
