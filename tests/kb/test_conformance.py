"""kbcheck against the answers that kb's own code gave. KB_CONFORMANCE names another set of cases."""

import json
import os
import re
import unicodedata
from base64 import b64decode
from functools import partial
from pathlib import Path

import pytest

from kbcheck.config import Config
from kbcheck.edit.state_file import locked_state
from kbcheck.kb import documents, globs, log, settings, verdicts, writer
from kbcheck.kb.hashes import body_hash, hashed_text, value_hash
from kbcheck.kb.rows import decode_row
from kbcheck.kb.targets import QUARANTINE, normalize_target
from kbcheck.links.link_style import shortest_target
from kbcheck.pages.document import ParseSettings
from kbcheck.pages.link_reader import has_extension
from kbcheck.pages.parsing import parse_record
from kbcheck.pages.policy import KB
from kbcheck.pages.record import LOCKED, SKIPPED_BY_KB, STUB, WIKILINK
from kbcheck.pages.roles import ARTICLE, SOURCE
from kbcheck.pages.scanning import page_of
from kbcheck.repo.disk_tree import DiskTree
from kbcheck.system.atomic import replace_file
from kbcheck.system.paths import folder_of
from kbcheck.system.workers import Workers
from kbcheck.text import links
from kbcheck.text.chars import is_cjk
from kbcheck.text.frontmatter import read_mapping
from kbcheck.text.mentions import find_occurrences, sentence_around
from kbcheck.text.nodes import YamlError
from kbcheck.text.scalars import list_of
from kbcheck.text.terms import Dictionary, term_key
from kbcheck.topics.catalog import Catalog
from kbcheck.vault.vault import Vault
from tests.kb import kb_model
from tests.support import GOLDEN, PROJECT, Repo

CASES = Path(os.environ.get("KB_CONFORMANCE") or GOLDEN / "kb")
TYPES = {"NoneType": "null", "str": "string", "Time": "time", "dict": "map"}


def terms_of(case):
    return [term for article in case["articles"] for term in (article["title"], *article["aliases"])]


def has(regex, field="text"):
    return lambda case: bool(re.search(regex, case.get(field) or ""))


def has_newer_bank(case):
    known = verdicts.BANK_VERSIONS
    rows = (
        log.read_rows((case.get("log") or "").encode()) if case["expect"]["state_error_line"] is None else ()
    )
    versions = (
        (verdicts.version_order(v), known[bank])
        for row in rows
        for bank, v in row.banks.items()
        if bank in known
    )
    return any(order and order > verdicts.version_order(current) for order, current in versions)


def is_judged_though_lint_is_silent(case):
    documents = case["expect"]["documents"].values()
    return case["expect"]["adopted"] and any(
        one["classify"] == "judge" and not one["reason"] for one in documents
    )


def has_marks(texts):
    return any(unicodedata.category(char)[0] == "M" for text in texts for char in text)


def backticks_span_paragraphs(case):
    return any(paragraph.count("`") % 2 for paragraph in case["text"].split("\n\n")[:-1])


# Each deliberate difference: its name in docs/compatibility.md, and how a case's contents show that it applies.
DIFFERENCES = {
    "mentions": {
        "CJK terms": lambda case: any(is_cjk(char) for term in terms_of(case) for char in term),
        "Combining marks": lambda case: has_marks([case["text"], *terms_of(case)]),
        "Punctuation in terms": lambda case: any(
            re.search(r"^\.\w|\w[+#)]+$", term) for term in terms_of(case)
        ),
        "Three-letter acronyms": lambda case: any(
            len(term) == 3 and term.isupper() for term in terms_of(case)
        ),
        "More is masked": has(r"\$\w|<\w+[ >]|<!--|%%|\[\^|\]\[|\w@\w|\n\n {4}|\n(==+|--+)\n(?<!\n---\n)"),
        "Less is masked": lambda case: backticks_span_paragraphs(case) or has(r"\A---\n(?!\w+:)")(case),
    },
    "body_links": {
        "More is masked": has(r"<!--|%%|\\\[\["),
        "Markdown links": has(r"\]\((?://|[^<()\"]+ [^()\"]+\.md\))"),
    },
    "resolve": {
        "Combining marks": lambda case: has_marks(case["targets"]),
        "Attachments": lambda case: any(
            has_extension(target)
            and not target.lower().endswith(".md")
            and f"/{target}" in "".join(case["files"])
            for target in case["targets"]
            if target.rpartition(".")[2].isalpha()
        ),
    },
    "status": {"Newer banks": has_newer_bank, "Every bank counts": is_judged_though_lint_is_silent},
    "writer": {
        "A byte order mark": has("\\A\ufeff---", "file_before"),
        "Odd frontmatter layouts": has(r"\A---\n\{", "file_before"),
    },
}


