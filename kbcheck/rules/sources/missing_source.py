"""Entries of `sources` that reach nothing."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from kbcheck.kb.documents import stem_of
from kbcheck.links.lookup import Resolution
from kbcheck.pages.folder_names import is_archived
from kbcheck.pages.names import link_path, name_key
from kbcheck.pages.record import CITATION, PLAIN, UNQUOTED, Link
from kbcheck.pages.roles import SUMMARY
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import ERROR, WARNING, Cause, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import WRITTEN_ROLES, Rule
from kbcheck.rules.links.external_sources import external_cause, is_external
from kbcheck.rules.links.link_rule import is_source_entry
from kbcheck.rules.links.repair import advice_on, fixes_for, suggestion_for
from kbcheck.system.paths import folder_of, without_page_ending
from kbcheck.text.chars import fold
from kbcheck.text.links import is_web_address
from kbcheck.text.patterns import pattern
from kbcheck.vault import suggestions
from kbcheck.vault.suggestions import Suggestion

_MOST_COMMAS = 4
_SLUG = pattern(r"[^\W_]+(?:[-_][^\W_]+)+")
_IDENTIFIER = pattern(r"\w*[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_WORD = pattern(r"[^\W_]+")
_ADDRESS = pattern(r"https?://(?:[\w-]+\.)*?([\w-]+)(?:\.com?)?\.[a-z]+(?![\w.-])([^\s<>\"')\]]*)")
_OTHER_MACHINE = pattern(r"~|[A-Za-z]:/|/(?:Users|home|mnt|tmp|Volumes)/")
_WITH_ENDING = r".*\.(?:md|pdf|txt|json|html|csv|docx|epub|png|jpg|xml|xlsx|pptx)"
_HAS_ENDING = pattern(rf"(?is){_WITH_ENDING}")
_FILE_NAME = pattern(rf"(?is)(?:raw|_raw|sources|\.\.)/.*|{_WITH_ENDING}")
_CODE_FILE = pattern(r"\w+/.*\.(?:[jt]sx?|py|rs|go|java|kt|rb|c|cc|cpp|h|cs|swift|sh)")
_IN_ANOTHER_FOLDER = (suggestions.RENAME, suggestions.POSSIBLE_RENAME, suggestions.SAME_NAME)


class MissingSource(Rule):
    name = "missing-source"
    severity = WARNING
    summary = "A source that a page cites, in its frontmatter or inline, reaches no file."
    why = (
        "A claim can be checked only while its source can be found. URLs are not fetched. In a kb topic it is an "
        "error, and an article's sources must lie under the topic's `raw/`; elsewhere an entry that reads as a "
        "citation and not as a file name is left alone, as is a label made of the words of a web address on the "
        "page. `external-sources = true` is for a wiki that keeps its sources elsewhere. `subject` is the entry."
    )
    bad = {"raw/talk.md": "A talk.\n", "wiki/Hive.md": "---\nsources: [raw/lecture.md]\n---\n"}
    good = {"wiki/Hive.md": "---\nsources: [raw/talk.md]\n---\n"}
    fix = "Unsafe: follows a rename that git or the log proves."
    reads = (reads.TEXT, reads.FRONTMATTER, reads.LINKS, reads.ADVICE)
    roles = WRITTEN_ROLES

    def check_page(self, page: Page) -> Iterator[Problem]:
        if not page.topic.is_kb and is_archived(page.name_of(page.path)):
            return
        for link, found in page.links:
            if is_source_entry(page, link) and link.form != UNQUOTED and _is_missing(page, link, found):
                yield _problem(page, link, found)


def _is_missing(page: Page, link: Link, found: Resolution) -> bool:
    if found.path:
        if page.topic.is_kb:
            return not found.path.startswith(f"{page.topic.root}raw/")
        # A page often has its source's name, and is not its own source.
        return found.path == page.path and not _is_own_id(page, link) and not _is_elsewhere(page, link)
    if found.is_opaque or not (page.topic.is_kb or link.form != PLAIN or _names_a_file(page, link)):
        return False
    return not _is_elsewhere(page, link) and not _labels_an_address(page, link)


def _is_own_id(page: Page, link: Link) -> bool:
    """It is a summary's bare name, as other pages cite it, or it spells the page's own folder too."""
    entry, topic = link_path(link.form, link.target), page.topic
    if page.record.role == SUMMARY and entry == stem_of(page.path):
        return not page.was_lost(link)
    if "/" not in entry or (topic.root + entry).startswith(topic.source_folders):
        return False
    return entry == topic.relative(page.path) or f"/{without_page_ending(page.path)}".endswith(f"/{entry}")


def _is_elsewhere(page: Page, link: Link) -> bool:
    return is_external(page, link) or page.is_beyond_git(link)


def _labels_an_address(page: Page, link: Link) -> bool:
    """A label has the name of a site that the page links to, and three in four of its words are in the address."""
    if page.topic.is_kb or link.form != PLAIN or link.flags & CITATION or not _SLUG.fullmatch(link.target):
        return False
    if page.count_links(_is_found_stem) or page.was_lost(link):
        return False
    words, addresses = set(_WORD.findall(fold(link.target))), page.derived(_addresses_by_site)
    return any(
        4 * len(words & known) >= 3 * len(words) for site in words for known in addresses.get(site, ())
    )


def _addresses_by_site(page: Page) -> dict[str, list[set[str]]]:
    """The words of each."""
    addresses: dict[str, list[set[str]]] = {}
    for found in _ADDRESS.finditer(fold(page.text())):
        addresses.setdefault(found[1], []).append(set(_WORD.findall(found[0])))
    return addresses


def _is_found_stem(link: Link, found: Resolution) -> bool:
    return link.cites_source and _is_found_name(link, found)


def _is_found_name(link: Link, found: Resolution) -> bool:
    return link.form == PLAIN and "." not in link.target and bool(found.path)


def _names_a_file(page: Page, link: Link) -> bool:
    """As opposed to a citation, a label such as `web-search`, a UUID, a pattern, or code in another checkout."""
    entry = link_path(link.form, link.target)
    if "*" in entry or "://" in entry or is_web_address(entry) or _IDENTIFIER.fullmatch(entry):
        return False
    # Words before a name make an inline citation an ordinary footnote.
    if link.flags & CITATION and (
        _OTHER_MACHINE.match(entry) or (not link.key and " " in entry.partition("/")[0])
    ):
        return False
    if _CODE_FILE.fullmatch(entry) and not page.has_folder(f"{page.topic.root}{entry.partition('/')[0]}/"):
        return False
    if not _SLUG.fullmatch(entry):
        return bool(_FILE_NAME.fullmatch(entry))
    if entry.count("-") + entry.count("_") > 1 or any(map(str.isdigit, entry)):
        return True
    return page.count_links(_is_found_name) > 0


def _problem(page: Page, link: Link, found: Resolution) -> Problem:
    elsewhere = found.path if found.path != page.path else None
    problem = f"is {page.name_of(elsewhere)}, which is not under raw/" if elsewhere else "reaches no file"
    suggestion = None if elsewhere else suggestion_for(page, link)
    is_renamed = suggestion is not None and suggestion.basis == suggestions.RENAME
    if remedy := _quoting(page, link, may_guess=suggestion is None):
        advice = f"{remedy}: a comma ends an item of the list"
    elif _is_cut_at_a_hash(page, link):
        advice = "put the name in quotes: YAML takes all from ` #` on for a comment"
    else:
        advice = (
            advice_on(page, suggestion) if suggestion else "add the source, or correct or remove the entry"
        )
    return Problem(
        link.span,
        f"the source `{shortened(link.target)}` {problem}",
        advice,
        subject=link.target,
        severity=ERROR if page.topic.is_kb else WARNING,
        fixes=fixes_for(page, link, suggestion, may_drop=False) if is_renamed else (),
        cause=_cause(page, link, suggestion),
    )


def _quoting(page: Page, link: Link, *, may_guess: bool) -> str:
    """The remedy, if this item and its neighbours in a `[...]` list spell a file's name together, or seem to."""
    adviser = page.adviser
    if adviser is None or link.form != PLAIN or not link.key:
        return ""
    links, first, name = page.record.links, link, link.target
    guess = ""
    at = bisect_left(links, link.span, key=lambda one: one.span)
    whole = name
    for last, after in pairwise(links[at : at + _MOST_COMMAS + 1]):
        if not _follows(last, after):
            break
        whole += f", {after.target}"
        if adviser.would_reach(link._replace(target=whole)):
            return f"put `{shortened(whole)}` in quotes"
    for before in reversed(links[max(at - _MOST_COMMAS, 0) : at]):
        if not _follows(before, first):
            break
        first, name = before, f"{before.target}, {name}"
        if adviser.would_reach(link._replace(target=name)):
            return f"put `{shortened(name)}` in quotes"
        may_guess = may_guess and not _HAS_ENDING.fullmatch(before.target) and not adviser.would_reach(before)
        if may_guess and " " in before.target:
            guess = f"if `{shortened(name)}` is one name, put it in quotes"
    return guess


