"""`kbcheck hook`: sends a call on to the agent's hook or git's, unless it is a commit that needs no check."""

from kbcheck.hosts.git_hooks.idle import is_idle_commit


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["agent"]:
        from kbcheck.cli import agent_hook

        return agent_hook.main(arguments[1:])
    if is_idle_commit(arguments):
        return 0

    from kbcheck.cli import git_hook

    return git_hook.main(arguments)
