"""What other tools' settings say about their pages. They are read as text or data, and never run."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from kbcheck.config import read_toml
from kbcheck.errors import KbcheckError
from kbcheck.text.decoding import UnreadableError, decode, read_strict_text
from kbcheck.text.nodes import Node, YamlError
from kbcheck.text.patterns import pattern

Said = dict[str, Any]
"""JSON values under any of `roots`, `more_roots`, `names`, `ignored`, `options`, `entries`, `folders`,
`templates`, `manuals`, `is_tools`, `is_foreign`, `has_wikilinks` and `problem`."""

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`]*+`"""
_SCRIPT_COMMENT = pattern(rf"({_STRING})|//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)")
_EDN_COMMENT = pattern(r'("(?:[^"\\]|\\.)*+")|;[^\n]*')
_QUARTZ_FOLDER = pattern(r"quartz build[^\"&]{0,200}? (?:-d|--directory)[ =]([\w./-]+)")
# From this release, a name that several pages have reaches the nearest.
_NEWER_QUARTZ = pattern(r'"@quartz-community/utils"\s*:\s*"[\^~>=]*(?:1\.(?:[3-9]|\d\d)|[2-9])')
_WIKILINK_PLUGIN = pattern(r"(?i)wiki-?_?links?|roamlinks|ezlinks|obsidian|pub-obsidian")
_PYTHON_TAG = pattern(r"!!python/[\w/:.]+")
_KB_ONLY_KEYS = {"contract", "contract_draft", "vocabulary_draft", "decisions"}
_KB_KEYS = {*_KB_ONLY_KEYS, "slug", "title", "domain", "mode"}
_GLOB_PART = pattern(r"\*\*/|\*\*|.")
_GLOB_MEANINGS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def read_tool_settings(tool: str, path: str, data: bytes) -> Said:
    if tool in ("kb", "git"):
        return _kb(decode(data)) if tool == "kb" else _git(decode(data))
    try:
        return _READERS[tool](path, read_strict_text(data)) if tool in _READERS else {}
    except UnreadableError as error:
        problem = f"{path}:{error.line}: {error}"
    except KbcheckError as error:
        problem = str(error)
    except (AttributeError, TypeError, KeyError):
        problem = f"{path}: a setting has the wrong type of value"
    return {"problem": f"{problem}; {tool}'s defaults are used"}


def settings_data(path: str, text: str) -> dict[str, Any]:
    try:
        if path.endswith(".toml"):
            value: Any = read_toml(text.encode(), path)[1]
        elif path.endswith(".json"):
            value = json.loads(text.strip() or "{}")
        else:
            from kbcheck.text.readers.yaml_reader import read_yaml

            value = (
                _plain(read_yaml(_PYTHON_TAG.sub(lambda tag: " " * len(tag[0]), text), like_kb=False)) or {}
            )
    except json.JSONDecodeError as error:
        raise KbcheckError(f"{path}:{error.lineno}: not valid JSON: {error.msg}") from None
    except YamlError as error:
        line = text.count("\n", 0, error.offset) + 1
        raise KbcheckError(f"{path}:{line}: not valid YAML: {error}") from None
    except (RecursionError, ValueError):
        raise KbcheckError(f"{path}:1: a value is too long or nests too deeply") from None
    if not isinstance(value, dict):
        raise KbcheckError(f"{path}:1: it must hold keys with values")
    return value


def _plain(node: Node | None) -> Any:
    """The node as dictionaries, lists and strings. Scalars stay as written, so `2024` is no number."""
    if node is None or node.value is None:
        return None
    if node.pairs is not None:
        return {key: _plain(value) for key, (_, value) in node.pairs.items()}
    return node.written if node.items is None else list(map(_plain, node.items))


def _texts(value: Any) -> Iterator[str]:
    """Every string in a value, at any depth, but not the keys."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)


def _under(key: str, value: Any) -> Iterator[Any]:
    """The values of a key in any case, at any depth."""
    if isinstance(value, dict):
        for name, item in value.items():
            yield from [item] if name.lower() == key else _under(key, item)
    elif isinstance(value, list):
        for item in value:
            yield from _under(key, item)


def without_comments(script: str) -> str:
    return _SCRIPT_COMMENT.sub(lambda found: found[1] or "", script)


def _literals(script: str) -> list[str]:
    return [found[1:-1] for found in re.findall(_STRING, script)]


def _assigned(key: str, script: str) -> list[str]:
    """The string literals that a script gives to a key."""
    return [found[1:-1] for found in re.findall(rf"""\b{key}["']?\s*:\s*({_STRING})""", script)]


def _listed(key: str, script: str) -> list[str]:
    found = re.search(rf"""{key}["']?[\s:]*\[((?:{_STRING}|[^]"'`])*+)\]""", script)
    return _literals(found[1]) if found else []


