"""Links that reach nothing."""

from collections.abc import Iterator

from kbcheck.config import Config
from kbcheck.links.lookup import DEAD, Resolution
from kbcheck.pages.link_reader import IN_ADMONITION, IN_HTML, has_extension
from kbcheck.pages.names import dotted_folder, link_path
from kbcheck.pages.record import FROM_THE_WEB, MARKDOWN, PATH, PLAIN, SITE_PATH, UNQUOTED, WIKILINK, Link
from kbcheck.pages.roles import NOTE
from kbcheck.pages.vocabulary import FOLDER_PAGE_FILES
from kbcheck.rules.base import reads
from kbcheck.rules.base.change_view import ChangeView
from kbcheck.rules.base.finding import ERROR, WARNING, Cause, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.links.external_sources import external_cause, is_external, lacks_all_sources
from kbcheck.rules.links.lenient_links import (
    is_broken_by_the_change,
    is_shown_as_text,
    is_tolerated,
    lenient_link,
    link_with_a_space,
    spelling_cause,
)
from kbcheck.rules.links.link_rule import LinkRule, is_source_entry
from kbcheck.rules.links.repair import advice_on, command_for, fixes_for, suggestion_for, why_no_fix
from kbcheck.rules.links.unwritten import as_unwritten, is_unwritten, names_a_page
from kbcheck.system.paths import is_markdown
from kbcheck.text.links import is_web_address
from kbcheck.text.patterns import pattern
from kbcheck.vault.suggestions import RENAME

# Gollum, GitLab, Azure DevOps and VitePress put a table of contents in place of these.
_CONTENTS = ("_TOC_", "TOC", "toc", "_TOSP_")
_TEMPLATE_TAG = pattern(r"\{\{|<%|\$\{")
_NO_NAME = pattern(
    r"""(?i).*[:：*?"<>{$].*|[\W\d_]+|[-!'].*|[a-z]\d?(?:, ?[a-z]\d?)+"""
    r"|(?:wiki[- ]?|back)links?|links|(?:page|note|file)[-_ ]?(?:name|title)|double[- ]brackets?|双链|双向链接|위키링크"
    r"|(?:related|other|another|some)[-_ ](?:page|note)"
)
"""What no file can be called, what has no words, and the names that prose about links uses."""
_NO_FILES_NAME = "it is a title or a notation, and no file's name"
_URL_IN_PARENTHESES = pattern(r"\(+https?://")


class DeadLink(LinkRule):
    name = "dead-link"
    severity = ERROR
    summary = "A wikilink, embed, or local Markdown or HTML link reaches no file."
    why = (
        "A dead link ends a reader's path, and an agent may invent what lay behind it. The help suggests the page "
        "that was meant, and `subject` is the target as written. It is only a warning among notes, and where the "
        "link may be sound or nearly works, as with the `reason` `bare-space`. If your wiki writes such links on "
        "purpose, see the settings `unwritten-links`, `link-spelling`, `link-prefixes` and `external-sources`."
    )
    bad = {"wiki/Smoker.md": "# Smoker\n", "wiki/Hive.md": "Light the [[Smokr]] first.\n"}
    good = {"wiki/Hive.md": "Light the [[Smoker]] first.\n"}
    fix = (
        "Safe, in a list that kb wrote: follows a rename that git or the log proves. "
        "Unsafe: follows a rename, alias or title anywhere, and keeps the words that readers see; a path, and after "
        "a rename a bare slug or a list's entry, shows the new name. Also unsafe: drops an item from kb's `concepts` "
        "where the help has no page to suggest, and writes a bare space as `%20`."
    )
    reads = (*LinkRule.reads, reads.ADVICE)

    def check_page(self, page: Page) -> Iterator[Problem]:
        for link, found in page.links:
            is_path = link.form in (PATH, SITE_PATH)
            is_unjudged = not found.path if is_path else found.is_opaque and page.dialect.name == "site"
            if is_unjudged and _has_lost_its_file(page, link, found):
                yield _dead_link(page, link, DEAD)._replace(severity=WARNING, fixes=())
                continue
            if is_path:
                continue
            if found.is_sound or found.is_opaque:
                if is_shown_as_text(page, link):
                    yield link_with_a_space(page, link)
                continue
            if not _is_judged(page, link):
                continue
            if found.missing_prefix:
                was_moved = not _is_language_prefix(found) and page.was_lost(link)
                yield _dead_link(page, link, DEAD) if was_moved else _prefixed(page, link, found)
            elif is_tolerated(page, found) or page.is_beyond_git(link):
                continue
            elif found.path and is_broken_by_the_change(page, link, found):
                # With the same reason, it is old if the link was no better before.
                yield _dead_link(page, link, found)._replace(reason=found.leniency)
            elif found.path:
                yield lenient_link(page, link, found)
            elif found.cure:
                yield _dead_link(page, link, found)
            elif not is_external(page, link):
                yield from _absent(page, link)

    def check_file(self, change: ChangeView, path: str, config: Config) -> Iterator[Problem]:
        # A plugin may generate a page that a menu names, so only a change shows that it is gone.
        for menu, link in () if change.exists(path) else change.broken_menu_entries.get(path, ()):
            moved = change.moves.get(path)
            yield Problem(
                link.span,
                f"the menu's entry for `{shortened(link.target)}` reaches no file",
                f"it has moved to {moved}" if moved else "remove the entry, or bring the page back",
                subject=link.target,
                severity=WARNING,
                path=menu,
            )


