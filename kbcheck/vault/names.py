"""Files by name. A link can reach only files that share its last segment, which all the indexes rely on."""

from collections.abc import Iterator

from kbcheck.text.chars import fold
from kbcheck.text.links import destination_path
from kbcheck.vault.paths import is_markdown
from kbcheck.vault.record import MARKDOWN, PLAIN, Link


def link_path(form: str, target: str) -> str:
    """The path that a link's target spells."""
    if form == MARKDOWN:
        target = destination_path(target if is_markdown(target) else target.partition("?")[0])
    elif form == PLAIN and "#" in target:
        target = target.partition("#")[0].rstrip() or target
    if "\\" in target or "\0" in target:
        return target.replace("\\", "/").replace("\0", "\ufffd")
    return target


def name_key(path: str) -> str:
    """The folded last segment, less `.md` or `.html`."""
    return fold(path.rstrip("/").rpartition("/")[2]).removesuffix(".md").removesuffix(".html")


def link_name(link: Link) -> str:
    return name_key(link_path(link.form, link.target))


def names_of(path: str) -> set[str]:
    """Also the name up to a `#`, where links cut it, and an attachment's name without its extension."""
    name = name_key(path)
    shorter = name.partition("#")[0].rstrip() if is_markdown(path) else name.rpartition(".")[0]
    return {name, shorter or name}


class Names:
    def __init__(self, paths: list[str]) -> None:
        # Folding one long string is several times quicker than folding each name.
        written = "\0".join([path[path.rfind("/") + 1 :] for path in paths]) + "\0"
        names = fold(written).replace(".md\0", "\0").replace(".html\0", "\0").split("\0")[:-1]
        self._one = dict(zip(names, paths, strict=True))
        self._more: dict[str, list[str]] = {}
        if len(self._one) < len(paths):
            for name, path in zip(names, paths, strict=True):
                if self._one[name] is not path:
                    self._more.setdefault(name, []).append(path)
        for name, path in zip(names, paths, strict=True):
            if "." in name or "#" in name:
                for other in names_of(path) - {name}:
                    self._more.setdefault(other, []).append(path)

    def get(self, name: str) -> list[str]:
        """Sorted."""
        one = [self._one[name]] if name in self._one else []
        return sorted(self._more[name] + one) if name in self._more else one

    def __iter__(self) -> Iterator[str]:
        return iter(self._one)
