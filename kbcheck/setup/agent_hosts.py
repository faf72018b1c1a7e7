"""The agent hosts, as data: where each keeps its hooks, what it calls its events, and the replies that it reads."""

from collections.abc import Mapping
from typing import Any, NamedTuple

BEFORE_EDIT, AFTER_EDIT, STOP = "before an edit", "after an edit", "stop"

TEXT, EVENT = "<the hook's words>", "<the event's name>"
"""What the shape of a reply holds in place of these."""

Json = Mapping[str, Any]


class Hook(NamedTuple):
    event: str
    matcher: str
    reply: Json
    on_failure: str = ""
    """The event that comes in its place when the tool fails, as a shell command may after it has changed files."""

    @property
    def events(self) -> list[str]:
        return list(filter(None, (self.event, self.on_failure)))


class Host(NamedTuple):
    title: str
    settings: str
    hooks: Mapping[str, Hook]
    """By moment."""
    handler: Json
    """A handler's fields, but for its command."""
    markers: tuple[str, ...]
    """Its folders and instruction files."""
    is_flat: bool = False
    """An event has its handlers directly, and not in groups under a matcher."""
    header: tuple[tuple[str, int], ...] = ()
    """The keys that its settings need beside `hooks`."""
    skills: str = ".agents/skills"
    afterwards: str = ""
    """What the user has yet to do once the hooks are written."""


_SECONDS = 60
_DENIAL = {"permissionDecision": "deny", "permissionDecisionReason": TEXT}
_NESTED_DENIAL = {"hookSpecificOutput": {"hookEventName": EVENT, **_DENIAL}}
_NESTED_CONTEXT = {"hookSpecificOutput": {"hookEventName": EVENT, "additionalContext": TEXT}}
_BLOCK = {"decision": "block", "reason": TEXT}
_DENY = {"decision": "deny", "reason": TEXT}

HOSTS = {
    "claude": Host(
        "Claude Code",
        ".claude/settings.json",
        {
            BEFORE_EDIT: Hook("PreToolUse", "Edit|Write|MultiEdit|NotebookEdit", _NESTED_DENIAL),
            AFTER_EDIT: Hook(
                "PostToolUse", "Edit|Write|MultiEdit|Bash|PowerShell", _NESTED_CONTEXT, "PostToolUseFailure"
            ),
            STOP: Hook("Stop", "", _BLOCK),
        },
        {"type": "command", "timeout": _SECONDS},
        (".claude", "CLAUDE.md"),
        skills=".claude/skills",
    ),
    "codex": Host(
        "Codex",
        ".codex/hooks.json",
        {
            BEFORE_EDIT: Hook("PreToolUse", "apply_patch", _NESTED_DENIAL),
            AFTER_EDIT: Hook("PostToolUse", "apply_patch|Bash", _NESTED_CONTEXT),
            STOP: Hook("Stop", "", _BLOCK),
        },
        {"type": "command", "timeout": _SECONDS},
        (".codex", "AGENTS.md"),
        afterwards="Codex skips new hooks until you trust them in `/hooks`.",
    ),
    "gemini": Host(
        "Gemini CLI",
        ".gemini/settings.json",
        {
            BEFORE_EDIT: Hook("BeforeTool", "write_file|replace", _DENY),
            AFTER_EDIT: Hook("AfterTool", "write_file|replace|run_shell_command", _NESTED_CONTEXT),
            STOP: Hook("AfterAgent", "", _DENY),
        },
        {"type": "command", "timeout": _SECONDS * 1000},
        (".gemini", "GEMINI.md"),
    ),
    "cursor": Host(
        "Cursor",
        ".cursor/hooks.json",
        {
            BEFORE_EDIT: Hook(
                "preToolUse",
                "Write|Delete",
                {"permission": "deny", "agent_message": TEXT, "user_message": TEXT},
            ),
            AFTER_EDIT: Hook("postToolUse", "Write|Delete|Shell", {"additional_context": TEXT}),
            STOP: Hook("stop", "", {"followup_message": TEXT}),
        },
        {"timeout": _SECONDS},
        (".cursor", ".cursorrules"),
        is_flat=True,
        header=(("version", 1),),
    ),
    "copilot": Host(
        "GitHub Copilot",
        ".github/hooks/kbcheck.json",
        {
            BEFORE_EDIT: Hook("preToolUse", "edit|create|apply_patch|str_replace_editor", _DENIAL),
            AFTER_EDIT: Hook(
                "postToolUse",
                "edit|create|apply_patch|str_replace_editor|bash|powershell",
                {"additionalContext": TEXT},
            ),
            STOP: Hook("agentStop", "", _BLOCK),
        },
        {"type": "command", "timeoutSec": _SECONDS},
        (".github/copilot-instructions.md", ".github/instructions", ".github/hooks"),
        is_flat=True,
        header=(("version", 1),),
    ),
}
DEFAULT_HOST = "claude"

MOMENTS = {
    "PostToolBatch": AFTER_EDIT,
    **{
        event: moment
        for host in HOSTS.values()
        for moment, hook in host.hooks.items()
        for event in hook.events
    },
}

EDITING_TOOLS = {
    *(tool for host in HOSTS.values() for tool in host.hooks[BEFORE_EDIT].matcher.split("|")),
    # VS Code's, which may call a hook for any tool, whatever its matcher.
    *("create_file", "replace_string_in_file", "multi_replace_string_in_file", "insert_edit_into_file"),
}

_VS_CODE = {
    BEFORE_EDIT: _NESTED_DENIAL,
    AFTER_EDIT: _NESTED_CONTEXT,
    STOP: {"hookSpecificOutput": {"hookEventName": EVENT, **_BLOCK}},
}


def reply_shape(name: str, moment: str, payload: Json) -> Json:
    """Cursor, Copilot and VS Code also run hooks that were set up for others, and then get each form they may read."""
    own = HOSTS[name].hooks[moment].reply
    if name == "claude" and "cursor_version" in payload:
        return {**own, **HOSTS["cursor"].hooks[moment].reply}
    # Copilot in its other spelling and VS Code cannot be told apart. Claude Code sends no timestamp.
    has_event_name = "hook_event_name" in payload or "hookEventName" in payload
    is_borrowed = "timestamp" in payload or "sessionId" in payload if name == "claude" else has_event_name
    if name in ("claude", "copilot") and is_borrowed:
        return {**HOSTS["copilot"].hooks[moment].reply, **_VS_CODE[moment]}
    return own


def filled(shape: Any, text: str, event: str) -> Any:
    if isinstance(shape, Mapping):
        return {key: filled(value, text, event) for key, value in shape.items()}
    return {TEXT: text, EVENT: event}.get(shape, shape)
