"""Quotations and cited lines, held against the source."""

import pytest

from kbcheck.rules.sources import quoting
from kbcheck.text import quoted_source

SAID = "A hive should stand where the morning sun can reach its entrance, and out of the wind."
TALK = f"# On hives\n\nThank you all for coming. {SAID}\nKeep it off the ground, since damp kills more than cold.\n"
LOOSE = "The entrance of a hive ought to get the sun in the morning, and no wind."
CITING = "---\nsources: [raw/talk.md]\n---\n"


def found(repo, body, talk=TALK, head=CITING, fields="line"):
    return repo.write({"raw/talk.md": talk, "wiki/Hive.md": head + body}).found("misquotation", fields=fields)


def test_it_points_at_the_quotation_and_shows_the_closest_passage(repo):
    fields = ("line", "column", "end_column", "severity", "help")
    ((*place, advice),) = found(repo, f'> "{LOOSE}" — Ann\n', fields=fields)
    assert place == [4, 3, len(LOOSE) + 5, "notice"]
    assert advice.endswith(f'raw/talk.md:3: "{SAID}"')


def test_one_that_has_nothing_of_the_source(repo):
    body = '> "Wasps are the true friends of any gardener who grows plums or pears."\n'
    assert "no passage comes close" in found(repo, body, fields="help")[0]


@pytest.mark.parametrize(
    "shape",
    [
        '> "{}"\n',
        "> *“{}”* (p. 3)\r\n",
        '> [!quote] Ann\n> "{}"\n',
        "## Key quotes\n\n- «{}»\n",
        '## Key quotes\n\n"{}"\n',
        '> **Ann Lee:** "{}" ([[talk]])\n',
        '[[talk]] has an example:\n\n> "{}"\n',
        "Words.\n\n> {}\n> — [[talk]]\n",
        "Words.\n\n> {}\n\n— Ann, in [her talk](../raw/talk.md)\n",
    ],
)
def test_the_ways_to_display_one(repo, shape):
    assert found(repo, shape.format(SAID)) == []
    assert len(found(repo, shape.format(LOOSE))) == 1
    assert (
        len(found(repo, shape.format(LOOSE.replace(" the sun", "\n> the sun" if ">" in shape else " sun"))))
        == 1
    )


@pytest.mark.parametrize(
    "body",
    [
        f'She said "{LOOSE}" once.\n',
        f'- "{LOOSE}"\n',
        f"> {LOOSE}\n",
        f"## Key quotes\n\n> **Note:** {LOOSE}\n",
        f'Example prompt:\n\n> "{LOOSE}"\n',
        f'Users often ask:\n\n> "{LOOSE}"\n',
        f'> Tip: "{LOOSE}"\n',
        f"Words.\n\n> {LOOSE}\n> — Ann\n",
        f'```\n> "{LOOSE}"\n```\n',
        '> "Hives want sun."\n',
        f'> "Hive" is the word. {LOOSE} So is "skep"\n',
        '> "a HIVE should **stand** where the [[Sun|morning sun]] can reach ... damp kills more than cold"\n',
        '> "Keep it [the box that the bees live in] off the ground, since damp kills more than cold."\n',
        '> "Ein Stock sollte dort stehen, wo die Morgensonne das Flugloch erreicht und kein Wind weht."\n',
        '> "Úl má stát tam, kde na česno svítí ranní slunce a kam to nefouká."\n',
        '> "蜂箱应该放在早晨的阳光能照到巢门而且避风的地方。"\n',
        f'> "{LOOSE}"^[book.pdf]\n',
    ],
)
def test_what_is_no_misquotation(repo, body):
    assert found(repo, body) == []


def test_a_footnote_names_its_source(repo):
    body = '> "{}"[^1]\n\nWords.\n\n[^1]: [Her talk](../raw/talk.md)\n'
    assert found(repo, body.format(SAID), head="") == []
    assert found(repo, body.format(LOOSE), head="") == [1]


def test_a_transcript_with_timestamps_and_markup(repo):
    talk = "A hive should\n00:01:02 stand [where](https://a.test/b/c) the\n**0:07** morning "
    talk += "<i>sun</i> can\nreach its entrance"
    assert found(repo, '> "A hive should stand where the morning sun can reach its entrance."\n', talk) == []