def _glob(glob: str, start: str = "") -> str:
    """A regular expression for what a glob names, and all that lies under it."""
    parts = _GLOB_PART.findall(glob.removeprefix("./").strip("/"))
    return start + "".join(_GLOB_MEANINGS.get(part) or re.escape(part) for part in parts) + r"(?:/|\Z)"


def _globs(globs: list[str]) -> list[str]:
    return [_glob(glob) for glob in globs if glob.strip("./") and not glob.startswith("!")]


def _kb(text: str) -> Said:
    """Tells whose `topic.yaml` this is by its keys alone, so that a broken one is still known."""
    keys = set(re.findall(r"""(?m)^[{"']*(\w+)["']? *:""", text))
    is_okf = bool(re.search(r"""(?m)^mode: *["']?okf\b""", text))
    is_kbs = is_okf or bool(keys & _KB_ONLY_KEYS) or keys >= {"slug", "domain"}
    return {"is_tools": is_kbs, "is_foreign": len(keys - _KB_KEYS) > len(keys & _KB_KEYS)}


def _git(text: str) -> Said:
    """The vaults whose settings folder a `.gitignore` names, and the hidden names in its own folder."""
    lines = [line.strip().lstrip("!/") for line in text.splitlines() if not line.startswith("#")]
    starts = [line.partition(".obsidian")[0] for line in lines if ".obsidian" in line]
    return {
        "roots": sorted({"" if "*" in start else start for start in starts}),
        "hidden": sorted({line.partition("/")[0] for line in lines if line.startswith(".")}),
    }


def _obsidian(path: str, text: str) -> Said:
    data = settings_data(path, text)
    if not path.endswith("app.json"):
        folder = (data.get("folder") or data.get("templates_folder") or "").strip("/")
        return {"templates": [folder] if folder else []}
    said: Said = {"ignored": [], "options": {}}
    for one in filter(str.strip, data.get("userIgnoreFilters") or ()):
        is_expression = len(one) > 2 and one[0] == one[-1] == "/"
        expression = f"(?i).*?(?:{one[1:-1]})" if is_expression else f"(?i){re.escape(one)}"
        try:
            re.compile(expression)
        except (re.error, OverflowError, RecursionError):
            said["problem"] = f"{path}: the filter {one} is not understood, and hides nothing"
        else:
            said["ignored"].append(expression)
    for key in ("newLinkFormat", "useMarkdownLinks"):
        if key in data:
            said["options"][key] = str(data[key]).lower()
    if folder := data.get("attachmentFolderPath"):
        said["options"]["attachments"] = str(folder)
    return said


def _quartz(path: str, text: str) -> Said:
    if path.endswith("path.ts"):
        # A site holds its own copy of Quartz 4, which many patch to ignore case as Obsidian does.
        return {"options": {"case": "ignored"} if "LowerCase()" in text else {}}
    if path.endswith("package.json"):
        built = _QUARTZ_FOLDER.findall(text)
        # Every copy of Quartz comes with its manual, and a script that builds it.
        return {
            "more_roots": [one for one in built if one != "docs"],
            "manuals": [one for one in built if one == "docs"],
            "options": {"ranks": "true"} if _NEWER_QUARTZ.search(text) else {},
        }
    if path.endswith(".yaml"):
        data = settings_data(path, text)
        ignored = list(_texts(list(_under("ignorepatterns", data))))
        resolution = list(_texts(list(_under("markdownlinkresolution", data))))
    else:
        script = without_comments(text)
        ignored, resolution = _listed("ignorePatterns", script), _assigned("markdownLinkResolution", script)
    options = {
        "markdownLinkResolution": resolution[0] if resolution else "absolute",
        "version": "5" if path.endswith(".yaml") else "4",
    }
    return {"ignored": _globs(ignored), "options": options}


def _logseq(path: str, text: str) -> Said:
    text = _EDN_COMMENT.sub(lambda found: found[1] or "", text)
    pages, journals = (re.search(rf':{key}-directory\s+"([^"]+)"', text) for key in ("pages", "journals"))
    is_lowbar = re.search(r":file/name-format\s+:triple-lowbar", text)
    return {
        "roots": [pages[1] if pages else "pages", journals[1] if journals else "journals"],
        "ignored": _globs(_listed(":hidden", text)),
        "options": {"name-format": "triple-lowbar" if is_lowbar else "legacy"},
    }


def _dendron(path: str, text: str) -> Said:
    data = settings_data(path, text)
    names = {}
    for vault in (data.get("workspace") or data).get("vaults") or ():
        folder = "/".join(filter(None, (vault.get("workspace"), vault["fsPath"].rstrip("/"))))
        name = vault.get("name") or folder.rpartition("/")[2]
        names[name.strip()] = f"{folder}/notes" if vault.get("selfContained") == "true" else folder
    return {"roots": list(names.values()), "names": names}


def _foam(path: str, text: str) -> Said:
    return {"is_tools": '"foam.' in without_comments(text)}


