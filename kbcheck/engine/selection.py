"""Which rules are on in a topic, and at what severity."""

from collections.abc import Iterable

from kbcheck.config import Config
from kbcheck.engine.options import Options
from kbcheck.errors import KbcheckError, did_you_mean
from kbcheck.kb.statuses import SKIPPED_LOCKED
from kbcheck.pages.record import LOCKED, UNPARSED
from kbcheck.pages.roles import SOURCE
from kbcheck.rules.base.finding import SEVERITY_ORDER, WARNING, Finding
from kbcheck.rules.base.page import Page
from kbcheck.rules.registry import CLASSIFICATION_RULES, FAMILIES, RULES, STATE_RULES
from kbcheck.topics.topic import Topic


def check_rule_names(names: Iterable[str]) -> None:
    for name in names:
        if name not in RULES:
            raise KbcheckError(_unknown(name))


def check_config(config: Config) -> None:
    for name in config.rule_names():
        if name not in RULES:
            config.refuse(name, _unknown(name))


def _unknown(name: str) -> str:
    return f"unknown rule `{name}`{did_you_mean(name, RULES) or '; `kbcheck rule` lists them all'}"


def _is_beyond_fixing(page: Page) -> bool:
    """No fix goes through a symlink, into a file of unknown encoding, or into a plain wiki's source."""
    is_immutable = page.record.role == SOURCE and not page.topic.is_kb
    return (
        is_immutable
        or page.path in page.vault.tree.symlinks
        or any(one.kind == "unreadable" for one in page.record.problems)
    )


class Selection:
    def __init__(self, topic: Topic, options: Options, *, has_log: bool) -> None:
        """`has_log` is false where git ignores the state log, so that this run cannot see it."""
        config = self._config = topic.config
        check_config(config)
        switched_off = {*config.ignore, *(name for name, level in config.severity.items() if level == "off")}
        chosen = set(options.select) or set(config.select) - switched_off
        self.classifies = has_log and (topic.adopted or bool(chosen & CLASSIFICATION_RULES))
        self.unavailable = set() if has_log else {*STATE_RULES, "state-log"}
        """Rules that cannot run here, so that nobody can tell whether an entry that silences one is idle."""
        if not self.classifies:
            self.unavailable |= CLASSIFICATION_RULES
        wanted = chosen if options.select or config.select else RULES.keys() - switched_off
        self.enabled = wanted - set(options.ignore) - self.unavailable
        self.families = [
            family for family in FAMILIES if any(rule.name in self.enabled for rule in family.rules)
        ]

    def apply(self, findings: list[Finding], page: Page | None) -> list[Finding]:
        """The findings of one file that are wanted, as the configuration would have them."""
        config = self._config
        kept = [finding for finding in findings if finding.rule in self.enabled]
        for glob, names in config.per_path_ignores.items():
            kept = [
                found for found in kept if found.rule not in names or not config.matches((glob,), found.path)
            ]
        if config.severity:
            kept = [self._with_severity(finding, page) for finding in kept]
        if config.safe_fixes:
            kept = [self._with_trusted_fix(finding) for finding in kept]
        if page and _is_beyond_fixing(page):
            kept = [found._replace(fixes=()) for found in kept]
        elif page and UNPARSED in page.record.traits:
            kept = [
                found if found.rule == "invalid-frontmatter" else found._replace(fixes=()) for found in kept
            ]
        if page and LOCKED in page.record.traits:
            kept = [
                found._replace(fixes=(), withheld=SKIPPED_LOCKED) if found.fixes else found for found in kept
            ]
        return kept

    def _with_severity(self, finding: Finding, page: Page | None) -> Finding:
        level = self._config.severity.get(finding.rule, "off")
        if level == "off":
            return finding
        # A finding about the whole document has an empty span, and is not one in the captured text.
        in_capture = page and page.is_captured(finding.span[0]) and finding.span[1] != finding.span[3]
        ceiling = finding.severity if finding.is_capped else WARNING if in_capture else level
        return finding._replace(severity=max(level, ceiling, key=SEVERITY_ORDER.__getitem__))

    def _with_trusted_fix(self, finding: Finding) -> Finding:
        if finding.rule not in self._config.safe_fixes or not finding.fixes:
            return finding
        return finding._replace(fixes=(finding.fixes[-1]._replace(is_safe=True),))
