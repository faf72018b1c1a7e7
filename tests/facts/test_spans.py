"""The rules that the golden cases leave out. In each text, ⟦…⟧ marks a valid span and ⟪…⟫ an invalid one."""

import re
import unicodedata

import pytest

from kbcheck.facts import find_facts, find_invalid
from kbcheck.facts.kinds.eircode import ROUTING_KEYS
from kbcheck.text.markdown import Markdown


def check(marked, region=None):
    for expected in (marked, unicodedata.normalize("NFD", marked), f"\n{marked}\n".replace("\n", "\r\n")):
        text = re.sub("[⟦⟧⟪⟫]", "", expected)
        page = Markdown(text)
        facts = find_facts(page, region)
        for fact in reversed(facts):
            opening, closing = "⟦⟧" if fact.valid else "⟪⟫"
            text = f"{text[: fact.start]}{opening}{text[fact.start : fact.end]}{closing}{text[fact.end :]}"
        assert text == expected
        assert find_invalid(page) == [fact for fact in facts if not fact.valid]


@pytest.mark.parametrize(
    "marked",
    [
        "⟪2024\u201013\u221245⟫",
        "ISBN\u2009⟦978\u20120\u2013306\u201140615\u20107⟧",
        '<time datetime="2024-13-45">⟪2024-13-46⟫</time>',
        '<img\n  alt="a > b"\n  title="2024-13-45">',
        "if a <b then\n\n⟪2024-13-45⟫ > c",
        "%% 2024-13-45 %%",
        "Text\n\n    2024-13-45",
        "> Text\n>\n>     2024-13-45\n> ⟪2024-13-46⟫",
        "Score +5 2024-01-15 10:30, then +12 (2024-01-16), and UTC +10 2024-01-17",
        "Phone: ⟪+44 2024-01-15⟫",
        "[⟪2024-13-45⟫](notes(old)/a=2024-13-45)",
        '[notes](notes.md "2024-13-45")',
        "[notes]: 2024-13-45",
        "[^1]: ⟪2024-13-45⟫",
        "[Phone]: ⟪+44 20 7946 095⟫",
        "[[notes|on 2024-13-45]] ⟪2024-13-46⟫",
        "www.example.com?day=2024-13-45 example.com/a?day=2024-13-45 <https://example.com?d=2024-13-45>",
        "|https://example.com|⟪2024-13-45⟫|",
        "[a](https://example.com),⟪2024-13-45⟫",
        "https://user@example.com",
        '<a href="mailto:⟪help@examplecom⟫">a</a> <a href="tel:⟪+44207946095⟫">b</a>',
        "<mailto:⟦help@example.com⟧>",
        "`mailto:help` <!-- tel:+44207946095 --> `https://arxiv.org/abs/2313.04567`",
        "x2024-13-45 é2024-13-45 я2024-13-45 2024-13-456 2024-13-45я",
        "⟦2024-13-45@example.com⟧",
    ],
)
def test_reading_a_page(marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "ISSN" + " " * 56 + "⟪2049-3631⟫",
        "ISSN" + " " * 57 + "2049-3631",
        "Téléphone" + " " * 51 + "⟪+4420794609⟫",
        "TÉL : ⟪+4420794609⟫",
        "Hôtel +4420794609",
        "Phones: +4420794609",
        "office_FAX_nr: ⟪+4420794609⟫",
        "WhatsApp us at ⟪+4420794609⟫",
        "TVA numéro ⟪FR23334175222⟫",
        "| ISSN |\n|---|\n| 2049-3631 |",
        "| ISSN | ⟪2049-3631⟫ |",
        "`issn` 2049-3631",
        "ISSN `print` 2049-3631",
        "https://example.com/issn 2049-3631",
        "ISSN ⟦0378-5955⟧, 2049-3631",
    ],
)
def test_cues(marked):
    check(marked)


@pytest.mark.parametrize("mask", ["XX", "xx", "***", "###", "•••", "???", "...", "…"])
@pytest.mark.parametrize("gap", ["", " ", ".", "-"])
def test_a_mask_after_a_failing_value_excuses_it(gap, mask):
    check(f"Phone: +44 20 7946 09{gap}{mask}")
    check(f"IBAN DE89 3704 0044 0532{gap}{mask}")
    check(f"VAT DE 136 695{gap}{mask}")


