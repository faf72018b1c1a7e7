"""Entries of `sources` that reach nothing."""

from collections.abc import Iterator

from kbcheck.links.lookup import Resolution
from kbcheck.pages.names import link_path
from kbcheck.pages.record import CITATION, PLAIN, UNQUOTED, Link
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import ERROR, WARNING, Cause, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import WRITTEN_ROLES, Rule
from kbcheck.rules.links.link_rule import is_source_entry
from kbcheck.rules.links.repair import advice_on, fixes_for, suggestion_for
from kbcheck.text.links import is_web_address
from kbcheck.text.patterns import pattern
from kbcheck.vault import suggestions

_SLUG = pattern(r"[^\W_]+(?:[-_][^\W_]+)+")
_OTHER_MACHINE = pattern(r"~|[A-Za-z]:/|/(?:Users|home|mnt|tmp|Volumes)/")
_FILE_NAME = pattern(
    r"(?is)(?:raw|_raw|sources|\.\.)/.*|.*\.(?:md|pdf|txt|json|html|csv|docx|epub|png|jpg|xml|xlsx|pptx)"
)


class MissingSource(Rule):
    name = "missing-source"
    severity = WARNING
    summary = "A source that a page cites, in its frontmatter or inline, reaches no file."
    why = (
        "A claim can be checked only while its source can be found. URLs are not fetched. In a kb topic it is an "
        "error, and an article's sources must lie under the topic's `raw/`; elsewhere an entry that reads as a "
        "citation and not as a file name is left alone. `subject` is the entry."
    )
    bad = {"raw/talk.md": "A talk.\n", "wiki/Hive.md": "---\nsources: [raw/lecture.md]\n---\n"}
    good = {"wiki/Hive.md": "---\nsources: [raw/talk.md]\n---\n"}
    fix = "Unsafe: follows a rename that git or the log proves."
    reads = (reads.FRONTMATTER, reads.LINKS, reads.ADVICE)
    roles = WRITTEN_ROLES

    def check_page(self, page: Page) -> Iterator[Problem]:
        for link, found in page.links:
            if is_source_entry(page, link) and link.form != UNQUOTED and _is_missing(page, link, found):
                yield _problem(page, link, found)


def _is_missing(page: Page, link: Link, found: Resolution) -> bool:
    if found.path:
        if page.topic.is_kb:
            return not found.path.startswith(f"{page.topic.root}raw/")
        # A page often has its source's name, and is not its own source.
        return found.path == page.path and not page.is_beyond_git(link)
    if found.is_opaque or not (page.topic.is_kb or link.form != PLAIN or _names_a_file(page, link)):
        return False
    return not page.is_beyond_git(link)


def _names_a_file(page: Page, link: Link) -> bool:
    """As opposed to a citation, a label such as `web-search`, or a pattern."""
    entry = link_path(link.form, link.target)
    if "*" in entry or "://" in entry or is_web_address(entry):
        return False
    # Words before a name make an inline citation an ordinary footnote.
    if link.flags & CITATION and (
        _OTHER_MACHINE.match(entry) or (not link.key and " " in entry.partition("/")[0])
    ):
        return False
    if not _SLUG.fullmatch(entry):
        return bool(_FILE_NAME.fullmatch(entry))
    if entry.count("-") + entry.count("_") > 1 or any(map(str.isdigit, entry)):
        return True
    bare_names = (found for other, found in page.links if other.form == PLAIN and "." not in other.target)
    return any(found.path for found in bare_names)


def _problem(page: Page, link: Link, found: Resolution) -> Problem:
    elsewhere = found.path if found.path != page.path else None
    problem = f"is {page.name_of(elsewhere)}, which is not under raw/" if elsewhere else "reaches no file"
    suggestion = None if elsewhere else suggestion_for(page, link)
    is_renamed = suggestion is not None and suggestion.basis == suggestions.RENAME
    return Problem(
        link.span,
        f"the source `{shortened(link.target)}` {problem}",
        advice_on(page, suggestion) if suggestion else "add the source, or correct or remove the entry",
        subject=link.target,
        severity=ERROR if page.topic.is_kb else WARNING,
        fixes=fixes_for(page, link, suggestion, may_drop=False) if is_renamed else (),
        cause=_missing_folder(page, link),
    )


def _missing_folder(page: Page, link: Link) -> Cause | None:
    name, slash, _ = link.target.partition("/")
    if not slash or name.startswith(".") or page.has_folder(f"{page.topic.root}{name}/"):
        return None
    folder = f"`{shortened(name)}/`"
    message = f"{{count}} sources lie in {folder}, which is not in the repository"
    remedy = f"commit that folder, or if it is kept out on purpose, list {folder} in .gitignore"
    return Cause(page.path, link.span, message, remedy, fold_from=3, key=f"{page.topic.root}\0{name}")