def _is_cut_at_a_hash(page: Page, link: Link) -> bool:
    if link.form != PLAIN or not link.key or _HAS_ENDING.fullmatch(link.target):
        return False
    rest = page.text().split("\n", link.line)[link.line - 1].partition(link.target)[2]
    return rest.startswith(" #") and bool(_HAS_ENDING.fullmatch(rest.rstrip()))


def _follows(item: Link, next_item: Link) -> bool:
    return (item.line, item.end_column + len(", ")) == (next_item.line, next_item.column)


def _cause(page: Page, link: Link, suggestion: Suggestion | None) -> Cause | None:
    name, slash, _ = link.target.partition("/")
    if not slash or name.startswith(".") or page.has_folder(f"{page.topic.root}{name}/"):
        if suggestion is None:
            return external_cause(page, link)
        old, new = folder_of(link.target), folder_of(page.name_of(suggestion.path))
        is_same = suggestion.basis in _IN_ANOTHER_FOLDER or name_key(link.target) == name_key(suggestion.path)
        has_moved = is_same and old and new and old != new
        return _other_folder(page, link, old, new, suggestion) if has_moved else None
    if suggestion and suggestion.basis in _IN_ANOTHER_FOLDER:
        new = "".join(page.name_of(suggestion.path).partition("/")[:2])
        return _other_folder(page, link, f"{name}/", new, suggestion)
    folder = f"`{shortened(name)}/`"
    message = f"{{count}} sources lie in {folder}, which is not in the repository"
    remedy = f"commit that folder, or if it is kept out on purpose, list {folder} in .gitignore"
    return Cause(page.path, link.span, message, remedy, fold_from=3, key=f"{page.topic.root}\0{name}")


def _other_folder(page: Page, link: Link, old: str, new: str, suggestion: Suggestion) -> Cause:
    old, new = f"`{shortened(old)}`", f"`{shortened(new)}`"
    if suggestion.basis == suggestions.RENAME:
        message = f"{{count}} sources are cited in {old}, and were moved to {new}"
        remedy = "correct the paths; `kbcheck --fix --unsafe-fixes` follows the move where it can"
    else:
        message = f"{{count}} sources are cited in {old}, and files like them lie in {new}"
        remedy = "if those are the ones meant, correct the paths"
    return Cause(page.path, link.span, message, remedy, fold_from=3, key=f"{page.topic.root}\0{message}")