@pytest.mark.parametrize(
    ("said", "loose"),
    [
        (
            "蜂箱应该放在早晨的阳光能照到巢门的地方，而且要避开冷风。",
            "巢门最好在早晨就晒到阳光，蜂箱也不应该被冷风吹到。",
        ),
        (
            "巣箱は朝日が巣門に当たり、冷たい風が来ない場所に置くのがよい。",
            "巣門には朝日を当てて、巣箱を冷たい風から守るべきだと思う。",
        ),
    ],
)
def test_chinese_and_japanese(repo, said, loose):
    talk = f"# 蜂箱\n\n{said}\n"
    assert found(repo, f"> 「{said.replace('，', ', ').replace('、', ' ')}」\n", talk) == []
    assert found(repo, f"> 「{loose}」\n", talk, fields="help")[0].endswith(f'raw/talk.md:3: "{said}"')


@pytest.mark.parametrize("other", ["raw/book.pdf", "https://bees.test/book", "raw/gone.md"])
def test_a_source_that_cannot_be_read_may_have_it_unless_another_is_named(repo, other):
    head = f"---\nsources: [raw/talk.md, {other}]\n---\n"
    repo.write({"raw/book.pdf": "%PDF"})
    assert found(repo, f'> "{LOOSE}"\n', head=head) == []
    assert found(repo, f'> "{LOOSE}"^[talk.md]\n', head=head) == [4]
    assert found(repo, f'In [[talk]] she says:\n\n> "{LOOSE}"\n', head=head) == [6]


@pytest.mark.parametrize("source", ["bees/raw/talk.md", "bees/raw/talk.srt", "wasps/raw/talk.md"])
def test_an_edit_to_the_source_reaches_the_page(repo, source):
    page = f'> "{SAID}" — [Ann](../../{source})\n'
    repo.commit({"bees/wiki/Hive.md": page, "bees/raw/a.md": "A.\n", "wasps/wiki/a.md": "A.\n", source: TALK})
    assert repo.findings("misquotation") == []
    repo.stage({source: TALK.replace(SAID, LOOSE)})
    cold = repo.findings("misquotation", "--no-cache")
    assert [finding["path"] for finding in cold] == ["bees/wiki/Hive.md"]
    for scope in ([], ["--staged"], ["--changed"], ["--staged", "--no-cache"]):
        assert repo.findings("misquotation", *scope) == cold


def test_no_source_is_read_without_a_quotation(repo, monkeypatch):
    monkeypatch.setattr(quoting, "text_of_source", None)
    assert found(repo, "> A note.\n") == []


def test_an_index_of_the_source_gives_what_searching_it_does(repo, monkeypatch):
    repo.write({"raw/talk.md": TALK, "wiki/Hive.md": f'{CITING}> "{LOOSE}"\n\n> "{SAID}"\n'})
    searched = repo.findings("misquotation", "--no-cache")
    monkeypatch.setattr(quoted_source, "_SEARCHES", 0)
    assert repo.findings("misquotation", "--no-cache") == searched != []


@pytest.mark.parametrize(
    ("citation", "is_missing"),
    [
        ("^[talk.md:3-4]", False),
        ("^[talk.md:3-5]", True),
        ("^[talk.md:9]", True),
        ("^[talk.md:4-3]", True),
        ("^[raw/talk.md#L3-L4]", False),
        ("^[raw/talk.md#L3-L9]", True),
        (" [[talk#L9]]", True),
        (" [here](../raw/talk.md#L9)", True),
        ("^[book.pdf:9]", False),
    ],
)
@pytest.mark.parametrize("talk", [TALK, TALK.rstrip().replace("\n", "\r\n")], ids=["lf", "crlf"])
def test_cited_lines(repo, citation, is_missing, talk):
    repo.write({"raw/talk.md": talk, "raw/book.pdf": "%PDF", "wiki/Hive.md": f"So it is.{citation}\n"})
    assert repo.found("missing-source", fields="reason") == ["lines"] * is_missing


def test_a_source_that_is_cut_short_reaches_the_page(repo):
    repo.commit({"raw/talk.md": TALK, "wiki/Hive.md": "So it is.^[talk.md:3-4]\n"})
    repo.stage({"raw/talk.md": "# On hives\n"})
    assert repo.found("missing-source", "--staged", fields="message") == [
        "it cites lines 3 to 4, but raw/talk.md has 1 line"
    ]


def test_a_source_in_two_languages(repo):
    talk = f"{SAID}\n" + "Улей должен стоять там, куда попадает утреннее солнце.\n" * 20
    assert found(repo, '> "The sun can stand where a morning hive should reach the wind."\n', talk) == [4]
