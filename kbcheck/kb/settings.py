"""`topic.yaml`: the contract, its hash, and the decision settings."""

from typing import NamedTuple

from kbcheck.kb.globs import is_strictly_valid
from kbcheck.kb.hashes import go_string, text_hash
from kbcheck.text.chars import lower, trim
from kbcheck.text.decoding import UnreadableError, read_strict_text
from kbcheck.text.frontmatter import read_mapping
from kbcheck.text.nodes import Node, YamlError

_Pairs = dict[str, tuple[Node, Node]]


class Contract(NamedTuple):
    purpose: str = ""
    core: tuple[str, ...] = ()
    adjacent: tuple[str, ...] = ()
    collected_on_purpose: tuple[str, ...] = ()
    collected_on_purpose_paths: tuple[str, ...] = ()
    out_of_scope: tuple[str, ...] = ()

    @property
    def hashed_text(self) -> str:
        if not any(self):
            return ""
        members = [f'"purpose":{go_string(self.purpose)}']
        for name in self._fields[1:]:
            lines = getattr(self, name)
            if lines or name != "collected_on_purpose_paths":
                members.append(f'"{name}":[{",".join(map(go_string, lines))}]')
        return f"{{{','.join(members)}}}"

    @property
    def hash(self) -> str:
        return text_hash(self.hashed_text) if any(self) else ""

    @property
    def objection(self) -> str:
        """Why kb does not accept the contract; empty if it does."""
        if not self.purpose or not self.core:
            return f"it has no `{'core' if self.purpose else 'purpose'}`"
        excluded = set(map(lower, self.out_of_scope))
        for line in self.core + self.adjacent:
            if lower(line) in excluded:
                return f'"{line}" is both in and out of scope'
        for glob in self.collected_on_purpose_paths:
            if not is_strictly_valid(glob):
                return f"`{glob}` is not a valid glob"
        return ""


class Settings(NamedTuple):
    mode: str = "wiki"
    contract_hash: str = ""
    """The hash of the accepted contract; empty if there is none."""
    contract_objection: str = ""
    """Why a contract that is written is not accepted."""
    contract_line: int = 1
    draft_line: int = 0
    """Where a `contract_draft` that is not empty stands."""
    has_vocabulary_draft: bool = False
    relevance: str = ""
    exclude: tuple[str, ...] = ()
    error: str = ""
    error_line: int = 1

    @property
    def adopts_decisions(self) -> bool:
        return bool(self.contract_hash or self.draft_line or self.has_vocabulary_draft)


def read_settings(data: bytes) -> Settings:
    """Never raises: as in `kb lint`, a bad file gives empty settings and an error."""
    try:
        text = read_strict_text(data)
    except UnreadableError as error:
        return Settings(error=f"{error}; {error.remedy}", error_line=error.line)
    try:
        return _settings(text, read_mapping(text, like_kb=True))
    except YamlError as error:
        return Settings(
            error=str(error), error_line=text.count("\n", 0, min(error.offset, len(text) - 1)) + 1
        )


def read_contract(pairs: _Pairs, key: str) -> Contract:
    fields = _mapping(pairs, key)
    lists = (tuple(line for line, _ in _lines(fields, name)) for name in Contract._fields[1:])
    return Contract(_text(fields, "purpose"), *lists)


def _settings(text: str, pairs: _Pairs) -> Settings:
    def line_of(key: str) -> int:
        return text.count("\n", 0, pairs[key][0].start) + 1 if key in pairs else 1

    for key in ("slug", "title", "domain"):
        _text(pairs, key)
    contract = read_contract(pairs, "contract")
    decisions = _mapping(pairs, "decisions")
    for key in ("mode", "gates"):
        _choice(decisions, key, ("shadow", "apply"))
    for name, (_, node) in _mapping(decisions, "thresholds").items():
        number = 0 if node.value is None else node.value
        if isinstance(number, bool) or not isinstance(number, int | float) or not 0 <= number <= 1:
            raise YamlError(f"the threshold `{name}` must be a number from 0 to 1", node.start)
    exclude = _lines(decisions, "exclude")
    for glob, offset in exclude:
        if not is_strictly_valid(glob):
            raise YamlError(f"`{glob}` is not a valid glob (write it like `raw/private/**`)", offset)
    return Settings(
        mode=_choice(pairs, "mode", ("wiki", "okf")) or "wiki",
        contract_hash="" if contract.objection else contract.hash,
        contract_objection=contract.objection if any(contract) else "",
        contract_line=line_of("contract"),
        draft_line=line_of("contract_draft") if any(read_contract(pairs, "contract_draft")) else 0,
        has_vocabulary_draft=_has_vocabulary(pairs),
        relevance=_choice(decisions, "relevance", ("on", "off")),
        exclude=tuple(glob for glob, _ in exclude),
    )


def _has_vocabulary(pairs: _Pairs) -> bool:
    titles = []
    for item in _items(pairs, "vocabulary_draft"):
        if item.pairs is None and item.value is not None:
            raise YamlError("each item of `vocabulary_draft` must be a mapping", item.start)
        _text(item.pairs or {}, "criterion")
        titles.append(_text(item.pairs or {}, "title"))
    return any(titles)


def _present(pairs: _Pairs, key: str) -> Node | None:
    return pairs[key][1] if key in pairs and pairs[key][1].value is not None else None


def _mapping(pairs: _Pairs, key: str) -> _Pairs:
    node = _present(pairs, key)
    if node and node.pairs is None:
        raise YamlError(f"`{key}` must be a mapping", node.start)
    return node.pairs or {} if node else {}


def _items(pairs: _Pairs, key: str) -> list[Node]:
    node = _present(pairs, key)
    if node and node.items is None:
        raise YamlError(f"`{key}` must be a list", node.start)
    return node.items or [] if node else []


def _written(node: Node, what: str) -> str:
    if node.written is None:
        raise YamlError(f"{what} must be text (quote it if it holds `: `)", node.start)
    return "" if node.value is None else trim(node.written)


def _text(pairs: _Pairs, key: str) -> str:
    return _written(pairs[key][1], f"`{key}`") if key in pairs else ""


def _lines(pairs: _Pairs, key: str) -> list[tuple[str, int]]:
    return [
        (line, item.start) for item in _items(pairs, key) if (line := _written(item, f"each item of `{key}`"))
    ]


def _choice(pairs: _Pairs, key: str, choices: tuple[str, str]) -> str:
    word = lower(_text(pairs, key))
    if word and word not in choices:
        raise YamlError(
            f"`{key}` must be `{choices[0]}` or `{choices[1]}`, not `{word}`", pairs[key][1].start
        )
    return word
