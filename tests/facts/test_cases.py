"""The model-labelled cases in golden/facts.jsonl, as written and in other encodings of the same text."""

import json
import unicodedata
from pathlib import Path

import pytest

from kbcheck.facts import KIND_NAMES, find_facts, find_invalid, label_facts
from kbcheck.text.frontmatter import find_block
from kbcheck.text.markdown import Markdown

GOLDEN = Path(__file__).parents[2] / "golden" / "facts.jsonl"
CASES = [json.loads(line) for line in GOLDEN.read_text(encoding="utf-8").splitlines()]
VARIANTS = {
    "clean": lambda text: text,
    "crlf": lambda text: (text + "\n").replace("\n", "\r\n"),
    "nfd": lambda text: unicodedata.normalize("NFD", text),
}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case, variant):
    text = VARIANTS[variant](case["text"])
    block = find_block(text)
    page = Markdown(text, block.body_start if block else 0)
    facts = find_facts(page)
    valid = [fact for fact in facts if fact.valid]
    invalid = [fact for fact in facts if not fact.valid]

    assert [{"kind": fact.kind, "span": text[fact.start : fact.end]} for fact in valid] == case["valid"]
    assert [{"kind": fact.kind, "span": text[fact.start : fact.end]} for fact in invalid] == case["invalid"]
    assert find_invalid(page) == invalid
    assert all(fact.kind in KIND_NAMES for fact in facts)
    if "label" in case:
        titles = [line.removeprefix("title: ") for line in text.splitlines() if line.startswith("title: ")]
        labels = label_facts(page, valid, titles[0] if titles else "page")
        assert [label.text for label in labels] == case["label"]
