"""Retrieval against the answers that kb's own code gave. KB_CONFORMANCE names another set of cases."""

import json
import os
from pathlib import Path

import pytest

from kbcheck.kb import documents, retrieval
from kbcheck.kb.excerpt import excerpt
from kbcheck.rules.base.finding import list_paths
from tests.support import GOLDEN

FILE = Path(os.environ.get("KB_CONFORMANCE") or GOLDEN / "kb") / "retrieval.jsonl"
CASES = [json.loads(line) for line in FILE.read_text("utf-8").splitlines()]

ANSWERS = {
    "tokenize": lambda case: retrieval.tokenize(case["text"]),
    "head": lambda case: retrieval.head(case["text"], case["max_chars"]),
    "estimate_tokens": lambda case: retrieval.estimate_tokens(case["text"]),
    "provenance": lambda case: retrieval.provenance(
        case["path"], documents.parse(case["text"].encode()).values
    ),
    "list_paths": lambda case: list_paths(case["paths"], case["limit"]),
}


def cases(wanted):
    chosen = [case for case in CASES if wanted(case["op"])]
    return pytest.mark.parametrize("case", chosen, ids=[case["name"] for case in chosen])


@cases(lambda op: op not in ("excerpt", "search"))
def test_function(case):
    assert ANSWERS[case["op"]](case) == case["expect"]


@cases("excerpt".__eq__)
def test_excerpt(case):
    assert excerpt(case["text"], case["max_tokens"], case["terms"] or ()) == case["expect"]["excerpt"]


@cases("search".__eq__)
def test_search(case, folder):
    """kb does not load the hub, so it must not move a score."""
    folder.write({**case["files"], "topic.yaml": "slug: fog\n", "CLAUDE.md": "Fog, mesh, dew and water.\n"})
    hits = folder.json("search", "--documents", "--limit", max(case["k"], 0), case["query"])["hits"]
    assert [hit["path"] for hit in hits] == [hit["path"] for hit in case["expect"]]
    assert [hit["score"] for hit in hits] == pytest.approx([hit["score"] for hit in case["expect"]], abs=1e-9)


@pytest.mark.parametrize(
    ("url", "host"),
    [
        ("//Example.org/a", "example.org"),
        ("http://[::1]:80/", "::1"),
        ("https://example.org?q=100%", "example.org"),
        ("https://example.org:port/", None),
        ("https://exam ple.org/", None),
        ("mailto:a@example.org", None),
    ],
)
def test_a_host_is_what_go_would_parse(url, host):
    assert retrieval.provenance("a.md", {"source_url": url}).get("source_host") == host
