"""Entries of `sources` that reach nothing."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from kbcheck.kb.documents import stem_of
from kbcheck.links.lookup import OTHER_FOLDER, Resolution
from kbcheck.pages.names import link_path, name_key
from kbcheck.pages.record import CITATION, PATH, PLAIN, UNQUOTED, Link
from kbcheck.pages.roles import SUMMARY
from kbcheck.pages.vocabulary import CITED_ENDING, SOURCE_FOLDERS
from kbcheck.rules.base import reads
from kbcheck.rules.base.actions import Fix, Replace
from kbcheck.rules.base.finding import WARNING, Cause, Problem, plural, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import WRITTEN_ROLES, Rule
from kbcheck.rules.base.topic_view import TopicView
from kbcheck.rules.links.external_sources import external_cause, is_external, lacks_all_sources
from kbcheck.rules.links.link_rule import is_source_entry
from kbcheck.rules.links.repair import advice_on, fixes_for, suggestion_for
from kbcheck.rules.sources.source_text import is_text_source, text_of_source
from kbcheck.system.paths import folder_of
from kbcheck.text.links import is_web_address
from kbcheck.text.patterns import pattern
from kbcheck.text.repairs import quoted
from kbcheck.vault import suggestions
from kbcheck.vault.suggestions import Suggestion

_MOST_COMMAS = 4
_LINES = pattern(r"(?a)(?::L?|#L)(\d{1,9})(?:-L?(\d{1,9}))?\Z")
_SLUG = pattern(r"[^\W_]+(?:[-_][^\W_]+)+")
_HAS_ENDING = pattern(rf"(?is).*{CITED_ENDING}")
_IN_A_SOURCE_FOLDER = tuple(f"{folder}/" for folder in (*SOURCE_FOLDERS, "sources", ".."))


class MissingSource(Rule):
    name = "missing-source"
    severity = WARNING
    summary = (
        "A source that a page cites, in its frontmatter or inline, reaches no file, or lacks the cited lines."
    )
    why = (
        "A claim can be checked only while its source can be found. An entry that reads as a citation and not as a "
        "file's name is left alone, and URLs are not fetched. In a kb topic it is an error, and an article's sources "
        "must lie under `raw/`. `external-sources = true` is for a wiki that keeps its sources elsewhere. "
        "`reason` is `lines` where `talk.md:3-9` or `talk.md#L3-L9` names lines that the source does not have. "
        "`subject` is the entry."
    )
    bad = {"raw/talk.md": "A talk.\n", "wiki/Hive.md": "---\nsources: [raw/lecture.md]\n---\n"}
    good = {"wiki/Hive.md": "---\nsources: [raw/talk.md]\n---\n"}
    fix = "Unsafe: follows a rename that git or the log proves, and quotes a name that its commas split."
    reads = (reads.TEXT, reads.FRONTMATTER, reads.LINKS, reads.SOURCES, reads.ADVICE)
    roles = WRITTEN_ROLES

    def check_page(self, page: Page) -> Iterator[Problem]:
        for link, found in page.links:
            if (link.fragment[:1] == "L" or link.target[-1:].isdigit()) and is_text_source(page, found):
                yield from _missing_lines(page, link, found)
            if link.form == PATH and not found.path and _leads_to_sources(page, link):
                yield _problem(page, link, found)._replace(severity=WARNING, fixes=())
            if not is_source_entry(page, link) or link.form == UNQUOTED:
                continue
            if _is_missing(page, link, found):
                yield _problem(page, link, found)
            elif link.form == PLAIN and found.path and found.leniency == OTHER_FOLDER:
                yield _wrong_depth(page, link, found.path)


def _leads_to_sources(page: Page, link: Link) -> bool:
    """Under any key, a path into the sources' folder cites one. `dead-link` reports what a change takes away."""
    topic = page.topic
    return (
        f"{topic.root}{link.target}".startswith(topic.source_folders)
        and "*" not in link.target
        and not (topic.config.external_sources or page.was_lost(link) or page.is_beyond_git(link))
    )