def wants_a_page(page: Page, link: Link, found: Resolution) -> bool:
    """Whether the link surely asks for a page that is not there, whatever `unwritten-links` says."""
    if found.path or found.is_opaque or found.cure or link.cites_source or not _is_judged(page, link):
        return False
    is_page = names_a_page(page, link) or (link.form == MARKDOWN and is_markdown(link.target))
    return is_page and not (page.is_beyond_git(link) or is_external(page, link) or _doubt(page, link, found))


def _has_lost_its_file(page: Page, link: Link, found: Resolution) -> bool:
    """A bare path or a site's URL may name what a tool makes, so only a change shows that its file is gone."""
    folder = link.target.removesuffix("index.html").rstrip("/") if link.form == MARKDOWN else ""
    # A folder's URL may be served from any of these.
    files = [f"{folder}.md", *(f"{folder}/{name}" for name in FOLDER_PAGE_FILES)] if folder else []
    others = [link._replace(target=file) for file in files]
    is_lost = any(page.lost_file(one) not in (None, found.path) for one in (link, *others))
    return is_lost and not any(map(page.would_reach, others))


def _is_judged(page: Page, link: Link) -> bool:
    if link.form in (PLAIN, UNQUOTED) or is_source_entry(page, link):
        return False
    if link.form == WIKILINK and (link.target in _CONTENTS or _TEMPLATE_TAG.search(link.target)):
        return False
    # Obsidian's web clipper makes a link of every author.
    if link.key == "author" and FROM_THE_WEB in page.record.traits and page.topic.policy.excuses_links:
        return False
    return not link.flags & IN_HTML or page.dialect.judges_html


def _absent(page: Page, link: Link) -> Iterator[Problem]:
    problem = _dead_link(page, link, DEAD)
    if is_unwritten(page, link):
        yield from as_unwritten(page, problem)
    else:
        yield problem


def _doubt(page: Page, link: Link, found: Resolution) -> str:
    """Why the link may be sound after all; empty if it cannot be."""
    if page.was_lost(link):
        return ""
    if link.form == MARKDOWN:
        if dotted_folder(link.target) and not page.starts_with_a_file(link):
            is_address = is_web_address(link.target) or not is_markdown(link.target)
            return "it is a web address without its `https://`" if is_address else ""
        path = link_path(link.form, link.target)
        is_word = "/" not in path and not is_markdown(path)
        is_no_file = is_word and (not has_extension(path) or is_web_address(path) or "@" in path)
        return "it is prose in brackets, or an address without its scheme" if is_no_file else ""
    if _NO_NAME.fullmatch(link.target):
        return _NO_FILES_NAME
    spelling = found.cure.spelling if found.cure else ""
    if (spelling == "hyphens" and page.dialect.name == "plain") or (
        spelling == "titles" and "/" in link.target
    ):
        return "the wiki is read with a viewer of its own"
    if place := page.hiding_place(link):
        return f"it lies in {place}"
    return "it is a source that is kept elsewhere" if lacks_all_sources(page, link) else ""


