"""Links and `sources` entries that reach nothing."""

from collections.abc import Iterator

from kbcheck.kb.keys import LINK_LISTS
from kbcheck.kb.verdicts import kb_wrote
from kbcheck.rules import suggestions
from kbcheck.rules.actions import Fix, ReplaceItem, Retarget
from kbcheck.rules.model import ERROR, WARNING, Cause, Finding, Rule, shortened
from kbcheck.rules.page import Family, Page
from kbcheck.rules.suggestions import Suggestion
from kbcheck.rules.unseen import has_unseen_sources, is_beyond_git, is_obsidian_vault
from kbcheck.text.patterns import pattern
from kbcheck.vault.link_reader import has_extension
from kbcheck.vault.link_style import can_be_linked
from kbcheck.vault.names import link_name, link_path
from kbcheck.vault.paths import is_markdown
from kbcheck.vault.record import IN_TABLE, MARKDOWN, PLAIN, UNQUOTED, Link
from kbcheck.vault.resolver import DEAD, Resolution
from kbcheck.vault.roles import ARTICLE, SOURCE

DEAD_LINK = Rule(
    "dead-link",
    ERROR,
    "A wikilink, embed or relative Markdown link reaches no file.",
    "A dead link ends a reader's path, and an agent may invent what lay behind it. `subject` is the target as "
    "written. The help suggests a file by rename, alias, title or near spelling. Links that one missing "
    "`link-prefixes` setting would cure are shown as one entry. A link into a git-ignored folder is not dead. It is "
    "a warning in `notes` layouts and in a kb source's body; logs, templates and other layouts' sources are not "
    "checked.",
    bad={"wiki/Smoker.md": "# Smoker\n", "wiki/Hive.md": "Light the [[Smokr]] first.\n"},
    good={"wiki/Hive.md": "Light the [[Smoker]] first.\n"},
    fix="Safe, in a list that kb wrote: follows a rename that git or the log proves, or else drops the item from "
    "`concepts`. Unsafe, elsewhere: follows a rename, alias or title, and keeps the text that readers see.",
)
MISSING_SOURCE = Rule(
    "missing-source",
    WARNING,
    "An entry of `sources` reaches no file.",
    "A claim can be checked only while its source can be found. URLs are not fetched. In a kb topic it is an "
    "error, and an article's sources must lie under the topic's `raw/`; elsewhere an entry that reads as a "
    "citation and not as a file name is left alone. `subject` is the entry.",
    bad={"raw/talk.md": "A talk.\n", "wiki/Hive.md": "---\nsources: [raw/lecture.md]\n---\n"},
    good={"wiki/Hive.md": "---\nsources: [raw/talk.md]\n---\n"},
    fix="Unsafe: follows a rename that git or the log proves.",
)

_BASES = {
    suggestions.RENAME: "it was renamed to {}",
    suggestions.ALIAS: "did you mean {}, which has that alias?",
    suggestions.TITLE: "did you mean {}, which has that title?",
    suggestions.MOVE: "did you mean {}?",
    suggestions.SPELLING: "did you mean {}?",
}
_FOLLOWED = (suggestions.RENAME, suggestions.ALIAS, suggestions.TITLE)
_PLACEHOLDERS = (
    "url",
    "link",
    "links",
    "href",
    "path",
    "target",
    "todo",
    "tbd",
    "here",
    "xxx",
    "source",
    "optional",
)
_NOTATION = pattern(r"\d{1,3}(?:\s*[,–-]\s*\d{1,3})*|_?TOC_?|toc|_TOSP_|.*(?:\{\{|<%|\$\{).*|\.\.\.|…")
_SLUG = pattern(r"[^\W_]+(?:[-_][^\W_]+)+")
_WEB_OR_DOI = pattern(
    r"(?i)(?:[\w-]+\.)+(?:com|org|net|io|dev|edu|gov|ai|co|info|de|uk|fr|ru|cn|br)(?:/.*)?|10\.\d+/.*"
)
_FILE_ENDINGS = (
    "md",
    "pdf",
    "txt",
    "json",
    "html",
    "csv",
    "docx",
    "epub",
    "png",
    "jpg",
    "xml",
    "xlsx",
    "pptx",
)


