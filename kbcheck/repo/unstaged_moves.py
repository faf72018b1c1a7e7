"""The pages that were renamed on the disk, which git pairs only once they are staged."""

from collections import Counter
from collections.abc import Iterator

from kbcheck.repo.git import Git
from kbcheck.repo.likeness import Version, page_name
from kbcheck.repo.tree import Tree, blob_id
from kbcheck.system.paths import is_markdown
from kbcheck.text.decoding import MAX_DOCUMENT_BYTES

_MOST_COMPARISONS = 2500

Pair = tuple[str, str]


def moved_pages(git: Git, tree: Tree, gone: dict[str, str], arrived: list[str]) -> dict[str, str]:
    """Old path to new. `gone` has the id of each path."""
    heirs = _unrivalled(list(_unchanged(tree, gone, arrived)))
    taken = set(heirs.values())
    gone = {path: blob for path, blob in gone.items() if path not in heirs and is_markdown(path)}
    arrived = [path for path in arrived if path not in taken]
    if 0 < len(gone) * len(arrived) <= _MOST_COMPARISONS:
        heirs |= _unrivalled(list(_edited(git, tree, gone, arrived)))
    return heirs


def _unchanged(tree: Tree, gone: dict[str, str], arrived: list[str]) -> Iterator[Pair]:
    by_id: dict[str, list[str]] = {}
    by_id_and_name: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for path, blob in gone.items():
        by_id.setdefault(blob, []).append(path)
        by_id_and_name.setdefault((blob, page_name(path)), []).append(path)
    id_length = len(next(iter(by_id)))
    for path, data in zip(arrived, tree.contents(arrived), strict=True):
        if isinstance(data, bytes):
            for blob in {blob_id(version, id_length) for version in (data, data.replace(b"\r\n", b"\n"))}:
                twins = by_id_and_name.get((blob, page_name(path))) or by_id.get(blob, [])
                if len(twins) == 1 and data.strip():
                    yield twins[0], path


def _edited(git: Git, tree: Tree, gone: dict[str, str], arrived: list[str]) -> Iterator[Pair]:
    olds = [
        (path, Counter(data.splitlines()), Version(path, data))
        for path, data in zip(gone, git.blobs(list(gone.values()), MAX_DOCUMENT_BYTES), strict=True)
        if isinstance(data, bytes)
    ]
    for path, data in zip(arrived, tree.contents(arrived), strict=True):
        if isinstance(data, bytes):
            lines = Counter(data.splitlines())
            for old_path, old_lines, old in olds:
                if _are_half_alike(old_lines, lines) and old.became(Version(path, data)):
                    yield old_path, path


def _are_half_alike(old: Counter[bytes], new: Counter[bytes]) -> bool:
    """About what git asks of a rename."""
    return 2 * _size(old & new) >= max(_size(old), _size(new), 1)


def _size(lines: Counter[bytes]) -> int:
    return sum((len(line) + 1) * count for line, count in lines.items())


def _unrivalled(pairs: list[Pair]) -> dict[str, str]:
    """Where a page has several possible pairs, only one that keeps its name counts."""
    uses = Counter(path for pair in pairs for path in pair)
    namesakes = [(old, new) for old, new in pairs if page_name(old) == page_name(new)]
    named_uses = Counter(path for pair in namesakes for path in pair)
    return {old: new for old, new in pairs if uses[old] == uses[new] == 1} | {
        old: new for old, new in namesakes if named_uses[old] == named_uses[new] == 1
    }