def _is_certain(page: Page, link: Link) -> bool:
    """Whether the page's owner surely has a broken link to mend. A host decides where HTML and root paths start."""
    depends_on_host = link.form == MARKDOWN and (link.flags & IN_HTML or link.target.startswith("/"))
    is_captured = not link.key and page.is_captured(link.line)
    is_tolerant = page.dialect.allows_dead_links or page.record.role == NOTE
    # Without a plugin the one is code, and the other could be an aside in brackets.
    may_be_text = link.flags & IN_ADMONITION or (
        link.form == MARKDOWN and " " in link.target and not has_extension(link.target)
    )
    return not (depends_on_host or is_captured or is_tolerant or may_be_text)


def _dead_link(page: Page, link: Link, found: Resolution) -> Problem:
    target, doubt = shortened(link.target), _doubt(page, link, found)
    is_wrapped_url = link.form == MARKDOWN and _URL_IN_PARENTHESES.match(link.target)
    suggestion = None if is_wrapped_url else suggestion_for(page, link)
    is_attachment = has_extension(link.target) and not is_markdown(link.target)
    advice = f"{'add the file' if is_attachment else 'create the page'}, or correct or remove the link"
    if link.form == WIKILINK and link.target.startswith(("http://", "https://")):
        advice = "a wikilink cannot hold a URL: write it as `[text](URL)`"
    elif is_wrapped_url:
        advice = "the parentheses around the URL are doubled: write it as `[text](URL)`"
    elif suggestion:
        advice = advice_on(page, suggestion)
    elif doubt:
        advice = f"unless {doubt}, {advice}"
    advice += why_no_fix(page, link)
    if command := command_for(page, link, suggestion):
        advice += f" {command}" if advice.endswith("?") else f"; {command}"
    habit = None
    if not page.was_lost(link):
        habit = spelling_cause(page, found) if found.cure else external_cause(page, link)
    cause = Cause(
        f"{page.space}\0{link.target}\0{command}", f"{{count}} links to `{target}` reach no file", advice
    )
    was_renamed = suggestion is not None and suggestion.basis == RENAME
    if habit and not was_renamed and (found.cure or lacks_all_sources(page, link)):
        cause = habit
    elif doubt and not suggestion:
        cause = Cause(doubt, f"{{count}} links, such as that to `{target}`, reach no file", advice)
        habit = habit or cause
    elif is_attachment and not (suggestion or command):
        cause = Cause(
            advice, f"{{count}} links name attachments that are not here, such as `{target}`", advice
        )
    return Problem(
        link.span,
        f"the link to `{target}` reaches no file",
        advice,
        subject=link.target,
        severity=page.topic.policy.dead_link if _is_certain(page, link) and not doubt else WARNING,
        fixes=fixes_for(page, link, suggestion, may_drop=not doubt),
        cause=cause,
        habit=habit,
        missing_page=link.target
        if names_a_page(page, link) and not suggestion and doubt != _NO_FILES_NAME
        else None,
    )


def _is_language_prefix(found: Resolution) -> bool:
    """As in `en/` for `wiki-en/`."""
    return found.missing_prefix is not None and found.missing_prefix[1].endswith(
        f"-{found.missing_prefix[0]}"
    )


def _prefixed(page: Page, link: Link, found: Resolution) -> Problem:
    """The site or the larger vault in which the wiki is read may well follow the link."""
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
    cause = Cause(
        entries,
        f"{{count}} links start with {starts}, which is no folder here",
        advice,
        setting="link-prefixes",
    )
    return Problem(
        link.span,
        f"the link to `{shortened(link.target)}` reaches {page.name_of(found.path)} only with a link prefix",
        advice,
        subject=link.target,
        severity=topic.policy.dead_link if topic.policy.reads_like_kb else WARNING,
        cause=cause,
        habit=cause,
    )
