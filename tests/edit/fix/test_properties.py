"""What is true of every fix, on generated topics.

PYTEST_DONT_REWRITE: the hook that pytest-golden needs explains each passing assertion, which is slow.
"""

from hypothesis import given, settings
from hypothesis import strategies as st

from kbcheck.kb import documents
from kbcheck.kb.hashes import body_hash, value_hash
from kbcheck.kb.log import STATE_LOG
from kbcheck.text.decoding import decode
from kbcheck.text.frontmatter import read_frontmatter
from kbcheck.text.links import flatten
from kbcheck.text.nodes import YamlError
from tests.edit.fix.vaults import SMOKER, UNSAFE, contents, identities, kb_topic, wiki
from tests.support import Repo, article, source

PROSE = st.sampled_from(
    [
        "a queen excluder",
        "the Smoker",
        "a hot tin",
        "[[Smoker]]",
        "[[Hot tin]]",
        "[[Hot tin|can]]",
        "[[Hot tin#Gone]]",
        "![[Hot tin]]",
        "[[Gone]]",
        "`Smoker`",
        "**queen excluder**",
        "蜂 🐝 e\u0301",
        "\n",
        "\n\n",
        "\n\n| a | b |\n|---|---|\n|",
        "|",
        "\n---\n",
        "\n```\n",
        "$",
    ]
)
BODIES = st.lists(PROSE, min_size=1, max_size=7).map(" ".join)
ITEMS = st.lists(st.sampled_from(["Smoker", "Hot tin", "Gone", "Queen excluder|grid"]), max_size=2)
LAYOUTS = [
    (":\n", "    - '[[{}]]'\n", ""),
    (": # mine\n", '- "[[{}]]" # too\n', ""),
    (": [", '"[[{}]]", ', "]\n"),
    (":\n", "  - [[{}]]\n", ""),
]


@st.composite
def keys(draw):
    text = draw(st.sampled_from(["", "summary: 蜂 [[Hot tin]].\n", "date: 2025-03-01 09:00:00\n# A note.\n"]))
    for key in draw(st.sampled_from([("related",), ("concepts", "related"), ("extends", "concepts"), ()])):
        opening, item, closing = draw(st.sampled_from(LAYOUTS))
        text += key + opening + "".join(map(item.format, draw(ITEMS))) + closing
    return text


PAGES = st.fixed_dictionaries(
    {
        "opening": st.sampled_from(["Lay a queen excluder.", "Text."]),
        "body": BODIES,
        "keys": keys(),
        "row": st.sampled_from(["old values", "user's", "kb's", "none"]),
        "since": st.sampled_from(["", "", "", "edited", "renamed", "locked", "broken", "BOM"]),
        "newline": st.sampled_from(["\n", "\r\n"]),
    }
)


def fill(folder, pages, layout):
    if layout == "wiki":
        wiki(folder, "Text.\n").write({"wiki/Smoker.md": "---\naliases: [Hot tin]\n---\n"})
    else:
        kb_topic(folder, "Text.\n").write({SMOKER: article("Smoker", "A tin.\n", "aliases: [Hot tin]\n")})
    for number, page in enumerate(pages):
        path = f"{'wiki' if layout == 'wiki' else 'raw'}/page{number}.md"
        text = source(f"{number}. {page['opening']} {page['body']}", page["keys"])
        folder.write({path: text})
        if layout == "kb" and page["row"] != "none":
            earlier = {"written_body": dict.fromkeys(("related", "concepts", "extends"), "earlier")}
            folder.judge(path, **{"user's": {"written": {}}, "old values": earlier}.get(page["row"], {}))
        text = {
            "edited": f"{text} More.",
            "locked": text.replace("\n", "\nlocked: true\n", 1),
            "broken": text.replace("\n", "\nnote: a: b\n", 1),
            "BOM": f"\ufeff{text}",
        }.get(page["since"], text)
        folder.write({path: None})
        name = path.replace("page", "moved") if page["since"] == "renamed" else path
        folder.write({name: text.replace("\n", page["newline"])})
    if layout == "undecided":
        folder.write({STATE_LOG: None})
        (folder / ".decisions").rmdir()


