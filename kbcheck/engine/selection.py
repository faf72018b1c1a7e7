"""Which rules are on in a topic, what they need, and how the configuration would have their findings."""

from collections.abc import Iterable
from functools import cache

from kbcheck.config import Config
from kbcheck.engine.options import Options
from kbcheck.errors import KbcheckError, did_you_mean
from kbcheck.index.needs import Needs
from kbcheck.kb.statuses import SKIPPED_LOCKED
from kbcheck.pages.record import LOCKED, UNPARSED
from kbcheck.pages.roles import NOTE
from kbcheck.rules.base import reads
from kbcheck.rules.base.actions import Replace
from kbcheck.rules.base.finding import SEVERITY_ORDER, WARNING, Cause, Finding, shortened
from kbcheck.rules.base.page import Page
from kbcheck.rules.base.rule import Rule
from kbcheck.rules.links.link_rule import LinkRule
from kbcheck.rules.registry import RULES
from kbcheck.system.paths import folder_of
from kbcheck.topics.topic import Topic

_AS_CAPTURED = (
    "the source came so: capture it again, or do not rely on this part; "
    "`per-path-ignores` in kbcheck.toml can turn `{}` off for sources"
)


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


def enabled_rules(topic: Topic, options: Options) -> list[Rule]:
    return [rule for rule in _applicable(topic, options) if is_wanted(rule, topic.config, options)]


def is_wanted(rule: Rule, config: Config, options: Options) -> bool:
    name = rule.name
    is_on = (
        name in (config.select or RULES) and name not in config.ignore and config.severity.get(name) != "off"
    )
    return (name in options.select if options.select else is_on) and name not in options.ignore


def evaluated_rules(topic: Topic, options: Options) -> list[Rule]:
    """Those that are enabled, and those whose findings they read."""
    enabled = enabled_rules(topic, options)
    return _applicable(topic, options) if any(reads.FINDINGS in rule.reads for rule in enabled) else enabled


def needs_of(options: Options, topic: Topic) -> Needs:
    """What is cached must serve any later run, and every rule has a say in whether a fix does harm."""
    serves_all = options.use_cache or options.fix or options.diff
    rules = _applicable(topic, options) if serves_all else evaluated_rules(topic, options)
    return Needs(
        checks=tuple(rule for rule in rules if rule.has_own("inspect")),
        files=lambda read: sorted({path for rule in rules for path in rule.files(topic, read)}),
        mentions=any(reads.MENTIONS in rule.reads for rule in rules),
        # A change's summary says which pages cite its new sources.
        marks=options.change is not None
        or any(what in rule.reads for rule in rules for what in (reads.MARKS, reads.INDEX)),
    )


def _applicable(topic: Topic, options: Options) -> list[Rule]:
    return RULES.applicable(topic, options.select or topic.config.select or ())


class Selection:
    def __init__(self, topic: Topic, options: Options, *, has_log: bool) -> None:
        """`has_log` is false where git ignores the state log, so that this run cannot see it."""
        config = self._config = topic.config
        check_config(config)
        self._policy = topic.policy
        enabled = enabled_rules(topic, options)
        is_asked = bool(options.select or config.select) and any(rule.needs_adoption for rule in enabled)
        self.classifies = has_log and (topic.adopted or is_asked)
        self._has_log = has_log
        self.enabled = list(filter(self.can_run, enabled))
        self.evaluated = list(filter(self.can_run, evaluated_rules(topic, options)))
        self._names = {rule.name for rule in self.enabled}
        self.page_rules = cache(self._page_rules)

    def can_run(self, rule: Rule) -> bool:
        return (self._has_log or reads.LOG not in rule.reads) and (self.classifies or not rule.needs_adoption)

    def _page_rules(self, role: str, has_ignores: bool) -> list[Rule]:
        """Whether an entry of `kbcheck-ignore` is idle must not depend on which rules this run selects."""
        rules = self.evaluated if has_ignores else self.enabled
        return [rule for rule in rules if rule.checks_pages and rule.sees(role, self._policy)]

    def apply(self, findings: list[Finding], page: Page | None) -> list[Finding]:
        """The findings of one file that are wanted, as the configuration would have them."""
        config = self._config
        kept = [finding for finding in findings if finding.rule in self._names]
        for glob, names in config.per_path_ignores.items():
            kept = [
                found for found in kept if found.rule not in names or not config.matches((glob,), found.path)
            ]
        if page and page.record.role == NOTE:
            kept = [_for_a_note(finding, page) for finding in kept]
        if config.severity or (page and page.is_kept_as_captured):
            kept = [self._with_severity(finding, page) for finding in kept]
        if page and page.is_kept_as_captured:
            kept = [_for_a_source(finding) for finding in kept]
        if config.safe_fixes:
            kept = [self._with_trusted_fix(finding) for finding in kept]
        return [
            _with_possible_fixes(finding, page) if finding.fixes and page else finding for finding in kept
        ]

    def _with_severity(self, finding: Finding, page: Page | None) -> Finding:
        """The user's setting wins over a rule's doubt, and not over what nobody may correct."""
        level = self._config.severity.get(finding.rule, "off")
        if level == "off":
            level = finding.severity
        # A finding about the whole document has an empty span, and is not one in the captured text.
        in_capture = (
            page
            and not RULES[finding.rule].is_configured
            and (page.is_kept_as_captured or (page.is_captured(finding.span[0]) and finding.marks_text))
        )
        ceiling = finding.severity if finding.is_capped else WARNING if in_capture else level
        return finding._replace(severity=max(level, ceiling, key=SEVERITY_ORDER.__getitem__))

    def _with_trusted_fix(self, finding: Finding) -> Finding:
        if finding.rule not in self._config.safe_fixes or not finding.fixes:
            return finding
        return finding._replace(fixes=(finding.fixes[-1]._replace(is_safe=True),))


def _for_a_note(finding: Finding, page: Page) -> Finding:
    """Such a page is no part of the wiki: its bad links never fail a run, and take one entry for each folder."""
    if not isinstance(RULES[finding.rule], LinkRule):
        return finding
    finding = finding._replace(severity=max(finding.severity, WARNING, key=SEVERITY_ORDER.__getitem__))
    if finding.cause and finding.cause.is_one_edit:
        return finding
    folder = folder_of(page.path)
    cause = Cause(
        folder,
        f"{{count}} links are broken in the notes of {shortened(page.name_of(folder)) or 'the top folder'}",
        "name a note on the command line to see its links; if these are generated or captured, `exclude` them",
    )
    return finding._replace(cause=cause, habit=cause)


def _for_a_source(finding: Finding) -> Finding:
    """What the file alone shows came with the capture, and its owner may not edit it."""
    if RULES[finding.rule].is_configured or not RULES[finding.rule].has_own("inspect"):
        return finding
    return finding._replace(help=_AS_CAPTURED.format(finding.rule), cause=None)


def _with_possible_fixes(finding: Finding, page: Page) -> Finding:
    """Frontmatter that does not parse may hide a lock or a row, so only literal repairs are made there."""
    traits = page.record.traits
    is_repair = isinstance(finding.fixes[0].action, Replace)
    config = page.topic.config
    is_protected = config.matches(config.immutable, page.path) or config.matches(
        config.append_only, page.path
    )
    if is_protected or page.is_kept_as_captured or page.is_symlink or (UNPARSED in traits and not is_repair):
        return finding._replace(fixes=())
    return finding._replace(fixes=(), withheld=SKIPPED_LOCKED) if LOCKED in traits else finding
