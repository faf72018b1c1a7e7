"""No input makes a reader raise, and every span slices back to its text."""

import contextlib
import os

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kbcheck.index.batches import terms_within
from kbcheck.index.link_excerpts import link_excerpt, may_name, words_of
from kbcheck.kb import log
from kbcheck.kb.globs import matches_leniently
from kbcheck.kb.review import read_reviews
from kbcheck.kb.settings import read_settings
from kbcheck.pages.document import Document, ParseSettings
from kbcheck.pages.link_reader import link_parts
from kbcheck.pages.names import Names, link_name, names_of
from kbcheck.pages.parsing import record_of
from kbcheck.pages.policy import POLICIES
from kbcheck.pages.record import WIKILINK, decode_record, decode_scan, encode_json
from kbcheck.pages.scanning import scan_page, word_signature
from kbcheck.rules.registry import RULES
from kbcheck.text.chars import fold
from kbcheck.text.decoding import read_text
from kbcheck.text.nodes import YamlError
from kbcheck.text.readers import yaml_reader
from kbcheck.text.readers.flat_yaml import read_flat
from kbcheck.text.spans import line_starts, offsets
from kbcheck.text.terms import Dictionary, term_key, tokens_of
from tests.kb.kb_model import matches_strictly
from tests.support import BAD_IBAN

often = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", "150")))

TERMS = ["fog net", "Größe", "C++", ".NET", "RH", "水槽", "a-b c", "हिन्दी", "İzmir"]
KEYS = [term_key(term) for term in TERMS]
SPACING = ["\n", "\n", "\n\n", "\r\n", "\r", " ", " ", "    ", "\t", "\xa0", "\u2028", "\x85"]
ODD = ["\0", "\x1b", "\ufeff", "é", "e\u0301", "Gro\u0308ße", "😀", "İ", "Σ", "\udce9", "\\", "%", "%41"]
MARKUP = [
    *"[]()|#!`*_<>$^-=~:\"'",
    "[[",
    "]]",
    "](",
    "[[a]]",
    "[[b#c|d]]",
    "[e](f g.md)",
    "]: ",
    "<a href=",
    "<img src='a.png'>",
    "\n[a]: b.md",
    "\n===",
    "{% highlight %}",
    "{% endhighlight %}",
    "\n<<<<<<< a\n",
    "```",
    "~~~",
    "<!--",
    "-->",
    "%%",
    "$$",
    "|---|",
    "---",
    "# ",
    "> ",
    "- ",
    "https://",
    "a@b.c",
    f"IBAN {BAD_IBAN}",
]
YAML = [
    *"[]{},:?#&*!|>'\"%@-~",
    ": ",
    "- ",
    "\n- ",
    "\n  - ",
    "\nk: ",
    "\nj:",
    "title: ",
    "\naliases: ",
    "\nrelated: ",
    "\nsources: ",
    "\nupdated: ",
    "\ndepth: ",
    "\nkbcheck-ignore: ",
    "a",
    "b c",
    "1",
    "0x1F",
    "1e999",
    ".inf",
    "null",
    "2026-02-03",
    "T1:2:3Z",
    "&x ",
    "*x",
    "<<: ",
    "!!int ",
    "!!binary ",
    "[[a]]",
    "'[[b]]'",
    '"\\u00e9"',
    '"\\ud83c"',
    "h://x?y",
    "...",
    " #",
]
ROW = [
    *'{}[]",:',
    '{"path":"a"',
    '"banks":',
    '"PATH":',
    "null",
    "1e999",
    "NaN",
    '"\\ud800"',
    "}\n",
    "<<<<<<< a\n",
    "=======\n",
    ">>>>>>> b\n",
]


def soup(*pools, size=25):
    """Pieces strung together. Drawing bytes to pick them is many times quicker than drawing each."""
    pieces = [piece for pool in pools for piece in pool]
    return st.binary(max_size=size).map(lambda picks: "".join(pieces[pick % len(pieces)] for pick in picks))


def as_bytes(text):
    return text.encode("utf-8", "surrogateescape")


bodies = soup(MARKUP, SPACING, ODD, TERMS, size=40)
blocks = soup(YAML, YAML, SPACING, ODD).map(lambda text: f"---\nk: {text}\n---\n")
documents = st.one_of(
    st.tuples(st.just("") | blocks, bodies).map("".join).map(as_bytes), st.binary(max_size=60)
)
LINE_STARTS = [
    "\na: ",
    "\nb:",
    "\nc: [",
    "\nnull: ",
    "\ntrue: ",
    "\n- ",
    "\n  - ",
    "\n  ",
    "\n# ",
    "]\n",
    " \r\n",
]
flat_blocks = soup(LINE_STARTS * 6, [" ", "é", "a", "b", "''", ", "] * 8, YAML, size=9).map(
    lambda text: f"k:{text}\n"
)


