"""Edits as a patch that `git apply` takes."""

from collections.abc import Iterator
from difflib import diff_bytes, unified_diff
from io import BytesIO

from kbcheck.text.decoding import encode

_CONTEXT_LINES = 3


def patch_for(path: str, old: bytes, new: bytes) -> bytes:
    return _hunks([_marked(f"a/{path}"), _marked(f"b/{path}")], old, new)


def git_patch_for(path: str, new_path: str, old: bytes, new: bytes) -> bytes:
    """In git's own form, which can also rename. Its paths start at the top of the repository."""
    header = _git_header(path, new_path)
    if path != new_path:
        header += b"rename from %s\nrename to %s\n" % (_quoted(path), _quoted(new_path))
    return header + _hunks([_marked(f"a/{path}"), _marked(f"b/{new_path}")], old, new)


def deleting_patch_for(path: str, old: bytes, *, is_executable: bool, binary_id: str = "") -> bytes:
    """Given the id of its blob, git deletes a file without being shown its bytes."""
    header = _git_header(path, path) + b"deleted file mode 100%d\n" % (755 if is_executable else 644)
    if binary_id:
        index = f"index {binary_id}..{'0' * len(binary_id)}\n".encode()
        return header + index + b"Binary files %s and /dev/null differ\n" % _quoted(f"a/{path}")
    return header + _hunks([_marked(f"a/{path}"), b"/dev/null"], old, b"")


def _git_header(path: str, new_path: str) -> bytes:
    return b"diff --git %s %s\n" % (_quoted(f"a/{path}"), _quoted(f"b/{new_path}"))


def _hunks(names: list[bytes], old: bytes, new: bytes) -> bytes:
    return b"".join(_lines(names, list(BytesIO(old)), list(BytesIO(new))))


def _lines(names: list[bytes], old: list[bytes], new: list[bytes]) -> Iterator[bytes]:
    # difflib is quadratic, and the state log is long and changes only at its end.
    same = next((at for at, (one, other) in enumerate(zip(old, new, strict=False)) if one != other), None)
    skipped = max(0, (min(len(old), len(new)) if same is None else same) - _CONTEXT_LINES)
    for line in diff_bytes(unified_diff, old[skipped:], new[skipped:], names[0], names[1], n=_CONTEXT_LINES):
        if line.startswith(b"@@ "):
            yield b"@@ %s %s @@\n" % tuple(_shifted(part, skipped) for part in line.split()[1:3])
        else:
            yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def _shifted(part: bytes, lines: int) -> bytes:
    start, comma, count = part[1:].partition(b",")
    return b"%s%d%s%s" % (part[:1], int(start) + lines, comma, count)


def _marked(path: str) -> bytes:
    """A tab shows where a name with spaces ends."""
    name = _quoted(path)
    return name + b"\t" if b" " in name and not name.endswith(b'"') else name


def _quoted(path: str) -> bytes:
    name = encode(path)
    if not any(byte < 32 or byte in b'"\\\x7f' for byte in name):
        return name
    return b'"%s"' % b"".join(
        b"\\%03o" % byte if byte < 32 or byte in b'"\\\x7f' else bytes([byte]) for byte in name
    )
