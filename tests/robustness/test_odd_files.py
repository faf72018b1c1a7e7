"""Files as people save them: the clean file's findings, or a message that names the cause."""

import json
import os
import sys
import unicodedata

import pytest

from kbcheck.kb.log import STATE_LOG
from tests.support import BAD_IBAN, CONTRACT, article, source

PAGE = f"""---
title: Größe
aliases: [Maßstab]
related: ['[[gone-a]]']
---

## Über uns

| a | b |
|---|---|
| [[Café|x]] | [[Café#Crème]] |

```
[[in code]]
```

Un café noir, [[#Über uns]], IBAN {BAD_IBAN}, [[gone-b]]
"""
OTHERS = {
    "wiki/Café.md": "---\naliases: [café noir]\n---\n## Crème\nDu lait.\n",
    "wiki/Other.md": "Ein Maßstab. [[Café]]\n",
    "wiki/Third.md": "Ein café noir.\n",
}


def mixed_endings(text):
    lines = text.split("\n")[:-1]
    return "".join(
        line + ("\r", "\n", "\r\n")[number % 3 if line else 2] for number, line in enumerate(lines)
    )


HARMLESS = {
    "bom": lambda text: f"\ufeff{text}".encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom and crlf": lambda text: f"\ufeff{text}".replace("\n", "\r\n").encode(),
    "mixed": lambda text: mixed_endings(text).encode(),
    "lone cr": lambda text: text.replace("\n", "\r").encode(),
    "no final newline": lambda text: text.rstrip("\n").encode(),
    "trailing blank lines": lambda text: f"{text}\n \n".encode(),
}
FOREIGN = {
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 ": lambda text: text.encode("utf-16-le"),
    " UTF-16": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Latin-1": lambda text: text.encode("latin-1"),
    "Git LFS": lambda _: b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 120\n",
    "NUL": lambda text: text.encode()[:30] + bytes(500),
}
PAGE_ONLY = {
    "nfd": lambda text: unicodedata.normalize("NFD", text).encode(),
    "spaces after fences": lambda text: text.replace("---\n", "---  \n").encode(),
    "tab after fences": lambda text: text.replace("---\n", "---\t\n").encode(),
    "space before fences": lambda text: text.replace("---\n", " ---\n").encode(),
    "blank lines first": lambda text: f"\n\n{text}".encode(),
    "one nul": lambda text: text.replace("noir,", "noir,\0").encode(),
}


def outline(folder, shift=0):
    found = folder.found(None, "--ignore", "orphan,garbled-text", fields=("path", "rule", "subject", "line"))
    return [
        (unicodedata.normalize("NFC", f"{path} {rule} {subject}").lower(), line - shift * ("page" in path))
        for path, rule, subject, line in found
    ]


@pytest.mark.parametrize("variant", [*HARMLESS, *PAGE_ONLY])
def test_a_page(folder, variant):
    clean = outline(folder.write({**OTHERS, "wiki/page.md": PAGE}))
    assert len(clean) == 6
    folder.write({"wiki/page.md": (HARMLESS | PAGE_ONLY)[variant](PAGE)})
    assert outline(folder, shift=2 * (variant == "blank lines first")) == clean


@pytest.mark.parametrize(
    "rename", [lambda name: unicodedata.normalize("NFD", name), lambda name: name[:-2] + "MD"]
)
def test_file_names(folder, rename):
    files = {**OTHERS, "wiki/page.md": PAGE}
    clean = outline(folder.write(files))
    folder.write(dict.fromkeys(files)).write({rename(name): text for name, text in files.items()})
    assert outline(folder) == clean


@pytest.mark.parametrize("cause", FOREIGN)
def test_a_page_that_is_not_utf8_text_is_named_and_the_rest_is_checked(folder, cause):
    folder.write({"wiki/page.md": FOREIGN[cause](PAGE), "wiki/z.md": "[[gone]] [[page#Any]]\n"})
    (message,) = folder.found("unreadable", fields="message")
    assert ("Git LFS" if cause == "Git LFS" else "not UTF-8") in message
    assert folder.found(None, "--ignore", "orphan", fields="path").count("wiki/page.md") == 1
    assert ("wiki/z.md", "gone") in folder.found("dead-link")
    assert folder.run().code == 1


