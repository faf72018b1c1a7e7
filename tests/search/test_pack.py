import json
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kbcheck.kb.retrieval import estimate_tokens
from tests.support import Repo

CONFIG = '[pack]\nout = "out"\n'
MANIFEST = "out/.llms/manifest.json"

HIDING = [
    "---\ndraft: true\n{keys}---\n",
    "---\ndraft: true\nknowledge: true\n{keys}---\n",
    "---\nhidden: true\n{keys}---\n",
    "---\nnoindex: true\n{keys}---\n",
    "---\nseo:\n  noindex: true\n{keys}---\n",
    "---\nseo.noindex: true\n{keys}---\n",
    "---\npublish: false\n{keys}---\n",
    '---\nprivate: "yes"\n{keys}---\n',
    "---\ntriage: quarantined\n{keys}---\n",
    "\ufeff---\nprivate: true\n{keys}---\n",
    "\n---\nprivate: true\n{keys}---\n",
    "---\n{keys}---\n\ufeff---\nprivate: true\n---\n",
    "<!-- generated -->\n---\nprivate: true\n{keys}---\n",
    "+++\ndraft = true\n+++\n",
    "+++\ndraft = true # not yet\n+++\n",
    "---\n{keys}---\n---\nseo.noindex: true\n---\n",
    "---\n{keys}---\n---\nseo: {{title: x, noindex: true}}\n---\n",
    "--- # meta\nprivate: true\n---\n",
    "----\nprivate: true\n----\n",
    "\u200b---\nprivate: true\n---\n",
    "---\npublish:\n{keys}---\n",
    "---\nprivate: true\nprivate: false\n{keys}---\n",
    "---\nbroken: [\n{keys}---\n",
    "---\n{keys}",
    "---\nConfidential: yes\n{keys}---\n",
    "---\npassword: 1234\n{keys}---\n",
    "---\nvisibility: internal\n{keys}---\n",
    "---\nPUBLISHED: False\n{keys}---\n",
    "---\npublic: no\n{keys}---\n",
    "---\nshare: false\n{keys}---\n",
    "---\ndg-publish: false\n{keys}---\n",
    "---\nunlisted: true\n{keys}---\n",
    "---\nparams:\n  private: true\n{keys}---\n",
    "---\nprivate: true\nknowledge: true\n{keys}---\n",
    "---\n{keys}---\n---\nvisibility: private\n---\n",
    '+++\npassword = "x"\n+++\n',
    '{{\n"title": "B",\n\n"Visibility": "team"\n}}\n',
    ';;;\n{{"draft": true}}\n;;;\n',
    '{{"title": "B", "broken"\n',
    "Private: true\n\n",
    "public:: false\n\n",
    "- Private:: true\r\n",
    "# B\n\nText.\n\n**Confidential**:: yes\n",
    "# B\n\nA sentence [visibility:: private] goes on.\n",
    "%% dg-publish:: false %%\n",
    "---\ndgPublish: false\n{keys}---\n",
    "---\nmetadata: {{is_private: true}}\n{keys}---\n",
    "---\nshare: [false]\n{keys}---\n",
    "---\nrobots: noindex, follow\n{keys}---\n",
    "---\npublished: null\n{keys}---\n",
    "---\nsecret: true\n{keys}---\n",
    "---\nClassification: Confidential\n{keys}---\n",
    "---\nstatus: private\n{keys}---\n",
    "tags:: bees, #private\n\n",
    "+++\ntags = ['bees', 'private']\n+++\n",
    ":PROPERTIES:\n:private: true\n:END:\n",
    "<!-- publish: false -->\n",
    "```yaml\n---\nprivate: true\n---\n```\n",
]
HIDDEN_PLACES = [
    "raw/_quarantine/{}",
    "raw/{}",
    "wiki/concepts/_{}",
    "wiki/concepts/_parts/{}",
    "wiki/concepts/staff/{}",
    "wiki/concepts/legal/deep/{}",
    "wiki/concepts/ignored/{}",
    "wiki/concepts/.trash/{}",
]


def packed(folder, files, config=CONFIG):
    result = folder.write({**files, "kbcheck.toml": config}).run("pack")
    assert result.code == 0, result.err
    return json.loads(folder.read(MANIFEST))


