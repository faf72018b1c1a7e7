"""kb's body and value hashes, and the JSON dialect that they are taken over."""

from hashlib import sha256
from json.encoder import encode_basestring

from kbcheck.text.chars import trim
from kbcheck.text.decoding import encode
from kbcheck.text.scalars import Time, Value, plain_float

UNMATCHABLE = "unmatchable"
"""Stands for the hash of a collection that holds an infinity or NaN, where kb hashes a Go debug dump."""


def go_string(text: str) -> str:
    quoted = encode_basestring(text)
    if "&" in quoted or "<" in quoted or ">" in quoted or not quoted.isascii():
        for char in "<>&\u2028\u2029":
            quoted = quoted.replace(char, f"\\u{ord(char):04x}") if char in quoted else quoted
    return quoted


def text_hash(text: str) -> str:
    return sha256(encode(text)).hexdigest()


def body_hash(body: bytes) -> str:
    return sha256(body.replace(b"\r\n", b"\n") if b"\r" in body else body).hexdigest()


def hashed_text(value: Value, *, nested: bool = False) -> str:
    if isinstance(value, str):
        return go_string(trim(value))
    if isinstance(value, list):
        return f"[{','.join([hashed_text(item, nested=True) for item in value])}]"
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, float):
        digits = plain_float(value)
        if nested and not digits[-1].isdigit():
            raise OverflowError(digits)
        return digits
    if isinstance(value, Time):
        return f'"{value.date}"' if value.clock == "00:00:00" else f'"{value.date}T{value.clock}{value.zone}"'
    members = (f"{go_string(key)}:{hashed_text(value[key], nested=True)}" for key in sorted(value))
    return f"{{{','.join(members)}}}"


def value_hash(value: Value) -> str:
    try:
        return text_hash(hashed_text(value))
    except OverflowError:
        return UNMATCHABLE