@pytest.mark.parametrize(
    "marked",
    [
        "Phone: ⟦+44 20 7946 0958⟧...",
        "Phone: ⟪+44 20 7946 095⟫  ...",
        "Phone: +44 0 9999999",
        "ISBN 9780000000000",
        "VAT DE136XXX695976",
        "Never: 1999-99-99",
    ],
)
def test_placeholders(marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "(⟦+44 20 7946 0958⟧)",
        "⟦+44 (0) 20 / 7946 - 0958⟧",
        "⟦+44 20 7946 0958, extension 3⟧ and ⟦+44 20 7946 0958x12⟧ and ⟦+44 20 7946 0958 ext 4⟧",
        "Phone: ⟪(+44) 20 7946 095 ext. 12⟫",
        "⟦+44 20 7946 0958⟧ / 020 7946 0959",
        "⟦+44 20 7946 0958⟧ 9am, call ⟪+44 20 7946 095⟫ 9am",
        "Phone: +44 20 7946 09ab",
        "Phone: +44 20 79",
        "Phone: +044 20 7946 095",
        "+44.20.7946.095 and +44 20/7946 095 and +4420 7946 095 12345 and +44 207946095",
        "+44 20 79 46 0",
        "+999 20 7946 0958 1234",
        "+44.2079460958 and +44.2079460958 12",
        "Tel ⟦+44.2079460958⟧",
        "[a](tel:⟦+44.2079460958⟧) [b](tel:⟦+44-20-7946-0958⟧;ext=1) [c](tel:+4420794%20958)",
        "tel:⟦+44 20 7946 0958⟧",
        "[a](hotel:+44207946095)",
        "Phone: +1 999 555 0143, fax +44 1632 960 01, call +44 12 3456 0",
        "Phone: +1 800 946 1 HELP",
        "Version 1.0+442079460958",
    ],
)
def test_phone(marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "Phone: ⟦020 7946 0958⟧",
        "Téléphone: ⟦(020) 7946 0958 ext. 2⟧",
        "Call ⟦020-7946-0958⟧ 24 hours a day",
        "Phone: ⟦+44 20 7946 0958⟧",
        "Phone: 020 7946 095",
        "Phone: 02079460958",
        "Phone: 02079460958 24",
        "Ring 020 7946 0958",
        "`Phone: 020 7946 0958`",
    ],
)
def test_national_phone(marked):
    check(marked, "gb")


def test_an_unknown_region_finds_no_national_numbers():
    check("Phone: 020 7946 0958", "nowhere")


@pytest.mark.parametrize(
    "marked",
    [
        "'⟦o'brien@example.com⟧' _⟦a@example.com⟧_ ⟦josé@example.com⟧",
        "⟦a\\@example\\.com⟧",
        "a@example.com/path dir/a@example.com a@example.com:22",
        "Email: a@example.com/path",
        "Email: ⟦a@example.com⟧: any time",
        "Email: backup@daily.service",
        "Email: a@10.0.0.1",
        "Email: xxx@office",
        "Email: a...b@example.com",
        "Email: aoife@exam...",
        "Email: a@hostname",
        "Email: ⟪a@office⟫,please",
        "Email: ⟪a@my_office.com⟫",
        "a..b@example.com",
        "[a](mailto:⟦a%40example.com⟧) [b](MAILTO:⟦a\\_b@example.com⟧?cc=b@example.com)",
        "[a](mailto:⟪logo.png⟫)",
        "[a](mailto:) [b](mailto:a@example.com,b@example.com) [c](mailto:a@example.com%2Cb@example.com)",
        "[a](mailto:⟪a@mailhost,com⟫)",
        "[a](mailto:$EMAIL) [b](mailto:<you>) [c](mailto:%7Bemail%7D) [d](mailto:a&#64;b) [e](mailto:a@host)",
        "[a]: mailto:⟪a@example.com.⟫",
        '<a href="mailto:⟪a b@example.com⟫">',
        "Write to mailto:⟦a@example.com⟧.",
        "A mailto: link, or mailto:-Link.",
    ],
)
def test_email(marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "⟦DE89 3704 0044 0532 0130 00⟧ ⟦GB82 WEST 1234 5698 7654 32⟧",
        "⟦DE89 37040044 0532013000⟧",
        "DE89 37040044 0532013001",
        "IBAN ⟪DE89 37040044 0532013001⟫",
        "⟪DE8937040044053201300⟫ and ⟪DE893704004405320130001⟫ and DE893704004405320130",
        "⟪DE89 3704 0044 0532 0130 0⟫ Bank",
        "⟦SC18 SSCB 1101 0000 0000 0000 1497 USD⟧",
        "IBAN: DE89 3704 004 BANK",
        "IBAN: FR14 2004 1010 0505 0001 3m02 606",
        "IBAN: de89370400440532013001",
        "IBAN ⟪BA71 3E97 636F 5FC8 D121⟫",
        "GB82WESTABCDEFGHI65432",
    ],
)
def test_iban(marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "VAT ⟦EL094259216⟧, VAT GR094259216, VAT ⟦XI980780684⟧, VAT CHE107787577",
        "IVA ⟦ES B-58378431⟧, VATIN ⟪ATU 1358 5626⟫",
        "VAT ⟦DE136695976⟧ 2024",
        "VAT ⟪DE136695978⟫ GMBH",
        "VAT ⟪DE136695978⟫ Acme",
        "VAT ⟦IE6388047V⟧ ⟦IE3628739L⟧",
        "DE136695976 and IE 6388047 V",
        "VAT DE12345",
        "VAT NL123456780B01",
        "VAT: IE 8Z49289 F",
        "VAT GBP 250 000, VAT DETAILS 2023-2024",
    ],
)
def test_vat(marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "Dublin ⟪D19 F4E2⟫",
        "Dublin 6W, ⟦D6WF4E2⟧",
        "Co. Dún ⟪F9O F4E2⟫",
        "Eircode ⟪D02 F4E22⟫",
        "B12 3456, Ireland",
        "D19 F4E2 Ireland",
        "Off the M50 ⟦D02 F4E2⟧",
        "Eircode: d02 f4e2",
    ],
)
def test_eircode(marked):
    check(marked)