def pack_files(folder):
    return {name: data for name, data in folder.files().items() if name.startswith("out/")}


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from(HIDING + HIDDEN_PLACES), min_size=1, max_size=8), st.booleans(), st.booleans()
)
def test_nothing_of_an_invisible_page_reaches_a_pack(ways, was_public, loses_manifest):
    """Every word of a secret page holds `secret`. Its alias is `door`."""
    with tempfile.TemporaryDirectory() as name:
        folder = Repo(Path(name))
        keys = (
            "title: secret title\naliases: [door]\ntags: [secrettag]\nentities: [secret]\nsummary: secret\n"
        )
        body = "# secret heading\nThe secret text.\n"
        names = [f"secret{number}.md" for number in range(len(ways))]
        config = f'exclude = ["ignored"]\n{CONFIG}exclude = ["wiki/concepts/staff"]\n'
        files = {
            "topic.yaml": "decisions:\n  exclude: [wiki/concepts/legal/**]\n",
            "wiki/concepts/index.md": "- [[secret0]]\n",
            "log.md": "Added secret0.\n",
            "wiki/concepts/Open.md": '---\nrelated: ["[[secret0]]"]\nentities: ["[[secret0]]"]\n---\n'
            "Public words. ![[door]] [[secret0]] [secret title](secret0.md) %% secret0 %% <!-- secret0 -->\n",
        }
        if was_public:
            packed(folder, files | {f"wiki/concepts/{one}": body for one in names}, config)
            folder.write({f"wiki/concepts/{one}": None for one in names})
            folder.write({MANIFEST: "{"} if loses_manifest else {})
        for one, way in zip(names, ways, strict=True):
            path = way.format(one) if way in HIDDEN_PLACES else f"wiki/concepts/{one}"
            folder.write({path: (way if way in HIDING else "---\n{keys}---\n").format(keys=keys) + body})
        (folder / "wiki/concepts").mkdir(parents=True, exist_ok=True)
        (folder / "wiki/concepts/Shortcut.md").symlink_to(folder / path)
        assert packed(folder, files, config)["documents"] == ["wiki/concepts/Open.md"]
        everything = repr(pack_files(folder)).lower()
        assert "public words" in everything
        assert "secret" not in everything


@pytest.mark.parametrize("header", HIDING)
def test_each_signal_hides_a_page_of_a_plain_wiki(folder, header):
    files = {"wiki/a.md": "Open.\n", "wiki/b.md": header.format(keys="title: B\n") + "Shut.\n"}
    assert packed(folder, files)["documents"] == ["wiki/a.md"]


@pytest.mark.parametrize(
    "opening",
    [
        "#private",
        "# B\n\nPay. #hr #Confidential",
        "- #[[private]]",
        "**#private**",
        "Pay (#private)",
        "标签：#private",
        "---\ntags: private hr\n---",
        "---\ntags: #private #hr\n---",
        "---\ntags:\n  - #private\n---",
        "---\ntags: [private/hr]\n---",
        "---\ntag: private\n---",
    ],
)
def test_a_private_tag_hides_a_page_however_it_is_written(folder, opening):
    files = {"wiki/a.md": "Open.\n", "wiki/b.md": f"{opening}\n\nShut.\n"}
    assert packed(folder, files)["documents"] == ["wiki/a.md"]


@pytest.mark.parametrize(
    "page",
    [
        "---\npublished: 2026-05-01\nshare: [mail]\nvisibility: Public\nprivate: false\npassword:\n---\nText.\n",
        "---\npublished:\nsource: A letter\nrobots: index\nsecret: salt\n---\nText.\n",
        "---\ntags: [private equity]\nclassification: internal medicine\nstatus: done\n---\nText.\n",
        "---\npublished:\npublish: true\n---\nText.\n",
        "Text.\n\n```\nprivate:: true\n```\n\nWrite `draft:: true`, or std::hidden::x.\n",
        "<!-- private: false -->\nText.\n\n```\n---\ndraft: true\n---\n```\n",
        "Tag it `#private`, as in [this](#private). [[C++#Private]] \\#private #private-equity #[[private equity]]\n",
        "# Fog\n\n---\n\nAt the apiary.\n\nVisibility: 200 m\n",
    ],
)
def test_a_page_that_only_resembles_a_private_one_is_packed(folder, page):
    assert packed(folder, {"wiki/a.md": page})["documents"] == ["wiki/a.md"]


