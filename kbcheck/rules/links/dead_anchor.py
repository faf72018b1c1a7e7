"""Links to a place that their page does not have."""

from collections.abc import Iterator

from kbcheck.pages.record import Link
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import WARNING, Cause, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.topic_view import TopicView
from kbcheck.rules.links.link_rule import LinkRule, enters_quarantine, is_followed
from kbcheck.text.anchors import anchor_keys, has_anchor, mkdocs_keys


class DeadAnchor(LinkRule):
    name = "dead-anchor"
    severity = WARNING
    summary = "A link names a heading or block that its page does not have."
    why = (
        "The link opens at the top of the page, and the reader has to hunt. A heading passes as Obsidian, GitHub or "
        "MkDocs spells it, as do block ids and HTML ids. `subject` is the target with its fragment."
    )
    bad = {"wiki/Hive.md": "## Frames\n\nSee [[Hive#Supers]].\n"}
    good = {"wiki/Hive.md": "## Frames\n\nSee [[Hive#Frames]].\n"}
    reads = (*LinkRule.reads, reads.ADVICE)

    def check_page(self, page: Page) -> Iterator[Problem]:
        for link, found in page.links:
            if not (link.fragment and found.path and is_followed(page, link, found)):
                continue
            keys = (
                None
                if found.rivals or enters_quarantine(page, found.path)
                else page.once(_anchor_keys, found.path)
            )
            if keys is not None and not has_anchor(keys, link.fragment):
                yield _dead_anchor(page, link, found.path)


def _anchor_keys(view: TopicView, path: str) -> set[str] | None:
    """None where they cannot be known."""
    outline = view.outline(path)
    if not (outline and outline.is_read) or "#" in path:
        return None
    return anchor_keys(outline.anchors) | mkdocs_keys(outline.anchors)


def _dead_anchor(page: Page, link: Link, path: str) -> Problem:
    is_block = link.fragment.startswith("^")
    where = "this page" if path == page.path else page.name_of(path)
    near = _near_heading(page, path, link.fragment[:200]) if page.advises and not is_block else None
    advice = f"did you mean `#{shortened(near)}`?" if near else "correct the fragment, or remove it"
    lacks = f"has no {'block' if is_block else 'heading'} `{shortened(link.fragment)}`"
    message = f"{{count}} links go to {page.name_of(path)}, which {lacks}"
    return Problem(
        link.span,
        f"{where} {lacks}",
        advice,
        subject=f"{link.target}#{link.fragment}",
        cause=Cause(page.path, link.span, message, advice, fold_from=10, key=f"{path}#{link.fragment}"),
        other=path,
    )


def _near_heading(page: Page, path: str, fragment: str) -> str | None:
    from difflib import get_close_matches

    outline = page.outline(path)
    headings = [anchor for anchor in outline.anchors[:500] if anchor[:1] not in "^#"] if outline else []
    close = [heading for heading in headings if heading.lower().startswith(fragment.lower())]
    return next(iter(close or get_close_matches(fragment, headings, n=1, cutoff=0.7)), None)
