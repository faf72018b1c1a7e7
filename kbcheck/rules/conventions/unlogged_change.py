"""A page or source that comes or goes without a word in the wiki's log."""

from collections import Counter
from collections.abc import Iterator

from kbcheck.pages.names import name_key
from kbcheck.pages.roles import ARTICLE, SOURCE, SUMMARY
from kbcheck.pages.vocabulary import FOLDER_PAGES
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import WARNING, Finding, Problem, list_paths
from kbcheck.rules.base.rule import Rule
from kbcheck.rules.base.topic_view import TopicView
from kbcheck.rules.files.protected_file import log_lines
from kbcheck.text.spans import FILE_START
from kbcheck.topics.topic import Topic

_FEW_PATHS = 3


class UnloggedChange(Rule):
    name = "unlogged-change"
    severity = WARNING
    summary = "A change adds or removes a page or source, and the wiki's log gains no line."
    why = (
        "The log tells the next reader, or agent, what was taken in and when. The rule is on where `log` names it. "
        "Articles, summaries and sources count; edits and moves need no entry. Only a run over a change reports it."
    )
    committed = {
        "kbcheck.toml": 'log = "wiki/log.md"\n',
        "wiki/Hive.md": "A box.\n",
        "wiki/log.md": "- Added Hive.\n",
    }
    bad = {"wiki/Smoker.md": "A can.\n"}
    good = {"wiki/log.md": "- Added Hive.\n- Added Smoker.\n"}
    reads = (reads.CHANGE,)
    roles = ()

    def waits_for_stop(self, finding: Finding) -> bool:
        return True

    def applies(self, topic: Topic) -> bool:
        return bool(topic.config.log)

    def check_topic(self, view: TopicView) -> Iterator[Problem]:
        change, topic = view.change, view.topic
        log = topic.config.folder + topic.config.log
        # Topics side by side may share a configuration, and the log of one is not that of the others.
        if not topic.root.startswith(change.root_of(log) or ""):
            return
        old = change.old_path(log) or log
        if log in change.paths and gains_a_line(change.old_bytes(old) or b"", change.new_bytes(log) or b""):
            return
        events = {
            "adds": [path for path in change.arrivals if needs_an_entry(path, change.new_role(path))],
            "removes": [path for path in change.removals if needs_an_entry(path, change.old_role(path))],
        }
        deeds = [
            f"{verb} {list_paths(own, _FEW_PATHS)}"
            for verb, paths in events.items()
            if (
                own := [
                    view.name_of(path) for path in paths if change.root_of(path) == topic.root and path != log
                ]
            )
        ]
        if not deeds:
            return
        if change.exists(log):
            state, advice = "this log gains no line", "add an entry, and commit it with the change"
        else:
            state, advice = "this log is missing or git-ignored", "add it, or correct the setting `log`"
        message = f"the change {' and '.join(deeds)}, and {state}"
        yield Problem(FILE_START, message, advice, subject=topic.root.rstrip("/") or None, path=log)


def needs_an_entry(path: str, role: str | None) -> bool:
    return role in (ARTICLE, SUMMARY, SOURCE) and name_key(path) not in FOLDER_PAGES


def gains_a_line(old: bytes, new: bytes) -> bool:
    return any(Counter(log_lines(new)) - Counter(log_lines(old)))
