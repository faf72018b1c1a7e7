"""Frontmatter that does not stand at the top of its page.

A block is a second one if it follows the first at once or shares a key with it. One in code further down is taken
for an example.
"""

from collections.abc import Iterator

from kbcheck.pages.document import Document
from kbcheck.pages.record import Flaw
from kbcheck.rules.base.finding import list_paths, shortened
from kbcheck.rules.base.rule import WRITTEN_ROLES
from kbcheck.rules.damage.debris_rule import WHERE, DebrisRule
from kbcheck.text import stray_blocks
from kbcheck.text.stray_blocks import Splice, StrayBlock

_FEW_KEYS = 5


class StrayFrontmatter(DebrisRule):
    name = "stray-frontmatter"
    summary = "A page has a second block of frontmatter, or has its only one behind a fence or other text."
    why = (
        "Tools read one block, at the very top. The keys of any other show as text, so its title, tags and sources "
        "count for nothing. `reason` is `second` for a second block, `fenced` where the page starts in a code "
        f"fence, or `displaced` where other text comes first or the opening `---` is missing. {WHERE}"
    )
    bad = {"wiki/Hive.md": "---\ntitle: Hive\n---\n---\ntitle: Hive\ntags: [bees]\n---\nA box.\n"}
    good = {"wiki/Hive.md": "---\ntitle: Hive\ntags: [bees]\n---\nA box.\n"}
    fix = (
        "Unsafe: merges blocks whose keys do not conflict, takes the fence away, or moves the block to the top. "
        'A line of chat that leads up to it, such as "Here is the page:", is dropped.'
    )

    def inspect(self, document: Document) -> Iterator[Flaw]:
        page, first = document.markdown, document.frontmatter
        if first.error:
            return
        if first.block:
            if blocks := stray_blocks.later_blocks(page, first):
                yield _second(document, blocks)
        elif block := stray_blocks.fenced_block(page):
            from kbcheck.text.block_repairs import unwrapped

            message = "a code fence hides the frontmatter, so every key is ignored"
            advice = "delete the fence at both its ends, and all before it"
            yield _flaw(document, block.fence or 0, message, advice, "fenced", unwrapped(page, block))
        elif block := stray_blocks.displaced_block(page, anywhere=document.role in WRITTEN_ROLES):
            from kbcheck.text.block_repairs import lifted

            message = "this frontmatter does not start the page with `---`, so every key is ignored"
            advice = "make `---` and its keys the page's first lines"
            yield _flaw(document, block.start, message, advice, "displaced", lifted(page, block))


def _second(document: Document, blocks: list[StrayBlock]) -> Flaw:
    from kbcheck.text.block_repairs import merged

    splices, conflicts = merged(document.text, document.frontmatter, blocks)
    hidden = dict.fromkeys(key for block in blocks for key in block.keys if not document.values.get(key))
    message = "this second block of frontmatter shows as text"
    if hidden:
        message += f", so the page lacks its {_listed(list(hidden))}"
    advice = "merge it into the first block"
    if conflicts:
        advice += f"; they differ in {_listed(conflicts)}"
    return _flaw(document, blocks[0].start, message, advice, "second", splices)


def _listed(keys: list[str]) -> str:
    return list_paths([f"`{shortened(key, 40)}`" for key in keys], _FEW_KEYS)


def _flaw(document: Document, at: int, message: str, advice: str, reason: str, splices: list[Splice]) -> Flaw:
    repair = tuple((document.locator.span(start, end), new) for start, end, new in splices)
    return Flaw(document.rest_of_line(at), message, advice, reason=reason, repair=repair)
