"""Finding and fetching the commit that an event's change is measured against."""

import os
from contextlib import suppress
from typing import NamedTuple

from kbcheck.hosts.action.event import Event
from kbcheck.repo.git import Git, GitError
from kbcheck.repo.remotes import Origin, parents


class Scope(NamedTuple):
    base: str | None
    """None checks everything."""
    sentence: str
    merged: tuple[str, ...] = ()
    """Commits that the change merges in, and does not answer for."""


def everything(reason: str) -> Scope:
    return Scope(None, f"Checked everything, because {reason}.")


def find_scope(git: Git, event: Event, head: str) -> Scope:
    try:
        if event.field("pull_request"):
            return _pull_request(git, event, head)
        if event.name == "push":
            return _push(Origin(git), event, head)
        if base := event.commit("merge_group", "base_sha"):
            return _since(Origin(git).obtain(base), "the base of the merge group")
    except GitError as error:
        said = str(error).partition("\n")[0]
        return everything(
            f"the base could not be fetched ({said}). If the checkout keeps no credentials, give it `fetch-depth: 0`"
        )
    return everything(f"a `{event.name or 'manual'}` run has no base to compare with")


def sides_of_test_merge(git: Git, event: Event, head: str) -> list[str]:
    """The base and the pull request's own commit; empty if something else is checked out."""
    proposed = event.commit("pull_request", "head", "sha")
    merged = parents(git, head) if proposed and proposed != head else []
    is_test_merge = len(merged) == 2 and (merged[1] == proposed or head == os.environ.get("GITHUB_SHA"))
    return merged if is_test_merge else []


def _since(base: str, what: str) -> Scope:
    return Scope(base, f"Checked the change since `{base[:12]}`, {what}. Only new findings fail.")


def _pull_request(git: Git, event: Event, head: str) -> Scope:
    origin = Origin(git)
    if merged := sides_of_test_merge(git, event, head):
        # The event's `base.sha` can be older than this, and would bring in other people's changes.
        return _since(origin.obtain(merged[0]), "the base of the pull request")
    target = event.commit("pull_request", "base", "sha")
    base = origin.merge_base(target, head) if target else None
    # Since that commit, the pull request may have merged newer ones of its base branch.
    with suppress(GitError):
        later = _fork_point(origin, event.field("pull_request", "base", "ref"), head)
        if later not in (None, head):
            base = later
    if base:
        return _since(base, "where the pull request left its base branch")
    return everything("the checked-out commit shares no recent history with the pull request's base")


def _fork_point(origin: Origin, branch: object, head: str) -> str | None:
    tip = origin.branch_tip(branch) if isinstance(branch, str) else None
    return tip and origin.merge_base(tip, head)


def _push(origin: Origin, event: Event, head: str) -> Scope:
    if event.field("deleted"):
        return Scope(head, "The push deleted a ref, so there is no change to check.")
    before = event.commit("before")
    default = event.field("repository", "default_branch")
    is_side_ref = default and event.field("ref") != f"refs/heads/{default}"
    if before and not event.field("forced"):
        scope = _since(origin.obtain(before), "the tip before the push")
        with suppress(GitError):
            if (
                is_side_ref
                and origin.has_merges(before, head)
                and (base := _fork_point(origin, default, head))
            ):
                return scope._replace(merged=(base,))
        return scope
    # After a rebase, what the default branch gained would count as new against the old tip.
    if is_side_ref and (base := _fork_point(origin, default, head)):
        return _since(base, f"where this left `{default}`")
    if before is None:
        return everything("the ref is new and has no earlier commit to compare with")
    try:
        return _since(origin.obtain(before), "the tip before the force push")
    except GitError:
        return everything(f"the force push replaced `{before[:12]}`, which can no longer be fetched")
