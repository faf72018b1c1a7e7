"""Links to a place that their page does not have.

A heading passes as the page's dialect spells it, as do block ids and HTML ids. Nothing is judged in a source with
no headings.
"""

from collections.abc import Iterator

from kbcheck.links.fragments import Anchors, AnchorStyle
from kbcheck.pages.link_reader import IN_HTML
from kbcheck.pages.record import MARKDOWN, Link
from kbcheck.pages.roles import SOURCE
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import NOTICE, WARNING, Cause, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.topic_view import TopicView
from kbcheck.rules.links.link_rule import LinkRule, enters_quarantine, is_followed
from kbcheck.rules.links.repair import command, respelling
from kbcheck.system.paths import is_markdown
from kbcheck.text.anchors import steps_of
from kbcheck.text.bases import is_base
from kbcheck.text.links import flatten, percent_decoded
from kbcheck.text.patterns import pattern

# The all-contributors table links each emoji to such an id, only to give it a tooltip.
_CREDIT = pattern(
    "(?:a11y|audio|blog|bug|business|code|content|data|design|doc|eventOrganizing|example|financial|fundingFinding"
    "|ideas|infra|maintenance|mentoring|platform|plugin|projectManagement|promotion|question|research|review"
    "|security|talk|test|tool|translation|tutorial|userTesting|video)-"
)
_NUMBERING = pattern(r"\A[\W\d]+")


class DeadAnchor(LinkRule):
    name = "dead-anchor"
    severity = WARNING
    summary = "A link names a heading or block that its page does not have."
    why = (
        "The link opens at the top of the page, and the reader has to hunt. The help suggests a near heading, or "
        "the page that the heading has moved to. `subject` is the target with its fragment, and `reason` is `slug` "
        "where only the spelling of the heading's id is wrong. Pages that include or generate content are not "
        "judged. On an MkDocs site with `hooks`, which may add anchors, it is a notice."
    )
    bad = {"wiki/Hive.md": "## Frames\n\nSee [[Hive#Supers]].\n"}
    good = {"wiki/Hive.md": "## Frames\n\nSee [[Hive#Frames]].\n"}
    fix = "Unsafe, for `slug`: writes the heading's id."
    reads = (*LinkRule.reads, reads.ADVICE)

    def check_page(self, page: Page) -> Iterator[Problem]:
        for link, found in page.links:
            if not (link.fragment and found.path and is_followed(page, link, found)):
                continue
            if found.rivals or enters_quarantine(page, found.path) or not _is_judged(page, link):
                continue
            anchors = page.once(_anchors, found.path, page.dialect.anchors)
            if anchors and (problem := _fault(page, link, found.path, anchors)):
                yield _left_to_hooks(problem) if _may_be_generated(page) else problem


def _fault(page: Page, link: Link, path: str, anchors: Anchors) -> Problem | None:
    if not anchors.has(link.fragment, is_wikilink=link.form != MARKDOWN):
        return _dead_anchor(page, link, path)
    slugs = anchors.slugs_meant(link.fragment) if link.form == MARKDOWN else []
    return _wrong_slug(page, link, path, slugs) if slugs and not page.is_on_unlisted_site() else None


def _may_be_generated(page: Page) -> bool:
    return page.dialect.name == "site" and "hooks" in page.topic.options


def _left_to_hooks(problem: Problem) -> Problem:
    advice = f"unless a hook of the site's build adds it, {problem.help}"
    cause = Cause(
        "hooks", "{count} links name an anchor that only a hook of the site's build could add", advice
    )
    return problem._replace(help=advice, severity=NOTICE, is_capped=True, cause=cause, habit=None)


def _wrong_slug(page: Page, link: Link, path: str, slugs: list[str]) -> Problem:
    where = "the site" if page.dialect.name == "site" else "GitHub"
    advice = "write the id that the heading gets"
    if page.dialect.name == "plain":
        advice += '; or if a site is built from this, put `dialect = "site"` in kbcheck.toml'
    cause = Cause(f"slug on {where}", f"{{count}} links misspell the id that {where} gives a heading", advice)
    return Problem(
        link.span,
        f"{where} gives that heading the id `{shortened(slugs[0])}`, not `{shortened(link.fragment)}`",
        f"write `#{shortened(slugs[0])}`",
        subject=f"{link.target}#{link.fragment}",
        reason="slug",
        fixes=respelling(page, link, slugs[0]) if len(slugs) == 1 else (),
        cause=cause,
        habit=cause,
        other=path,
    )


def _is_judged(page: Page, link: Link) -> bool:
    is_on_site = not page.dialect.judges_html
    # A book's own preprocessor may turn any fragment into a working one.
    if is_on_site and page.topic.options.get("preprocessor") == "own":
        return False
    if link.flags & IN_HTML and ((is_on_site and link.target) or _CREDIT.match(link.fragment)):
        return False
    # A site's partial uses the ids of the pages that include it.
    name = page.path.rpartition("/")[2]
    return bool(link.target) or not (is_on_site and name.startswith("_") and not name.startswith("_index."))


def _anchors(view: TopicView, path: str, style: AnchorStyle) -> Anchors | None:
    """None where they cannot be known."""
    outline = view.outline(path)
    if not (outline and outline.is_read and (is_markdown(path) or is_base(path))) or "#" in path:
        return None
    anchors = Anchors(outline.anchors, style, outline.heading_levels)
    # There a fragment only says where to look, as `#Paragraph 2` does.
    return None if outline.role == SOURCE and not anchors.headings else anchors


def _dead_anchor(page: Page, link: Link, path: str) -> Problem:
    is_block = link.fragment.startswith("^")
    where = "this page" if path == page.path else page.name_of(path)
    near = _near_heading(page, path, link.fragment[:200]) if page.advises and not is_block else None
    meant = (
        f"`#{shortened(near or '')}`" if link.form != MARKDOWN else f"the heading `{shortened(near or '')}`"
    )
    advice = f"did you mean {meant}?" if near else "correct the fragment, or remove it"
    if page.adviser and (new_page := page.adviser.page_that_took(path, link.fragment)):
        advice = f"it has moved to {page.name_of(new_page)}"
        if not is_block:
            advice += f": `{_move_command(path, link, new_page)}` sends its links there"
    place = "view" if is_base(path) else "block" if is_block else "heading"
    lacks = f"has no {place} `{shortened(link.fragment)}`"
    message = f"{{count}} links go to {page.name_of(path)}, which {lacks}"
    return Problem(
        link.span,
        f"{where} {lacks}",
        advice,
        subject=f"{link.target}#{link.fragment}",
        cause=Cause(f"{path}#{link.fragment}", message, advice),
        other=path,
    )


def _move_command(path: str, link: Link, new_page: str) -> str:
    heading = percent_decoded(link.fragment) if link.form == MARKDOWN else link.fragment
    return command("mv", f"{path}#{heading.rpartition('#')[2]}", new_page)


def _near_heading(page: Page, path: str, fragment: str) -> str | None:
    from difflib import get_close_matches

    outline = page.outline(path)
    headings = [anchor for anchor in outline.anchors[:500] if anchor[:1] not in "^#"] if outline else []
    if len(steps_of(fragment)) > 1:
        return None
    starts = fragment.lower(), fragment.lower().replace("-", " ")
    close = [heading for heading in headings if _NUMBERING.sub("", heading).lower().startswith(starts)]
    close = close or [heading for heading in headings if heading.lower().startswith(starts)]
    return next(map(flatten, close or get_close_matches(fragment, headings, n=1, cutoff=0.8)), None)
