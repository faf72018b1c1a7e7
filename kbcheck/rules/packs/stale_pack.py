"""Whether a configured pack is current."""

from collections.abc import Iterator

from kbcheck.rules.base import reads
from kbcheck.rules.base.examples import PACKED_TOPIC
from kbcheck.rules.base.finding import WARNING, Problem, shortened
from kbcheck.rules.base.rule import Rule
from kbcheck.rules.base.topic_view import TopicView
from kbcheck.topics.topic import Topic


class StalePack(Rule):
    name = "stale-pack"
    severity = WARNING
    summary = "The configured pack is missing, invalid or out of date."
    why = (
        "Agents elsewhere would read old text, or a page that has since been made private. The cure is to run "
        "`kbcheck pack` and commit what it writes; a topic that no longer has a pack drops the setting, as below. "
        "`reason` is `missing`, `invalid` or `out of date`. On only where `pack.out` is set, and neither git nor "
        "`exclude` leaves it out."
    )
    bad = {**PACKED_TOPIC, "wiki/Hive.md": "A box for bees.\n"}
    good = {"kbcheck.toml": None}
    reads = (reads.SETTINGS, reads.REPOSITORY)
    may_follow_a_fix = True

    def applies(self, topic: Topic) -> bool:
        return bool(topic.config.pack.out)

    def check_topic(self, view: TopicView) -> Iterator[Problem]:
        from kbcheck.search.packs.manifest import MANIFEST, PACKAGE, PackError, read_manifest

        topic = view.topic
        # With broken settings there is no telling what the pack should hold, and `kbcheck pack` says so.
        if view.visibility().problem(topic):
            return
        root = topic.root + f"{topic.config.pack.out}/".removeprefix("./")
        folder, packing = view.pack_at(root)
        advice = f"run `kbcheck pack`, and commit {root or 'what it writes'}"

        def problem(reason: str, message: str, file: str = MANIFEST, line: int = 1) -> Problem:
            remedy = f"correct it, then {advice}" if file == PACKAGE else advice
            return Problem((line, 1, line, 1), message, remedy, reason=reason, path=root + file)

        try:
            manifest = read_manifest(folder)
            if manifest is None:
                if not view.is_ignored(root + MANIFEST):
                    yield problem("missing", "the pack has not been built")
            elif difference := next(packing().differences(manifest), None):
                change = "is left over" if difference.data is None else "is not what the pages now give"
                yield problem("out of date", f"the pack is out of date: {difference.path} {change}")
        except PackError as error:
            yield problem(
                "invalid", f"the pack is invalid: {shortened(error.cause, 200)}", error.file, error.line
            )