def check_page(page: Page) -> Iterator[Finding]:
    is_kb = page.topic.is_kb
    if page.record.role == SOURCE and not is_kb:
        return
    for link, found in page.links:
        if link.key == "sources" and (not is_kb or page.record.role == ARTICLE):
            if link.form != UNQUOTED and _is_missing_source(page, link, found):
                yield _missing_source(page, link, found)
        elif found.is_opaque or link.form in (PLAIN, UNQUOTED):
            continue
        elif found.missing_prefix:
            was_moved = not _is_language_prefix(found) and link_name(link) in page.context.history.lost_names
            yield _dead_link(page, link, DEAD) if was_moved else _prefixed(page, link, found)
        elif _is_dead(page, found) and not _may_not_be_a_link(link) and not is_beyond_git(page, link):
            yield _dead_link(page, link, found)


def _is_dead(page: Page, found: Resolution) -> bool:
    return found.path is None or (
        found.only_in_obsidian and not page.context.once(is_obsidian_vault, page.topic)
    )


def _may_not_be_a_link(link: Link) -> bool:
    """`[[1]]` is a citation, `[text](url)` is how people write about links, and `[a](t.me/b)` lacks a scheme."""
    target = link.target
    if link.form != MARKDOWN:
        return bool(_NOTATION.fullmatch(target))
    if is_markdown(target):
        return bool(_WEB_OR_DOI.fullmatch(target)) and "/" in target
    is_word = target.isascii() and (target.isdecimal() or len(target) < 3 or target.lower() in _PLACEHOLDERS)
    first = target.partition("/")[0]
    has_odd_dot = "." in first.strip(".") and (first != target or not has_extension(target))
    return is_word or has_odd_dot or target.isupper() or "@" in target or bool(_WEB_OR_DOI.fullmatch(target))


def _dead_link(page: Page, link: Link, found: Resolution) -> Finding:
    topic = page.topic
    may_be_a_source = (
        "/" not in link.target and link.form != MARKDOWN and page.context.once(has_unseen_sources, topic)
    )
    is_unsure = (may_be_a_source or found.only_in_obsidian) and link_name(
        link
    ) not in page.context.history.lost_names
    # In `[a](word)`, the brackets may be prose that happens to touch a parenthesis.
    is_word = (
        link.form == MARKDOWN
        and link.target.isalnum()
        and link_name(link) not in page.context.history.lost_names
    )
    is_capped = is_unsure or is_word or (not link.key and page.is_captured(link.line))
    suggestion = _suggestion(page, link)
    advice = "create the page, or correct or remove the link"
    if is_unsure and found.path:
        advice = f"only Obsidian finds {page.name_of(found.path)} from this; write the path from this page"
    elif suggestion:
        advice = _BASES[suggestion.basis].format(page.name_of(suggestion.path))
    elif is_unsure:
        advice = f"unless it lies in the git-ignored source folder, {advice}"
    target = shortened(link.target)
    cause_key = f"{topic.root}\0{topic.space_of(page.path)}\0{link.target}"
    return Finding(
        DEAD_LINK.name,
        WARNING if is_capped or topic.layout == "notes" else ERROR,
        page.path,
        link.span,
        f"the link to `{target}` reaches no file",
        advice,
        link.target,
        fixes=_fixes(page, link, suggestion, may_drop=not is_unsure),
        cause=Cause(
            page.path, link.span, f"{{count}} links to `{target}` reach no file", advice, 10, cause_key
        ),
        is_capped=is_capped,
    )


def _suggestion(page: Page, link: Link) -> Suggestion | None:
    if not page.context.advises:
        return None
    space = page.topic.space_of(page.path)
    found = page.context.once(suggestions.suggest, page.topic, space, link_path(link.form, link.target))
    return found if found and (found.path != page.path or found.basis == suggestions.RENAME) else None