@pytest.mark.parametrize(
    ("written", "given"),
    [
        ("See [[pay]], [[pay#Sums|the sums]] and [[b]].", "See [withheld], [withheld] and [[b]]."),
        ("See ![[pay]], [[Wages]] and [[Salaries]].", "See [withheld], [withheld] and [withheld]."),
        ('See [Salaries](pay.md "Salaries") or [B](b.md).', "See [withheld] or [B](b.md)."),
        ("See [all\nSalaries](./pay.md#sums).", "See [withheld]."),
        (
            "See [Salaries][1] and [1].\n\n[1]: pay.md 'Salaries'",
            "See [withheld] and [withheld].\n\n[withheld]",
        ),
        ('See <a href="pay.md">Salaries</a>.', "See [withheld]."),
        ('See [Salaries]({{< ref "pay.md" >}}).', "See [withheld]."),
        ("See [Salaries]({% link pay.md %}), [Salaries](/money/).", "See [withheld], [withheld]."),
        ("{!pay.md!}\n<<< @/pay.md\nimport Pay from './pay.md'", "[withheld]\n[withheld]\n[withheld]"),
        (
            'See <Card href="./pay" title="Salaries" /> <Card href="./b" />',
            'See [withheld] <Card href="./b" />',
        ),
        ("See {{#include pay.md:2}}.", "See [withheld]."),
        ("- **[[pay]]**: who earns\n  how much\n- [[b]]: open", "- [[b]]: open"),
        (
            "| A | B |\n|---|---|\n| [[pay]] | sums |\n| 2 | [[pay]] | sums |\n| [[b]] | [[pay]] |",
            "| A | B |\n|---|---|\n| [[b]] | [withheld] |",
        ),
        ("- [[pay]]\n  - sums\n\n    more sums\n- [[b]]\n  - open", "- [[b]]\n  - open"),
        ("- 2026-05-01 [[pay]] who\nearns what\n## Next\nText.", "## Next\nText."),
        ("- [[b]]\n\t- [[pay]]\n\t\t- sums\n\t- open\n\nText.", "- [[b]]\n\t- open\n\nText."),
        ("[[pay]] — who earns what\n[[b]] — open", "[[b]] — open"),
        ("## On [[pay]]\nText.", "## On [withheld]\nText."),
        ("See [[Ignored]].", "See [withheld]."),
        ("See [[unwritten]], [[index]], [[letter]] and [web](https://a.test/pay).", None),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_link_to_a_withheld_page_is_taken_out(repo, written, given, line_end):
    files = {
        ".gitignore": "wiki/Ignored.md\n",
        "wiki/Ignored.md": "Shut.\n",
        "wiki/a.md": f"---\ntitle: After [[pay]]\n---\n{written}\n".replace("\n", line_end),
        "wiki/b.md": "Open.\n",
        "wiki/index.md": "- [[pay]]\n",
        "wiki/pay.md": "---\ntitle: Salaries\naliases: [Wages]\npermalink: /money/\nprivate: true\n---\n# Sums\n",
        "raw/letter.md": "Dear keeper.\n",
    }
    chunk = packed(repo, files)["chunks"][0]
    heading, _, text = repo.read(f"out/.llms/{chunk['file']}").partition("\n\n")
    assert (heading.startswith("After [withheld]"), text) == (True, f"{given or written}\n")
    assert not given or "pay" not in repr(pack_files(repo))
    assert repo.found("stale-pack") == []


@pytest.mark.parametrize(
    ("was_built", "name", "text"),
    [
        (False, "out/llms.txt", "# Hand written\n\nprecious\n"),
        (True, "out/llms.txt", "# Hand written\n\nprecious\n"),
        (True, "out/llms.txt", "{}- [Our manual](https://a.test/)\n"),
        (False, MANIFEST, '{{"chunks": [{{"id": "intro", "file": "chunks/intro.md"}}]}}'),
        (False, MANIFEST, "precious"),
    ],
)
def test_a_file_that_pack_did_not_write_stops_it_before_any_write(folder, was_built, name, text):
    if was_built:
        packed(folder, {"wiki/a.md": "One.\n"})
    folder.write({name: text.format(folder.read(name) if was_built else "")})
    before = folder.write({"wiki/a.md": "Two.\n", "kbcheck.toml": CONFIG}).files()
    result = folder.run("pack")
    assert (result.code, folder.files()) == (2, before)
    assert f"{name}:1: kbcheck did not write all of it" in result.err


@pytest.mark.parametrize(
    ("keys", "others"),
    [("private: true", []), ("private: true\na: [", []), ("publish: false", ["wiki/hr/deep/pay.md"])],
)
def test_a_private_index_speaks_for_its_folder(folder, keys, others):
    files = {
        "wiki/a.md": "Open.\n",
        "wiki/hr/README.md": f"---\n{keys}\n---\nStaff.\n",
        "wiki/hr/deep/pay.md": "---\nknowledge: true\n---\nSums.\n",
    }
    assert packed(folder, files)["documents"] == ["wiki/a.md", *others]


def test_no_title_or_summary_gives_a_link_to_a_withheld_page_away(repo):
    page = "---\ntitle: After [[pay]]\nsummary: See <a href='pay.md'>Salaries</a>\n---\nOpen.\n"
    packed(repo, {".gitignore": "wiki/pay.md\n", "wiki/pay.md": "Shut.\n", "wiki/a.md": page})
    contents = repo.read("out/llms.txt")
    assert "After" in contents
    assert "pay" not in contents
    assert "Salaries" not in contents


def test_a_branch_matches_whole_segments(folder):
    files = dict.fromkeys(("wiki/kb/auth.md", "wiki/kbase/auth.md", "wiki/kb.md", "wiki/kbase.md"), "Text.\n")
    manifest = packed(folder, files, f'{CONFIG}exclude = ["wiki/kb"]\n')
    assert manifest["documents"] == ["wiki/kbase.md", "wiki/kbase/auth.md"]


def test_an_exclusion_may_be_written_from_the_topic_or_from_the_configuration(repo):
    repo.write({f"bees/wiki/{name}.md": "Text.\n" for name in "abc"})
    repo.write({"kbcheck.toml": f'{CONFIG}exclude = ["wiki/a.md", "bees/wiki/b.md"]\n'}).run("pack")
    assert json.loads(repo.read(f"bees/{MANIFEST}"))["documents"] == ["wiki/c.md"]


def test_another_layout_does_not_lose_the_excludes_of_topic_yaml(folder):
    files = {
        "topic.yaml": "decisions:\n  exclude: [wiki/b.md]\n",
        "wiki/a.md": "Open.\n",
        "wiki/b.md": "Shut.\n",
    }
    assert packed(folder, files, f'layout = "wiki"\n{CONFIG}')["documents"] == ["wiki/a.md"]


def test_knowledge_overrides_only_the_soft_signals_and_is_marked(folder):
    hidden = "---\nhidden: true\n---\nText.\n"
    files = {
        "wiki/kb/index.md": "---\nknowledge: true\n---\n",
        "wiki/kb/deep/in.md": hidden,
        "wiki/kb/_under.md": hidden,
        "wiki/kb/draft.md": "---\ndraft: true\n---\nText.\n",
        "wiki/kb/CLAUDE.md": "Instructions.\n",
        "wiki/kbase/out.md": hidden,
        "wiki/shelved/index.md": "---\nknowledge: true\ndraft: true\n---\n",
        "wiki/shelved/out.md": hidden,
        "wiki/kb/pay.md": "---\nprivate: true\n---\nText.\n",
        "wiki/kb/unsent.md": "---\npublish: false\nknowledge: true\n---\nText.\n",
        "wiki/own.md": "---\nnoindex: true\nknowledge: true\n---\nText.\n",
        "wiki/plain.md": "Text.\n",
    }
    assert packed(folder, files)["documents"] == ["wiki/kb/deep/in.md", "wiki/own.md", "wiki/plain.md"]
    lines = [line for line in folder.read("out/llms.txt").splitlines() if line.startswith("- ")]
    assert [line.endswith("(written for agents)") for line in lines] == [True, True, False]


def test_sources_are_packed_only_if_configured(folder):
    files = {
        "wiki/a.md": "Open.\n",
        "raw/s.md": "Captured.\n",
        "raw/p.md": "---\nprivate: true\n---\nShut.\n",
    }
    assert packed(folder, files)["documents"] == ["wiki/a.md"]
    assert packed(folder, files, f"{CONFIG}sources = true\n")["documents"] == ["raw/s.md", "wiki/a.md"]


def test_the_files_of_a_pack(folder):
    page = "---\ntitle: Wax [raw]\ntags: [bees]\nentities: [Acme]\nsummary: What comb is.\n---\n## Uses\nCandles.\n"
    manifest = packed(folder, {"wiki/Wax.md": page})
    (chunk,) = manifest.pop("chunks")
    text = folder.read(f"out/.llms/{chunk['file']}")
    assert json.loads(folder.read("out/package.json")) == {"name": "vault", "version": "0.0.0"}
    assert manifest == {
        "$schema": "https://docspack.dev/schema/v1.json",
        "name": "vault",
        "version": "0.0.0",
        "documents": ["wiki/Wax.md"],
    }
    assert chunk == {
        "id": chunk["id"],
        "file": f"chunks/{chunk['id']}.md",
        "tokens": estimate_tokens(text),
        "tags": ["bees"],
        "entities": ["Acme"],
    }
    assert text == "Wax [raw] > Uses (wiki/Wax.md)\n\n## Uses\nCandles.\n"
    assert folder.read("out/llms.txt") == (
        "# vault\n\n> The pages of vault, in chunks for agents to read.\n\n## Chunks\n\n"
        f"- [Wax \\[raw\\] > Uses](.llms/{chunk['file']}): What comb is.\n"
    )


def test_the_same_input_gives_the_same_bytes_whatever_its_line_ends(folder):
    files = {"wiki/Воск.md": "## А\nОдин.\n## А\nДва.\n", "wiki/Мёд.md": "## А\nТри.\n"}
    assert len({chunk["id"] for chunk in packed(folder, files)["chunks"]}) == 3
    before = pack_files(folder)
    shutil.rmtree(folder / "out")
    packed(folder, {name: text.replace("\n", "\r\n") for name, text in files.items()})
    assert pack_files(folder) == before
    folder.write({name: data.replace(b"\n", b"\r\n") for name, data in before.items()})
    assert folder.run("pack", "--check").code == 0


def test_a_rebuild_removes_chunks_that_are_gone_and_nothing_else(folder):
    own = {
        "out/package.json": b'{"name":"@acme/docspack","version":"2.0.0"}',
        "out/notes.txt": b"Mine.",
        "out/.llms/keep.md": b"Mine.",
        "out/.llms/chunks/mine.md": b"Mine.",
        "out/.llms/chunks/mine-0123456789ab.md": b"Mine.",
    }
    manifest = packed(folder, {**own, "wiki/a.md": "One.\n", "wiki/b.md": "Two.\n"})
    kept = manifest["chunks"][0]["file"]
    manifest = packed(folder, {"wiki/b.md": None})
    assert (manifest["name"], manifest["version"]) == ("@acme/docspack", "2.0.0")
    assert pack_files(folder).keys() == {*own, MANIFEST, "out/llms.txt", f"out/.llms/{kept}"}
    assert own.items() <= pack_files(folder).items()


def test_check_writes_nothing_and_sees_an_edited_chunk(folder):
    folder.write({"wiki/a.md": "One.\n", "kbcheck.toml": CONFIG})
    assert folder.run("pack", "--check").code == 1
    assert not (folder / "out").exists()
    (chunk,) = packed(folder, {})["chunks"]
    assert folder.run("pack", "--check").code == 0
    assert folder.write({f"out/.llms/{chunk['file']}": "Two.\n"}).run("pack", "--check").code == 1


@pytest.mark.parametrize(
    "link", ["out", "out/.llms", "out/.llms/chunks", MANIFEST, "out/llms.txt", "out/package.json"]
)
def test_nothing_is_written_through_a_symlink(folder, tmp_path, link):
    outside = tmp_path / "outside"
    outside.mkdir()
    folder.write({"wiki/a.md": "One.\n", "kbcheck.toml": CONFIG})
    (folder / link).parent.mkdir(parents=True, exist_ok=True)
    (folder / link).symlink_to(outside / "file" if link.endswith((".json", ".txt")) else outside)
    result = folder.run("pack")
    assert result.code == 2
    assert "symlink" in result.err
    assert list(outside.iterdir()) == []


@pytest.mark.parametrize(
    "page",
    [
        "# Open %% secret %%\n\nPublic.\n",
        "# Open <!-- a > secret -->\n\nPublic.\n",
        "---\ntitle: Open %% secret %%\nsummary: A <!-- secret -->\ntags: ['a %%secret%%']\n---\nPublic.\n",
        "---\ndescription: 'See [this](secret.md)'\n---\nPublic.\n",
        "Public.\n\n%%\nsecret\n",
        "Public. <!-- secret -->\n\n<!-- secret\n\nsecret\n",
        "Public. {/* secret */}\n",
        "Public. {% comment %} secret {% endcomment %}\n",
        "Public.\n\n[//]: # (secret)\n",
        "- Public.\n- secret <!--LOCAL_ONLY_LINE-->\n",
        "- Public.\n- #+BEGIN_COMMENT\n  secret\n  #+END_COMMENT\n",
        '{"title": "Open", "editor": "secret"}\n\nPublic.\n',
        "```mermaid\n%% a diagram's comment\n```\n\nPublic.\n",
    ],
)
def test_no_comment_reaches_a_pack(folder, page):
    packed(folder, {"wiki/a.md": page})
    assert [word in repr(pack_files(folder)) for word in ("Public.", "secret")] == [True, False]


@pytest.mark.parametrize(
    ("stored", "typed"), [("Bu\u0308ro", "Büro"), ("Büro", "Bu\u0308ro"), ("Büro", "./Büro")]
)
@pytest.mark.parametrize("setting", ["exclude", "pack.exclude", "decisions.exclude"])
def test_an_exclusion_holds_however_its_accents_are_encoded(folder, setting, stored, typed):
    glob = f"./wiki/concepts/{typed[2:]}" if typed[0] == "." else f"wiki/concepts/{typed}"
    files = {"topic.yaml": "", "wiki/concepts/a.md": "Open.\n", f"wiki/concepts/{stored}/b.md": "Shut.\n"}
    config = {"exclude": f'exclude = ["{glob}"]\n{CONFIG}', "pack.exclude": f'{CONFIG}exclude = ["{glob}"]\n'}
    if setting == "decisions.exclude":
        files["topic.yaml"] = f"decisions:\n  exclude: [{glob.removeprefix('./')}]\n"
    assert packed(folder, files, config.get(setting, CONFIG))["documents"] == ["wiki/concepts/a.md"]


def test_a_large_pack_lists_pages_and_replaces_the_earlier_list_of_chunks(folder, monkeypatch):
    sections = "".join(f"## Part {number}\nWax {number}.\n" for number in range(60))
    with monkeypatch.context() as earlier:
        earlier.setattr("kbcheck.search.packs.packing._MOST_CHUNKS_LISTED", 1000)
        packed(folder, {"wiki/a.md": f"---\nsummary: All of it.\n---\n{sections}", "wiki/b.md": sections})
    assert folder.read("out/llms.txt").count("\n- ") == 120
    assert folder.run("pack", "--check").code == 1
    chunks = packed(folder, {})["chunks"]
    assert folder.read("out/llms.txt").partition("## Pages\n\n")[2] == (
        f"- [a](.llms/{chunks[0]['file']}) (60 chunks): All of it.\n- [b](.llms/{chunks[60]['file']}) (60 chunks)\n"
    )
    assert folder.run("pack", "--check").code == 0
    assert len(folder.json("search", "wax", "--pack", "out", "--limit", "0")["hits"]) == 120


@pytest.mark.parametrize(
    ("line", "documents"),
    [
        ("- [[b]] #private", ["wiki/a.md"]),
        ("Tag a page #private to hide it.", ["wiki/a.md"]),
        ("#hr #private", []),
        ("## HR #private", []),
        ("Tags: [[HR]] #private", []),
    ],
)
def test_an_index_closes_its_folder_by_a_tag_of_its_own_and_not_by_an_entrys(folder, line, documents):
    files = {"wiki/a.md": "Open.\n", "wiki/b.md": "#private\n", "wiki/index.md": f"# Index\n\n{line}\n"}
    assert packed(folder, files)["documents"] == documents