def test_the_routing_keys_are_all_there():
    assert len(ROUTING_KEYS) == 140


@pytest.mark.parametrize(
    "marked",
    [
        "ISBN-13 ⟦978-0-306-40615-7⟧, ISBN 10 ⟦0306406152⟧, isbn13: ⟪9780306406158⟫",
        "ISBN ⟦978 0 306 40615 7⟧ 12 2007",
        "ISBN ⟦0-8044-2957-x⟧",
        "ISBN ⟪978-0-306-40615-7-1⟫",
        "ISBN 03064061",
        "⟦978-0306406157⟧ 978-0-306-4061-7 978 0 306 40615 8 978-0-306-40615-8-1 1-978-0-306-40615-8",
        "pISSN ⟦2434-561X⟧, ISSN ⟦03785955⟧, ISSN ⟪378-5955⟫, ISSN 1234-5678",
        "⟦0000-0002-1694-233X⟧ ⟪0009-0002-1825-0097⟫",
        "0000-0002-1825-0098-1 a-0000-0002-1825-0098 0000-0002-1825-009 1000-0002-1825-0098",
        "ORCID iD: ⟪0000-002-1825-0097⟫, orcid.org/⟪1000-0002-1825-0097⟫",
        "arXiv ⟪0703.1234⟫ arXiv ⟦0704.0001⟧ arXiv ⟪1412.12345⟫ arXiv ⟦1501.00001⟧ arXiv ⟪1501.0001⟫",
        "https://arxiv.org/html/⟦2401.00001v2⟧ https://arxiv.org/list/2313.04567 arXiv:0000.00001",
    ],
)
def test_publication_identifiers(marked):
    check(marked)


@pytest.mark.parametrize(
    "marked",
    [
        "⟪1900-02-29⟫ 2000-02-29 ⟪2099-04-31⟫ ⟪2024-00-10⟫ ⟪2024-01-00⟫",
        "1899-13-01 2100-13-01",
        "⟪2024-13-01⟫T10:00 2024-13-01Tx",
        "a/2024-13-01 a.2024-13-01 a_2024-13-01 2024-13-01/a 2024-13-01-a",
        "On ⟪2024-13-01⟫. Or ⟪2024-13-01⟫- or ⟪2024-13-01⟫/",
    ],
)
def test_date(marked):
    check(marked)


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("(+44) (0)20 7946 0958", "+442079460958"),
        ("+44 20 7946 0958 x12", "+442079460958;ext=12"),
        ("Aoife\\_B@Example.COM", "aoife_b@example.com"),
        ("jose\u0301@example.com", "josé@example.com"),
        ("ISBN 0-306-40615-2", "9780306406157"),
        ("arXiv:1706.03762v5", "1706.03762"),
        ("BE68 5390 0754 7034", "BE68539007547034"),
        ("BTW NL-0044.95.445.B.01", "NL004495445B01"),
        ("A65 F4E2", "A65F4E2"),
        ("ISSN 2434-561x", "2434561X"),
        ("0000-0002-1825-0097", "0000000218250097"),
    ],
)
def test_canonical_form(text, canonical):
    assert [(fact.canonical, fact.problem) for fact in find_facts(Markdown(text))] == [(canonical, "")]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("DE89370400440532013001", "its check digits do not match"),
        ("DE8937040044053201300", "an IBAN starting DE has 22 characters, this has 21"),
        ("IBAN SC19 SSCB 1101 0203 0405 0607 1497 USD", "it is too short, or its check digits do not match"),
        ("VAT DE136695978", "it fails its checksum"),
        ("VAT DE13669597", "it has the wrong length for a number starting DE"),
        ("Phone: +33 1 99 00 12", "it has too few digits for country code +33"),
        ("Phone: +999 20 7946 095", "it does not start with a country code"),
        ("Email: a@examplecom", "its domain has no dot"),
        ("[a](mailto:mailto:a@example.com)", "mailto: is written twice"),
        ("Dublin 2, DO2 F4E2", "DO2 has the letter O in place of a zero"),
        ("Eircode H91 F4S2", "Eircodes do not use the letter S"),
        ("ISBN 978-0-306-4061-7", "an ISBN has 10 or 13 digits, this has 12"),
        ("arXiv:2305.1234", "one from 2305 has 5 digits after the dot, this has 4"),
        ("2025-02-29", "that month has 28 days"),
    ],
)
def test_problem(text, problem):
    assert [fact.problem for fact in find_invalid(Markdown(text))] == [problem]
