"""Weighing what the change, the commits and the log say about one dead link."""

from functools import cache, partial

from kbcheck.links.namesakes import Namesakes
from kbcheck.pages.names import link_name, link_path
from kbcheck.pages.record import Link
from kbcheck.repo.history import History
from kbcheck.repo.past.commits import NO_GIT, PARTIAL, SHALLOW
from kbcheck.repo.past.succession import TOO_LITTLE, UNREADABLE, follow, is_in_trash
from kbcheck.repo.past.timeline import Timeline
from kbcheck.system.paths import folder_of, without_page_ending
from kbcheck.text.terms import term_key
from kbcheck.topics.discovery import paths_under
from kbcheck.topics.topic import Topic
from kbcheck.vault.beyond_git import BeyondGit
from kbcheck.vault.proof.fate import Fate
from kbcheck.vault.proof.link_past import LinkPast, LinkTracer
from kbcheck.vault.proof.logged_renames import LoggedRenames
from kbcheck.vault.vault import Vault

_WRITTEN_LATER = "nothing shows that the link was there before the page of that name went"


class Inquiry:
    def __init__(self, vault: Vault, history: History) -> None:
        self._vault, self._history = vault, history
        self._tracer = LinkTracer(vault)
        self._change = history.timeline(vault.tree, of_change=True)
        self._follow = cache(follow)
        self._log = cache(partial(LoggedRenames, vault))

    def proven_successor(self, path: str) -> str | None:
        if path not in self._change.steps[0].removed:
            return None
        ending = self._follow(self._change, path, tuple(self._change.steps))
        return ending.path if not ending.doubt and ending.path in self._vault.tree.files else None

    def fate(self, topic: Topic, origin: str, link: Link) -> Fate:
        # The change alone often settles it, and spares a hook the reading of commits.
        past = self._trace(self._change, topic, origin, link)
        recent = self._by_git(self._change, topic, link, past)
        if recent.is_proven:
            return recent
        timeline = self._history.timeline(self._vault.tree)
        past = self._trace(timeline, topic, origin, link)
        fate = self._by_git(timeline, topic, link, past)
        if fate.is_proven:
            return fate
        if topic.policy.keeps_state_log and not _is_younger(timeline, link, past):
            logged = self._by_log(timeline, topic, origin, link, past)
            if logged and logged.is_proven:
                return logged
            if logged and not fate.successor:
                fate = logged
        if recent.successor and not fate.successor:
            fate = recent
        if claimant := self._claimant(topic, origin, link):
            doubt = fate.doubt if timeline.gap and not past.losses else ""
            fate = Fate(doubt=doubt or f"{claimant} has that title or alias, which proves no rename")
        was_used = bool(timeline.steps_removing(link_name(link))) or timeline.gap in (SHALLOW, PARTIAL)
        return fate._replace(distrusts_name=was_used)

    def _trace(self, timeline: Timeline, topic: Topic, origin: str, link: Link) -> LinkPast:
        return self._tracer.trace(timeline, topic, origin, link, partial(self._reached, topic, origin, link))

    def _by_git(self, timeline: Timeline, topic: Topic, link: Link, past: LinkPast) -> Fate:
        if not past.losses:
            return Fate(doubt=_why_no_loss(timeline, past))
        endings = [self._follow(timeline, *loss) for loss in past.losses]
        found = [ending for ending in endings if ending.path in self._vault.tree.files]
        proven = {ending.path for ending in found if not ending.doubt}
        # A merge shows all the commits of its other side as one step, so one way back may prove what another cannot.
        is_one_file = len({loss.path for loss in past.losses}) == 1
        if len(proven) == 1 and (
            is_one_file or all(ending.path in proven and not ending.doubt for ending in endings)
        ):
            successor = proven.pop()
            assert successor
            if _may_list(topic, link, successor):
                return Fate(successor, is_proven=True)
            return Fate(doubt=f"it became {successor}, which is no article")
        if found:
            likely = {ending.path for ending in found if ending.path and _may_list(topic, link, ending.path)}
            doubt = next(
                (ending.doubt for ending in found if ending.doubt), "it has more than one possible successor"
            )
            return Fate(likely.pop() if len(likely) == 1 else None, doubt=doubt)
        return Fate(doubt=next((ending.doubt for ending in endings if ending.doubt), ""))

    def _by_log(
        self, timeline: Timeline, topic: Topic, origin: str, link: Link, past: LinkPast
    ) -> Fate | None:
        log = self._log(topic)
        gone = log.gone.get(link_name(link), [])
        reached = {loss.path for loss in past.losses} or set(
            self._reached(topic, origin, link, Namesakes(sorted(gone)), origin)
        )
        if len(reached) != 1 or past.page_moved or (path := reached.pop()) not in gone:
            return None
        successor = log.successor(path)
        if not successor or not _may_list(topic, link, successor):
            return None
        # The log cannot tell which came first, or that two pages once stood side by side. Missing commits could.
        is_sole_witness = not past.losses and timeline.gap in ("", NO_GIT)
        if not (
            past.losses
            or log.kb_wrote(origin, link)
            or (is_sole_witness and log.was_in_body(origin, link, path))
        ):
            return Fate(successor, doubt=_WRITTEN_LATER)
        if log.keeps_name(timeline, path, successor) or (
            is_sole_witness and log.keeps_own_prose(timeline, path, successor)
        ):
            return Fate(successor, is_proven=True)
        return Fate(successor, doubt=TOO_LITTLE if past.losses or is_sole_witness else timeline.gap)

    def _claimant(self, topic: Topic, origin: str, link: Link) -> str | None:
        """A page that has the link's name as its title or alias."""
        key = term_key(without_page_ending(link_path(link.form, link.target).rpartition("/")[2]))
        return (
            next(iter(self._vault.index(topic).claimants(topic.space_of(origin), key)), None) if key else None
        )

    def _reached(self, topic: Topic, origin: str, link: Link, namesakes: Namesakes, page: str) -> list[str]:
        """Which of these files the link reached, when its page was at `page`."""
        files = namesakes.once(
            (_may_list, _is_concept(topic, link)),
            lambda: Namesakes([file for file in namesakes.paths if _may_list(topic, link, file)]),
        )
        found = self._resolved(topic, link, files, page) if page.startswith(topic.root) else []
        inner = topic.relative(origin)
        old_root = page.removesuffix(inner)
        if found or page == origin or not f"/{page}".endswith(f"/{inner}"):
            return found or self._resolved(topic, link, files, page)
        if old_root and old_root in self._vault.catalog.folders and page.startswith(topic.root):
            return []
        # The whole topic has moved, and a link is read from the topic's folder.
        moved = files.once(
            (old_root, topic.root),
            lambda: Namesakes(
                [topic.root + file[len(old_root) :] for file in paths_under(list(files.paths), old_root)]
            ),
        )
        return [old_root + topic.relative(path) for path in self._resolved(topic, link, moved, origin)]

    def _resolved(self, topic: Topic, link: Link, files: Namesakes, page: str) -> list[str]:
        if not files.paths:
            return []
        path, cites_source = link_path(link.form, link.target), link.cites_source
        found = self._vault.resolver.among(files, topic, folder_of(page), link.form, path, cites_source)
        if found.is_far_fetched and not BeyondGit(self._vault, self._history).is_obsidian_vault(topic):
            return []
        return [file for file in (found.path, *found.rivals) if file and file in files]


def _is_younger(timeline: Timeline, link: Link, past: LinkPast) -> bool:
    """Whether git shows the link written in a later step than any in which a file of its name went."""
    removals = timeline.steps_removing(link_name(link))
    states = {step.newer for step in removals}
    return (
        bool(past.written_in)
        and not past.losses
        and not any(step.newer in states for step in past.written_in)
    )


def _why_no_loss(timeline: Timeline, past: LinkPast) -> str:
    if past.is_unreadable:
        return UNREADABLE
    if past.page_moved:
        return "its own page moved"
    if past.written_in:
        return _WRITTEN_LATER
    return timeline.gap or "git shows no page that it ever reached"


def _may_list(topic: Topic, link: Link, path: str) -> bool:
    """Whether the link may lead to the file: never into the trash, and from kb's `concepts` only to an article."""
    return not is_in_trash(path) and (not _is_concept(topic, link) or "/wiki/concepts/" in f"/{path}")


def _is_concept(topic: Topic, link: Link) -> bool:
    return link.key == "concepts" and topic.policy.has_fixed_keys
