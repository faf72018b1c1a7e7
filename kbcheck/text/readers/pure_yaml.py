"""`ruamel.yaml`'s Python parser, made to accept, place and word things as its C parser does.

The C parser is libyaml, from which kb's descends, and a finding must not depend on whether it is installed.
"""

import re
from collections.abc import Iterator
from string import ascii_letters, digits
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.parser import Parser
from ruamel.yaml.reader import Reader
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.scanner import Scanner, ScannerError
from ruamel.yaml.tokens import ValueToken

_BREAKS = "\r\n\x85\u2028\u2029"
_BLANKS = " \t"
_SEPARATORS = f"\0{_BLANKS}{_BREAKS}"
_NAME_CHARACTERS = f"{ascii_letters}{digits}_-"
_DIRECTIVE = "while scanning a directive"
_BLOCK_SCALAR = "while scanning a block scalar"
_PLAIN_SCALAR = "while scanning a plain scalar"

# The Python parser's way to put a problem, and libyaml's.
_WORDINGS = {
    r"found character .* that cannot start any token": "found character that cannot start any token",
    r"mapping (keys|values) are not allowed here": r"mapping \1 are not allowed in this context",
    r"sequence entries are not allowed here": "block sequence entries are not allowed in this context",
    r"expected the node content, .*": "did not find expected node content",
    r"expected (',' or '.'), .*": r"did not find expected \1",
    r"expected '(<document start>)', .*": r"did not find expected \1",
    r"found unknown escape character .*": "found unknown escape character",
    r"expected escape sequence of .*": "did not find expected hexdecimal number",
    r"found unexpected document separator": "found unexpected document indicator",
    r"found undefined tag handle .*": "found undefined tag handle",
}
_UNENDED = {
    "while parsing a block mapping": "did not find expected key",
    "while parsing a block collection": "did not find expected '-' indicator",
}


def events(text: str) -> Iterator[Any]:
    yaml = YAML(typ="safe", pure=True)
    yaml.Reader, yaml.Scanner, yaml.Parser, yaml.Resolver = _YamlReader, _Scanner, _Parser, _Resolver
    try:
        yield from yaml.parse(text)
    except MarkedYAMLError as error:
        error.problem = _UNENDED.get(error.context, error.problem or "")
        for ours, theirs in _WORDINGS.items():
            error.problem = re.sub(f"^{ours}$", theirs, error.problem)
        if error.context == "while scanning a double-quoted scalar":
            error.context = "while parsing a quoted scalar"
        raise


class _YamlReader(Reader):
    forward = Reader.forward_1_1


class _Resolver(VersionedResolver):
    processing_version = (1, 1)


class _Parser(Parser):
    """A missing value stands right after its colon, or inside brackets at what follows."""

    def parse_block_mapping_value(self) -> Any:
        colon = self.scanner.peek_token()
        event = super().parse_block_mapping_value()
        if isinstance(colon, ValueToken) and _is_missing(event):
            return self.process_empty_scalar(colon.end_mark)
        return event

    def parse_flow_mapping_value(self) -> Any:
        return self._at_next_token(super().parse_flow_mapping_value())

    def parse_flow_sequence_entry_mapping_value(self) -> Any:
        return self._at_next_token(super().parse_flow_sequence_entry_mapping_value())

    def _at_next_token(self, event: Any) -> Any:
        return (
            self.process_empty_scalar(self.scanner.peek_token().start_mark) if _is_missing(event) else event
        )


def _is_missing(event: Any) -> bool:
    return getattr(event, "value", None) == "" and not (event.style or event.anchor or event.ctag)


