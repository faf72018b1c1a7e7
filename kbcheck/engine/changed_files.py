"""Running the rules that judge what a change did to any file, in a topic or not."""

from kbcheck.engine.checker import Checker, finding_from
from kbcheck.engine.selection import is_wanted
from kbcheck.rules.base.change_view import ChangeView
from kbcheck.rules.base.finding import Finding, Identity
from kbcheck.rules.registry import RULES
from kbcheck.system.paths import folder_of
from kbcheck.topics.workspace import Workspace


def check_changed_files(workspace: Workspace, head: Checker) -> list[Finding]:
    """In a merge, what one parent already had is not this change's."""
    first, *others = (
        _against(workspace, head, ChangeView(base, before, head.vault)) for base, before in head.sides
    )
    return [finding for identity, finding in first.items() if all(identity in other for other in others)]


def _against(workspace: Workspace, head: Checker, change: ChangeView) -> dict[Identity, Finding]:
    rules = [rule for rule in RULES.general() if rule.has_own("check_file")]
    findings = {}
    for path in sorted(filter(change.existed, change.paths)):
        if not (workspace.selects(path) or workspace.selects(change.renames.get(path, path))):
            continue
        config = workspace.config_for(head.vault.tree, folder_of(path))
        for rule in rules:
            ignoring = (glob for glob, names in config.per_path_ignores.items() if rule.name in names)
            if not is_wanted(rule, config, head.options) or any(
                config.matches((one,), path) for one in ignoring
            ):
                continue
            level = config.severity.get(rule.name, "off")
            for problem in rule.check_file(change, path, config):
                finding = finding_from(
                    rule, path, problem if level == "off" else problem._replace(severity=level)
                )
                findings[finding.identity] = finding
    return findings