def _fixes(page: Page, link: Link, suggestion: Suggestion | None, *, may_drop: bool) -> tuple[Fix, ...]:
    followed = (
        suggestion
        if suggestion and suggestion.basis in _FOLLOWED and can_be_linked(suggestion.path)
        else None
    )
    is_proven = suggestion is not None and suggestion.basis == suggestions.RENAME
    if link.key in LINK_LISTS and kb_wrote(page.record.owned, page.row, link.key):
        fixes = []
        if link.key == "concepts" and may_drop and not is_proven:
            fixes.append(Fix(ReplaceItem(link.key, link.target, None), is_safe=True))
        if followed:
            fixes.append(Fix(ReplaceItem(link.key, link.target, followed.path), is_safe=is_proven))
        return tuple(fixes)
    # kb carries its judgments over a change of wikilink markup, and over nothing else.
    if not followed or (link.form == MARKDOWN and (page.row or link.key)):
        return ()
    return (
        Fix(Retarget(link.span, followed.path, bool(link.flags & IN_TABLE), not link.key), is_safe=False),
    )


def _is_language_prefix(found: Resolution) -> bool:
    """As in `en/` for `wiki-en/`."""
    return found.missing_prefix is not None and found.missing_prefix[1].endswith(
        f"-{found.missing_prefix[0]}"
    )


def _prefixed(page: Page, link: Link, found: Resolution) -> Finding:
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
    return Finding(
        DEAD_LINK.name,
        WARNING if topic.layout == "notes" else ERROR,
        page.path,
        link.span,
        f"the link to `{shortened(link.target)}` reaches {page.name_of(found.path)} only with a link prefix",
        advice,
        link.target,
        cause=Cause(page.path, link.span, message, advice, 2, f"{topic.root}\0{entries}"),
    )


def _is_missing_source(page: Page, link: Link, found: Resolution) -> bool:
    if found.path:
        if page.topic.is_kb:
            return not found.path.startswith(f"{page.topic.root}raw/")
        # A page often has its source's name, and is not its own source.
        return found.path == page.path and not is_beyond_git(page, link)
    if found.is_opaque or not (page.topic.is_kb or link.form != PLAIN or _names_a_file(page, link)):
        return False
    return not is_beyond_git(page, link)


def _names_a_file(page: Page, link: Link) -> bool:
    """As opposed to a citation, a label such as `web-search`, or a pattern."""
    entry = link_path(link.form, link.target)
    if "*" in entry or "://" in entry or _WEB_OR_DOI.fullmatch(entry):
        return False
    if entry.rpartition(".")[2].lower() in _FILE_ENDINGS or entry.startswith(
        ("raw/", "_raw/", "sources/", "../")
    ):
        return True
    if not _SLUG.fullmatch(entry):
        return False
    cites_by_name = any(
        found.path and other.form == PLAIN and other.key == "sources" and "." not in other.target
        for other, found in page.links
    )
    return cites_by_name or entry.count("-") + entry.count("_") > 1 or any(map(str.isdigit, entry))


def _missing_source(page: Page, link: Link, found: Resolution) -> Finding:
    topic, entry = page.topic, shortened(link.target)
    elsewhere = found.path if found.path != page.path else None
    suggestion = None if elsewhere else _suggestion(page, link)
    advice = "add the source, or correct or remove the entry"
    fixes: tuple[Fix, ...] = ()
    if suggestion:
        advice = _BASES[suggestion.basis].format(page.name_of(suggestion.path))
        if suggestion.basis == suggestions.RENAME:
            fixes = _fixes(page, link, suggestion, may_drop=False)
    folder = link.target.partition("/")[0] + "/"
    cause = None
    if "/" in link.target and folder[0] != "." and topic.root + folder not in page.vault.catalog.folders:
        message = f"{{count}} sources lie in `{shortened(folder)}`, which is not in the repository"
        remedy = (
            f"commit that folder, or if it is kept out on purpose, list `{shortened(folder)}` in .gitignore"
        )
        cause = Cause(page.path, link.span, message, remedy, 3, f"{topic.root}\0{folder}")
    return Finding(
        MISSING_SOURCE.name,
        ERROR if topic.is_kb else WARNING,
        page.path,
        link.span,
        f"the source `{entry}` is {page.name_of(elsewhere)}, which is not under raw/"
        if elsewhere
        else f"the source `{entry}` reaches no file",
        advice,
        link.target,
        fixes=fixes,
        cause=cause,
    )


FAMILY = Family((DEAD_LINK, MISSING_SOURCE), check_page)