def kb_topic(folder):
    settings = CONTRACT.replace("bees", "bees in Köln")
    folder.write({"topic.yaml": settings, "raw/Köln.md": source("One.\nTwo.\n"), "raw/b.md": source("B.\n")})
    folder.write(
        {
            "wiki/concepts/Hive.md": article("Hive", "A box.\n"),
            "kbcheck.toml": '# Köln\nignore = [\n  "orphan",\n]\n',
        }
    )
    folder.judge("raw/Köln.md", "raw/b.md", "wiki/concepts/Hive.md").write({"raw/b.md": source("Edited.\n")})
    assert folder.found(None) == [("raw/b.md", None)]
    return folder


@pytest.mark.parametrize("variant", [*HARMLESS, *FOREIGN])
@pytest.mark.parametrize("name", ["topic.yaml", STATE_LOG, "kbcheck.toml"])
def test_settings_the_log_and_the_configuration(folder, name, variant):
    clean = kb_topic(folder).findings()
    result = folder.write({name: (HARMLESS | FOREIGN)[variant](folder.read(name))}).run("--format", "json")
    said = result.err or " ".join(
        one["message"] for one in json.loads(result.out)["findings"] if one["path"] == name
    )
    causes = {
        "bom": "byte order mark",
        "bom and crlf": "byte order mark",
        "mixed": "lone CR",
        "lone cr": "lone CR",
    }
    cause = (
        ({"Git LFS": variant, "NUL": "NUL"}.get(variant, "not UTF-8"))
        if variant in FOREIGN
        else causes.get(variant)
        if name == STATE_LOG
        else None
    )
    if cause:
        assert cause in said
    else:
        assert json.loads(result.out)["findings"] == clean


@pytest.mark.parametrize(
    ("variant", "rules"),
    [
        ("crlf", []),
        ("no final newline", ["stale-judgment"]),
        ("bom", ["hidden-frontmatter", "stale-judgment"]),
        ("lone cr", ["hidden-frontmatter", "stale-judgment"]),
        ("spaces after fences", ["hidden-frontmatter", "stale-judgment"]),
    ],
)
def test_hashes_follow_kb(folder, variant, rules):
    kb_topic(folder).write({"raw/Köln.md": (HARMLESS | PAGE_ONLY)[variant](folder.read("raw/Köln.md"))})
    assert sorted(folder.found(None, "raw/Köln.md", fields="rule")) == rules


@pytest.mark.parametrize(
    "environment",
    [
        {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"},
        {"PYTHONIOENCODING": "cp437"},
        {"PYTHONIOENCODING": "cp1252"},
    ],
)
@pytest.mark.parametrize("scope", [[], ["--staged"], ["wiki/Пчела.md"]])
def test_a_legacy_locale_or_console(repo, environment, scope):
    repo.stage({"wiki/Пчела.md": "日本語 [[Улей]] [[Café]]\n", "wiki/Café.md": "[[Пчела]]\n"})
    out, err = repo.spawn("--format", "json", *scope, env=environment).communicate()
    assert (json.loads(out)["findings"], err) == (repo.findings(), b"")
    text = repo.spawn(*scope, env=environment)
    out, err = text.communicate()
    assert (text.returncode, err) == (1, b"")
    assert b"error dead-link" in out


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_names_that_are_not_utf8_or_hold_control_characters(repo):
    repo.stage({os.fsdecode(b"wiki/caf\xe9.md"): "[[a]]\n", "wiki/two\nlines\t.md": "[[b]]\n"})
    for scope in ([], [], ["--staged"]):
        out = repo.run(*scope, "--select", "dead-link", "--format", "concise", "--quiet").out
        assert [line.partition(":")[0] for line in out.splitlines()] == [
            "wiki/caf\\xe9.md",
            "wiki/two\\nlines .md",
        ]
