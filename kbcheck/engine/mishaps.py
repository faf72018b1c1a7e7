"""What an edit may do to a page while its words stay. Each may be meant, so it is for a reviewer and no finding."""

from collections import Counter

from kbcheck.rules.base.finding import list_paths, plural, shortened
from kbcheck.rules.damage.losses import FEWEST_WORDS
from kbcheck.text.decoding import decode, with_lf_breaks
from kbcheck.text.frontmatter import Frontmatter, read_frontmatter
from kbcheck.text.markdown import Markdown
from kbcheck.text.patterns import pattern
from kbcheck.text.spans import covers
from kbcheck.text.word_counts import count_words

_FEWEST_PARTS = 3
_LONG_LINE = pattern(r".{30,}")
_LINK = pattern(r"\[\[|\][(\[:]")


def mishap(old_data: bytes, new_data: bytes) -> str:
    """In a few words; empty if there is none."""
    old, new = (with_lf_breaks(decode(data)) for data in (old_data, new_data))
    was, now = read_frontmatter(old), read_frontmatter(new)
    if keys := _emptied_keys(was, now):
        return f"loses its {list_paths([f'`{shortened(key, 40)}`' for key in keys], 3)}"
    if old[was.body_start :] == new[now.body_start :]:
        return ""
    earlier, later = Markdown(old, was.body_start), Markdown(new, now.body_start)
    for noun, before, after in (
        ("link", _links(earlier), _links(later)),
        ("heading", len(earlier.headings), len(later.headings)),
    ):
        if before >= _FEWEST_PARTS and 2 * after < before:
            return f"loses {before - after:,} of its {plural(before, noun)}"
    repeated = count_words("\n".join((_repeats(later) - _repeats(earlier)).elements()))
    return f"repeats {plural(repeated, 'word')}" if repeated >= FEWEST_WORDS else ""


def _emptied_keys(was: Frontmatter, now: Frontmatter) -> list[str]:
    """Where a key comes, one that goes may be renamed. Frontmatter that does not parse is a finding."""
    may_be_renamed = not now.pairs.keys() <= was.pairs.keys()
    keys = (key for key in was.pairs if not now.error and (key in now.pairs or not may_be_renamed))
    return [key for key in keys if was.get(key) and now.get(key) in (None, "", [], {})]


def _links(page: Markdown) -> int:
    return len(_LINK.findall(page.visible, page.body_start))


def _repeats(page: Markdown) -> Counter[str]:
    """The long lines of prose, each as often as it comes again."""
    lines = (
        line[0].strip()
        for line in _LONG_LINE.finditer(page.text, page.body_start)
        if not covers(page.code, line.start())
    )
    long = Counter(lines)
    return long - Counter(long.keys())