def read_cases(file):
    return [json.loads(line) for line in file.read_text("utf-8").splitlines()]


PINNED = {pin["name"]: pin for pin in read_cases(GOLDEN / "kb" / "differences.jsonl")}


def cases(file, op=None):
    """Gives each case with its `agree(actual, expected)`."""
    shipped = read_cases(GOLDEN / "kb" / f"{file}.jsonl")
    params = []
    for case in read_cases(CASES / f"{file}.jsonl"):
        if case.get("op") == op:
            listed = [name for name, applies in DIFFERENCES.get(op or file, {}).items() if applies(case)]
            if case in shipped:
                agree = partial(agree_exactly, PINNED.get(case["name"]), listed)
            else:
                agree = partial(agree_unless, listed[0] if listed else "rare" if case.get("rare") else None)
            params.append(pytest.param(case, agree, id=case["name"]))
    return pytest.mark.parametrize(("case", "agree"), params)


def agree_exactly(pin, listed, actual, expected):
    if pin:
        assert pin["difference"] in listed
        assert actual != expected
        assert json.loads(json.dumps(actual)) == pin["answer"]
    else:
        assert actual == expected


def agree_unless(difference, actual, expected):
    """For a case from another set, on which nobody has yet settled kbcheck's own answer."""
    if actual != expected and difference:
        pytest.xfail(f"may differ on purpose: {difference}")
    assert actual == expected


def byte_offset(text, offset):
    return len(text[:offset].encode())


def open_vault(folder, layout="kb"):
    return Vault(Catalog(DiskTree(str(folder.path)), lambda _: Config(), layout), Workers())


def test_every_difference_is_in_the_docs():
    page = (PROJECT / "docs" / "compatibility.md").read_text(encoding="utf-8")
    assert [name for group in DIFFERENCES.values() for name in group if f"| {name} |" not in page] == []


def test_every_pinned_answer_belongs_to_a_case():
    files = set((GOLDEN / "kb").glob("*.jsonl")) - {GOLDEN / "kb" / "differences.jsonl"}
    assert PINNED.keys() <= {case["name"] for file in files for case in read_cases(file)}


def load_error(data):
    try:
        documents.parse(data)
    except YamlError as error:
        return (
            "missing_closing_delimiter" if isinstance(error, documents.UnclosedBlockError) else "invalid_yaml"
        )
    return None


@cases("documents")
def test_documents(case, agree):
    data = b64decode(case["text_base64"]) if "text_base64" in case else case["text"].encode()
    expected = dict(case["expect"])
    if load_error(data) or expected["error"]:
        agree(load_error(data), expected["error"])
        assert SKIPPED_BY_KB in parse_record(data, case["path"], SOURCE, ParseSettings(policy=KB)).traits
        return
    expected["body"] = (
        b64decode(expected.pop("body_base64")) if "body_base64" in expected else expected["body"].encode()
    )
    split, values, body = documents.parse(data)
    actual = {
        "error": None,
        "has_frontmatter": split.body_start > 0,
        "body": body,
        "body_hash": body_hash(documents.body_of(data)),
        "title": documents.title_of(case["path"], values, body.decode(errors="replace")),
        "aliases": list_of(values.get("aliases")),
        "locked": documents.is_locked(values.get("locked")),
        "values": {
            key: {"type": TYPES.get(kind, kind), "hashed": hashed_text(value), "hash": value_hash(value)}
            for key, value in values.items()
            for kind in [type(value).__name__]
        },
    }
    agree(actual, expected)


