"""A file's bytes as text, or the reason why they are not text."""

from kbcheck.text.patterns import pattern

MIB = 1 << 20
MAX_DOCUMENT_BYTES = 32 * MIB
BOM = b"\xef\xbb\xbf"

_LFS_POINTER = b"version https://git-lfs.github.com/spec/"
_LONE_CR = pattern(r"\r(?!\n)")
_ESCAPED_BYTE = pattern("[\udc80-\udcff]")


class UnreadableError(Exception):
    """The message completes the sentence "cannot be read: ..."."""

    def __init__(self, cause: str, remedy: str, line: int = 1) -> None:
        super().__init__(cause, remedy, line)
        self.cause = cause
        self.remedy = remedy
        self.line = line

    def __str__(self) -> str:
        return self.cause


def too_large(limit: int) -> UnreadableError:
    return UnreadableError(f"it is larger than the limit of {limit // MIB} MiB", "split it, or exclude it")


def wide_encoding(data: bytes) -> str | None:
    """Names the encoding if the bytes are UTF-16 or UTF-32, with or without a byte order mark."""
    if data.startswith((b"\xff\xfe\0\0", b"\0\0\xfe\xff")):
        return "UTF-32"
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return "UTF-16"
    head = data[:512]
    if b"\0" in head:
        fewer, more = sorted((head[::2].count(0), head[1::2].count(0)))
        if more >= max(2, len(head) // 16) and fewer * 4 < more:
            return "UTF-16"
    return None


def refuse_foreign(data: bytes) -> None:
    """Raise if the bytes stand for text that is elsewhere or in another encoding."""
    if encoding := wide_encoding(data):
        raise UnreadableError(f"it is saved as {encoding}", "save it as UTF-8")
    if data.startswith(_LFS_POINTER):
        raise UnreadableError(
            "it is a Git LFS pointer, not the text", "keep it out of LFS (`git lfs untrack`), or exclude it"
        )


def decode(data: bytes) -> str:
    """The text without its BOM. A stray byte becomes one character that `encode` turns back."""
    return data.removeprefix(BOM).decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def with_lf_breaks(text: str) -> str:
    """Make each lone CR an LF, as editors and CommonMark read it. No offset moves."""
    if "\r" in text and text.count("\r") != text.count("\r\n"):
        return _LONE_CR.sub("\n", text)
    return text


def read_text(data: bytes) -> tuple[str, UnreadableError | None]:
    """The text to analyse, and what is wrong with it if it is only partly sound."""
    if len(data) > MAX_DOCUMENT_BYTES:
        raise too_large(MAX_DOCUMENT_BYTES)
    refuse_foreign(data)
    flaw = None
    try:
        text = with_lf_breaks(data.removeprefix(BOM).decode())
    except UnicodeDecodeError:
        text = with_lf_breaks(decode(data))
        stray = _ESCAPED_BYTE.search(text)
        assert stray
        flaw = UnreadableError(
            f"byte 0x{ord(stray[0]) & 0xFF:02X} is not UTF-8 (the file may be Latin-1 or Windows-1252)",
            "save it as UTF-8",
            text.count("\n", 0, stray.start()) + 1,
        )
    if "\0" in text and text.count("\0") > max(8, len(text) // 100):
        raise UnreadableError("it is full of NUL bytes, so it is not text", "restore it, or exclude it")
    return text, flaw


def read_strict_text(data: bytes) -> str:
    """The text of a settings file, in which no flaw can be passed over."""
    text, flaw = read_text(data)
    if flaw:
        raise flaw
    if (nul := text.find("\0")) >= 0:
        raise UnreadableError("it holds a NUL byte", "remove the byte", text.count("\n", 0, nul) + 1)
    return text
