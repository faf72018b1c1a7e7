"""Brackets that do not pair up, markers of a merge, and fences that are left open."""

import pytest

from kbcheck.text.brackets import DOUBLED, NESTED, UNCLOSED, UNOPENED, WRAPPED, malformed_links
from kbcheck.text.markdown import Markdown


@pytest.mark.parametrize(
    ("text", "written", "kind"),
    [
        ("See [[Hive] now.", "[[Hive]", UNCLOSED),
        ("See [[a], then [[b]].", "[[a]", UNCLOSED),
        ("Avoid **[[bees/robbing|robbing]** and [[Smoke]].", "[[bees/robbing|robbing]", UNCLOSED),
        ("- [[Swarm contr\r\n- [[Smoker]]", "[[Swarm contr", UNCLOSED),
        ("见[[蜂箱]。", "[[蜂箱]", UNCLOSED),
        ("[[[Hive]]", "[[[Hive]]", UNCLOSED),
        ("See [Hive]].", "[Hive]]", UNOPENED),
        ("See [[Hive]]].", "[[Hive]]]", UNOPENED),
        ("See [[[[Hive]]]].", "[[[[Hive]]]]", DOUBLED),
        ("See [[Hive [[tool]] care]].", "[[Hive [[tool]] care]]", NESTED),
        ("See [[Hive|the\nbox]].", "[[Hive|the\nbox]]", WRAPPED),
        ("| [[Hive\\|box] | a |\n| b] | c |", "[[Hive\\|box]", UNCLOSED),
    ],
)
def test_malformed_links(text, written, kind):
    assert [(text[start:end], one) for start, end, one in malformed_links(Markdown(text))] == [
        (written, kind)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "[[Hive]] ![[a.png|20]] [[]] [[Plan [v2] notes]] [[a|(0, 1] rule]] [[a|[0, 1) rule]] [see [[Hive]]] [[[Hive]]]",
        "[[1, 2], [3, 4]] [[[[1]]]] [[a, b],\n [c, d]] [['a', 'b'],\n\n['c']] [[0, 1) [[x, y],",
        "[[1]](https://a.test) [[Smith](a.md), [Jones](b.md)] [[a][b]] [[Smith] and\nothers] [a [b]]",
        "x[[i] y[j]] z[[[[k]]]] f(x)[[a] https://a.test/?q=[[a]",
        "Type [[ to link, or start typing [[and the editor will offer you all of the notes.",
        "`[[a]` \\[[a] \\[\\[a [a]\\] $[[a]$ <!-- [[a] --> %% [a]] %%\n\n```\n[[a]\n```\n\n$$\n[[a]\n$$",
        "\\[[Hive]]\n\n[\\[Hive]]\n\n[[Hive\\]]\n\n[[Hive\\]\\]\n\n\\[\\[Hive]]",
        "[[{{title}}] [[<% name %>] [[${name}] if [[ -f a ] <![CDATA[a]]> [[:alpha:]",
        "- [ ] [[Hive]]\n- [x] done\n",
    ],
)
def test_what_is_no_malformed_link(text):
    assert malformed_links(Markdown(text)) == []


CONFLICT = "<<<<<<< HEAD\nTwo.\n||||||| base\nOne.\n=======\nThree.\n>>>>>>> survey"


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (f"A.\n{CONFLICT}\nB.\n{CONFLICT}", [CONFLICT, CONFLICT]),
        ("<<<<<<< Updated upstream\nA.\n", ["<<<<<<< Updated upstream"]),
        ("A.\r\n>>>>>>> 1a2b3c4 (Add a hive)\r\n", [">>>>>>> 1a2b3c4 (Add a hive)"]),
        (f"```\n{CONFLICT}\n```\n", []),
        ("Title\n=======\n\n<<<<<<<<<<< art\n<<<<<<<\n>>>>>>>\n", []),
        (">>>>>> Well?\n>>>>>>> Thanks\n\n>>>>>>> As I said before\n", []),
    ],
)
def test_conflicts(text, found):
    assert [text[start:end] for start, end in Markdown(text).conflicts] == found


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("A.\n\n```sh\nls\n", "```sh\nls\n"),
        ("````\nls\n```\n", "````\nls\n```\n"),
        ("```md\n```sh\nls\n```\n```\nB.", "```\nB."),
        ("- ~~~\n  ls\n", "- ~~~\n  ls\n"),
        ("```\nls\n```", None),
        ("```\r\nls\r\n```\r\n", None),
        ("- A\n  ```\n  ls\n- B\n", None),
        ("> ```\n> ls\n", None),
        ("Open with:\n\n    ```sh\n", None),
        ("<!--\n```\n-->\n", None),
        ("{% highlight md %}\n```\n{% endhighlight %}\n", None),
        ("```code``` in a line\n", None),
    ],
)
def test_open_fences(text, rest):
    start = Markdown(text).open_fence
    assert (None if start is None else text[start:]) == rest
