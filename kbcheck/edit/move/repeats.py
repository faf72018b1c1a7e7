"""Items of a frontmatter list that a merge has made the same as another."""

from kbcheck.edit.fix.lists import with_text
from kbcheck.kb.hashes import value_hash
from kbcheck.text.decoding import decode, with_lf_breaks
from kbcheck.text.frontmatter import Frontmatter, read_frontmatter
from kbcheck.text.spans import line_end


def without_repeats(old: bytes, new: bytes) -> bytes:
    """Drops each rewritten item that now equals one which it did not, unless a comment would go with it."""
    text = decode(new)
    before, now = _read(decode(old)), _read(text)
    for key in before.pairs:
        was, items = before.get(key), now.get(key)
        if not (isinstance(was, list) and isinstance(items, list) and len(was) == len(items)):
            continue
        for at in reversed(range(len(was))):
            rest = items[:at] + items[at + 1 :]
            is_repeat = any(
                item == items[at] and other != was[at] for other, item in zip(was, items, strict=True)
            )
            if items[at] != was[at] and is_repeat and (shorter := _without(text, now, key, at)):
                after = _read(shorter)
                if _hashes(after) == _hashes(now) | {key: value_hash(rest)}:
                    text, now, items, was = shorter, after, rest, was[:at] + was[at + 1 :]
    return with_text(new, text)


def _without(text: str, frontmatter: Frontmatter, key: str, at: int) -> str | None:
    node, offset = frontmatter.pairs[key][1], frontmatter.start
    spans = [(offset + item.start, offset + item.end) for item in node.items or ()]
    if node.style == "*" or not spans:
        return None
    start, end = spans[at]
    if not isinstance((node.items or [])[at].value, str) and "#" in text[start:end]:
        return None
    if node.style == "[":
        first, last = (spans[at - 1][1], end) if at else (start, spans[1][0])
    else:
        first, last = text.rfind("\n", 0, start) + 1, line_end(text, end) + 1
    around = text[first:start] + text[end:last]
    return text[:first] + text[last:] if around.strip() in (",", "-") else None


def _read(text: str) -> Frontmatter:
    return read_frontmatter(with_lf_breaks(text))


def _hashes(frontmatter: Frontmatter) -> dict[str, str]:
    return {key: value_hash(frontmatter.get(key)) for key in frontmatter.pairs}
