"""YAML in the style that kb writes."""

from kbcheck.text.patterns import pattern
from kbcheck.text.scalars import Time, Value, plain_float, typed

_UNPRINTABLE = pattern(
    "[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff\U00010000-\U0010ffff]"
)
_NEEDS_QUOTES = pattern(r"""\A(?:[#,\[\]{}&*!|>'"%@` ]|---|\.\.\.|[-?:](?: |\Z))|: | #|[: ]\Z""")
_ESCAPES = {
    '"': '\\"',
    "\\": "\\\\",
    "\t": "\\t",
    "\n": "\\n",
    "\r": "\\r",
    "\0": "\\0",
    "\a": "\\a",
    "\b": "\\b",
    "\v": "\\v",
    "\f": "\\f",
    "\x1b": "\\e",
    "\x85": "\\N",
    "\u2028": "\\L",
    "\u2029": "\\P",
}


def emit_key(key: str, value: Value) -> list[str]:
    """The key's lines, without line ends."""
    if not isinstance(value, list):
        return _lead(f"{key}: ", value, indent=4)
    if not value:
        return [f"{key}: []"]
    return [f"{key}:", *(line for item in value for line in _lead("    - ", item, indent=6))]


def _lead(prefix: str, value: Value, indent: int) -> list[str]:
    if not (isinstance(value, str) and "\n" in value and _fits_block(value)):
        return [prefix + emit_scalar(value)]
    hint = "4" if value[0] in " \n" else ""
    chomping = "-" if not value.endswith("\n") else "+" if value.endswith("\n\n") or value == "\n" else ""
    lines = value.removesuffix("\n").split("\n")
    return [f"{prefix}|{hint}{chomping}", *(" " * indent + line if line else "" for line in lines)]


def _fits_block(text: str) -> bool:
    return not (" \n" in text or text.endswith(" ") or _UNPRINTABLE.search(text))


def emit_scalar(value: Value) -> str:
    """On one line."""
    if isinstance(value, str):
        if typed(value) != value or "\t" in value or "\n" in value or _UNPRINTABLE.search(value):
            return double_quoted(value)
        return single_quoted(value) if _NEEDS_QUOTES.search(value) else value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return plain_float(value)
    if isinstance(value, Time):
        return f"{value.date}T{value.clock}{value.zone}"
    if isinstance(value, int):
        return str(value)
    raise ValueError(f"no owned key takes the value {value!r}")


def single_quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def double_quoted(text: str) -> str:
    return '"' + "".join(map(_escaped, text)) + '"'


def _escaped(char: str) -> str:
    if char in _ESCAPES:
        return _ESCAPES[char]
    if not _UNPRINTABLE.match(char):
        return char
    code = ord(char)
    return f"\\x{code:02X}" if code < 0x100 else f"\\u{code:04X}" if code < 0x10000 else f"\\U{code:08X}"
