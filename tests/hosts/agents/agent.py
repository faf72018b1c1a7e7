"""An agent host, as far as its hooks can tell."""

import io
import json
import sys

from kbcheck.setup.agent_hosts import HOSTS

EVENTS = {
    "claude": ("PreToolUse", "PostToolUse", "Stop"),
    "codex": ("PreToolUse", "PostToolUse", "Stop"),
    "gemini": ("BeforeTool", "AfterTool", "AfterAgent"),
    "cursor": ("preToolUse", "postToolUse", "stop"),
}
EDIT_AND_SHELL = {
    "claude": ("Write", "Bash"),
    "codex": ("apply_patch", "Bash"),
    "gemini": ("write_file", "run_shell_command"),
    "cursor": ("Write", "Shell"),
    "copilot": ("edit", "bash"),
}


class Agent:
    """Sends one host's payloads, and gives the text of a reply that has exactly that host's shape."""

    def __init__(self, host, repo, monkeypatch):
        self.host, self.repo, self.monkeypatch, self.session = host, repo, monkeypatch, "one"

    def payload(self, moment, **fields):
        cwd = str(self.repo.path)
        if self.host == "copilot":
            return {"sessionId": self.session, "timestamp": 1, "cwd": cwd, **fields}
        own = {
            "claude": {
                "session_id": self.session,
                "cwd": cwd,
                "transcript_path": "t",
                "permission_mode": "default",
            },
            "codex": {"session_id": self.session, "cwd": cwd, "turn_id": "1", "model": "m"},
            "gemini": {
                "session_id": self.session,
                "cwd": cwd,
                "transcript_path": "t",
                "timestamp": "2026-01-01",
            },
            "cursor": {"conversation_id": self.session, "cursor_version": "3", "workspace_roots": [cwd]},
        }
        return {**own[self.host], "hook_event_name": EVENTS[self.host][moment], **fields}

    def tool(self, moment, path):
        """With no path, a shell command."""
        name = EDIT_AND_SHELL[self.host][path is None]
        arguments = {"command": "true"} if path is None else {"file_path": str(self.repo / path)}
        if path and self.host == "codex":
            arguments = {"command": f"*** Begin Patch\n*** Update File: {path}\n@@\n+x\n*** End Patch"}
        if self.host == "copilot":
            arguments = {"path": str(self.repo / path)} if path else arguments
            result = {"toolResult": {"resultType": "success"}} if moment else {}
            return self.payload(moment, toolName=name, toolArgs=json.dumps(arguments), **result)
        return self.payload(moment, tool_name=name, tool_input=arguments)

    def send(self, payload, host=None):
        data = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
        self.monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        result = self.repo.run("hook", "agent", "--host", host or self.host, cwd="..")
        assert result.code == 0
        self.said_on_stderr = result.err
        return json.loads(result.out) if result.out else None

    def text(self, payload, *shapes):
        if (reply := self.send(payload)) is None:
            assert self.said_on_stderr == ""
            return ""
        text = max(strings(reply), key=len)
        assert (
            json.loads(json.dumps(reply).replace(json.dumps(text), "0"))
            == shapes[list(HOSTS).index(self.host)]
        )
        assert len(text) <= 2000
        return text

    def before(self, path):
        denial = {"permissionDecision": "deny", "permissionDecisionReason": 0}
        nested = {"hookSpecificOutput": {"hookEventName": "PreToolUse", **denial}}
        cursor = {"permission": "deny", "agent_message": 0, "user_message": 0}
        return self.text(
            self.tool(0, path), nested, nested, {"decision": "deny", "reason": 0}, cursor, denial
        )

    def after(self, path=None):
        nested = [
            {"hookSpecificOutput": {"hookEventName": event, "additionalContext": 0}}
            for event in ("PostToolUse", "PostToolUse", "AfterTool")
        ]
        return self.text(self.tool(1, path), *nested, {"additional_context": 0}, {"additionalContext": 0})

    def stop(self, *, again=False):
        own = (
            {"status": "completed", "loop_count": int(again)}
            if self.host == "cursor"
            else {"stop_hook_active": again}
        )
        block = {"decision": "block", "reason": 0}
        shapes = block, block, {"decision": "deny", "reason": 0}, {"followup_message": 0}, block
        return self.text(self.payload(2, **own), *shapes)


def strings(value):
    return [text for one in value.values() for text in strings(one)] if isinstance(value, dict) else [value]
