"""A change that turns a check down, and so passes it. `engine/relaxing.py` finds it, by checking twice."""

from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import NOTICE
from kbcheck.rules.base.rule import Rule


class RelaxedCheck(Rule):
    name = "relaxed-check"
    severity = NOTICE
    is_urgent = True
    summary = "A change loosens the configuration or adds an ignore, and so hides a finding that it brings."
    why = (
        "An agent that is told to make a check pass may turn it off. The change is checked again under the base's "
        "settings and without its new entries of `kbcheck-ignore`, so silencing an old finding draws nothing. The "
        "base's settings also decide whether this rule is on. `reason` is `setting` or `ignore`, and `subject` is the "
        "hidden rule. Only a run over a change reports it."
    )
    committed = {"wiki/Hive.md": "A box.\n"}
    bad = {"wiki/Hive.md": "---\nkbcheck-ignore: [dead-link]\n---\nA box. See [[Gone]].\n"}
    good = {"wiki/Hive.md": "A box for bees.\n"}
    reads = (reads.CHANGE,)
    roles = ()