@cases("contracts")
def test_contracts(case, agree):
    text = case["topic_yaml"] or ""
    read = settings.read_settings(text.encode())
    pairs = {} if read.error else read_mapping(text.lstrip("\ufeff"), like_kb=True)
    contract = settings.read_contract(pairs, "contract")
    actual = {
        "error": bool(read.error),
        "hashed": contract.hashed_text,
        "hash": contract.hash,
        "accepted": not contract.objection,
        "active_hash": read.contract_hash,
        "adopted": read.adopts_decisions,
        "relevance": read.relevance,
        "exclude": list(read.exclude),
    }
    agree(actual, case["expect"])


@cases("globs")
def test_globs(case, agree):
    glob = case["pattern"]
    actual = {
        "strict_valid": globs.is_strictly_valid(glob),
        "lenient_valid": globs.is_leniently_valid(glob),
        "strict_match": [kb_model.matches_strictly(glob, path) for path in case["paths"]],
        "lenient_match": [globs.matches_leniently(glob, path) for path in case["paths"]],
    }
    agree(actual, case["expect"])


def page_from(text):
    data = text.encode()
    return page_of(data, parse_record(data, "page.md", SOURCE, ParseSettings()).body_line)


@cases("mentions")
def test_mentions(case, agree):
    text = case["text"]
    dictionary = Dictionary({key for term in terms_of(case) if (key := term_key(term))})
    actual = [
        {
            "article": article["path"],
            "term": term,
            "text": text[start:end],
            "start": byte_offset(text, start),
            "end": byte_offset(text, end),
            "sentence": text[slice(*sentence_around(text, start, end))],
        }
        for start, end, keys in find_occurrences(page_from(text), dictionary)
        for article in case["articles"]
        for term in [term for term in (article["title"], *article["aliases"]) if term_key(term) in keys][:1]
    ]
    agree(actual, case["expect"])


def vault_of(folder, case):
    folder.write({"kb.toml": "", **dict.fromkeys(case["files"], "")})
    vault = open_vault(folder, layout="")
    return vault, vault.catalog.by_root[f"{case['topic']}/"]


@cases("links", "resolve")
def test_resolving(case, agree, folder):
    if len({file.lower() for file in case["files"]}) < len(case["files"]) and os.name != "posix":
        pytest.skip("needs names that differ only in case")
    vault, topic = vault_of(folder, case)
    origin = topic.root + folder_of(case["from"] or "")
    actual = []
    for written in case["targets"]:
        target = links.split_wikilink(
            written.strip().removeprefix("!").removeprefix("[[").removesuffix("]]")
        )[0]
        path = vault.resolver.resolve(topic, origin, WIKILINK, target).path if target else None
        actual.append(
            {"normalized": normalize_target(written), "file": path, "quarantined": QUARANTINE in (path or "")}
        )
    agree(actual, case["expect"])


@cases("links", "form")
def test_written_form(case, agree, folder):
    vault, topic = vault_of(folder, case)
    actual = []
    for path, expected in zip(case["paths"], case["expect"], strict=True):
        # kbcheck writes a link only to a file that exists.
        exists = topic.root + path in case["files"]
        form = (
            shortest_target(vault.resolver, topic, topic.root, topic.root + path)
            if exists
            else expected["form"]
        )
        actual.append({"form": form, "hub": documents.has_hub_name(path)})
    agree(actual, case["expect"])