def _missing_lines(page: Page, link: Link, found: Resolution) -> Iterator[Problem]:
    entry = f"{link.target}#{link.fragment}" if link.fragment else link.target
    cited = _LINES.search(entry)
    if not (cited and found.path) or found.path.endswith(cited[0]):
        return
    counts = page.once(_line_counts)
    if found.path not in counts:
        text = text_of_source(page, found.path)
        counts[found.path] = text.count("\n") + (text[-1:] not in "\n")
    first, last, count = int(cited[1]), int(cited[2] or cited[1]), counts[found.path]
    if count and not 1 <= first <= last <= count:
        name = page.name_of(found.path)
        fault = f"but {name} has {plural(count, 'line')}" if 1 <= first <= last else "which no file has"
        yield Problem(
            link.span,
            f"it cites {f'line {first}' if first == last else f'lines {first} to {last}'}, {fault}",
            "find the passage in the source, and correct the numbers",
            subject=entry,
            reason="lines",
            other=found.path,
        )


def _line_counts(view: TopicView) -> dict[str, int]:
    return {}


def _is_missing(page: Page, link: Link, found: Resolution) -> bool:
    is_strict = page.topic.policy.has_fixed_keys
    if found.path and is_strict:
        return not found.path.startswith(f"{page.topic.root}raw/")
    if found.path:
        # A page often has its source's name, and is not its own source.
        is_absent = found.path == page.path and not _is_own_id(page, link)
    else:
        is_absent = not found.is_opaque and (is_strict or link.form != PLAIN or _names_a_file(page, link))
    return is_absent and not (is_external(page, link) or page.is_beyond_git(link))


def _is_own_id(page: Page, link: Link) -> bool:
    """Whether a summary gives its own bare name, by which other pages cite it."""
    is_own = page.record.role == SUMMARY and link_path(link.form, link.target) == stem_of(page.path)
    return is_own and not page.was_lost(link)


def _is_found_name(link: Link, found: Resolution) -> bool:
    return link.form == PLAIN and "." not in link.target and bool(found.path)


def _names_a_file(page: Page, link: Link) -> bool:
    """Whether a plain entry is a path, a file's name or a slug, and no citation or label such as `web-search`."""
    entry = link_path(link.form, link.target)
    if "*" in entry or "://" in entry or is_web_address(entry):
        return False
    # Words before a name make an inline citation an ordinary footnote.
    if link.flags & CITATION and not link.key and " " in entry.partition("/")[0]:
        return False
    if not _SLUG.fullmatch(entry):
        return entry.startswith(_IN_A_SOURCE_FOLDER) or bool(_HAS_ENDING.fullmatch(entry))
    is_long = entry.count("-") + entry.count("_") > 1 or any(map(str.isdigit, entry))
    return is_long or page.count_links(_is_found_name) > 0


def _problem(page: Page, link: Link, found: Resolution) -> Problem:
    elsewhere = found.path if found.path != page.path else None
    problem = f"is {page.name_of(elsewhere)}, which is not under raw/" if elsewhere else "reaches no file"
    if found.path == page.path:
        problem = "reaches only this page itself"
    suggestion = None if elsewhere else suggestion_for(page, link)
    is_renamed = suggestion is not None and suggestion.basis == suggestions.RENAME
    remedy, quoting = _quoting(page, link, may_guess=suggestion is None)
    if remedy:
        advice = f"{remedy}: a comma ends an item of the list"
    elif _is_cut_at_a_hash(page, link):
        advice = "put the name in quotes: YAML takes all from ` #` on for a comment"
    else:
        advice = (
            advice_on(page, suggestion) if suggestion else "add the source, or correct or remove the entry"
        )
    doubt = None
    if not (found.path or suggestion or page.was_lost(link)) and (place := page.hiding_place(link)):
        advice = f"unless it lies in {place}, {advice}"
        doubt = Cause(place, "{count} cited sources reach no file", advice)
    return Problem(
        link.span,
        f"the source `{shortened(link.target)}` {problem}",
        advice,
        subject=link.target,
        severity=page.topic.policy.missing_source,
        fixes=fixes_for(page, link, suggestion, may_drop=False) if is_renamed else quoting,
        cause=doubt or _cause(page, link, suggestion),
        habit=None if elsewhere else doubt or external_cause(page, link),
    )


