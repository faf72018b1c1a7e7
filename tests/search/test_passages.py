from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from kbcheck.search.page_text import PageText
from kbcheck.search.passages import WINDOW, passages_of, windows
from kbcheck.search.reading import extract
from kbcheck.text.anchors import anchor_keys, anchors_of, has_anchor

LINES = [
    "",
    "  ",
    "---",
    "===",
    "```",
    "# Hive",
    "## Hive",
    "## C# and `x|y`",
    "### [Frames](https://a.test/#b) ##",
    "## [[Wax|Comb]] 100%25",
    "#",
    "Plain prose.",
    "\tЁж\x0c\u2028ест",
    "word " * 150,
    "word " * 700,
]


def passages(text):
    return passages_of(PageText("a.md", text.encode()).page)


def test_empty_text_has_no_window_and_text_that_fits_has_one():
    assert list(windows("", 512, 64)) == []
    assert list(windows("x" * 512, 512, 64)) == [(0, 512)]


@given(st.text("ab \n", max_size=80), st.integers(1, 9), st.integers(0, 8))
def test_windows_advance_and_leave_no_gap(text, size, overlap):
    found = list(windows(text, size, overlap % size))
    assert {at for start, end in found for at in range(start, end)} == set(range(len(text)))
    assert all(one[0] < following[0] and one[1] < following[1] for one, following in pairwise(found))
    assert all(end - start <= size * 3 for start, end in found)


@settings(max_examples=80)
@given(st.lists(st.sampled_from(LINES), max_size=14), st.sampled_from(["\n", "\r\n"]), st.booleans())
def test_a_passage_slices_back_by_its_lines_and_its_anchor_resolves(lines, ending, has_frontmatter):
    text = ending.join(["---", "title: A", "# comment", "---"] * has_frontmatter + lines)
    document = PageText("a.md", text.encode())
    found = passages_of(document.page)
    for passage in found:
        sliced = "\n".join(text.split("\n")[passage.line - 1 : passage.end_line])
        assert sliced.removesuffix("\r") == text[passage.start : passage.end]
        if passage.fragment:
            assert has_anchor(anchor_keys(anchors_of(document.page)), passage.fragment)
            shown = extract(document, "a.md", passage.fragment, None, 0, ())
            assert shown.line <= passage.line <= passage.end_line <= shown.end_line
    covered = {number for passage in found for number in range(passage.line, passage.end_line + 1)}
    first = text.count("\n", 0, document.body_start) + 1
    prose = {number for number, line in enumerate(text.split("\n"), 1) if number >= first and "word" in line}
    underlined = {text.count("\n", 0, heading.start) + 1 for heading in document.page.headings}
    assert prose - underlined <= covered


def test_sections_have_trails_and_repeated_headings_are_numbered():
    text = "Intro.\n# A\n## B\nOne.\n```\n# code\n```\n\n## B\nTwo.\n### C\n# D\nEnd.\n"
    assert [(one.trail, one.fragment, one.line, one.end_line) for one in passages(text)] == [
        ([], "", 1, 1),
        (["A", "B"], "B", 3, 7),
        (["A", "B"], "B-1", 9, 10),
        (["A", "B", "C"], "C", 11, 11),
        (["D"], "D", 12, 13),
    ]


def test_a_long_section_is_cut_into_windows_that_overlap():
    found = passages("# A\n" + "".join(f"Line {number} of the log.\n" for number in range(400)))
    assert [passage.window for passage in found] == [0, 1, 2, 3, 4]
    assert all(following.line <= one.end_line for one, following in pairwise(found))
    assert {passage.fragment for passage in found} == {"A"}


def test_one_endless_line_is_cut_between_words():
    text = "honey " * 5000
    found = passages(text)
    assert all(set(text[one.start : one.end].split()) == {"honey"} for one in found)
    assert max(one.end - one.start for one in found) <= 3 * WINDOW
    assert {(one.line, one.end_line) for one in found} == {(1, 1)}


def test_an_endless_heading_is_not_repeated_in_every_window():
    found = passages(f"# {'long ' * 1000}\n" + "Text.\n" * 1000)
    assert {(one.fragment, len(one.trail[0])) for one in found} == {("", 200)}
