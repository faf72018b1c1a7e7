"""Links that reach nothing."""

from collections.abc import Iterator

from kbcheck.links.lookup import DEAD, Resolution
from kbcheck.pages.link_reader import has_extension
from kbcheck.pages.record import MARKDOWN, PLAIN, UNQUOTED, WIKILINK, Link
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import ERROR, WARNING, Cause, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.links.link_rule import LinkRule, is_source_entry
from kbcheck.rules.links.repair import advice_on, fixes_for, suggestion_for, why_no_fix
from kbcheck.rules.links.unwritten import as_unwritten
from kbcheck.system.paths import is_markdown
from kbcheck.text.links import is_web_address
from kbcheck.text.patterns import pattern
from kbcheck.vault.suggestions import RENAME

_PLACEHOLDER = pattern(r"(?i)\d+|[ -~]{,2}|url|links?|href|path|target|todo|tbd|here|xxx|source|optional")
_GITHUB_QUERY = pattern(r"\?(?:raw|plain)=\w+\Z")
_NOTATION = pattern(
    r"\d{1,3}(?:\s*[,–-]\s*\d{1,3})*|_?TOC_?|toc|_TOSP_|:[a-z]+:|.*(?:\{\{|<%|\$\{).*|\.\.\.|…"
)


class DeadLink(LinkRule):
    name = "dead-link"
    severity = ERROR
    summary = "A wikilink, embed or relative Markdown link reaches no file."
    why = (
        "A dead link ends a reader's path, and an agent may invent what lay behind it. `subject` is the target as "
        "written. The help suggests a file by rename, alias, title or near spelling. Links that one missing "
        "`link-prefixes` setting would cure are shown as one entry. A link into a git-ignored folder is not dead. "
        "It is a warning in `notes` layouts, in a kb source's body, and where the help says why the link may be sound. "
        "Logs, templates and other layouts' sources are not checked."
    )
    bad = {"wiki/Smoker.md": "# Smoker\n", "wiki/Hive.md": "Light the [[Smokr]] first.\n"}
    good = {"wiki/Hive.md": "Light the [[Smoker]] first.\n"}
    fix = (
        "Safe, in a list that kb wrote: follows a rename that git or the log proves, and drops an item from "
        "`concepts` where git shows its article deleted with no possible successor. "
        "Unsafe, elsewhere: follows a rename, alias or title, and keeps the text that readers see."
    )
    reads = (*LinkRule.reads, reads.ADVICE)

    def check_page(self, page: Page) -> Iterator[Problem]:
        for link, found in page.links:
            if found.path and not (found.missing_prefix or found.only_in_obsidian):
                continue
            if found.is_opaque or link.form in (PLAIN, UNQUOTED) or is_source_entry(page, link):
                continue
            if found.missing_prefix:
                was_moved = not _is_language_prefix(found) and page.was_lost(link)
                yield _dead_link(page, link, DEAD) if was_moved else _prefixed(page, link, found)
            elif _is_dead(page, found) and not (
                _may_not_be_a_link(link) or _is_directory_url(page, link) or page.is_beyond_git(link)
            ):
                yield from as_unwritten(page, link, _dead_link(page, link, found))


def _is_dead(page: Page, found: Resolution) -> bool:
    return found.path is None or (found.only_in_obsidian and not page.is_in_obsidian_vault())


def _may_not_be_a_link(link: Link) -> bool:
    """`[[1]]` is a citation, `[text](url)` is how people write about links, and `[a](t.me/b)` lacks a scheme."""
    target = link.target
    if link.form != MARKDOWN:
        return bool(_NOTATION.fullmatch(target))
    target = _GITHUB_QUERY.sub("", target)
    if is_markdown(target):
        return is_web_address(target) and "/" in target
    first = target.partition("/")[0]
    has_odd_dot = "." in first.strip(".") and (first != target or not has_extension(target))
    return (
        has_odd_dot
        or target.isupper()
        or "@" in target
        or is_web_address(target)
        or bool(_PLACEHOLDER.fullmatch(target))
    )


def _is_directory_url(page: Page, link: Link) -> bool:
    """MkDocs and Hugo serve `a.md` as `a/`, from where its neighbour is `../b/`."""
    if link.form != MARKDOWN or not (link.target.startswith("../") and link.target.endswith("/")):
        return False
    return page.resolve(f"{page.path}/", link).path is not None


def _doubt(page: Page, link: Link, found: Resolution) -> str:
    """Why the link may be sound after all, as the start of the advice; empty if it cannot be."""
    if found.path:
        doubt = f"only Obsidian finds {page.name_of(found.path)} from this; "
    elif link.form == MARKDOWN:
        doubt = "unless this is prose in brackets, " if link.target.isalnum() else ""
    else:
        place = page.hiding_place(link)
        doubt = f"unless it lies in {place}, " if place else ""
    return "" if doubt and page.was_lost(link) else doubt


def _dead_link(page: Page, link: Link, found: Resolution) -> Problem:
    topic, target = page.topic, shortened(link.target)
    doubt, suggestion = _doubt(page, link, found), suggestion_for(page, link)
    if doubt and found.path and suggestion and suggestion.basis != RENAME:
        suggestion = None
    if doubt and found.path and not suggestion:
        advice = f"{doubt}write the path from this page"
    else:
        advice = (
            advice_on(page, suggestion)
            if suggestion
            else f"{doubt}create the page, or correct or remove the link"
        )
    advice += why_no_fix(page, link)
    is_captured = not link.key and page.is_captured(link.line)
    message = f"{{count}} links to `{target}` reach no file"
    return Problem(
        link.span,
        f"the link to `{target}` reaches no file",
        advice,
        subject=link.target,
        severity=WARNING if doubt or is_captured or topic.layout == "notes" else ERROR,
        fixes=fixes_for(page, link, suggestion, may_drop=not doubt),
        cause=Cause(
            page.path,
            link.span,
            message,
            advice,
            fold_from=10,
            key=f"{topic.root}{page.space}\0{link.target}",
        ),
        missing_page=link.target
        if link.form == WIKILINK and not suggestion and not has_extension(link.target)
        else None,
    )


def _is_language_prefix(found: Resolution) -> bool:
    """As in `en/` for `wiki-en/`."""
    return found.missing_prefix is not None and found.missing_prefix[1].endswith(
        f"-{found.missing_prefix[0]}"
    )


def _prefixed(page: Page, link: Link, found: Resolution) -> Problem:
    assert found.missing_prefix
    assert found.path
    topic = page.topic
    prefixes = dict([found.missing_prefix])
    if _is_language_prefix(found):
        prefixes = {wiki.partition("-")[2]: wiki for wiki in topic.wikis if "-" in wiki}
    entries = ", ".join(
        f'"{prefix}" = "{folder}"' for prefix, folder in {**topic.config.link_prefixes, **prefixes}.items()
    )
    advice = f"if that is how this wiki writes links, put `link-prefixes = {{ {entries} }}` in kbcheck.toml"
    starts = " or ".join(f"`{prefix}`" for prefix in prefixes)
    message = f"{{count}} links start with {starts}, which is no folder here"
    return Problem(
        link.span,
        f"the link to `{shortened(link.target)}` reaches {page.name_of(found.path)} only with a link prefix",
        advice,
        subject=link.target,
        severity=WARNING if topic.layout == "notes" else ERROR,
        cause=Cause(
            page.path,
            link.span,
            message,
            advice,
            fold_from=2,
            key=f"{topic.root}\0{entries}",
            setting="link-prefixes",
        ),
    )