def _wrong_depth(page: Page, link: Link, path: str) -> Problem:
    how, advice = "only from the top of the wiki", "write the path from this page, or leave out the `../`"
    cause = Cause(OTHER_FOLDER, f"{{count}} cited paths reach their files {how}", advice)
    return Problem(
        link.span,
        f"the source `{shortened(link.target)}` reaches {page.name_of(path)} {how}",
        advice,
        subject=link.target,
        reason=OTHER_FOLDER,
        severity=WARNING,
        fixes=fixes_for(page, link, Suggestion(path, suggestions.SAME_NAME), may_drop=False),
        cause=cause,
        habit=cause,
    )


def _quoting(page: Page, link: Link, *, may_guess: bool) -> tuple[str, tuple[Fix, ...]]:
    """The remedy, if this item and its neighbours in a `[...]` list spell a file's name together, or seem to."""
    adviser = page.adviser
    if adviser is None or link.form != PLAIN or not link.key:
        return "", ()
    links, first, name = page.record.links, link, link.target
    guess = ""
    at = bisect_left(links, link.span, key=lambda one: one.span)
    whole = name
    for last, after in pairwise(links[at : at + _MOST_COMMAS + 1]):
        if not _follows(last, after):
            break
        whole += f", {after.target}"
        if adviser.would_reach(link._replace(target=whole)):
            return _in_quotes(page, link, whole)
    for before in reversed(links[max(at - _MOST_COMMAS, 0) : at]):
        if not _follows(before, first):
            break
        first, name = before, f"{before.target}, {name}"
        if adviser.would_reach(link._replace(target=name)):
            return _in_quotes(page, first, name)
        may_guess = may_guess and not _HAS_ENDING.fullmatch(before.target) and not adviser.would_reach(before)
        if may_guess and " " in before.target:
            guess = f"if `{shortened(name)}` is one name, put it in quotes"
    return guess, ()


def _in_quotes(page: Page, first: Link, name: str) -> tuple[str, tuple[Fix, ...]]:
    line = page.text().split("\n", first.line)[first.line - 1]
    span = first.line, first.column, first.line, first.column + len(name)
    is_as_written = line.startswith(name, first.column - 1) and "[" in line[: first.column]
    fixes = (Fix(Replace([(span, quoted(name))]), is_safe=False),) if is_as_written else ()
    return f"put `{shortened(name)}` in quotes", fixes


def _is_cut_at_a_hash(page: Page, link: Link) -> bool:
    if link.form != PLAIN or not link.key or _HAS_ENDING.fullmatch(link.target):
        return False
    rest = page.text().split("\n", link.line)[link.line - 1].partition(link.target)[2]
    return rest.startswith(" #") and bool(_HAS_ENDING.fullmatch(rest.rstrip()))


def _follows(item: Link, next_item: Link) -> bool:
    return (item.line, item.end_column + len(", ")) == (next_item.line, next_item.column)


def _cause(page: Page, link: Link, suggestion: Suggestion | None) -> Cause | None:
    """What citations that start alike have in common: a folder that has moved, or that is not here."""
    name, slash, _ = link.target.partition("/")
    if (
        suggestion is None
        and slash
        and not name.startswith(".")
        and not page.has_folder(f"{page.topic.root}{name}/")
    ):
        folder = f"`{shortened(name)}/`"
        message = f"{{count}} sources lie in {folder}, which is not in the repository"
        return Cause(
            name, message, f"commit that folder, or if it is kept out on purpose, list {folder} in .gitignore"
        )
    if suggestion is None:
        return external_cause(page, link) if lacks_all_sources(page, link) else None
    old, new = (shortened(folder_of(path)) for path in (link.target, page.name_of(suggestion.path)))
    if not (old and new and old != new and name_key(link.target) == name_key(suggestion.path)):
        return None
    if suggestion.basis == suggestions.RENAME:
        message = f"{{count}} sources are cited in `{old}`, and were moved to `{new}`"
        remedy = "correct the paths; `kbcheck --fix --unsafe-fixes` follows the move where it can"
    else:
        message = f"{{count}} sources are cited in `{old}`, and files like them lie in `{new}`"
        remedy = "if those are the ones meant, correct the paths"
    return Cause(message, message, remedy)