@often
@given(documents, st.sampled_from(sorted(POLICIES)))
@example(b"[[[b#c|d]]", "kb")
@example(b"[[a<!--\n-->]]", "wiki")
@example(b"---\nrelated: a%41\n---\n", "kb")
@example(b'---\nsources: ?"\\ud83c"\n  - ...@\\\n---\n[[$$ ([- \x1b\r\n$$]]', "kb")
def test_documents(data, layout):
    document = Document(
        data,
        "wiki/concepts/a.md",
        "article",
        ParseSettings(policy=POLICIES[layout], checks=tuple(RULES.values())),
    )
    record, page = record_of(document), None if document.error else document.markdown
    assert decode_record(encode_json(record)) == record
    if page is None:
        assert "unreadable" in record.flaws
        return
    text = read_text(data)
    starts = line_starts(text)

    def sliced(span):
        return text[slice(*offsets(starts, span))]

    for link in record.links:
        assert may_name(link_excerpt(data), words_of(link_name(link)))
        if not link.key:
            parts = link_parts(text, *offsets(starts, link.span), link)
            assert [text[slice(*part)] for part in parts] == [link.target, link.fragment]
            assert (
                link.form != WIKILINK or sliced(link.span).lstrip("!")[:2] + sliced(link.span)[-2:] == "[[]]"
            )
    for flaws in record.flaws.values():
        assert all(flaw.span[0] < len(starts) for flaw in flaws)
    for flaw in record.flaws.get("invalid-fact", ()):
        assert sliced(flaw.span) == flaw.subject
    scan = scan_page(page, Dictionary(KEYS))
    assert decode_scan(encode_json(scan)) == scan
    for key, mentions in scan.items():
        assert [sliced(mention.span) for mention in mentions] == [mention.text for mention in mentions]
        assert key in terms_within(fold(text), KEYS)
        assert set(word_signature(" ".join(tokens_of(key)))) <= set(word_signature(text))


def described(pairs):
    def describe(node):
        return (
            repr(node.value),
            node.written,
            node.start,
            node.end,
            node.style,
            node.items and list(map(describe, node.items)),
        )

    return {key: list(map(describe, pair)) for key, pair in pairs.items()}


@settings(often, max_examples=often.max_examples * 4)
@given(flat_blocks, st.booleans())
@example("a: [b c, 'd''e', \"f\", h://x]  \nb:\n- x: y\n", True)
@example("a:\n\n  - 1\n# c\n  - '[[x]]'\r\nb: 2026-01-02\nc:\nd: []\n", False)
def test_the_shortcut_for_flat_frontmatter_agrees_with_the_parser(yaml, like_kb):
    if (pairs := read_flat(yaml)) is not None and "\\ud83c" not in yaml:
        root = yaml_reader.read_yaml(yaml, like_kb=like_kb)
        assert described(pairs) == described(root.pairs if root else {})


def test_the_shortcut_takes_what_kb_and_obsidian_write():
    yaml = "title: \"A: b\"\ntags: [a, b]\nsources:\n- https://x.test/a\nrelated:\n    - '[[It''s]]'\ndepth: 2.5\n"
    assert read_flat(yaml)["related"][1].value == ["[[It's]]"]


@pytest.mark.parametrize("like_kb", [False, True])
@given(yaml=blocks)
def test_without_the_c_parser(yaml, like_kb):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(yaml_reader, "_c_events", lambda _: None)
        assert yaml_reader.read_yaml("a: {b: [1, 'c']}\n", like_kb=like_kb).value == {"a": {"b": [1, "c"]}}
        with contextlib.suppress(YamlError):
            yaml_reader.read_yaml(yaml[4:-4], like_kb=like_kb)


@often
@given(soup(ROW, ROW, SPACING, ODD).map(as_bytes))
def test_logs(data):
    read_reviews(data, data)
    if (mended := log.repaired(data)) is not None:
        assert len(list(log.iter_rows(mended))) == len(list(log.read_rows(mended)))
    with contextlib.suppress(log.LogError):
        rows = log.latest_rows(data)
        assert len(log.latest_rows(log.plan_append(b"", rows.values())[1])) <= len(rows)


@often
@given(
    soup(
        YAML,
        SPACING,
        ODD,
        [
            "contract:",
            "\n  core: ",
            "\ndecisions:",
            "\n  exclude: ",
            "\n  thresholds: ",
            "\nvocabulary_draft: ",
        ],
    )
)
def test_settings(text):
    read = read_settings(as_bytes(text))
    assert not (read.error and (read.contract_hash or read.exclude))


@often
@given(soup(list("ab/*?[]^-\\."), size=8), soup(list("ab/-."), size=5))
def test_a_strict_match_is_a_lenient_one(glob, path):
    if matches_strictly(glob, path) and path == path.strip("/") and not path.startswith("./"):
        assert matches_leniently(glob, path)


@often
@given(
    soup(
        ["abc", "ABC", "é", "\u212a", "/x", "/abc", " ", "#", ".md", ".png", ".html", "\nabc", "\n"], size=14
    )
)
@example("abcabc/abc\nabc .md")
def test_the_index_of_names_has_each_name_of_each_file(lines):
    paths = sorted(set(filter(None, lines.split("\n"))))
    names = Names(paths)
    assert set(names.all()) == {name for path in paths for name in names_of(path)}
    for name in {"abc", *names.all()}:
        assert list(names.get(name)) == [path for path in paths if name in names_of(path)]


def test_the_faster_automaton_for_long_jobs_finds_the_same():
    text = "A fog net, a fog  net and C++; no fogs. "
    dictionary = Dictionary([term_key("fog net"), term_key("C++")])
    first = list(dictionary.find(text, text.lower()))
    later = list(dictionary.find(text * 500, text.lower() * 500))
    assert [text[start:end] for start, end, _ in first] == ["fog net", "fog  net", "C++"]
    assert (later[:3], len(later)) == (first, 1500)