@cases("links", "body_links")
def test_body_links(case, agree):
    text = case["text"]
    page = page_from(text)
    actual = []
    for link in links.body_links(page):
        path = link.target if link.is_wikilink else links.percent_decoded(link.target)
        is_page = path.lower().endswith(".md") or "." not in path.rpartition("/")[2]
        if link.target and (link.is_wikilink or (is_page and not links.is_external(path))):
            actual.append(
                {
                    "kind": "wikilink" if link.is_wikilink else "markdown",
                    "target": normalize_target(path),
                    "heading": link.fragment,
                    "display": link.label,
                    "embed": link.is_embed,
                    "start": byte_offset(text, link.start),
                    "end": byte_offset(text, link.end),
                }
            )
    code = [[byte_offset(text, start), byte_offset(text, end)] for start, end in page.code]
    # kbcheck has one scan, that of `kb link`; the cruder one behind `lint_targets` is a listed difference.
    agree((actual, code), (case["expect"]["links"], case["expect"]["code_ranges"]))


@cases("links", "frontmatter_links")
def test_frontmatter_links(case, agree):
    actual = {}
    for link in parse_record(case["text"].encode(), "raw/a.md", SOURCE, ParseSettings(policy=KB)).links:
        if link.key and link.form == WIKILINK:
            actual.setdefault(link.key, []).append(normalize_target(link.target))
    agree(actual, case["expect"])


@cases("state-logs", "read")
def test_reading_the_log(case, agree):
    try:
        rows = log.latest_rows((case["log"] or "").encode())
        actual = {"error_line": None, "rows": [json.loads(row.encode()) for _, row in sorted(rows.items())]}
    except log.LogError as error:
        actual = {**case["expect"], "error_line": error.flaw.line}
    agree(actual, case["expect"])


def with_log(folder, text):
    (folder / ".decisions").mkdir(exist_ok=True)
    folder.write({} if text is None else {log.STATE_LOG: text})
    return locked_state(str(folder.path), "")


@cases("state-logs", "append")
def test_appending(case, agree, folder):
    with with_log(folder, case["log"]) as state:
        state.append([decode_row(json.dumps(case["row"]))])
    agree(folder.read(log.STATE_LOG), case["expect"]["log_after"])


@cases("state-logs", "compact")
def test_compacting(case, agree):
    rows = sorted(log.latest_rows((case["log"] or "").encode()).items())
    agree(log.plan_append(b"", (row for _, row in rows))[1].decode(), case["expect"]["log_after"])


@cases("state-logs", "lookup")
def test_lookup(case, agree):
    rows = log.latest_rows(case["log"].encode())
    row = kb_model.lookup(rows, case["path"], case["body_hash"], lambda path: path not in case["existing"])
    agree(row and row.path, case["expect"]["row_from"])


def status_of(folder):
    """What kbcheck makes of each document, with the reasons and conflicts that the command line reports."""
    vault = open_vault(folder)
    topic = vault.catalog.by_root[""]
    index = vault.index(topic)
    adopted = (folder / ".decisions").exists() or topic.settings.adopts_decisions
    findings = folder.findings(None, "--layout", "kb" if adopted else "notes")
    status, skipped = {}, {}
    for path in index.documents():
        record = index.record(path)
        if record.role in (SOURCE, ARTICLE) and SKIPPED_BY_KB in record.traits:
            skipped[path] = load_error((folder / path).read_bytes())
        elif record.role in (SOURCE, ARTICLE):
            row, own = vault.row(topic, path, record), [found for found in findings if found["path"] == path]
            state = (
                row,
                record.role == SOURCE,
                record.body_hash,
                topic.settings.contract_hash,
                verdicts.BANK_VERSIONS,
            )
            passed = "locked" if LOCKED in record.traits else "stub" if STUB in record.traits else None
            classify = passed or ("judge" if verdicts.classify_would_judge(*state) else "unchanged")
            status[path] = {
                "kind": record.role,
                "row_from": row and row.path,
                "reason": next(
                    (f["reason"] for f in own if f["rule"] in ("unclassified", "stale-judgment")), None
                ),
                "classify": classify if index.log.is_readable and not topic.settings.error else None,
                "conflicts": sorted(found["subject"] for found in own if found["rule"] == "key-conflict"),
            }
    flaw = index.log.header.flaw
    return {
        "adopted": adopted,
        "contract_hash": topic.settings.contract_hash,
        "settings_error": bool(topic.settings.error),
        "state_error_line": flaw.line if flaw and flaw.is_fatal else None,
        "skipped": skipped,
        "documents": status,
    }


