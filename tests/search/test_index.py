import random
from collections import Counter
from itertools import islice
from math import log

import pytest

from kbcheck.search import bm25
from kbcheck.search.index import Index
from kbcheck.search.passage_index import PassageIndex, analyse_page
from kbcheck.search.segment import Analysis, Unit


def add(index, pages):
    index.add((name, analyse_page(name, text.encode(), False)) for name, text in pages.items())
    return index


def found(pages, query):
    return [match.name for match in add(PassageIndex(), pages).search(query)]


def test_adding_replaces_and_removing_says_whether_it_was_there():
    index = add(PassageIndex(), {"a": "# One\nWax.\n# Two\nComb.\n", "b": "Wax.\n"})
    assert (index.document_count, index.unit_count) == (2, 3)
    add(index, {"a": "Honey.\n"})
    assert (index.document_count, index.unit_count) == (2, 2)
    assert [match.name for match in index.search("wax comb")] == ["b"]
    assert (index.remove("b"), index.remove("b")) == (True, False)
    assert (index.document_count, index.unit_count, index.passages("b")) == (1, 1, [])


def test_a_document_needs_a_name():
    with pytest.raises(ValueError, match="name"):
        add(PassageIndex(), {"": "Wax.\n"})


def test_passages_that_overlap_a_range():
    index = add(PassageIndex(), {"a": "# One\nWax.\n# Two\nComb.\n"})
    fragments = [
        [one.fragment for one in index.overlapping("a", *ends)]
        for ends in ((0, 11), (9, 12), (10, 11), (3, 3))
    ]
    assert fragments == [["One"], ["One", "Two"], [], []]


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
    labelled, thrice, twice = add(PassageIndex(), pages).search("wax")
    assert (labelled.name, thrice.name) == ("x", "y")
    assert labelled.score == thrice.score > twice.score


def test_a_title_finds_its_own_page_before_longer_titles():
    pages = {f"p{n}": f"# Wax {n}\nWax, wax and wax.\n" for n in range(5)} | {"z": "# Wax\nMade by bees.\n"}
    assert found(pages, "wax")[0] == "z"


def test_ties_break_on_name_and_position_however_deep_the_search_goes():
    names = [f"p{number:02}" for number in range(40)]
    index = add(PassageIndex(), dict.fromkeys(reversed(names), "## H\nwax\n## H\nwax\n"))
    matches = [(match.name, match.passage.line) for match in islice(index.search("wax", 1), 100)]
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
        name: [rng.choices("aaaaaabbbccde", k=rng.randint(1, 6)) for _ in range(rng.randint(0, 30))]
        if rng.random() < 0.8
        else None
        for name in rng.sample("pqrstuvw", rng.randint(1, 5))
    }


@pytest.mark.parametrize("seed", range(60))
def test_after_any_edits_the_top_is_that_of_plain_bm25(seed):
    rng = random.Random(seed)
    edits = [random_edit(rng) for _ in range(rng.randint(1, 6))]
    words, limit = rng.sample("abcde", rng.randint(1, 4)), rng.randint(1, 4)
    index, documents = Index(), {}
    for edit in edits:
        documents |= edit
        for name in edit:
            index.remove(name)
        index.add(
            (
                name,
                Analysis(
                    [Unit(terms, (len(terms),)) for terms in units], {bm25.LENGTH: sum(map(len, units))}
                ),
            )
            for name, units in edit.items()
            if units is not None
        )
    units = {(name, at): terms for name, units in documents.items() for at, terms in enumerate(units or ())}
    everything, top = (bm25.rank(index, [[word] for word in sorted(words)], depth) for depth in (0, limit))
    expected = by_the_book(units, words) if units else {}
    scores = {(one.name, one.position): one.score for one in everything}
    assert top == everything[:limit]
    assert scores.keys() == expected.keys()
    assert max((abs(scores[key] - expected[key]) for key in scores), default=0) < 1e-9


def test_unit_numbers_may_be_any_character():
    index = Index()
    index.add(
        [("a", Analysis([Unit(["x"], (1,))] * 57_000 + [Unit(["x", "x"], (1,))], {bm25.LENGTH: 57_001}))]
    )
    assert [one.position for one in bm25.rank(index, [["x"]], 2)] == [57_000, 0]
