import pytest

from kbcheck.facts import Label, find_facts, label_facts
from kbcheck.text.markdown import Markdown

PHONE = "+44 20 7946 0958"


def labels(text, title="Title"):
    page = Markdown(text)
    return label_facts(page, find_facts(page), title)


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        ("Desk = ", "Desk"),
        ("Desk – ", "Desk"),
        ("Desk\xa0:\xa0", "Desk"),
        ("Desk:: ", "Desk:"),
        ("Lost? Desk: ", "Desk"),
        ("Lost! Desk: ", "Desk"),
        ("Acme Ltd. desk, ext. 4: ", "Acme Ltd. desk, ext. 4"),
        ("Ask the next. Desk: ", "Desk"),
        ("example.com desk: ", "example.com desk"),
        ("> - | **Desk**: [", "Desk"),
        ("Above:\r\nDesk: ", "Desk"),
        ("Due 2024-13-45; desk: ", "desk"),
        ("e\u0301" * 60 + ": ", "e\u0301" * 60),
        ("a" * 61 + ": ", None),
        ("a" * 61 + " ", "Title"),
        ("**:** ", "Title"),
        ("- ", "Title"),
    ],
)
def test_text_before_the_span(before, expected):
    assert labels(before + PHONE)[-1] == Label(expected, "")


def test_the_trail_holds_only_enclosing_headings():
    text = f"{PHONE}\n# A\n## B\n### C\n## D\n```\n# code\n```\n{PHONE}\n#### E\nDesk: {PHONE}\n#\n{PHONE}"
    assert labels(text) == [
        Label("Title", ""),
        Label("A > D", "A > D"),
        Label("Desk", "A > D > E"),
        Label("Title", ""),
    ]


def test_a_label_is_never_empty():
    assert labels(PHONE, title=" ")[0].text


def test_a_selection_in_any_order_gets_the_same_labels():
    page = Markdown(f"# A\nDesk: {PHONE}, Post: a@example.com\n# B\nNight: {PHONE}")
    _, post, night = find_facts(page)
    assert label_facts(page, [night, post], "Title") == [Label("Night", "B"), Label("Post", "A")]
