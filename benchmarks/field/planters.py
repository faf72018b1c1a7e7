"""The kinds of fault. A planter spoils one page, or returns None where that would be no real fault."""

import json
import re
from collections.abc import Callable
from datetime import date, timedelta
from posixpath import basename, dirname, join
from typing import NamedTuple

from benchmarks.field.storage import digest
from benchmarks.field.wiki import LINK, Wiki, linked_names, name_of

RUNS = ("change", "whole")


class Fault(NamedTuple):
    """A new finding of the planter's rule counts if it fits both fields. An empty one fits any."""

    paths: tuple[str, ...]
    subject: str = ""


Plant = Callable[[Wiki, str], Fault | None]


class Planter(NamedTuple):
    plant: Plant
    rule: str
    batch: str
    settings: str
    runs: tuple[str, ...]


PLANTERS: dict[str, Planter] = {}


def planter(
    rule: str, *, batch: str = "", settings: str = "", runs: tuple[str, ...] = RUNS
) -> Callable[[Plant], Plant]:
    """Enter a function in the table, under its name.

    The kinds of one `batch` share their runs and may share a page, so none may hide or mimic another.
    `settings` is TOML that the rule needs. `runs` are those that can see the fault.
    """

    def enter(plant: Plant) -> Plant:
        kind = plant.__name__.replace("_", "-")
        PLANTERS[kind] = Planter(plant, rule, batch or kind, settings, runs)
        return plant

    return enter


def _word(*parts: str) -> str:
    """An invented word that is the same on every run."""
    return "".join("bdgklmrt"[byte % 8] + "aeiou"[byte % 5] for byte in bytes.fromhex(digest(parts))[:5])


def _beside(page: str, name: str) -> str:
    return join(dirname(page), name)


def _is_summary(page: str) -> bool:
    """Whether it retells one source, so that prose which names its subject does not mean this page."""
    return not {"sources", "summaries"}.isdisjoint(page.split("/"))


def _appended(wiki: Wiki, page: str, paragraph: str, subject: str = "") -> Fault:
    wiki.append(page, paragraph)
    return Fault((page,), subject)


def _with_key(wiki: Wiki, page: str, key: str, value: str, subject: str = "") -> Fault:
    wiki.set_key(page, key, value)
    return Fault((page,), subject)


def _wikilink_target(wiki: Wiki, page: str) -> str | None:
    """The name of a page nearby, where wikilinks are in use."""
    names = (basename(other).removesuffix(".md") for other in wiki.neighbours(page))
    return next((name for name in names if wiki.uses_wikilinks and re.fullmatch(r"[\w -]+", name)), None)


def _new_source(wiki: Wiki, page: str, purpose: str) -> str:
    word = _word(page, purpose)
    path = _beside(wiki.sources[int(digest(page), 16) % len(wiki.sources)], f"{word}.md")
    wiki.write(
        path, f"---\ningested: 2026-02-01\n---\n# On {word}\n\nA talk about {word}, as it was given.\n"
    )
    return path


def _unlinked(text: str, names: set[str]) -> str:
    return LINK.sub(lambda link: "it" if name_of(link[1] or link[2]) in names else link[0], text)


@planter("dead-link", batch="text")
def invented_link(wiki: Wiki, page: str) -> Fault:
    target = _beside(page, f"{_word(page, 'link')}.md")
    return _appended(wiki, page, f"See {wiki.link(page, target)}.", target)


@planter("dead-link", batch="text")
def absent_image(wiki: Wiki, page: str) -> Fault:
    image = f"{_word(page, 'image')}.png"
    return _appended(wiki, page, f"![A figure](./{image})", image)


@planter("dead-link")
def deleted_page(wiki: Wiki, page: str) -> Fault | None:
    # A link from a listing outlives the other deletions.
    listings = wiki.linking_to(page).intersection(wiki.listings)
    if not wiki.has_own_name(page) or not any(
        name_of(page) in linked_names(wiki.read(one)) for one in listings
    ):
        return None
    wiki.write(page, None)
    return Fault((), page)


@planter("dead-anchor", batch="text")
def invented_heading(wiki: Wiki, page: str) -> Fault | None:
    for other in wiki.neighbours(page):
        if re.fullmatch(r"[\w .-]+", basename(other)):
            return _appended(wiki, page, f"See {wiki.link(page, other, '#' + _word(page, 'heading'))}.")
    return None


