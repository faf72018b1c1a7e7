"""What a change hides by its relaxations, found by checking it again without them."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from kbcheck.config import Config
from kbcheck.engine.change import check_change
from kbcheck.engine.checker import Checker, finding_from, in_order
from kbcheck.engine.relaxations import Relaxation
from kbcheck.engine.selection import is_wanted, needs_of
from kbcheck.errors import KbcheckError
from kbcheck.rules.base.finding import SEVERITY_ORDER, Cause, Finding, Problem, plural, shortened
from kbcheck.rules.base.ignores import entry_key, silencing_keys
from kbcheck.rules.base.page import Page
from kbcheck.rules.registry import RULES
from kbcheck.system.paths import folder_of
from kbcheck.vault.session import Session

_RULE = RULES["relaxed-check"]
_SPELLING = ("layout", "dialect", "link_spelling", "link_prefixes")
"""The settings that say how the wiki is written. The newer ones hold in both checks."""
_ADVICE = "mend that, unless the wiki's owner wants the check relaxed"


class _StrictChecker(Checker):
    unheeded: frozenset[tuple[str, str]] = frozenset()
    """The entries of `kbcheck-ignore` to pass over, each after its page's path."""

    def _document(self, path: str) -> Page | None:
        page = super()._document(path)
        if page and page.record.ignores:
            kept = [one for one in page.record.ignores if (path, one[0]) not in self.unheeded]
            page.record = page.record._replace(ignores=kept)
        return page


class Recheck:
    def __init__(self, session: Session, head: Checker, relaxations: list[Relaxation]) -> None:
        self._session, self._head = session, head
        self._settings = [one for one in relaxations if not one.entry]
        self._ignores = {(one.path, entry_key(one.entry)): one for one in relaxations if one.entry}
        self._new_config = self._old_config = partial(session.workspace.config_for, head.vault.tree)
        if self._settings:
            base = head.sides[0][0].tree
            self._old_config = partial(session.workspace.as_configured_in(base).config_for, base)

    def findings(self, reported: list[Finding]) -> list[Finding]:
        """`reported` is what the change draws as it stands."""
        try:
            if not any(self._is_watched(one.path) for one in (*self._settings, *self._ignores.values())):
                return []
            if self._head.options.select:
                reported = self._check(is_strict=False)
            strict = self._check(is_strict=True)
        except KbcheckError:
            # The base's settings name a rule or file that is not there, so they held the change to nothing.
            return []
        groups: dict[tuple[Relaxation, str], list[Finding]] = {}
        for finding in self._hidden(strict, reported):
            if (cause := self._cause_of(finding)) and self._is_watched(cause.path):
                groups.setdefault((cause, finding.rule), []).append(finding)
        return [self._finding(cause, hidden) for (cause, _), hidden in groups.items()]

    def _is_watched(self, path: str) -> bool:
        """By the base's settings, so that a change cannot turn this rule off for itself."""
        old = self._old_config(folder_of(path))
        ignoring = tuple(glob for glob, names in old.per_path_ignores.items() if _RULE.name in names)
        return is_wanted(_RULE, old, self._head.options) and not old.matches(ignoring, path)

    def _strict_config(self, folder: str) -> Config:
        old, new = self._old_config(folder), self._new_config(folder)
        spelling = {name: getattr(new, name) for name in _SPELLING}
        is_same = old._replace(**spelling) == old
        # A configuration is known to the cache by its text.
        return old if is_same else old._replace(text=f"{old.text}\n{new.text}", **spelling)

    def _check(self, *, is_strict: bool) -> list[Finding]:
        """With every rule, since `--select relaxed-check` asks about them all."""
        head, options = self._head, self._head.options._replace(select=())
        workspace, vault, sides = self._session.workspace, head.vault, head.sides
        if is_strict and self._settings:
            workspace = workspace.with_configs(self._strict_config)
        if workspace is not self._session.workspace or head.options.select:
            cache, workers = self._session.cache, self._session.workers
            session = Session(workspace, cache, workers, options.layout, partial(needs_of, options))
            first = session.vault(sides[0][0].tree, configured_by=vault.tree)
            sides = [(sides[0][0], first), *((base, first.with_tree(base.tree)) for base, _ in sides[1:])]
            vault = first.with_tree(vault.tree)
        checker = _StrictChecker(vault, head.history, options, sides=sides)
        if is_strict:
            checker.unheeded = frozenset((one.path, one.entry) for one in self._ignores.values())
        return check_change(workspace, checker).findings

    def _hidden(self, strict: list[Finding], reported: list[Finding]) -> Iterator[Finding]:
        """The new findings that are now gone or milder, or no longer fail the run."""
        left = Counter(
            self._standing(finding, self._new_config(folder_of(finding.path))) for finding in reported
        )
        for finding in in_order(one for one in strict if one.new):
            place, level, fails = self._standing(finding, self._old_config(folder_of(finding.path)))
            as_grave = ((place, grade, failing) for grade in range(level + 1) for failing in {fails, True})
            if found := next(filter(left.__getitem__, as_grave), None):
                left[found] -= 1
            else:
                yield finding

    def _standing(self, finding: Finding, config: Config) -> tuple[object, int, bool]:
        level = SEVERITY_ORDER[finding.severity]
        fails = level <= SEVERITY_ORDER.get(self._head.options.fail_on or config.fail_on, -1)
        return (finding.rule, finding.path, finding.subject), level, fails

    def _cause_of(self, finding: Finding) -> Relaxation | None:
        """An ignore that fits, or else the nearest setting that names the rule, or else one that may bear on any."""
        for key in silencing_keys(finding):
            if ignore := self._ignores.get((finding.path, key)):
                return ignore
        is_given = self._session.workspace.given_config_path
        fitting = [
            one
            for one in self._settings
            if (is_given or finding.path.startswith(folder_of(one.path)))
            and (finding.rule in one.rules or not one.rules)
        ]
        return min(fitting, key=lambda one: (-len(folder_of(one.path)), not one.rules), default=None)

    def _finding(self, cause: Relaxation, hidden: list[Finding]) -> Finding:
        first, folder = hidden[0], folder_of(cause.path)
        place = f"line {first.span[0]}" if first.path == cause.path else f"{first.path}:{first.span[0]}"
        amount = plural(len(hidden), f"`{first.rule}` finding")
        levels = {read(folder).severity.get(_RULE.name) for read in (self._old_config, self._new_config)}
        many = "{count} new entries of `kbcheck-ignore` hide findings that the change brings"
        problem = Problem(
            cause.span,
            f"{cause}, which lets through {amount} that the change brings",
            f"{place}: {shortened(first.message, 200)}; {_ADVICE}",
            subject=first.rule,
            reason="ignore" if cause.entry else "setting",
            severity=next((level for level in SEVERITY_ORDER if level in levels), ""),
            cause=Cause("ignore", many, _ADVICE.replace("that", "those")) if cause.entry else None,
        )
        return finding_from(_RULE, cause.path, problem)
