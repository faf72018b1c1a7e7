"""Links that reach a file, but perhaps not the place that was meant."""

from collections.abc import Iterator

from kbcheck.kb.targets import QUARANTINE, without_md
from kbcheck.links.resolver import Resolution
from kbcheck.pages.record import PLAIN, UNQUOTED, Link
from kbcheck.pages.roles import SOURCE
from kbcheck.rules.base.finding import WARNING, Cause, Finding, Rule, list_paths, shortened
from kbcheck.rules.base.page import Context, Family, Page
from kbcheck.rules.examples import KB_TOPIC
from kbcheck.text.anchors import anchor_keys, has_anchor, mkdocs_keys

DEAD_ANCHOR = Rule(
    "dead-anchor",
    WARNING,
    "A link names a heading or block that its page does not have.",
    "The link opens at the top of the page, and the reader has to hunt. A heading passes as Obsidian, GitHub or "
    "MkDocs spells it, as do block ids and HTML ids. `subject` is the target with its fragment.",
    bad={"wiki/Hive.md": "## Frames\n\nSee [[Hive#Supers]].\n"},
    good={"wiki/Hive.md": "## Frames\n\nSee [[Hive#Frames]].\n"},
)
AMBIGUOUS_LINK = Rule(
    "ambiguous-link",
    WARNING,
    "A link's name fits several files, and none is the clear winner.",
    "Each tool then picks its own. A file in the same topic, language tree or folder wins clearly, and outside kb "
    "topics so does an article over a source. kb takes the first path, so there a source hides an article of the "
    "same name. `subject` is the target as written.",
    bad={
        "wiki/bees/Queen.md": "A bee.\n",
        "wiki/chess/Queen.md": "A piece.\n",
        "wiki/Hive.md": "One [[Queen]].\n",
    },
    good={"wiki/Hive.md": "One [[bees/Queen|Queen]].\n"},
)
LINK_TO_QUARANTINED = Rule(
    "link-to-quarantined",
    WARNING,
    "A link reaches a source that kb has quarantined.",
    "The page rests on something that was judged off topic or broken. `subject` is the target as written.",
    bad={**KB_TOPIC, "raw/_quarantine/advert.md": "Buy!\n", "wiki/concepts/Hive.md": "See [[advert]].\n"},
    good={"wiki/concepts/Hive.md": "A box for bees.\n"},
)


def check_page(page: Page) -> Iterator[Finding]:
    if page.record.role == SOURCE and not page.topic.is_kb:
        return
    for link, found in page.links:
        path = found.path
        if path is None or found.is_opaque or not (link.fragment or found.rivals or QUARANTINE in path):
            continue
        if found.missing_prefix or link.form == UNQUOTED or (link.form == PLAIN and link.key != "sources"):
            continue
        if found.only_in_obsidian and not page.context.beyond_git.is_obsidian_vault(page.topic):
            continue
        if f"/{QUARANTINE}" in f"/{path}" and f"/{QUARANTINE}" not in f"/{page.path}":
            message = f"`{shortened(link.target)}` is in quarantine, as {page.name_of(path)}"
            advice = "remove the link, or restore the source with `kb review`"
            yield Finding(
                LINK_TO_QUARANTINED.name, WARNING, page.path, link.span, message, advice, link.target
            )
        elif found.rivals:
            yield _ambiguous(page, link, found)
        elif link.fragment:
            keys = page.context.once(_anchor_keys, path)
            if keys is not None and not has_anchor(keys, link.fragment):
                yield _dead_anchor(page, link, path)


def _anchor_keys(context: Context, path: str) -> set[str] | None:
    """None where they cannot be known."""
    record = context.vault.record(path)
    if not (record and record.body_hash) or "#" in path:
        return None
    return anchor_keys(record.anchors) | mkdocs_keys(record.anchors)


def _dead_anchor(page: Page, link: Link, path: str) -> Finding:
    is_block = link.fragment.startswith("^")
    where = "this page" if path == page.path else page.name_of(path)
    advice = "correct the fragment, or remove it"
    record = page.vault.record(path)
    if record and page.context.advises and not is_block:
        from difflib import get_close_matches

        headings = [anchor for anchor in record.anchors[:500] if anchor[:1] not in "^#"]
        wanted = link.fragment[:200].lower()
        close = [heading for heading in headings if heading.lower().startswith(wanted)]
        for heading in (close or get_close_matches(link.fragment[:200], headings, n=1, cutoff=0.7))[:1]:
            advice = f"did you mean `#{shortened(heading)}`?"
    lacks = f"has no {'block' if is_block else 'heading'} `{shortened(link.fragment)}`"
    message = f"{{count}} links go to {page.name_of(path)}, which {lacks}"
    return Finding(
        DEAD_ANCHOR.name,
        WARNING,
        page.path,
        link.span,
        f"{where} {lacks}",
        advice,
        f"{link.target}#{link.fragment}",
        cause=Cause(page.path, link.span, message, advice, 10, f"{path}#{link.fragment}"),
        other=path,
    )


def _ambiguous(page: Page, link: Link, found: Resolution) -> Finding:
    assert found.path
    names = [page.name_of(path) for path in (found.path, *found.rivals)]
    choice = f"`{shortened(link.target)}` could be any of {list_paths(names, 3)}"
    advice = f"write the path, like `[[{without_md(names[-1])}]]`, or rename one of the files"
    cause = Cause(
        page.path, link.span, f"in {{count}} links, {choice}", advice, 6, f"{page.topic.root}\0{names}"
    )
    return Finding(
        AMBIGUOUS_LINK.name, WARNING, page.path, link.span, choice, advice, link.target, cause=cause
    )


FAMILY = Family((DEAD_ANCHOR, AMBIGUOUS_LINK, LINK_TO_QUARANTINED), check_page)
