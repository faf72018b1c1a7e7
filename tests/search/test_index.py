import random
from collections import Counter
from math import log

import pytest

from kbcheck.pages.policy import WIKI
from kbcheck.search.index import Index, Unit, database_in_memory
from kbcheck.search.passage_index import analyse_page
from kbcheck.search.ranking import PassageRanking


def ranked(pages, query):
    with database_in_memory() as database:
        index = Index(database)
        index.clear()
        for name, text in pages.items():
            index.add(name, "", analyse_page(name, text.encode(), WIKI))
        index.finish("")
        return list(PassageRanking(index, query).matches())


def found(pages, query):
    return [match.name for match in ranked(pages, query)]


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("Token authentication.", "authenticate"),
        ("Die Höhe der Freibeträge ist begrenzt.", "Freibetrag"),
        ("---\nlang: de-AT\n---\nSteuererklärungen", "Steuererklärung"),
        ("Комиссии за транзакции растут.", "транзакциями"),
        ("Сеть использует mining pools.", "pool"),
        ("Les abeilles sont dans les ruches.", "ruche"),
        ("Ne\u0301voa", "névoa"),
        ("Névoa", "nevoa"),
        ("“Quoted”—dashed", "dash"),
        ("集水网收集雾水。", "收集"),
        ("集水网收集雾水。", "雾"),
        ("ผึ้งทำน้ำหวาน", "น้ำหวาน"),
        ("To be or not to be.", "to be"),
        ("---\naliases: [Skep]\n---\n", "skep"),
    ],
)
def test_words_are_found_in_any_inflection_and_script(text, query):
    assert found({"x": text, "y": "Something else, 别处."}, query) == ["x"]


def test_small_words_alone_do_not_make_a_match():
    assert found({"x": "What is the time?"}, "what is the skep") == []


@pytest.mark.parametrize("key", ["tags", "entities"])
def test_a_label_weighs_as_much_as_three_words_of_prose(key):
    pages = {"x": f"---\n{key}: [wax]\n---\nbee bee bee\n", "y": "wax wax wax\n", "z": "wax wax bee\n"}
    labelled, thrice, twice = ranked(pages, "wax")
    assert (labelled.name, thrice.name) == ("x", "y")
    assert labelled.score == thrice.score > twice.score


def test_a_title_finds_its_own_page_before_longer_titles():
    pages = {f"p{n}": f"# Wax {n}\nWax, wax and wax.\n" for n in range(5)} | {"z": "# Wax\nMade by bees.\n"}
    assert found(pages, "wax")[0] == "z"


def test_ties_break_on_name_and_position():
    names = [f"p{number:02}" for number in range(40)]
    pages = dict.fromkeys(reversed(names), "## H\nwax\n## H\nwax\n")
    matches = [(match.name, match.passage.line) for match in ranked(pages, "wax")]
    assert matches == [(name, line) for name in names for line in (1, 3)]


def by_the_book(units, words):
    average = sum(map(len, units.values())) / len(units)
    scores = Counter()
    for word in words:
        holding = [key for key, terms in units.items() if word in terms]
        rarity = log(1 + (len(units) - len(holding) + 0.5) / (len(holding) + 0.5))
        for key in holding:
            count = units[key].count(word)
            scores[key] += rarity * count * 2.2 / (count + 1.2 * (0.25 + 0.75 * len(units[key]) / average))
    return scores


def random_edit(rng):
    """Some documents, each as its units' terms, or None if it is deleted."""
    return {
        name: [rng.choices("fffffggghhjk", k=rng.randint(1, 6)) for _ in range(rng.randint(0, 30))]
        if rng.random() < 0.8
        else None
        for name in rng.sample("pqrstuvw", rng.randint(1, 5))
    }


@pytest.mark.parametrize("seed", range(20))
def test_after_any_edits_the_scores_are_those_of_plain_bm25(seed):
    rng = random.Random(seed)
    words, documents = rng.sample("fghjk", rng.randint(1, 4)), {}
    with database_in_memory() as database:
        index = Index(database)
        index.clear()
        for name, units in (edit for _ in range(rng.randint(1, 6)) for edit in random_edit(rng).items()):
            documents[name] = units or []
            index.remove(name)
            if units is not None:
                index.add(name, "", analysis_of(name, units))
        index.finish("")
        matches = list(PassageRanking(index, " ".join(words)).matches())
    units = {(name, at + 1): terms for name, units in documents.items() for at, terms in enumerate(units)}
    expected = dict(by_the_book(units, words)) if units else {}
    assert {(match.name, match.passage.line): match.score for match in matches} == pytest.approx(expected)


def analysis_of(name, units):
    """That of a page with a passage on each line, and no words but the given ones."""
    page = analyse_page(name, b"## H\n" * len(units), WIKI)
    lines = ["\n".join(f"en {term}" for term in terms) for terms in units]
    return page._replace(
        units=[Unit("en", len(terms), text) for terms, text in zip(units, lines, strict=True)]
    )


def test_a_name_need_not_be_utf8():
    assert found({"caf\udce9.md": "Wax."}, "wax") == ["caf\udce9.md"]
