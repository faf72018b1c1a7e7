"""YAML scalars typed as go-yaml v3 types them, which is neither YAML 1.1 nor 1.2."""

from typing import NamedTuple, TypeAlias

from kbcheck.text.chars import trim
from kbcheck.text.patterns import pattern


class Time(NamedTuple):
    date: str
    clock: str = "00:00:00"
    """With its fraction, if that is not zero."""
    zone: str = "Z"


Value: TypeAlias = "bool | int | float | str | Time | list[Value] | dict[str, Value] | None"

_INFINITY = float("inf")
WORDS: dict[str, Value] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys((".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF"), _INFINITY),
    **dict.fromkeys(("-.inf", "-.Inf", "-.INF"), -_INFINITY),
    **dict.fromkeys((".nan", ".NaN", ".NAN"), float("nan")),
}
_CLOCK = r"([0-9]{1,2}):([0-9]{1,2}):([0-9]{1,2})(?:\.([0-9]+))?"
_DATE = pattern(r"([0-9]{4})-([0-9]{1,2})-([0-9]{1,2})")
_TIME_OF_DAY = pattern(rf"([Tt ]){_CLOCK}(Z|[-+][0-9]{{2}}:[0-9]{{2}})?")
_INTEGER = pattern(r"([-+]?)(?:0[xX]([0-9a-fA-F]+)|0[bB]([01]+)|0[oO]?([0-7]+)|(0|[1-9][0-9]*))")
_FLOAT = pattern(r"[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?")
_DAYS_IN_MONTH = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def typed(plain: str) -> Value:
    """The value of an unquoted scalar."""
    if plain in WORDS:
        return WORDS[plain]
    if plain[0] not in "0123456789+-.":
        return plain
    if time := parse_time(plain):
        return time
    number = _number(plain.replace("_", ""))
    return plain if number is None else number


def parse_time(text: str) -> Time | None:
    day = _DATE.match(text)
    if not day or not _is_day(int(day[1]), int(day[2]), int(day[3])):
        return None
    date = f"{day[1]}-{day[2]:0>2}-{day[3]:0>2}"
    if day.end() == len(text):
        return Time(date)
    rest = _TIME_OF_DAY.fullmatch(text, day.end())
    if not rest:
        return None
    separator, hour, minute, second, fraction, zone = rest.groups()
    if (separator == " ") == bool(zone) or int(hour) > 23 or int(minute) > 59 or int(second) > 59:
        return None
    if zone and zone != "Z" and (int(zone[1:3]) > 24 or int(zone[4:]) > 60):
        return None
    clock = f"{hour:0>2}:{minute:0>2}:{second:0>2}"
    if fraction := (fraction or "")[:9].rstrip("0"):
        clock += f".{fraction}"
    return Time(date, clock, zone if zone and zone[1:] != "00:00" else "Z")


def _is_day(year: int, month: int, day: int) -> bool:
    leap_day = month == 2 and year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    return 1 <= month <= 12 and 1 <= day <= _DAYS_IN_MONTH[month - 1] + leap_day


def _number(text: str) -> int | float | None:
    if whole := _INTEGER.fullmatch(text):
        assert whole.lastindex
        digits = whole[whole.lastindex].lstrip("0") or "0"
        if len(digits) <= 64:
            value = int(whole[1] + digits, (16, 2, 8, 10)[whole.lastindex - 2])
            if -(1 << 63) <= value < 1 << 64:
                return value
    if _FLOAT.fullmatch(text) and abs(real := float(text)) != _INFINITY:
        return real
    return None


def plain_float(number: float) -> str:
    """The shortest digits that read back as the number, with no exponent and no `.0`."""
    if number != number:
        return "NaN"
    if abs(number) == _INFINITY:
        return "+Inf" if number > 0 else "-Inf"
    text = repr(number)
    if "e" in text:
        from decimal import Decimal

        text = format(Decimal(text), "f")
    return text.removesuffix(".0")


def printed(value: Value) -> str:
    """The value as Go's `%v` prints it."""
    if isinstance(value, str):
        return value
    if value is None:
        return "<nil>"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        exponent = int(f"{value:e}".partition("e")[2] or 0)
        return plain_float(value) if -4 <= exponent < 21 else repr(value)
    if isinstance(value, Time):
        offset = "+0000" if value.zone == "Z" else value.zone.replace(":", "")
        return f"{value.date} {value.clock} {offset} {'UTC' if value.zone == 'Z' else offset}"
    if isinstance(value, list):
        return f"[{' '.join(map(printed, value))}]"
    if isinstance(value, dict):
        return f"map[{' '.join(f'{key}:{printed(value[key])}' for key in sorted(value))}]"
    return str(value)


def text_of(value: Value) -> str:
    return "" if value is None else trim(printed(value))


def string_list(value: Value) -> list[str] | None:
    """The value if it is a list of nothing but strings."""
    if not isinstance(value, list):
        return None
    strings = [item for item in value if isinstance(item, str)]
    return strings if len(strings) == len(value) else None


def list_of(value: Value) -> list[str]:
    """The value as trimmed strings. A string is one item, and one item that is not a string empties the list."""
    items = [value] if isinstance(value, str) else string_list(value) or []
    return [trimmed for item in items if (trimmed := trim(item))]
