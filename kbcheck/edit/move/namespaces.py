"""The pages whose names Logseq makes of another's: `kiln/gas`, and `old [[kiln]] parts`."""

from kbcheck.system.paths import folder_of, is_markdown, without_page_ending
from kbcheck.text.chars import fold
from kbcheck.text.patterns import pattern
from kbcheck.vault.vault import Vault

_SEPARATOR = pattern(r"___|%2F")
_INNER_NAME = pattern(r"\[\[([^\[\]]*)\]\]")


def pages_named_after(vault: Vault, old: str, new: str) -> dict[str, str]:
    """The files that Logseq would rename together with `old`, each with its new path."""
    topic, name, new_name = vault.catalog.topic_of(old), _stem(old), _stem(new)
    if not (topic and topic.dialect_at(old) == "logseq" and _is_named_by_its_file(vault, old)):
        return {}
    renames = {}
    for path in vault.index(topic).documents():
        stem = own = _stem(path)
        if fold(own[: len(name)]) == fold(name) and _SEPARATOR.match(own, len(name)):
            stem = new_name + own[len(name) :]
        stem = _INNER_NAME.sub(
            lambda inner: f"[[{new_name}]]" if fold(inner[1]) == fold(name) else inner[0], stem
        )
        if stem != own and topic.dialect_at(path) == "logseq" and _is_named_by_its_file(vault, path):
            renames[path] = folder_of(path) + stem + path[len(without_page_ending(path)) :]
    return renames


def _stem(path: str) -> str:
    return without_page_ending(path.rpartition("/")[2])


def _is_named_by_its_file(vault: Vault, path: str) -> bool:
    """A `title::` property gives a page a name that no rename of its file changes."""
    return is_markdown(path) and b"title::" not in vault.tree.read_or_empty(path)