class _Scanner(Scanner):
    """Chiefly: a tab is a blank wherever it cannot be taken for indentation."""

    def _refuse(self, context: str, start: Any, problem: str) -> ScannerError:
        return ScannerError(context, start, problem, self.reader.get_mark())

    def _take(self, characters: str) -> str:
        taken = []
        while self.reader.peek() in characters:
            taken.append(self.reader.peek())
            self.reader.forward()
        return "".join(taken)

    def scan_to_next_token(self) -> None:
        super().scan_to_next_token()
        while self.reader.peek() == "\t" and not self.allow_simple_key:
            self._take(_BLANKS)
            super().scan_to_next_token()

    def scan_plain_spaces(self, indent: int, start_mark: Any) -> list[str]:
        blanks, breaks = self._take(_BLANKS), []
        while self.reader.peek() in _BREAKS:
            breaks.append(self.scan_line_break())
            self.allow_simple_key = True
            if self.reader.prefix(3) in ("---", "...") and self.reader.peek(3) in _SEPARATORS:
                return []
            self._take(" ")
            if self.reader.peek() == "\t" and self.reader.column < indent:
                raise self._refuse(
                    _PLAIN_SCALAR, start_mark, "found a tab character that violates indentation"
                )
            self._take(_BLANKS)
        if not breaks:
            return [blanks] if blanks else []
        return (breaks[1:] or [" "]) if breaks[0] == "\n" else breaks

    def scan_plain(self) -> Any:
        token = super().scan_plain()
        if self.flow_level and ":" in token.value:
            error = self._refuse(_PLAIN_SCALAR, token.start_mark, "found unexpected ':'")
            error.problem_mark.index = token.start_mark.index + token.value.index(":")
            raise error
        return token

    def scan_directive_name(self, start_mark: Any) -> str:
        name = self._take(_NAME_CHARACTERS)
        if not name:
            raise self._refuse(_DIRECTIVE, start_mark, "could not find expected directive name")
        if self.reader.peek() not in _SEPARATORS:
            raise self._refuse(_DIRECTIVE, start_mark, "found unexpected non-alphabetical character")
        if name not in ("YAML", "TAG"):
            raise self._refuse(_DIRECTIVE, start_mark, "found unknown directive name")
        return name

    def scan_anchor(self, token_class: Any) -> Any:
        start, kind = self.reader.get_mark(), "alias" if self.reader.peek() == "*" else "anchor"
        self.reader.forward()
        name = self._take(_NAME_CHARACTERS)
        if not name or self.reader.peek() not in f"{_SEPARATORS}?:,]}}%@`":
            problem = "did not find expected alphabetic or numeric character"
            raise self._refuse(f"while scanning an {kind}", start, problem)
        return token_class(name, start, self.reader.get_mark())

    def scan_block_scalar_indicators(self, start_mark: Any) -> tuple[bool | None, int | None]:
        header = re.match(r"[+-][1-9]?|[1-9][+-]?|", self.reader.prefix(2))[0]  # type: ignore[index]
        self.reader.forward(len(header))
        digit = header.strip("+-")
        if not digit and self.reader.peek() == "0":
            raise self._refuse(_BLOCK_SCALAR, start_mark, "found an indentation indicator equal to 0")
        self._take(_BLANKS)
        if self.reader.peek() not in f"#{_SEPARATORS}":
            raise self._refuse(_BLOCK_SCALAR, start_mark, "did not find expected comment or line break")
        return {"+": True, "-": False}.get(header.strip(digit)), int(digit) if digit else None

    def scan_block_scalar_indentation(self) -> tuple[list[str], int, Any]:
        return self._block_breaks(None)

    def scan_block_scalar_breaks(self, indent: int) -> tuple[list[str], Any]:
        breaks, _, end = self._block_breaks(indent)
        return breaks, end

    def _block_breaks(self, indent: int | None) -> tuple[list[str], int, Any]:
        """The empty lines ahead, the deepest indentation among them and the next, and where they end."""
        breaks: list[str] = []
        deepest, end = 0, self.reader.get_mark()
        while True:
            while (indent is None or self.reader.column < indent) and self.reader.peek() in _BLANKS:
                if self.reader.peek() == "\t":
                    problem = "found a tab character where an indentation space is expected"
                    raise self._refuse(_BLOCK_SCALAR, end, problem)
                self.reader.forward()
            deepest = max(deepest, self.reader.column)
            if self.reader.peek() not in _BREAKS:
                return breaks, deepest, end
            breaks.append(self.scan_line_break())
            end = self.reader.get_mark()
