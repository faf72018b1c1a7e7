"""Links that reach nothing."""

from collections.abc import Iterator

from kbcheck.links.lookup import DEAD, Resolution
from kbcheck.pages.link_reader import IN_HTML, has_extension
from kbcheck.pages.names import dotted_folder
from kbcheck.pages.record import EMBED, FROM_THE_WEB, MARKDOWN, PASTED, PLAIN, UNQUOTED, WIKILINK, Link
from kbcheck.pages.roles import is_period
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import ERROR, WARNING, Cause, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.links.external_sources import external_cause, is_external
from kbcheck.rules.links.lenient_links import (
    is_broken_by_the_change,
    is_tolerated,
    lenient_link,
    spelling_cause,
)
from kbcheck.rules.links.link_rule import LinkRule, is_source_entry
from kbcheck.rules.links.repair import advice_on, fixes_for, suggestion_for, why_no_fix
from kbcheck.rules.links.unwritten import as_unwritten, names_a_page
from kbcheck.system.paths import is_markdown
from kbcheck.text.links import is_web_address
from kbcheck.text.patterns import pattern
from kbcheck.vault.suggestions import RENAME

_PLACEHOLDER = pattern(r"(?i)\d+|[ -~]{,2}|url|links?|href|path|target|todo|tbd|here|xxx|source|optional")
_EXAMPLE = pattern(
    r"(?i)wiki[- ]?links?|(?:back)?links|(?:page|note|file)[-_ ]?(?:name|title)|double[- ]brackets?"
    r"|双链|双向链接|위키링크"
)
_LABELLED = pattern(
    r"[a-z]{2,20}: .+|\w{2,20}: .+\.(?:pdf|docx|pptx|xlsx|epub|txt)"
    r"|(?i:sources?|src|refs?|cite|citation|see|todo|quelle|fuente|fonte|источник|来源|來源|出典|출처)[:：].+"
)
_URL_IN_PARENTHESES = pattern(r"\(+https?://")
_HOST = pattern(r"[A-Za-z0-9.-]+\.[a-z]{2,5}(?::\d+)?|[\d.]{7,15}(?::\d+)?")
_GITHUB_QUERY = pattern(r"\?(?:raw|plain)=\w+\Z")
_NOTATION = pattern(
    r"\d{1,3}(?:\s*[,–-]\s*\d{1,3})*|_?TOC_?|toc|_TOSP_|:[a-z]+:|.*(?:\{\{|<%|\$\{).*|\.\.\.|…"
    # Coordinates, such as `[[x1, y1]]`.
    r"|[a-z]\d?(?:, ?[a-z]\d?)+"
    # A shell's test, and a list of strings, in code that is not marked as such.
    r"""|"?\$.* (?:[=!]=?|=~|-(?:eq|ne|[lg][te])) .*|(?:! )?-[a-z] ["$/~].*|(["'])[^"']*\1(?:, ?(["'])[^"']*\2)+"""
)


class DeadLink(LinkRule):
    name = "dead-link"
    severity = ERROR
    summary = "A wikilink, embed, or local Markdown or HTML link reaches no file."
    why = (
        "A dead link ends a reader's path, and an agent may invent what lay behind it. `subject` is the target as "
        "written. The help suggests a file by rename, alias, title or near spelling. Links that one missing "
        "`link-prefixes` or `link-spelling` setting would cure are shown as one entry. A link into a git-ignored "
        "folder is not dead. It is a warning in `notes` layouts, in a kb source's body, in HTML, for a root path, "
        "where only a lenient reader finds the file, and where the help says why the link may be sound. "
        "Logs, templates and other layouts' sources are not checked."
    )
    bad = {"wiki/Smoker.md": "# Smoker\n", "wiki/Hive.md": "Light the [[Smokr]] first.\n"}
    good = {"wiki/Hive.md": "Light the [[Smoker]] first.\n"}
    fix = (
        "Safe, in a list that kb wrote: follows a rename that git or the log proves. "
        "Unsafe: follows a rename, alias or title anywhere, and keeps the words that readers see; a path, and after "
        "a rename a bare slug or a list's entry, shows the new name. Also unsafe: drops an item from kb's `concepts` "
        "where the help has no page to suggest."
    )
    reads = (*LinkRule.reads, reads.ADVICE)

    def check_page(self, page: Page) -> Iterator[Problem]:
        for link, found in page.links:
            if found.is_sound or found.is_opaque or not _is_judged(page, link):
                continue
            if found.missing_prefix:
                was_moved = not _is_language_prefix(found) and page.was_lost(link)
                yield _dead_link(page, link, DEAD) if was_moved else _prefixed(page, link, found)
            elif (
                _is_labelled(page, link, found)
                or is_tolerated(page, found)
                or _may_not_be_a_link(page, link)
                or page.is_beyond_git(link)
            ):
                continue
            elif found.cure and not found.path:
                yield _dead_link(page, link, found)
            elif not found.path:
                yield from _absent(page, link, found)
            elif is_broken_by_the_change(page, link, found):
                # With the same reason, it is old if the link was no better before.
                yield _dead_link(page, link, found)._replace(reason=found.leniency)
            else:
                yield lenient_link(page, link, found)


def _absent(page: Page, link: Link, found: Resolution) -> Iterator[Problem]:
    if is_external(page, link) or _leads_into_its_site(page, link):
        return
    for problem in as_unwritten(page, link, _dead_link(page, link, found)):
        cause = external_cause(page, link) if problem.missing_page else None
        severity = ERROR if page.topic.config.unwritten_links == ERROR else WARNING
        yield problem._replace(cause=cause, severity=severity) if cause else problem