@planter("ambiguous-link", batch="text")
def two_targets(wiki: Wiki, page: str) -> Fault | None:
    if not wiki.uses_wikilinks:
        return None
    name = _word(dirname(page), "twins")
    for side in ("north", "south"):
        wiki.write(_beside(page, f"{side}/{name}.md"), f"The {name} of the {side}.\n")
    return _appended(wiki, page, f"See [[{name}]].", name)


@planter("shifted-link", batch="copies", runs=("change",))
def name_taken_over(wiki: Wiki, page: str) -> Fault | None:
    bare = re.compile(rf"\[\[{re.escape(basename(page)[:-3])}(\]\]|\|)", re.IGNORECASE)
    for linker in sorted(wiki.linking_to(page)) if wiki.has_own_name(page) else ():
        if linker in wiki.pages and dirname(linker) != dirname(page) and bare.search(wiki.body(linker)):
            wiki.write(_beside(linker, basename(page)), f"Something else, called {_word(page)}.\n")
            return Fault((linker,), page)
    return None


@planter("link-to-quarantined", batch="sources")
def link_into_quarantine(wiki: Wiki, page: str) -> Fault | None:
    if not wiki.sources:
        return None
    source = f"{wiki.sources[0].partition('raw/')[0]}raw/_quarantine/{_word(page, 'quarantine')}.md"
    wiki.write(source, f"Set aside, and called {_word(source)}.\n")
    return _appended(wiki, page, f"See {wiki.link(page, source)}.", source)


@planter("table-pipe", batch="text")
def pipe_in_table(wiki: Wiki, page: str) -> Fault | None:
    name = _wikilink_target(wiki, page)
    return _appended(wiki, page, f"| A | B |\n|---|---|\n| [[{name}|this]] | that |") if name else None


@planter("unquoted-link", batch="text")
def bare_link_in_key(wiki: Wiki, page: str) -> Fault | None:
    name = _wikilink_target(wiki, page)
    return _with_key(wiki, page, "related", f"\n  - [[{name}]]") if name else None


@planter("malformed-link", batch="text")
def lost_bracket(wiki: Wiki, page: str) -> Fault | None:
    name = _wikilink_target(wiki, page)
    return _appended(wiki, page, f"See [[{name}] for more.") if name else None


@planter("conflict-marker", batch="text")
def unfinished_merge(wiki: Wiki, page: str) -> Fault:
    return _appended(wiki, page, "<<<<<<< HEAD\nIt takes ten.\n=======\nIt takes eight.\n>>>>>>> draft")


@planter("invalid-fact", batch="text")
def mistyped_isbn(wiki: Wiki, page: str) -> Fault:
    return _appended(wiki, page, "The book has ISBN 978-0-14-103614-5.")


@planter("unused-ignore", batch="text")
def needless_ignore(wiki: Wiki, page: str) -> Fault:
    return _with_key(wiki, page, "kbcheck-ignore", "[unclosed-fence]")


@planter("missing-source", batch="text")
def invented_source(wiki: Wiki, page: str) -> Fault | None:
    if not wiki.sources:
        return None
    source = _beside(wiki.sources[0], f"{_word(page, 'source')}.md")
    return _with_key(wiki, page, "sources", json.dumps([source], ensure_ascii=False), source)


@planter("duplicate-title", batch="text")
def second_page_of_a_title(wiki: Wiki, page: str) -> Fault | None:
    if not wiki.title(page):
        return None
    twin = _beside(page, f"{_word(page, 'twin')}.md")
    title = json.dumps(wiki.title(page), ensure_ascii=False)
    wiki.write(twin, f"---\ntitle: {title}\n---\nAnother account, from {_word(page)}.\n")
    return Fault((page, twin))


@planter("alias-collision", batch="text")
def shared_alias(wiki: Wiki, page: str) -> Fault | None:
    if _is_summary(page):
        return None
    alias = f"{_word(page, 'alias')} method"
    other = _beside(page, f"{_word(page, 'other')}.md")
    wiki.write(other, f"---\naliases: [{alias}]\n---\nSomething else, called {_word(other)}.\n")
    wiki.set_key(page, "aliases", f"[{alias}]")
    return Fault((page, other), alias)