def _own_slugs(setting: str, text: str) -> dict[str, str]:
    """The option for a site whose settings may change how headings get their ids."""
    return {"slugs": "own"} if re.search(setting, text) else {}


def _mkdocs(path: str, text: str) -> Said:
    data = settings_data(path, text)
    plugins = json.dumps([data.get("plugins"), data.get("markdown_extensions"), data.get("hooks")])
    excluded = [line.strip() for line in (data.get("exclude_docs") or "").splitlines()]
    entries = list(_texts(data.get("nav") or data.get("pages")))
    # Plugins write navigation of their own, and translated pages follow that of their originals.
    is_generated = (
        not entries or "INHERIT" in data or re.search(r"awesome-|literate-nav|i18n|\"blog", plugins)
    )
    return {
        "roots": list(_texts(data.get("docs_dir")))[-1:],
        "ignored": [
            _glob(line, "" if "/" in line.rstrip("/") else "(?:.*/)?")
            for line in excluded
            if line.strip("./") and not any(other.startswith("!") for other in excluded)
        ],
        "options": {
            "use_directory_urls": str(data.get("use_directory_urls", "true")).lower(),
            **({"hooks": "own"} if data.get("hooks") else {}),
            **_own_slugs('"(?:INHERIT|slugify|separator)"', json.dumps([*data, *_under("toc", data)])),
        },
        "entries": entries + list(_texts(list(_under("redirect_maps", data)))),
        "folders": [""] if is_generated else [],
        "has_wikilinks": bool(_WIKILINK_PLUGIN.search(plugins)),
    }


def _docusaurus(path: str, text: str) -> Said:
    script = without_comments(text)
    if "docusaurus.config." in path:
        return {
            "roots": _assigned("path", script),
            "entries": _assigned("(?:docId|to)", script),
            "folders": [] if "sidebarPath" in script else [""],
            "has_wikilinks": bool(re.search(r"remark-(?:wiki-?link|obsidian)", script)),
        }
    labels = set(_assigned("(?:label|type|title|description|className|href|dirName)", script))
    is_computed = re.search(r"\brequire\(|\.map\(|\$\{|^import (?!type)", script, re.MULTILINE)
    return {
        "entries": [one for one in _literals(script) if one not in labels] + _assigned("id", script),
        "folders": [""] if is_computed else _assigned("dirName", script),
    }


def _vitepress(path: str, text: str) -> Said:
    script = without_comments(text)
    is_computed = re.search(r"(?i)(?:generate|with|auto)_?sidebar|readdir|link:\s*[^\s\"']", script)
    return {
        "roots": _assigned("srcDir", script)[:1],
        "ignored": _globs(_listed("srcExclude", script)),
        "options": ({"rewrites": "true"} if re.search(r"\brewrites\b", script) else {})
        | _own_slugs("slugify", script),
        "entries": _assigned("link", script),
        "folders": [""] if is_computed else [],
        "has_wikilinks": bool(re.search(r"(?i)markdown-it-(?:wikilinks|obsidian|bi-directional)", script)),
    }


def _mdbook(path: str, text: str) -> Said:
    data = settings_data(path, text)
    commands = _texts(list(_under("command", data.get("preprocessor"))))
    return {
        "roots": list(_texts(data.get("book", data).get("src"))),
        "options": {"preprocessor": "own"} if any("mdbook-" not in one for one in commands) else {},
        "has_wikilinks": any(map(_WIKILINK_PLUGIN.search, data.get("preprocessor", ()))),
    }


def _hugo(path: str, text: str) -> Said:
    data = settings_data(path, text)
    mounts = [mount for mounts in _under("mounts", data) for mount in mounts]
    mounted = [mount["source"] for mount in mounts if mount.get("target", "").partition("/")[0] == "content"]
    return {
        "roots": list(_texts([*_under("contentdir", data), mounted])),
        "options": _own_slugs(r"(?i)auto(?:Heading)?IDType(?!\W+github(?!-))", text),
        "is_tools": any(key.lower() in ("baseurl", "languagecode", "contentdir", "theme") for key in data),
    }


def _jekyll(path: str, text: str) -> Said:
    data = settings_data(path, text)
    plugins = list(_texts([data.get("plugins"), data.get("gems")]))
    return {
        "roots": list(_texts(data.get("source"))),
        "has_wikilinks": any(map(_WIKILINK_PLUGIN.search, plugins)) or "use_html_extension" in data,
    }


_READERS: dict[str, Callable[[str, str], Said]] = {
    "obsidian": _obsidian,
    "quartz": _quartz,
    "logseq": _logseq,
    "dendron": _dendron,
    "foam": _foam,
    "mkdocs": _mkdocs,
    "docusaurus": _docusaurus,
    "vitepress": _vitepress,
    "mdbook": _mdbook,
    "hugo": _hugo,
    "jekyll": _jekyll,
}