@cases("state-logs", "status")
def test_verdicts(case, agree, folder):
    folder.write({**case["files"], **({} if case["log"] is None else {log.STATE_LOG: case["log"]})})
    agree(status_of(folder), case["expect"])


@cases("writer")
def test_writer(case, agree, folder):
    path, expected = case["path"], case["expect"]
    loaded = body_hash(documents.body_of(case["file_before"].encode()))
    data = (case["on_disk"] or case["file_before"]).encode()
    folder.write({path: data, **dict.fromkeys(case["other_files"], "")})
    with with_log(folder, case["state_before"]) as state:
        rows = state.rows()
        row = kb_model.lookup(rows, path, loaded, lambda old: not (folder / old).exists())
        try:
            result, edited, row = kb_model.write(case, data, loaded, row)
        except writer.WriteError:
            result = None
        else:
            assert replace_file(str(folder / path), edited, expected=data)
            stored = rows.get(path)
            if row and (edited != data or not stored or stored != row._replace(updated=stored.updated)):
                state.append([row._replace(updated=case["now"])])
        after = folder.files().get(log.STATE_LOG, b"")
    actual = {
        "error": result is None,
        "result": result,
        "file_after": folder.read(path),
        "row_after": json.loads(stored.encode()) if (stored := log.latest_rows(after).get(path)) else None,
        "state_after": after.decode() if (folder / log.STATE_LOG).exists() else None,
    }
    agree(actual, expected)


@pytest.fixture
def whole_topic(tmp_path):
    return Repo(tmp_path / "topic").copy(CASES / "topic"), json.loads(
        (CASES / "topic.expected.json").read_text("utf-8")
    )


def test_the_whole_topic_gets_kbs_verdicts(whole_topic):
    topic, expected = whole_topic
    status = status_of(topic)
    fields = ("kind", "row_from", "reason", "classify", "conflicts")
    assert status["documents"] == {
        path: {field: document[field] for field in fields} for path, document in expected["documents"].items()
    }
    assert (status["contract_hash"], status["skipped"]) == (expected["contract_hash"], expected["skipped"])
    assert topic.json()["summary"]["documents"] == expected["counts"]["documents"]


def test_the_whole_topic_gets_kbs_mentions(whole_topic):
    topic, expected = whole_topic
    labels = [json.loads(line) for line in topic.read(".decisions/labels.jsonl").splitlines()]
    rejected = {(label["subject"], label["target"]) for label in labels if label["verdict"] == "negative"}
    wanted = {}
    for path, document in expected["documents"].items():
        for mention in document["mentions"]:
            if not (mention["self"] or mention["body_linked"] or (path, mention["article"]) in rejected):
                wanted.setdefault((path, mention["article"]), (mention["line"], mention["column"]))
    found = topic.found("unlinked-mention", fields=("path", "subject", "line", "column"))
    assert {(path, subject): (line, column) for path, subject, line, column in found} == wanted


def test_every_issue_of_kb_lint_has_its_finding_and_there_is_no_other_alarm(whole_topic):
    topic, expected = whole_topic
    findings = topic.findings()
    judgments = [found for found in findings if found["rule"] in ("unclassified", "stale-judgment")]
    actual = {("unclassified", log.STATE_LOG, str(len(judgments)))}
    for found in findings:
        if found not in judgments and found["rule"] not in ("unlinked-mention", "renamed-document"):
            assert found["subject"] in topic.read(found["path"]).split("\n")[found["line"] - 1]
            actual.add((found["rule"], found["path"], found["subject"]))
    assert actual == {(issue["kind"], issue["path"], issue["target"]) for issue in expected["lint"]}
