"""The files of the index or of a commit."""

from collections.abc import Iterable, Iterator, Sequence

from kbcheck.repo.differences import ABSENT, SUBMODULE, SYMLINK, Difference
from kbcheck.repo.git import Git
from kbcheck.repo.tree import DANGLING, LEAVES_REPOSITORY, Tree
from kbcheck.system.paths import folder_of, joined
from kbcheck.text.decoding import MAX_DOCUMENT_BYTES, UnreadableError

_BROKEN_LINKS = {"!leaves": LEAVES_REPOSITORY, "!dangling": DANGLING}
_MAX_SYMLINK_HOPS = 40
_SPECIAL_MODES = (SYMLINK, SUBMODULE)

Special = dict[str, tuple[str, str]]
"""The mode and id of each symlink and submodule."""


def parse_listing(blocks: Iterable[str]) -> tuple[dict[str, str], Special]:
    """Reads `ls-files --stage -z` or `ls-tree -r -z`. Their fields have fixed widths, so slices are enough."""
    regular: dict[str, str] = {}
    special: Special = {}
    for block in blocks:
        entries = block.split("\0")
        # The modes of symlinks and submodules end so, which spares most blocks a look at each entry.
        if "0000 " in block:
            for entry in entries:
                if entry.startswith(_SPECIAL_MODES):
                    details, _, path = entry.partition("\t")
                    special[path] = details[:6], max(details.split(" "), key=len)
            entries = [entry for entry in entries if not entry.startswith(_SPECIAL_MODES)]
        if entries:
            name = entries[0].index("\t") + 1
            start, end = (12, name - 1) if entries[0].startswith(" blob ", 6) else (7, name - 3)
            for entry in entries:
                regular[entry[name:]] = entry[start:end]
    return regular, special


class GitTree(Tree):
    git: Git

    def __init__(self, git: Git, regular: dict[str, str], special: Special) -> None:
        super().__init__(git.root, git)
        self._special = special
        self.files = regular
        self.closed_folders = {f"{path}/" for path, (mode, _) in special.items() if mode == SUBMODULE}
        links = {path: blob for path, (mode, blob) in special.items() if mode == SYMLINK}
        if git.partial:
            git.partial.expect(regular, links.values())
        if links:
            targets = zip(links, git.blobs(list(links.values()), 4096), strict=True)
            self._follow({path: data for path, data in targets if isinstance(data, bytes)})

    def undone(self, changes: Iterable[Difference]) -> "GitTree":
        """The other side of a diff, which is far cheaper than listing it."""
        regular, special = dict(self.files), dict(self._special)
        changes = list(changes)
        # A file that is only edited keeps its place, so that the paths stay in order.
        edited = {change.path for change in changes if change.status == "M"}
        for path in (*special, *(change.path for change in changes if change.path not in edited)):
            regular.pop(path, None)
        for change in changes:
            special.pop(change.path, None)
        for change in changes:
            if change.old_mode in (SYMLINK, SUBMODULE):
                special[change.old_path] = change.old_mode, change.old_id
            elif change.old_mode != ABSENT:
                regular[change.old_path] = change.old_id
        return GitTree(self.git, regular, special)

    def contents(
        self, paths: Sequence[str], limit: int = MAX_DOCUMENT_BYTES
    ) -> Iterator[bytes | UnreadableError]:
        ids = [self.files[path] for path in paths]
        blobs = self.git.blobs([blob for blob in ids if blob not in _BROKEN_LINKS], limit)
        return (_BROKEN_LINKS.get(blob) or next(blobs) for blob in ids)

    def _follow(self, targets: dict[str, bytes]) -> None:
        """Gives each symlink the id of the file that it reaches inside the tree."""
        ends = {path: _final_target(path, targets) for path in targets}
        for path, end in ends.items():
            is_folder = end is not None and end not in self.files and _holds_files(self.files, end)
            if is_folder or (end is None and "." not in path.rpartition("/")[2]):
                self.closed_folders.add(f"{path}/")
            else:
                self.symlinks.add(path)
                self.files[path] = "!leaves" if end is None else self.files.get(end, "!dangling")


def _holds_files(files: Iterable[str], folder: str) -> bool:
    return not folder or any(path.startswith(f"{folder}/") for path in files)


def _final_target(path: str, targets: dict[str, bytes]) -> str | None:
    for _ in range(_MAX_SYMLINK_HOPS):
        names = path.split("/")
        steps = ("/".join(names[:count]) for count in range(1, len(names) + 1))
        link = next((step for step in steps if step in targets), None)
        if link is None:
            break
        target = targets[link].decode("utf-8", "surrogateescape")
        followed = None if target.startswith("/") else joined(folder_of(link), target + path[len(link) :])
        if followed is None:
            return None
        path = followed
    return path
