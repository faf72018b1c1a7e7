"""Edits as a patch that `git apply` takes."""

from collections.abc import Iterator
from difflib import diff_bytes, unified_diff
from io import BytesIO

from kbcheck.text.decoding import encode

_CONTEXT_LINES = 3


def patch_for(path: str, old: bytes, new: bytes) -> bytes:
    return b"".join(_lines(encode(path), list(BytesIO(old)), list(BytesIO(new))))


def _lines(path: bytes, old: list[bytes], new: list[bytes]) -> Iterator[bytes]:
    # difflib is quadratic, and the state log is long and changes only at its end.
    same = next((at for at, (one, other) in enumerate(zip(old, new, strict=False)) if one != other), None)
    skipped = max(0, (min(len(old), len(new)) if same is None else same) - _CONTEXT_LINES)
    names = [_quoted(side + path) for side in (b"a/", b"b/")]
    for line in diff_bytes(unified_diff, old[skipped:], new[skipped:], names[0], names[1], n=_CONTEXT_LINES):
        if line.startswith(b"@@ "):
            yield b"@@ %s %s @@\n" % tuple(_shifted(part, skipped) for part in line.split()[1:3])
        else:
            yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def _shifted(part: bytes, lines: int) -> bytes:
    start, comma, count = part[1:].partition(b",")
    return b"%s%d%s%s" % (part[:1], int(start) + lines, comma, count)


def _quoted(name: bytes) -> bytes:
    if not any(byte < 32 or byte in b'"\\\x7f' for byte in name):
        return name + b"\t" if b" " in name else name
    return b'"%s"' % b"".join(
        b"\\%03o" % byte if byte < 32 or byte in b'"\\\x7f' else bytes([byte]) for byte in name
    )
