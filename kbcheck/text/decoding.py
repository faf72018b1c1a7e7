"""A file's bytes as text, or the reason why they are not text."""

from kbcheck.text.patterns import pattern

MIB = 1 << 20
MAX_DOCUMENT_BYTES = 32 * MIB
BOM = b"\xef\xbb\xbf"

_LFS_POINTER = b"version https://git-lfs.github.com/spec/"
_OPENING = 200
_LONE_CR = pattern(r"\r(?!\n)")
_SAVE_AS_UTF8 = "save it as UTF-8, not as UTF-16, Latin-1 or the like"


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


def read_text(data: bytes) -> str:
    """The text to analyse. Raises `UnreadableError` for anything but UTF-8 text."""
    if len(data) > MAX_DOCUMENT_BYTES:
        raise too_large(MAX_DOCUMENT_BYTES)
    if data.startswith(_LFS_POINTER):
        raise UnreadableError(
            "it is a Git LFS pointer, not the text", "keep it out of LFS (`git lfs untrack`), or exclude it"
        )
    try:
        text = data.removeprefix(BOM).decode()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = f"it is not UTF-8 text: it has the byte 0x{error.object[error.start]:02X}"
        raise UnreadableError(cause, _SAVE_AS_UTF8, line) from None
    # Captured text can hold NULs further down, as where it quotes a PDF's bytes.
    if "\0" in text[:_OPENING] and text.count("\0") > min(len(text) // 4, max(8, len(text) // 100)):
        raise UnreadableError("it is not UTF-8 text: it is full of NUL bytes", _SAVE_AS_UTF8)
    return with_lf_breaks(text)


def read_strict_text(data: bytes) -> str:
    """The text of a settings file, in which no flaw can be passed over."""
    text = read_text(data)
    if (nul := text.find("\0")) >= 0:
        raise UnreadableError("it holds a NUL byte", "remove the byte", text.count("\n", 0, nul) + 1)
    return text
