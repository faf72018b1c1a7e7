import pytest

from kbcheck.search.fact_box import kinds_asked
from tests.support import BAD_IBAN, GOOD_IBAN

ONE, TWO, THREE, FOUR = (f"+44 20 7946 095{digit}" for digit in "8361")


def box(folder, pages, question="acme phone", *options, fields=("label", "span")):
    folder.write({f"wiki/{name}.md": text for name, text in pages.items()})
    return [tuple(row[field] for field in fields) for row in folder.json("ask", question, *options)["facts"]]


@pytest.mark.parametrize(
    ("question", "kinds"),
    [
        ("Phone number of the desk", ["phone"]),
        ("mobile app", ["phone"]),
        ("E-MAIL address and bank  account", ["email", "iban"]),
        ("postal code, VAT number, fax or telephone?", ["eircode", "vat", "phone"]),
        ("isbn issn ORCID arXiv", ["isbn", "issn", "orcid", "arxiv"]),
        ("address and number", []),
        ("smartphone private emails bank", []),
    ],
)
def test_kinds_are_asked_for_by_whole_words(question, kinds):
    assert kinds_asked(question) == kinds


def test_a_row_has_the_span_as_written_and_its_place(folder):
    span = ONE.replace(" ", "\xa0")
    folder.write({"wiki/a.md": f"---\ntitle: Acme\n---\n## Contact\n\n**Desk:** {span}\n"})
    (row,) = folder.json("ask", "acme phone")["facts"]
    assert row == {
        "kind": "phone",
        "span": span,
        "label": "Desk",
        "title": "Acme",
        "path": "wiki/a.md",
        "line": 6,
        "trail": "Contact",
    }


def test_only_valid_values_of_the_kinds_asked_for(folder):
    pages = {"Acme": f"Desk: {ONE}\nOld IBAN: {BAD_IBAN}\nNew IBAN: {GOOD_IBAN}\n"}
    assert box(folder, pages, "acme iban") == [("New IBAN", GOOD_IBAN)]
    assert box(folder, pages, "acme number") == []


def test_repeats_go_by_canonical_form_and_the_first_seen_is_kept(folder):
    pages = {"Acme": f"Zulu: {ONE}\nAlpha: {TWO}\nAgain: {ONE.replace(' ', '-')}\nMike: {THREE}\n"}
    assert box(folder, pages) == [("Zulu", ONE), ("Alpha", TWO), ("Mike", THREE)]


def test_first_seen_is_by_rank_and_not_by_path(folder):
    pages = {"a": f"Acme and many other words.\nLater: {ONE}\n", "z": f"Acme phone\nBest: {ONE}\n"}
    assert box(folder, pages, fields=("label", "path")) == [("Best", "wiki/z.md")]


def test_a_fourth_value_empties_its_own_kind_only(folder):
    pages = {"Acme": f"A: {ONE}\nB: {TWO}\nC: {THREE}\nD: {FOUR}\nPost: a@example.com\n"}
    assert box(folder, pages, "acme phone or email") == [("Post", "a@example.com")]


def test_values_that_are_not_adjacent_collide_too(folder):
    assert box(folder, {"Acme": f"Desk: {ONE}\nNight: {TWO}\nDesk: {THREE}\n"}) == []


def test_a_bare_pair_collides(folder):
    assert box(folder, {"Acme": f"## Phone\n- {ONE}\n- {TWO}\n"}) == []


def test_one_label_under_other_headings_or_titles_does_not_collide(folder):
    pages = {
        "Acme": f"## Cork\nPhone: {ONE}\n## Sligo\nPhone: {TWO}\n",
        "Acme Two": f"## Cork\nPhone: {THREE}\n",
    }
    assert {span for _, span in box(folder, pages)} == {ONE, TWO, THREE}


def test_an_overlong_label_empties_the_kind_unless_it_is_on_a_repeat(folder):
    assert box(folder, {"Acme": f"Desk: {ONE}\n{'x' * 61}: {TWO}\n"}) == []
    assert box(folder, {"Acme": f"Desk: {ONE}\n{'x' * 61}: {ONE}\n"}) == [("Desk", ONE)]


def test_a_page_or_section_that_the_search_did_not_return_stays_out(folder):
    pages = {"a": f"## One\nAcme desk: {ONE}\n## Two\nNight: {TWO}\n", "b": f"Other: {THREE}\n"}
    assert box(folder, pages) == [("Acme desk", ONE)]


def test_no_more_than_25_passages_are_scanned(folder):
    pages = {f"p{number:02}": "Acme phone\n" for number in range(24)}
    pages |= {"y": f"Acme\nIn: {ONE}\n", "z": f"Acme and more words\nOut: {TWO}\n"}
    assert box(folder, pages, "acme phone", "--limit", "30") == [("In", ONE)]


def test_a_window_inside_a_code_block_is_still_code(folder):
    text = "```\n" + "filler line\n" * 400 + f"acme phone: {ONE}\n```\n"
    assert box(folder, {"a": text}) == []


def test_a_national_number_needs_the_region(folder):
    pages = {"Acme": "Phone: 020 7946 0958\n"}
    assert box(folder, pages) == []
    folder.write({"kbcheck.toml": 'phone-region = "GB"\n'})
    assert box(folder, pages) == [("Phone", "020 7946 0958")]


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("[Support](mailto:a@example.com)", "Support"),
        ("Ask **Sales**: [write to us](mailto:a@example.com)", "Ask Sales"),
        ("Post: [a@example.com](mailto:a@example.com)", "Post"),
        ("[](mailto:a@example.com)", "Acme"),
    ],
)
def test_the_label_of_a_link_holds_no_markup(folder, line, label):
    assert box(folder, {"Acme": f"{line}\n"}, "acme email") == [(label, "a@example.com")]
