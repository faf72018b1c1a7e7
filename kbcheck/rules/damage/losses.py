"""The pages from which a change takes most of the text, without putting it elsewhere."""

from array import array
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from kbcheck.pages.roles import ARTICLE, SOURCE, SUMMARY, UNLOADED
from kbcheck.rules.base.change_view import ChangeView
from kbcheck.system.paths import is_markdown
from kbcheck.text.decoding import decode, with_lf_breaks
from kbcheck.text.frontmatter import find_block
from kbcheck.text.patterns import pattern

FEWEST_WORDS = 40

_NEARLY_ALL = 0.9
_TEXT_ENDINGS = (".txt", ".rst", ".adoc", ".org", ".html", ".canvas", ".csv", ".json", ".yaml", ".yml")
_OPAQUE = (b"\0GITCRYPT", b"version https://git-lfs")
_SENTENCE_END = pattern(r"[.!?。！？|][*_\"”’)\]）」]*\Z")
_FIELD = pattern(r"(?m)^([\w-]+) ?[:=].*")
_TITLE = pattern(rb"""(?:\A|\n)(?:title:|#) +["']?([^"'\r\n]*)""")
_GOES_ON = pattern(r"[^\n]*?[^\W_]")


class TextLoss(NamedTuple):
    old_path: str
    before: int
    """This and the next two count words."""
    after: int
    lost: int
    is_cut_off: bool
    """The page is its old start, and now ends inside a sentence."""


def losses_of(change: ChangeView) -> dict[str, TextLoss]:
    """By the page's path. The rest of the change is read only if a page has shrunk, and then once."""
    shortened = _shortened(change)
    if (first := next(shortened, None)) is None:
        return {}

    from kbcheck.text.word_counts import count_words, phrases_of

    def hashed_phrases(text: str) -> Iterator[int]:
        """The phrases themselves would take over a hundred times the text's size."""
        return map(hash, phrases_of(text))

    cuts = {}
    for path, old, new, is_retitled in chain([first], shortened):
        before, after = count_words(old), count_words(new)
        loss = TextLoss(change.survivors[path], before, after, before - after, _is_cut_off(old, new))
        if _is_grave(loss) or is_retitled:
            phrases = set(hashed_phrases(old))
            gone = phrases.difference(hashed_phrases(new))
            # Another page was written over this one. A rewrite under a new title keeps some of its phrases.
            if is_retitled and len(gone) > _NEARLY_ALL * len(phrases):
                loss = loss._replace(lost=before * len(gone) // len(phrases))
            # A page that only repeated itself keeps its phrases.
            if 2 * len(gone) > (loss.lost if loss.is_cut_off else len(phrases)):
                cuts[path] = (loss, array("q", gone))
    missing = set().union(*(gone for _, gone in cuts.values()))
    texts = (path for path in change.paths if is_markdown(path) or path.endswith(_TEXT_ENDINGS))
    for data in change.new_contents(sorted(filter(change.exists, texts)) if missing else []):
        missing.difference_update(hashed_phrases(decode(data or b"")))
    losses = {
        path: loss._replace(lost=loss.lost * len(missing.intersection(gone)) // len(gone))
        for path, (loss, gone) in cuts.items()
    }
    return {path: loss for path, loss in losses.items() if _is_grave(loss)}


def lost_keys(old: str, new: str) -> list[str]:
    """The keys of a page's frontmatter, if the new text has none, and few of its lines anywhere else."""
    block = find_block(old)
    if block is None or find_block(new):
        return []
    fields = list(_FIELD.finditer(old, block.start, block.end))
    kept = sum(field[0].strip() in new for field in fields)
    return [field[1] for field in fields] if 2 * kept < len(fields) else []


def restoring(commit: str, old_path: str, path: str) -> str:
    """The commit is named by its id, since a hook's advice is read after `HEAD` has moved."""
    from shlex import quote

    if not (old_path + path).replace("\u3000", "").replace("\xa0", "").isprintable():
        return f"commit {commit} has the old text"
    if old_path != path:
        command = f"git show {quote(f'{commit}:{old_path}')} > {quote(path)}"
        return f"`{command}`, at the top of the repository, brings the old text back in place of the new"
    # `:/` holds in any folder. A name that git would take for a pattern could overwrite other pages.
    is_plain = set(path).isdisjoint("*?[\\") and not path.startswith(("!", "^", ":"))
    pathspec = f":/{path}" if is_plain else f":(top,literal){path}"
    return f"`git checkout {commit} -- {quote(pathspec)}` brings the old text back in place of the new"


def is_opaque(data: bytes) -> bool:
    """Whether git holds ciphertext or a pointer in the text's place."""
    return data.startswith(_OPAQUE)


def body_of(data: bytes | None) -> str:
    text = with_lf_breaks(decode(data or b""))
    block = find_block(text)
    return text[block.body_start :] if block else text


def _is_grave(loss: TextLoss) -> bool:
    return loss.lost >= FEWEST_WORDS and (loss.is_cut_off or 2 * loss.lost > loss.before)


def _is_cut_off(old: str, new: str) -> bool:
    old, new = old.lstrip(), new.strip()
    if not (new and old.startswith(new)):
        return False
    return bool(_GOES_ON.match(old, len(new))) and not _SENTENCE_END.search(new[-8:])


def _shortened(change: ChangeView) -> Iterator[tuple[str, str, str, bool]]:
    """Each page that is much shorter, cut off or retitled, with both bodies. Counting words costs far more."""
    pages = {
        path: old
        for path, old in change.survivors.items()
        if is_markdown(path)
        and not change.is_same(old, path)
        and change.new_role(path) not in (None, SOURCE, UNLOADED)
    }
    earlier = change.old_contents(list(pages.values()))
    for path, old, new in zip(pages, earlier, change.new_contents(list(pages)), strict=True):
        if old is not None and new is not None and not (is_opaque(old) or is_opaque(new)):
            before, after = body_of(old), body_of(new)
            # In bytes too: letters that were saved as question marks are no fewer.
            is_shorter = 4 * len(after.strip()) < 3 * len(before) or 4 * len(new) < 3 * len(old)
            is_in_place = pages[path] == path and change.new_role(path) in (ARTICLE, SUMMARY)
            is_retitled = is_in_place and _TITLE.findall(old)[:1] != _TITLE.findall(new)[:1]
            if is_shorter or is_retitled or _is_cut_off(before, after):
                yield path, before, after, is_retitled
