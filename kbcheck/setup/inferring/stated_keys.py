"""What the text of a wiki's instructions says of the keys in its frontmatter."""

from collections import defaultdict
from collections.abc import Iterator, Set
from unicodedata import normalize

from kbcheck.text.patterns import pattern

_OPTIONAL = (
    r"(?:optional|opcional|opzional|optionnel|facultati|необязател|опциональн|可[选選]|選填|选填|任意|선택"
    r"|conditional|auto-?(?:populated|filled|updated|computed)|자동|自[动動])"
)
_REQUIRED = r"(?:required|mandatory|must|pflicht|obligat|obrigat|обязател|必填|必须|必須|필수)"
_STATUS = pattern(rf"(?i)({_OPTIONAL}|not required)|{_REQUIRED}")
_CONDITION = pattern(r"(?i)\b(?:if|when|only|omit|unless|may|or (?:empty|null|blank))\b")
_KEY = pattern(r"[\w-]+")
_DEFINITION = pattern(r"[-*>|`\s]*([\w-]+)[*`\s]*(?:[(（][^)）]*[)）]\s*)?(?:[:：|—–]| - )(.*)")
_EXAMPLE = pattern(r"`([\w-]+): *([^`\n]+)`")
_LIST_AFTER = pattern(rf"(?i){_OPTIONAL}[^:：.;|,)]{{0,30}}[:：]([^.;。；|]*)")
_KEYS_BEFORE = pattern(
    rf"(?i)(?<![\w-])([\w-]+)[*`]* ?(?:[(（]|[是为為] ?){_OPTIONAL}"
    rf"|(?:\A|[.;] )([^.;]{{1,200}}?) (?:is|are) {_OPTIONAL}"
)
_FRONTMATTER = pattern(r"(?m)^[ \t]*(?:---|```ya?ml)[ \t]*\n((?:(?![ \t]*(?:---|```)).*\n){1,60})")
_BLANK = pattern(r"""\s*(?:\[\s*\]|""|''|null|~)\s*(?:#.*)?""")
_RUNS_ON = pattern(r"(?m)\n[ \t#]*(?=\|.*[^|\s][ \t]*$)")
"""Before a line that goes on with a list of values. A table's row also ends with a bar."""
_ONE_OF = pattern(rf"(?i)(?:(?:must be )?one of|{_REQUIRED}\b)[:\s—–-]*")
_CHOICE = pattern(r"(?i)[|/、]|one of|`, | or ")
"""With bare commas, a list may be the tags of one page."""
_SEPARATOR = pattern(r"[|/、]|,(?: or\b)?| or ")
_VALUE = pattern(r"(?!etc\Z)\w[\w-]*(?: [\w-]+)?")
_WRAPPING = " \t`*\"'[]<>{}"
_ISO_DAY = pattern(
    r"(?i)[\s`\"'<]*(?:YYYY|\d{4})-(?:MM|\d\d)-(?:DD|\d\d)[\s`\"'>]*(?:#(?!.*(?:\bor\b|unknown)).*)?"
)
_DATE_FORM = pattern(r"(?i)YY|\d{4}|unknown")


class StatedKeys:
    def __init__(self, text: str) -> None:
        self._text = text = _RUNS_ON.sub(" ", normalize("NFC", text))
        self._said: dict[str, list[str]] = defaultdict(list)
        """By key: the rest of each line that starts with it, and of each `key: value` in a sentence."""
        for line in text.splitlines():
            if found := _DEFINITION.match(line):
                is_row = line.lstrip().startswith("|")
                self._said[found[1]].append(f"|{found[2]}" if is_row else found[2])
            for key, value in _EXAMPLE.findall(line):
                self._said[key].append(value)
        self._optional = set(_optional_keys(text))
        blocks = (
            {found[1]: found[2] for line in block.splitlines() if (found := _DEFINITION.match(line))}
            for block in _FRONTMATTER.findall(text)
        )
        self._templates = [block for block in blocks if "type" in block]

    def names(self, key: str) -> bool:
        return key in self._said or f"`{key}`" in self._text

    def is_optional(self, key: str, types: Set[str]) -> bool:
        """Whether a page of one of these types, or with none given of any type, may do without a value."""
        templates = (one for one in self._templates if not types or types & set(_KEY.findall(one["type"])))
        return (
            key in self._optional
            or any(map(_BLANK.fullmatch, self._said.get(key, ())))
            or any(key not in template for template in templates)
        )

    def values(self, key: str) -> tuple[str, ...]:
        """All that the key may hold. None are known unless a line lists them, and no line says anything else."""
        said = self._said.get(key, [])
        parts = [part.strip() for rest in said for part in _ONE_OF.sub("", rest).split("#") if part.strip()]
        lists = [[one.strip(_WRAPPING) for one in _SEPARATOR.split(part.removesuffix("."))] for part in parts]
        values = dict.fromkeys(value for one in lists for value in one)
        is_closed = any(map(_CHOICE.search, said)) and all(map(_VALUE.fullmatch, values))
        return tuple(values) if is_closed else ()

    def holds_a_day(self, key: str) -> bool | None:
        """Whether each form of a date that is given for the key is `YYYY-MM-DD`. None if none is given."""
        forms = list(filter(_DATE_FORM.search, self._said.get(key, ())))
        return all(map(_ISO_DAY.fullmatch, forms)) if forms else None


def _optional_keys(text: str) -> Iterator[str]:
    """The keys that are called optional or given a condition, among other words. A line overrules its heading."""
    is_under_optional = is_in_code = False
    for line in text.splitlines():
        statuses = [bool(found[1]) for found in _STATUS.finditer(line)]
        if line.lstrip().startswith("```"):
            is_in_code = not is_in_code
        elif line.startswith("#") and (statuses or not is_in_code):
            is_under_optional = bool(statuses) and all(statuses)
        elif (found := _DEFINITION.match(line)) and (
            (statuses[0] if statuses else is_under_optional) or _CONDITION.search(line)
        ):
            yield found[1]
        if any(statuses):
            for found in _LIST_AFTER.finditer(line):
                yield from _KEY.findall(_STATUS.split(found[1])[0])
            for found in _KEYS_BEFORE.finditer(line):
                yield from _KEY.findall(found[1] or _STATUS.split(found[2])[-1])
