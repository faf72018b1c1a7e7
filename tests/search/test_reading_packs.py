import json

import pytest

GOOD = {"id": "wax", "file": "chunks/wax.md"}


def pack(root, chunks=(GOOD,), version="1.0.0", text="# Wax\nBees make it.\n"):
    manifest = {"name": "bees", "version": "1.0.0", "chunks": chunks}
    return {
        f"{root}/package.json": json.dumps({"name": "bees", "version": version}),
        f"{root}/.llms/manifest.json": json.dumps(manifest, indent=1),
        f"{root}/.llms/chunks/wax.md": text,
    }


def refusals(folder):
    folder.write({"wiki/a.md": "Wax.\n"})
    commands = ("search wax --pack p", "ask wax --pack p", "show --pack p", "pack --check --out p")
    results = [folder.run(*command.split()) for command in commands]
    assert {(result.code, result.out) for result in results} == {(2, "")}
    (message,) = {result.err for result in results}
    return message


@pytest.mark.parametrize(
    ("chunks", "reason"),
    [
        *(([GOOD | {"id": bad}], "the id") for bad in ("", ".a", "-a", "a/b", "a b", "é", "a\n", 7, None)),
        ([GOOD, GOOD], ':10: chunk 2: the id "wax" is repeated'),
        *(([GOOD | {"tokens": bad}], "`tokens` must be") for bad in (0, -1, 1.5, "3", True, None)),
        *(
            ([GOOD | {"file": bad}], "not a path inside")
            for bad in ("../package.json", "chunks/../../x", "/abs.md", "C:/x.md", "..\\x", "a\0", ".")
        ),
        ([{"id": "wax"}], "`file` must be"),
        ([GOOD | {"tags": "bees"}], "`tags` must be"),
        (["wax"], "must be an object"),
        ({}, "`chunks` must be a list"),
    ],
)
def test_a_bad_manifest_is_refused_with_a_reason(folder, chunks, reason):
    message = refusals(folder.write(pack("p", chunks)))
    assert message.startswith("kbcheck: p/.llms/manifest.json:")
    assert reason in message


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"{\n,", ":2: not valid JSON"),
        (b"[]", "JSON object"),
        (b"[" * 100_000, "nests"),
        (b"\xff{}", "UTF-8"),
    ],
    ids=["syntax", "list", "deep", "bytes"],
)
def test_a_manifest_that_does_not_parse(folder, data, reason):
    assert reason in refusals(folder.write(pack("p") | {"p/.llms/manifest.json": data}))


@pytest.mark.parametrize("link", [".llms/chunks/wax.md", ".llms/chunks", ".llms"])
def test_a_symlink_out_of_llms_is_refused(folder, link):
    folder.write(pack("p"))
    (folder / "p" / link).rename(folder / "p/moved")
    (folder / "p" / link).symlink_to(folder / "p/moved")
    assert "a symlink takes" in refusals(folder)


def test_a_missing_chunk_is_named_and_the_rest_is_searched(folder):
    result = folder.write(pack("p", [GOOD, {"id": "gone", "file": "gone.md"}])).run(
        "search", "bees", "--pack", "p"
    )
    assert "p/.llms/chunks/wax.md" in result.out
    assert result.err == "kbcheck: p/.llms/gone.md is skipped: there is no such file\n"


def test_a_chunk_is_found_by_its_tags_and_costs_what_its_text_costs(folder):
    folder.write(pack("p", [GOOD | {"tags": ["candles"], "tokens": 1}]))
    (hit,) = folder.json("ask", "candle", "--pack", "p")["hits"]
    assert (hit["title"], hit["tokens"], hit["line"], hit["end_line"]) == ("Wax", 5, 1, 2)


def test_installed_packs_are_found_upward_and_the_nearest_wins(folder):
    folder.write(pack("node_modules/@acme/docspack", text="Far wax.\n"))
    folder.write(pack("app/node_modules/@acme/docspack", version="2.0.0"))
    folder.write(pack("store/tips") | pack("node_modules/@acme/other") | pack("node_modules/docspack"))
    (folder / "node_modules/@docspack-community").mkdir()
    (folder / "node_modules/@docspack-community/tips").symlink_to(folder / "store/tips")
    hits = folder.json("search", "wax", "--installed", cwd="app")["hits"]
    assert sorted((hit["pack"], hit["unreviewed"]) for hit in hits) == [
        ("@acme/docspack@2.0.0", False),
        ("@docspack-community/tips@1.0.0", True),
    ]
    assert folder.run("ask", "wax", "--installed", cwd="app").out.count("unreviewed") == 1
    assert folder.run("show", "--installed", cwd="app").out == (
        "@acme/docspack 2.0.0  (0 documents, 1 chunk)  node_modules/@acme/docspack\n"
        "  package.json says 2.0.0 and the manifest says 1.0.0; package.json wins\n"
        "@docspack-community/tips 1.0.0  (0 documents, 1 chunk, unreviewed)  ../node_modules/@docspack-community/tips\n"
    )


def test_one_bad_installed_pack_fails_the_run_but_hides_no_other(folder):
    folder.write(pack("node_modules/@good/docspack") | pack("node_modules/@bad/docspack", [GOOD, GOOD]))
    result = folder.run("search", "wax", "--installed")
    assert result.code == 2
    assert "@good/docspack" in result.out
    assert "@bad/docspack/.llms/manifest.json" in result.err