def row_of(rows, path, data):
    own, inherited = rows.get(path), rows.get(path.replace("moved", "page"))
    return own or (
        inherited if inherited and inherited.body_hash == body_hash(documents.body_of(data)) else None
    )


def currency(row, data):
    """For each judgment and value, whether it comes from the body as it is."""
    body = body_hash(documents.body_of(data))
    return {name: origin == body for name, origin in (row.bank_body | row.written_body).items()}


def kbs_keys(row, data):
    try:
        values = documents.parse(data.replace(b"note: a: b", b"note: a")).values
    except YamlError:
        return set()
    return {key for key in values if row and value_hash(values[key]) == row.written.get(key)}


def check_row(old_row, new_row, old, new):
    assert (old_row is None) == (new_row is None)
    if old_row:
        assert kbs_keys(old_row, old) <= kbs_keys(new_row, new)
        values = read_frontmatter(decode(old))
        created = {"related"} if values.get("related") is None else set()
        assert kbs_keys(new_row, new) <= kbs_keys(old_row, old) | created
        before, after = currency(old_row, old), currency(new_row, new)
        assert all(after[name] == before[name] for name in before.keys() - created)


def check_safe(row, old, new):
    """Outside the keys that kb wrote, a safe fix only inserts."""
    assert documents.body_of(new).endswith(decode(old)[read_frontmatter(decode(old)).body_start :].encode())
    theirs = {key.encode() for key in kbs_keys(row, old)}
    remaining, key = iter(new), b""
    for line in old.splitlines(keepends=True):
        key = key if line.startswith((b" ", b"- ")) else line.partition(b":")[0]
        assert key in theirs or all(byte in remaining for byte in line)


def prose(data):
    text = decode(data)
    return flatten(text[read_frontmatter(text).body_start :])


@settings(max_examples=50)
@given(
    pages=st.lists(PAGES, min_size=8, max_size=8),
    layout=st.sampled_from(["kb", "kb", "kb", "wiki", "undecided"]),
    flags=st.sampled_from([(), UNSAFE]),
)
def test_every_fix_keeps_its_promises(tmp_path_factory, pages, layout, flags):
    folder = Repo(tmp_path_factory.mktemp("case") / "vault")
    fill(folder, pages, layout)
    before, findings = contents(folder), identities(folder.json("--no-cache"))
    old_rows = folder.rows() if layout == "kb" else {}
    report = folder.json("--fix", *flags, "--no-cache")
    after, second = contents(folder), folder.json("--fix", *flags, "--no-cache")
    new_rows = folder.rows() if layout == "kb" else {}

    assert contents(folder) == after
    assert identities(second) == identities(report)
    assert after.keys() == before.keys()
    assert (folder / ".decisions").exists() == (layout == "kb")
    assert after.get(STATE_LOG, b"").startswith(before.get(STATE_LOG, b""))
    repaired = {path for path in before if b"note: a: b" in before[path] and before[path] != after[path]}
    assert {path for _, path, _, _ in identities(second) - findings} <= repaired
    for path in filter(lambda path: path.endswith(".md"), before):
        old, new = before[path], after[path]
        old_row = row_of(old_rows, path, old)
        check_row(old_row, row_of(new_rows, path, new), old, new)
        assert old == new or b"locked: true" not in old
        assert old.startswith(b"\xef") == new.startswith(b"\xef")
        assert b"\r" not in old or new.count(b"\r\n") == new.count(b"\n")
        # An embed shows the page that it names, so it has no text to keep.
        assert prose(old) == prose(new) or (layout == "wiki" and b"![[" in old)
        if not flags:
            check_safe(old_row, old, new)
