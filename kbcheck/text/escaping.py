"""Keeping document text and file names from acting on a terminal or a CI runner."""

from kbcheck.text.patterns import pattern

# Controls, line separators, bidirectional overrides, and bytes that were not UTF-8.
_ACTIVE = pattern("[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def inert(text: str) -> str:
    """One line that a terminal only prints, and in which GitHub's runner finds no command."""
    if not text.isprintable():
        text = _ACTIVE.sub(lambda found: _spelled(found[0]), text)
    if "##[" in text:
        text = text.replace("##[", "##\\[")
    if "::" in text and text.lstrip().startswith("::"):
        text = text.replace("::", ":\\:", 1)
    return text


def _spelled(char: str) -> str:
    if char == "\t":
        return " "
    return f"\\x{ord(char) & 0xFF:02x}" if "\udc80" <= char <= "\udcff" else ascii(char)[1:-1]


def inert_json(text: str) -> str:
    """The same JSON, without the one runner command that is obeyed in the middle of a line."""
    return text.replace("##[", "#\\u0023[")
