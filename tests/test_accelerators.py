"""Native packages make kbcheck faster, and change no result."""

import os
import random
import re
import sys
import tomllib
from importlib import import_module, metadata

import pytest
from packaging.requirements import Requirement

from kbcheck.search.languages import STEMMER_NAMES
from kbcheck.text.literals import finder
from kbcheck.text.nodes import YamlError
from kbcheck.text.readers import yaml_reader
from tests.support import GOLDEN, PROJECT

ACCELERATORS = {"pyahocorasick": "ahocorasick", "PyStemmer": "Stemmer", "ruamel.yaml.clib": "_ruamel_yaml"}
VALIDATOR = "corvus-json-schema"
DEPENDENCIES = [
    Requirement(line)
    for line in tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
]
FRONTMATTERS = (
    "title: A b\ntags: [x, y]\n",
    'a:\n  - one\n  - "two"\nb: {k: v}\n',
    "a: |\n  text\n  more\nb: 1\n",
    "a: 'it'\nb:\n  c: d e\n  f: [[G h]]\n",
    "a: >-\n  x\n\n  y\nu: [https://a.test/c?d, e]\n",
    "a: one\n  two\nb:\nc: &x 1\nd: *x\n",
)
TYPOS = [*"\t\t\t:?#-[]{},\"'\\*&|>%@` \né😀", ": ", "\r\n", "- ", " #", "\n\t"]


@pytest.mark.parametrize(
    ("system", "machine", "python", "has_wheels"),
    [
        ("linux", "x86_64", "3.11", True),
        ("linux", "aarch64", "3.14", True),
        ("darwin", "arm64", "3.13", True),
        ("win32", "AMD64", "3.12", True),
        ("linux", "x86_64", "3.15", False),
        ("linux", "armv7l", "3.11", False),
        ("linux", "riscv64", "3.12", False),
        ("win32", "ARM64", "3.13", False),
        ("win32", "x86", "3.13", False),
        ("freebsd14", "amd64", "3.11", False),
    ],
)
def test_they_are_asked_for_only_where_they_have_wheels(system, machine, python, has_wheels):
    place = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    asked = {one.name for one in DEPENDENCIES if one.marker and one.marker.evaluate(place)}
    assert asked - {VALIDATOR} == (ACCELERATORS.keys() if has_wheels else set())
    assert (VALIDATOR in asked) == (machine not in ("armv7l", "riscv64") and system != "freebsd14")


def test_every_other_dependency_is_pure_python_and_so_are_its_own():
    waiting = [one for one in DEPENDENCIES if one.name not in (*ACCELERATORS, VALIDATOR)]
    while waiting:
        installed = metadata.distribution(waiting.pop().name)
        # wcwidth has a pure wheel beside the native ones that pip prefers.
        assert installed.name == "wcwidth" or "-none-any" in installed.read_text("WHEEL"), installed.name
        needs = map(Requirement, installed.requires or [])
        waiting += [one for one in needs if not one.marker or one.marker.evaluate({"extra": ""})]


@pytest.mark.parametrize(
    ("vault", "arguments"),
    [
        ("demo", ["--format", "json", "--no-cache"]),
        ("kb/topic", ["--format", "json", "--no-cache"]),
        ("kb/topic", ["search", "--format", "json", "--no-cache", "collecting droplets with nets"]),
    ],
)
def test_a_run_without_them_says_the_same(folder, tmp_path, vault, arguments):
    folder.copy(GOLDEN / vault)
    (tmp_path / "sitecustomize.py").write_text(
        f"import sys\nsys.modules.update(dict.fromkeys({list(ACCELERATORS.values())}))\n"
    )
    without = {"PYTHONPATH": os.pathsep.join([str(PROJECT), str(tmp_path)])}
    out, err = folder.spawn(*arguments, env=without).communicate()
    assert (out, err) == folder.spawn(*arguments).communicate()
    assert b'"path"' in out


@pytest.mark.parametrize("is_native", [True, False])
def test_literals_are_found_wherever_they_stand(is_native, monkeypatch):
    if not is_native:
        monkeypatch.setitem(sys.modules, "ahocorasick", None)
    chance = random.Random(1)
    for _ in range(100):
        text = "".join(chance.choices("ab é😀\0\udcff", k=40))
        literals = {
            "".join(chance.choices("ab é😀", k=chance.randint(1, 3))) for _ in range(chance.randrange(6))
        }
        expected = [
            (at + len(one) - 1, one) for one in literals for at in range(40) if text.startswith(one, at)
        ]
        assert sorted(finder(literals)(text)) == sorted(expected)


def test_both_stemmers_give_the_same_stems():
    native = pytest.importorskip("Stemmer")
    pages = " ".join(page.read_text("utf-8") for page in (PROJECT / "docs").glob("*.md"))
    words = sorted(set(re.findall(r"[^\W\d_]{6,}", pages.lower())))[::10]
    words += ["häusern", "générations", "configuraciones", "документами", "kirjoissa"]
    for language in STEMMER_NAMES.values():
        pure = getattr(import_module(f"snowballstemmer.{language}_stemmer"), f"{language.title()}Stemmer")()
        assert pure.stemWords(words) == native.Stemmer(language).stemWords(words)


def outline(node):
    inner = [*(node.items or []), *(part for pair in (node.pairs or {}).values() for part in pair)]
    return repr(node.value), node.start, node.end, node.style, [outline(one) for one in inner]


def reading(text, like_kb):
    try:
        root = yaml_reader.read_yaml(text, like_kb=like_kb)
    except YamlError as error:
        return str(error), error.offset
    return root and outline(root)


@pytest.mark.parametrize("like_kb", [True, False])
@pytest.mark.parametrize("frontmatter", FRONTMATTERS)
def test_both_yaml_parsers_read_a_typo_alike(frontmatter, like_kb, monkeypatch):
    pytest.importorskip("_ruamel_yaml")
    texts = [frontmatter[:at] + typo + frontmatter[at:] for at in range(len(frontmatter)) for typo in TYPOS]
    texts = random.Random(1).sample(texts, 300)
    native = {text: reading(text, like_kb) for text in texts}
    monkeypatch.setitem(sys.modules, "_ruamel_yaml", None)
    assert {text: reading(text, like_kb) for text in texts} == native
