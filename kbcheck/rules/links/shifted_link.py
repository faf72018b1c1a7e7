"""Links that a change sends to another file without touching them."""

from collections.abc import Iterator

from kbcheck.links.lookup import Resolution
from kbcheck.pages.record import Link
from kbcheck.pages.roles import SOURCE
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import WARNING, Cause, Problem, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.links.link_rule import LinkRule, is_followed
from kbcheck.rules.links.repair import fixes_for
from kbcheck.vault.suggestions import RENAME, Suggestion


class ShiftedLink(LinkRule):
    name = "shifted-link"
    severity = WARNING
    summary = "A change makes a link that it did not edit reach another file."
    why = (
        "The link still works, so nothing else shows that it no longer means what it did. It happens when an "
        "article is deleted or renamed and its source has the same name, or when a new page takes a name over. A "
        "link that follows its page to a new folder is fine, and so is one that goes from a source to the article "
        "that has now been written. `subject` is the target as written. Only a run over a change reports it."
    )
    committed = {
        "raw/swarms.md": "A talk.\n",
        "wiki/swarms.md": "Bees leave.\n",
        "wiki/Hive.md": "See [[swarms]].\n",
    }
    bad = {"wiki/swarms.md": None}
    good = {"wiki/Hive.md": "See [[raw/swarms|the talk]].\n"}
    fix = (
        "Safe, in a list that kb wrote, and Unsafe elsewhere: points the link at the file that it reached, or follows "
        "that file's proven rename. As only a change shows it, it is also made in files that the change did not touch."
    )
    reads = (*LinkRule.reads, reads.CHANGE, reads.ADVICE)

    def check_page(self, page: Page) -> Iterator[Problem]:
        old_path = page.change.old_path(page.path)
        if old_path is None or not page.record.links:
            return
        before = {_as_written(link): found for link, found in page.change.old_links(old_path)}
        for link, found in page.links:
            was = before.get(_as_written(link))
            if was and was.rivals and link.key == "concepts" and page.topic.policy.has_fixed_keys:
                was, found = _among_articles(was), _among_articles(found)
            if not (was and was.path and found.path and link.target):
                continue
            if was.path == found.path:
                if (now_at := page.change.displaced.get(was.path)) and page.path not in (was.path, now_at):
                    yield _taken_over(page, link, was.path, now_at)
                continue
            is_sure = is_followed(page, link, found) and is_followed(page, link, was) and not was.rivals
            if is_sure and not _is_meant(page, link, was.path, found.path):
                yield _shifted(page, link, was.path, found)


def _as_written(link: Link) -> tuple[str, str, str]:
    return link.form, link.target, link.key


def _among_articles(found: Resolution) -> Resolution:
    """kb's `concepts` holds articles only, so a source of the same name is no rival there."""
    articles = [path for path in (found.path, *found.rivals) if path and "/wiki/concepts/" in f"/{path}"]
    return found._replace(path=articles[0], rivals=tuple(articles[1:])) if articles else found


def _is_meant(page: Page, link: Link, old: str, new: str) -> bool:
    change = page.change
    if change.renames.get(old) == new:
        return True
    if new not in change.paths or change.old_path(new) == new:
        return False
    was, now = change.old_record(old), page.outline(new)
    if was and now and was.role == SOURCE and now.role != SOURCE:
        return not link.cites_source
    # git does not pair a page that is rewritten as it moves.
    is_alike = (was and was.role) == (now and now.role)
    return is_alike and not change.exists(old) and old not in change.renames and change.old_path(new) is None


def _taken_over(page: Page, link: Link, path: str, now_at: str) -> Problem:
    """The link reaches the path that it did, where another page now lies."""
    shift = f"reached the page that is now {page.name_of(now_at)}, and another has taken its path"
    advice = f"link to {page.name_of(now_at)}, unless the new {page.name_of(path)} is meant"
    return Problem(
        link.span,
        f"the link to `{shortened(link.target)}` {shift}",
        advice,
        subject=link.target,
        cause=Cause(path, f"{{count}} links {shift}", advice),
    )


def _shifted(page: Page, link: Link, old: str, found: Resolution) -> Problem:
    assert found.path
    adviser, target, new = page.adviser, shortened(link.target), found.path
    meant = old if page.change.exists(old) else adviser.proven_successor(old) if adviser else None
    if meant is None:
        advice = f"{page.name_of(old)} is gone: link to what took its place, or remove the link"
    elif meant == old:
        advice = f"write the path of {page.name_of(old)}, or rename one of the files"
    else:
        advice = f"it was renamed to {page.name_of(meant)}"
    # Between namesakes, each tool has its own choice.
    is_open = old in found.rivals
    shift = f"reached {page.name_of(old)}, and {'may now' if is_open else 'now'}"
    message = f"{{count}} links to `{target}` {shift} reach {page.name_of(new)}"
    return Problem(
        link.span,
        f"the link to `{target}` {shift} {'reach' if is_open else 'reaches'} {page.name_of(new)}",
        advice,
        subject=link.target,
        fixes=fixes_for(page, link, Suggestion(meant, RENAME), may_drop=False) if meant else (),
        cause=Cause(f"{old}\0{new}", message, advice),
    )
