"""What holds for every page, and what a scan must not load."""

import calendar
import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kbcheck.facts import KIND_NAMES, find_facts, find_invalid, label_facts
from kbcheck.facts.characters import plain
from kbcheck.facts.reading import Reading
from kbcheck.facts.triggers import claim_triggers
from kbcheck.text.markdown import Markdown

ROOT = Path(__file__).parents[2]
GOLDEN = (ROOT / "golden" / "facts.jsonl").read_text(encoding="utf-8")
TEXTS = [json.loads(line)["text"] for line in GOLDEN.splitlines()]
NOISE = [*" \t\n\r\0\xa0\u2013\u0301\ud800İ²٣()[]<>`\\@+-./:,%_09AXx", "mailto:", "tel:", "[[", "](", "# "]


@st.composite
def damaged_cases(draw):
    text = draw(st.sampled_from(" \n")).join(draw(st.lists(st.sampled_from(TEXTS), min_size=1, max_size=3)))
    for _ in range(draw(st.integers(0, 4))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(st.sampled_from(NOISE)) + text[at + draw(st.integers(0, 2)) :]
    return text


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(damaged_cases() | st.text())
def test_any_page_gives_orderly_spans(text):
    page = Markdown(text)
    facts = find_facts(page, "IE")
    assert find_invalid(page) == [fact for fact in facts if not fact.valid]
    reached = 0
    for fact, label in zip(facts, label_facts(page, facts, "page"), strict=True):
        assert reached <= fact.start < fact.end <= len(text)
        assert "\n" not in text[fact.start : fact.end]
        assert not (fact.start and text[fact.start - 1 : fact.start + 1].isalnum())
        assert not (fact.end < len(text) and text[fact.end - 1 : fact.end + 1].isalnum())
        assert bool(fact.canonical) == fact.valid != bool(fact.problem)
        assert label.text != ""
        reached = fact.end


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(damaged_cases())
def test_triggers_miss_no_claimed_span(text):
    text = plain(text.replace("\n", " ").replace("İ", "I"))
    line = Reading(Markdown(text), text).line_at(0)
    found = {kind for kind in KIND_NAMES if any(import_module(f"kbcheck.facts.kinds.{kind}").claimed(line))}
    assert found <= {kind for _, kind in claim_triggers(text)}


@pytest.mark.parametrize("year", [1900, 2000, 2023, 2024])
def test_dates_agree_with_the_calendar(year):
    days = [(month, day) for month in range(15) for day in range(34)]
    text = " ".join(f"{year}-{month:02}-{day:02}" for month, day in days)
    assert [text[fact.start : fact.end] for fact in find_invalid(Markdown(text))] == [
        f"{year}-{month:02}-{day:02}"
        for month, day in days
        if not (1 <= month <= 12 and 1 <= day <= calendar.monthrange(year, month)[1])
        and (year, month, day) != (2000, 0, 0)
    ]


@pytest.mark.parametrize("unit", ["@", "a@", "1", "+1 ", "[[", "<a ", "](", "DE12 ", "vat ", "mailto:"])
def test_long_repeating_lines(unit):
    text = f"ISSN 2049-3631 and {unit * 3000}"
    assert find_facts(Markdown(text))[0][:4] == ("issn", 5, 14, False)


@pytest.mark.parametrize(
    ("text", "unwanted"),
    [
        ("Due 2024-01-31, VAT is 23%.", ["kbcheck.facts.kinds", "dataclasses", "datetime", "calendar"]),
        (
            "a@example.com +442079460958 DE136695976 DE89 37040044 0532013000 2024-13-45 `IE1234567X`",
            ["stdnum", "phonenumbers", "email_validator"],
        ),
    ],
)
def test_find_invalid_loads_only_what_it_needs(text, unwanted):
    program = (
        "import sys; from kbcheck.text.markdown import Markdown; before = set(sys.modules);"
        f"from kbcheck.facts import find_invalid; find_invalid(Markdown({text!r}));"
        "print(*set(sys.modules) - before)"
    )
    run = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert not set(run.stdout.split()) & set(unwanted)


def test_an_embedded_picture_states_no_fact():
    characters = "iVBORw0KGgo+ISBN+9780306406158+AAAA"
    assert [fact.kind for fact in find_invalid(Markdown(f"{characters}\n"))] == ["isbn"]
    assert not find_invalid(Markdown(f"src: data:image/png;base64,{characters}\n"))