def _leads_into_its_site(page: Page, link: Link) -> bool:
    """A note that was pasted from the web keeps the paths of that site's folders."""
    if page.topic.layout != "notes" or page.topic.is_published or PASTED not in page.record.traits:
        return False
    has_folder = link.form == MARKDOWN and "/" in link.target.removeprefix("./")
    return has_folder and not page.has_namesake(link) and not page.was_lost(link)


def _is_judged(page: Page, link: Link) -> bool:
    if link.form in (PLAIN, UNQUOTED) or is_source_entry(page, link):
        return False
    return not link.flags & IN_HTML or page.dialect.judges_html


def _is_labelled(page: Page, link: Link, found: Resolution) -> bool:
    """`[[source: a talk]]` is a wiki's own notation, where `[[Dune: Messiah]]` is a title."""
    if link.form != WIKILINK or page.topic.is_kb or found.path or found.cure:
        return False
    return bool(_LABELLED.fullmatch(link.target)) and not page.was_lost(link)


def _may_not_be_a_link(page: Page, link: Link) -> bool:
    """`[[1]]` is a citation, `[text](url)` is how people write about links, and `[a](t.me/b)` lacks a scheme."""
    target = link.target
    if link.form != MARKDOWN:
        return bool(_NOTATION.fullmatch(target)) or (_expects_no_page(page, link) and not page.was_lost(link))
    target = _GITHUB_QUERY.sub("", target)
    first = dotted_folder(target)
    if first and page.starts_with_a_file(link):
        return False
    if is_markdown(target):
        return is_web_address(target) and "/" in target
    if first:
        return not has_extension(target) or bool(_HOST.fullmatch(first)) or is_web_address(target)
    return (
        ("." in target.strip(".") and "/" not in target and not has_extension(target))
        or target.isupper()
        or ("@" in target and "/" not in target)
        or is_web_address(target)
        or bool(_PLACEHOLDER.fullmatch(target))
    )


def _expects_no_page(page: Page, link: Link) -> bool:
    """Prose about links does not, nor does a link to a day or week, whose note is made when there is need."""
    if page.topic.is_kb or link.flags & EMBED:
        return False
    if page.topic.layout == "notes" and is_period(link.target.rpartition("/")[2]):
        return True
    # Obsidian's web clipper makes a link of every author.
    if link.key == "author" and FROM_THE_WEB in page.record.traits:
        return True
    return not link.key and bool(_EXAMPLE.fullmatch(link.target))


def _doubt(page: Page, link: Link) -> str:
    """Why the link may be sound after all, as the start of the advice; empty if it cannot be."""
    if link.form != MARKDOWN:
        place = page.hiding_place(link)
        doubt = f"unless it lies in {place}, " if place else ""
    elif link.target.isalnum() and not link.flags & IN_HTML:
        doubt = "unless this is prose in brackets, "
    else:
        doubt = ""
    return "" if doubt and page.was_lost(link) else doubt


def _is_error(page: Page, link: Link) -> bool:
    """A host decides where HTML and root paths start, and a dot may be a host's after all."""
    depends_on_host = link.form == MARKDOWN and (
        link.flags & IN_HTML
        or link.target.startswith("/")
        or (dotted_folder(link.target) and not is_markdown(link.target) and not page.starts_with_a_file(link))
    )
    is_captured = not link.key and page.is_captured(link.line)
    is_normal = page.topic.layout == "notes" or page.dialect.allows_dead_links
    return not (depends_on_host or is_captured or is_normal)


def _dead_link(page: Page, link: Link, found: Resolution) -> Problem:
    topic, target = page.topic, shortened(link.target)
    is_wrapped_url = link.form == MARKDOWN and _URL_IN_PARENTHESES.match(link.target)
    doubt, suggestion = _doubt(page, link), None if is_wrapped_url else suggestion_for(page, link)
    cure = (
        "add the file" if has_extension(link.target) and not is_markdown(link.target) else "create the page"
    )
    advice = advice_on(page, suggestion) if suggestion else f"{doubt}{cure}, or correct or remove the link"
    if link.form == WIKILINK and link.target.startswith(("http://", "https://")):
        advice = "a wikilink cannot hold a URL: write it as `[text](URL)`"
    elif is_wrapped_url:
        advice = "the parentheses around the URL are doubled: write it as `[text](URL)`"
    advice += why_no_fix(page, link)
    was_renamed = suggestion is not None and suggestion.basis == RENAME
    is_habit = found.cure and not (was_renamed or page.was_lost(link))
    message, key = f"{{count}} links to `{target}` reach no file", f"{page.space}\0{link.target}"
    if doubt and link.form != MARKDOWN and not suggestion:
        message, key = (
            f"{{count}} links reach no file here, and may lead into {page.hiding_place(link)}",
            doubt,
        )
    return Problem(
        link.span,
        f"the link to `{target}` reaches no file",
        advice,
        subject=link.target,
        severity=ERROR if _is_error(page, link) and not doubt else WARNING,
        fixes=fixes_for(page, link, suggestion, may_drop=not doubt),
        cause=spelling_cause(page, link, found)
        if is_habit
        else Cause(
            page.path,
            link.span,
            message,
            advice,
            fold_from=10,
            key=f"{topic.root}{key}",
        ),
        missing_page=link.target if names_a_page(page, link) and not suggestion else None,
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