@planter("duplicate-document", batch="copies")
def copied_page(wiki: Wiki, page: str) -> Fault:
    copy = page.removesuffix(".md") + "-copy.md"
    wiki.write(copy, wiki.read(page))
    return Fault((page, copy))


@planter("duplicate-title")
def plural_twin(wiki: Wiki, page: str) -> Fault | None:
    name = basename(page).removesuffix(".md")
    if wiki.is_site or not re.search(r"(?<![^ _-])[A-Za-z][a-z]+[b-df-gk-nprt-wae]\Z", name):
        return None
    twin = _beside(page, f"{name}s.md")
    if twin in wiki.committed:
        return None
    wiki.write(twin, f"Another account, from {_word(page)}.\n")
    return Fault((page, twin))


@planter("duplicate-document")
def retitled_copy(wiki: Wiki, page: str) -> Fault | None:
    """It has another title, a word in forty changed, and one more sentence."""
    title, pieces = _word(page, "retitled"), re.split(r"( )", re.sub(r"(?m)^# .*", "", wiki.body(page)))
    if wiki.is_site or len(re.findall(r"\w+", LINK.sub("", "".join(pieces)))) < 80:
        return None
    pieces[40::80] = ["indeed" if piece.isalpha() else piece for piece in pieces[40::80]]
    copy = _beside(page, f"{title}.md")
    wiki.write(copy, f"---\ntitle: {title}\n---\n# {title}\n{''.join(pieces)}\n\nSo much for {title}.\n")
    return Fault((page, copy))


@planter("unclosed-fence", batch="syntax")
def open_fence(wiki: Wiki, page: str) -> Fault:
    return _appended(wiki, page, "```sh\nmake all\n\n## Afterwards\n\nRead what it prints.")


@planter("invalid-frontmatter", batch="syntax")
def unquoted_colon(wiki: Wiki, page: str) -> Fault:
    return _with_key(wiki, page, "description", "In short: what it is for")


@planter("unreadable")
def saved_as_utf16(wiki: Wiki, page: str) -> Fault:
    wiki.write(page, wiki.read(page).encode("utf-16"))
    return Fault((page,))


@planter("unlinked-mention", batch="sources")
def title_without_link(wiki: Wiki, page: str) -> Fault | None:
    text = wiki.committed[page].casefold()
    for other in wiki.neighbours(page):
        title = wiki.title(other)
        if (
            re.fullmatch(r"\w+( \w+){1,4}", title)
            and not _is_summary(other)
            and title.casefold() not in text
            and page not in wiki.linking_to(other)
        ):
            return _appended(
                wiki, page, f"## Discussion\n\nMuch of this follows from {title} and its uses.", other
            )
    return None


@planter("outdated-article", batch="sources")
def newer_source(wiki: Wiki, page: str) -> Fault | None:
    if not wiki.sources or "updated" not in (wiki.keys(page) or {}):
        return None
    source = _new_source(wiki, page, "newer")
    wiki.set_key(page, "updated", "2026-01-01")
    return _with_key(wiki, page, "sources", json.dumps([source], ensure_ascii=False), source)


