"""A page that a change has gutted.

Two Chinese or Japanese characters are a word. A page that is cut off inside a sentence need lose only 40 words.
Templates and scratch pages such as `hot.md` are left out. It is a notice however much is lost, since in real
histories a page that loses nearly all was often rewritten on purpose.
"""

from collections.abc import Iterator

from kbcheck.pages.roles import HUB, NOTE, SCRATCH, UNCHECKED, PagePath, is_template
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import NOTICE, Cause, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import WRITTEN_ROLES, Rule
from kbcheck.rules.damage.losses import FEWEST_WORDS, losses_of, lost_keys, restoring
from kbcheck.text.spans import FILE_START

_HIVE = """# Hive

A hive is a stack of boxes, each with ten frames. The queen lays in the lowest,
and the workers store honey above her. Put it in light shade, out of the wind,
with its entrance to the south. Open it once a week in spring, and never below
ten degrees. Leave the colony twenty kilos of honey for the winter.
"""


class LostContent(Rule):
    name = "lost-content"
    severity = NOTICE
    is_urgent = holds_a_stop = True
    summary = "A change takes most of a page's text, and the text is nowhere else in the change."
    why = (
        "An agent that rewrites a page from memory may leave a stub. That cannot be told from a clean-up, so this "
        "only asks, and gives the git command that brings the text back. It reports a change that takes over half "
        f"of a page's words and at least {FEWEST_WORDS}, cuts the page off inside a sentence, writes a page of another "
        "title over it, or drops all of its frontmatter (`reason` is then `frontmatter`). "
        "Moved text, deleted pages and sources do not count."
    )
    committed = {"wiki/Hive.md": _HIVE}
    bad = {"wiki/Hive.md": "# Hive\n\nSee above.\n"}
    good = {"wiki/Hive.md": f"{_HIVE}\nPaint it white.\n"}
    reads = (reads.CHANGE, reads.TEXT)
    roles = (*WRITTEN_ROLES, NOTE, UNCHECKED)

    def check_page(self, page: Page) -> Iterator[Problem]:
        change = page.change
        if page.path not in change.paths or page.is_symlink:
            return
        loss = change.derived(losses_of).get(page.path)
        if _is_made_to_be_overwritten(page):
            return
        if loss is None:
            yield from _lost_frontmatter(page)
            return
        amount = f"{loss.lost:,} of this page's {loss.before:,} words"
        advice = f"was that meant? If not, {restoring(change.base_commit, loss.old_path, page.path)}"
        ending = "; the page now ends inside a sentence" if loss.is_cut_off else ""
        yield Problem(
            FILE_START,
            f"the change takes {amount}, and puts them nowhere else{ending}",
            advice,
            cause=Cause(
                "",
                f"the change takes most of the text of {{count}} pages, such as {amount}",
                f"{advice}; `--max-findings 0` gives each page's command",
            ),
        )


def _lost_frontmatter(page: Page) -> Iterator[Problem]:
    change, record = page.change, page.record
    old_path = change.survivors.get(page.path)
    if old_path is None or record.body_line > 1 or not record.is_read or record.role not in WRITTEN_ROLES:
        return
    if len(keys := lost_keys(change.old_text(old_path), change.new_text(page.path))) > 1:
        advice = f"was that meant? If not, copy it from the page as commit {change.base_commit} has it"
        yield Problem(
            FILE_START,
            f"the change takes this page's frontmatter, with {shortened(', '.join(keys))}",
            advice,
            reason="frontmatter",
            cause=Cause("frontmatter", "the change takes the frontmatter of {count} pages", advice),
        )


def _is_made_to_be_overwritten(page: Page) -> bool:
    is_cache = page.record.role == HUB and PagePath(page.path).stem == "hot"
    return is_cache or page.topic.explained_role(page.path) == SCRATCH or is_template(page.name_of(page.path))
