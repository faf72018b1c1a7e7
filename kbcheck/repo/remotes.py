"""What remotes have, and getting from them the commits that a shallow clone lacks."""

from kbcheck.repo.git import Git

_DEEPENING_STEPS = (50, 500, 5000)
_FETCH = ("-c", "gc.auto=0", "-c", "maintenance.auto=false", "fetch", "--quiet", "--no-tags")


def pushed_bases(git: Git, commit: str, remote: str, remote_tip: str | None) -> list[str] | None:
    """The newest ancestors of a commit that the remote has. None if it has the commit itself."""
    is_tracked = remote and git.attempt("for-each-ref", "--count=1", f"refs/remotes/{remote}/")
    # Of a new remote or a bare URL nothing is known, and what other remotes have is old all the same.
    known = [f"--remotes={remote}" if is_tracked else "--remotes", *([remote_tip] if remote_tip else [])]
    listed = git.run("rev-list", "--boundary", commit, "--not", *known, "--").split()
    if not listed:
        return None
    bases = [line[1:] for line in listed if line.startswith("-")]
    return git.run("merge-base", "--independent", *bases).split() if bases[1:] else bases


def parents(git: Git, commit: str) -> list[str]:
    """Reads the parents from the commit object, which has them even where a shallow clone hides them."""
    header = git.run("cat-file", "commit", commit).partition("\n\n")[0]
    return [line.removeprefix("parent ") for line in header.split("\n") if line.startswith("parent ")]


class Origin:
    """The remote of a CI checkout. Its methods raise `GitError` if a fetch fails."""

    def __init__(self, git: Git) -> None:
        self._git = git
        names = git.run("remote").split()
        self._name = names[0] if names and "origin" not in names else "origin"

    def obtain(self, commit: str) -> str:
        if not self._git.commit_id(commit):
            # A depth would make a full clone shallow.
            self._fetch(*(["--depth=1"] if self._is_shallow() else []), commits=[commit])
        return commit

    def branch_tip(self, branch: str) -> str | None:
        if known := self._git.commit_id(f"refs/remotes/{self._name}/{branch}"):
            return known
        listed = self._git.run("ls-remote", self._name, f"refs/heads/{branch}").split()
        return listed[0] if listed else None

    def merge_base(self, other: str, head: str) -> str | None:
        self.obtain(other)
        for more in _DEEPENING_STEPS:
            if self._git.merge_bases(other, head) or not self._is_shallow():
                break
            self._fetch(f"--deepen={more}", commits=[other, head])
        return next(iter(self._git.merge_bases(other, head)), None)

    def has_merges(self, since: str, head: str) -> bool:
        self.merge_base(since, head)
        return bool(self._git.run("rev-list", "--merges", "--max-count=1", f"{since}..{head}", "--"))

    def _is_shallow(self) -> bool:
        return self._git.run("rev-parse", "--is-shallow-repository").strip() == "true"

    def _fetch(self, *options: str, commits: list[str]) -> None:
        self._git.run(*_FETCH, "--no-recurse-submodules", *options, self._name, *commits)