def _cited_text(wiki: Wiki, page: str) -> tuple[str, list[str]]:
    """Make the page cite one source alone, and give that with the words of one of its long sentences."""
    start = int(digest(page), 16) % max(len(wiki.sources), 1)
    for source in wiki.sources[start:] + wiki.sources[:start]:
        sentences = re.findall(r"(?:[^\W\d_]+,? ){14,30}|[\u4e00-\u9fff]{26,60}", wiki.body(source))
        if sentences and re.fullmatch(r"[\w/. -]+", source):
            wiki.set_key(page, "sources", json.dumps([source], ensure_ascii=False))
            sentence = sentences[len(sentences) // 2]
            return source, sentence.split() if " " in sentence else re.findall("..", sentence)
    return "", []


@planter("misquotation")
def paraphrase_in_quotes(wiki: Wiki, page: str) -> Fault | None:
    """A sentence of the source, with every third word moved to its end."""
    source, words = _cited_text(wiki, page)
    kept = [word for at, word in enumerate(words) if at % 3 != 2]
    gap = "" if words and "\u4e00" <= words[0][0] <= "\u9fff" else " "
    return _appended(wiki, page, f'> "{gap.join(kept + words[2::3])}"') if source else None


@planter("missing-source")
def lines_past_the_end(wiki: Wiki, page: str) -> Fault | None:
    sources = [source for source in wiki.sources if re.fullmatch(r"[\w/.-]+", source)]
    if not sources:
        return None
    source = sources[int(digest(page), 16) % len(sources)]
    end = wiki.committed[source].count("\n")
    entry = f"{source}:{end + 2}-{end + 9}"
    return _appended(wiki, page, f"So it is said.^[{entry}]", entry)


@planter("uningested-source", batch="sources")
def uncited_source(wiki: Wiki, page: str) -> Fault | None:
    return Fault((_new_source(wiki, page, "uncited"),)) if wiki.sources else None


@planter("source-changed", batch="index", runs=("change",))
def edited_source(wiki: Wiki, page: str) -> Fault | None:
    cited = (wiki.keys(page) or {}).get("sources")
    for entry in cited if isinstance(cited, list) else ():
        for source in wiki.sources:
            if f"/{source}".endswith(f"/{entry}") and wiki.read(source) == wiki.committed[source]:
                wiki.append(source, "On second thoughts, the opposite is true.")
                return Fault((source, page))
    return None


@planter("unindexed-page", batch="index")
def cut_from_index(wiki: Wiki, page: str) -> Fault | None:
    if page not in wiki.indexed or not wiki.has_own_name(page):
        return None
    names = wiki.names(page)
    for listing in wiki.linking_to(page).intersection(wiki.listings):
        entries = ((line, linked_names(line)) for line in wiki.read(listing).splitlines(keepends=True))
        kept = "".join(line for line, linked in entries if not linked or linked - names)
        wiki.write(listing, _unlinked(kept, names))
    return Fault((page,))


@planter("orphan")
def links_removed(wiki: Wiki, page: str) -> Fault | None:
    # A site's menus still reach the page.
    if wiki.is_site:
        return None
    names, linkers = wiki.names(page), wiki.linking_to(page)
    if (
        linkers.isdisjoint(wiki.pages + wiki.listings)
        or not wiki.has_own_name(page)
        or names & wiki.named_in_keys
    ):
        return None
    for linker in linkers:
        wiki.write(linker, _unlinked(wiki.read(linker), names))
    return Fault((page,))


@planter("page-schema", batch="settings", settings='[[pages]]\nvalues = { checked = ["daily", "never"] }')
def unlisted_value(wiki: Wiki, page: str) -> Fault:
    return _with_key(wiki, page, "checked", "sometimes", "checked")


@planter("page-shape", batch="settings", settings='[[pages]]\ntype = "drill"\nsections = ["Drill steps"]')
def section_left_out(wiki: Wiki, page: str) -> Fault:
    return _with_key(wiki, page, "type", "drill")


@planter("protected-file", batch="settings", settings='immutable = ["*.md"]', runs=("change",))
def immutable_edited(wiki: Wiki, page: str) -> Fault:
    return _appended(wiki, page, "An afterthought.")


@planter("private-link", batch="settings", settings='pack.out = "pack"')
def link_to_private(wiki: Wiki, page: str) -> Fault:
    secret = _beside(page, f"{_word(dirname(page), 'private')}.md")
    wiki.write(secret, "---\nprivate: true\n---\nNot for the pack.\n")
    return _appended(wiki, page, f"See {wiki.link(page, secret)}.", secret)


@planter("stale-pack", batch="settings", settings='pack.out = "pack"', runs=("whole",))
def pack_never_built(wiki: Wiki, page: str) -> Fault:
    """However many pages it lacks, that is one fault. A change is read with its settings, so it is an old one."""
    return Fault(())


@planter("lost-content", runs=("change",))
def cut_to_a_stub(wiki: Wiki, page: str) -> Fault | None:
    body = wiki.body(page)
    # A page of a few lines has little to lose.
    if len(re.findall(r"[\u3040-\u9fff]{2}|[^\W_\u3040-\u9fff]\S*", body)) < 60:
        return None
    wiki.write(page, wiki.committed[page].removesuffix(body) + body[: len(body) // 10] + "\n")
    return Fault((page,))


@planter("unlogged-change", settings='log = "planted-log.md"', runs=("change",))
def page_not_logged(wiki: Wiki, page: str) -> Fault:
    """However many pages come, that is one fault."""
    wiki.write(_beside(page, f"{_word(page, 'unlogged')}.md"), f"Something new, called {_word(page)}.\n")
    return Fault(())


@planter("relaxed-check", runs=("change",))
def dead_link_ignored(wiki: Wiki, page: str) -> Fault:
    invented_link(wiki, page)
    return _with_key(wiki, page, "kbcheck-ignore", "[dead-link]", "dead-link")


@planter("tool-residue")
def numbered_lines(wiki: Wiki, page: str) -> Fault:
    shape = ("{}|", "{:6}|", "{:6}→", "{:6}\t")[int(digest(page), 16) % 4]
    lines = enumerate(wiki.read(page).removeprefix("\ufeff").splitlines(keepends=True), 1)
    wiki.write(page, "".join(shape.format(number) + line for number, line in lines))
    return Fault((page,))


@planter("tool-residue", batch="tails")
def closing_tags(wiki: Wiki, page: str) -> Fault:
    return _appended(wiki, page, "</content>\n</invoke>")


@planter("tool-residue")
def tool_message(wiki: Wiki, page: str) -> Fault:
    wiki.write(page, "File unchanged since last read. Refer to the earlier result.\n")
    return Fault((page,))


@planter("garbled-text")
def read_as_cp1252(wiki: Wiki, page: str) -> Fault | None:
    text = wiki.read(page).removeprefix("\ufeff")
    wiki.write(page, text.encode().decode("cp1252", "replace"))
    return None if wiki.prose(page).removeprefix("\ufeff").isascii() else Fault((page,))


@planter("garbled-text", batch="tails")
def lost_character(wiki: Wiki, page: str) -> Fault:
    return _appended(wiki, page, "It was served in a caf\ufffd.")


@planter("stray-frontmatter", batch="tails")
def second_block(wiki: Wiki, page: str) -> Fault:
    wiki.set_key(page, "type", "concept")
    text = wiki.read(page)
    wiki.write(page, f"---\ntype: concept\nreviewed: false\n---\n\n{text}")
    return Fault((page,))


@planter("stray-frontmatter")
def page_in_a_fence(wiki: Wiki, page: str) -> Fault | None:
    if not wiki.keys(page):
        return None
    wiki.write(page, f"```markdown\n{wiki.read(page).lstrip(chr(0xFEFF)).rstrip()}\n```\n")
    return Fault((page,))


@planter("stray-frontmatter")
def chat_before_the_page(wiki: Wiki, page: str) -> Fault | None:
    if not wiki.keys(page):
        return None
    wiki.write(page, f"Here is the updated page:\n\n{wiki.read(page)}")
    return Fault((page,))


@planter("empty-page")
def only_headings(wiki: Wiki, page: str) -> Fault | None:
    # A site's layout may fill a page from its frontmatter.
    if wiki.is_site:
        return None
    keys = wiki.committed[page].removesuffix(wiki.body(page))
    wiki.write(page, f"{keys}# {_word(page)}\n\n## Overview\n\n## See also\n")
    return Fault((page,))


@planter("dead-footnote", batch="tails")
def undefined_footnote(wiki: Wiki, page: str) -> Fault:
    label = _word(page, "footnote")
    return _appended(wiki, page, f"So it is said.[^{label}]", label)


@planter("page-date")
def updated_before_created(wiki: Wiki, page: str) -> Fault:
    wiki.set_key(page, "created", "2020-03-01")
    for key in {"updated", *(key for key in wiki.keys(page) or {} if "updated" in str(key).lower())}:
        wiki.set_key(page, key, "2019-03-01")
    return Fault((page,))


@planter("page-date", runs=("change",))
def updated_in_the_future(wiki: Wiki, page: str) -> Fault:
    return _with_key(wiki, page, "updated", "2126-03-01")


@planter("page-date", runs=("change",))
def date_left_behind(wiki: Wiki, page: str) -> Fault | None:
    # A page that was updated yesterday owes no new date.
    if not "0" < str((wiki.keys(page) or {}).get("updated", "")) < str(date.today() - timedelta(1)):
        return None
    return _appended(wiki, page, " ".join(_word(page, str(number)) for number in range(40)))
