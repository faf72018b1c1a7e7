"""The scanner finds the links, headings and code that markdown-it does, in seeded random documents.

The documents leave out where the scanner differs on purpose: spaces in a bare destination, Markdown inside an
HTML block, a definition that nothing refers to, indented code that could be meant as a list, math and `%%`.
A rare seed has another: a fence in a list reaches its partner even over lines that are not indented.
"""

import itertools
import os
import random
import re

import pytest

from tests.text.oracle import actual, expected

SEEDS = int(os.environ.get("FUZZ_EXAMPLES", "400"))
# `@` becomes a word that occurs once, so that each finding can be traced to its place.
LABELS = [
    "@",
    "@",
    "",
    "*@* @",
    "@ [@] @",
    "@ [@ [@]]",
    "@\\] @",
    "\\[@",
    "`@]`",
    "![@](@.png)",
    "@ [@](@.md)",
]
DESTINATIONS = [
    *(
        "@.md",
        "@.md",
        "../@/@.md#@",
        "#@",
        "<@ @.md>",
        "<@(.md>",
        "@(@).md",
        "@(@(@)).md",
        "@\\).md",
        "@\\_@",
    ),
    *("@&eacute;.md", "@&#35;@", "@%20@.md", "https://@.test/?a=1&copy=2"),
]
TITLES = ["", "", "", ' "@"', " '@ )'", " (@)", ' "@ \\" @"', ' "[@](@.md)"', " "]
INLINES = [
    *("@", "@", "@ @", "*@*", "**@**", "(@)", "[@]", "@]", "\\[@](@.md)", "[@\\](@.md)", "[@] (@.md)", "@!"),
    *("`@`", "``@ ` @``", "`[@](@.md)`", "@ \\`@\\`", "`@\\`", "@ <!-- [@](@.md) -->", "<https://@.test>"),
]
WRAPPED = ["[@\n@](@.md)", '[@](@.md\n"@")', "[@](\n@.md)", "`@\n@`", "[@\n*@*](@.md)", "@\n@"]
CODE_LINES = ["@", "[@](@.md)", "# @", "", "  @", "@\n---", "[@]: @.md", "`@", "- @", "> @", "<!-- @"]


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.numbers = itertools.count()

    def some(self, make, most=3):
        return [make() for _ in range(self.random.randint(1, most))]

    def word(self, _=None):
        return f"w{next(self.numbers)}x"

    def link(self):
        lead = self.pick(["", "", "!", "\\\\", "\\!"])
        return f"{lead}[{self.pick(LABELS)}]({self.pick(DESTINATIONS)}{self.pick(TITLES)})"

    def line(self, more=()):
        return " ".join(self.some(lambda: self.pick([self.link(), self.pick([*INLINES, *more])])))

    def paragraph(self):
        return self.line(WRAPPED)

    def hashed_heading(self):
        return f"{'#' * self.random.randint(1, 7)}{self.pick([' ', '  ', ''])}@ {self.line()}{self.pick(['', ' ##'])}"

    def underlined_heading(self):
        return f"{self.line()}\n{self.pick(['', '', '  '])}{self.pick(['=', '===', '--', '-----  '])}"

    def fence(self):
        marker = self.pick(["```", "````", "~~~"])
        others = ["~~~~" if marker[0] == "`" else "```", marker[:-1], f"{marker} @"]
        lines = self.some(lambda: self.pick(CODE_LINES + others))
        return "\n".join(
            [marker + self.pick(["", "sh", " a b"]), *lines, marker + self.pick(["", marker[0], " "])]
        )

    def indented_code(self):
        return "@\n\n    @ [@](@.md)\n\n    # @\n\n@"

    def definition(self):
        label, gap = self.word(), self.pick([" ", "", "\n", "\n  "])
        destination = self.pick([*DESTINATIONS, "@"])
        return f"[@][{label}]\n\n[{label.upper()}]:{gap}{destination}{self.pick(TITLES)}"

    def table(self):
        return f"| @ | @ |\n|---|:-:|\n| @ | {self.line()} |"

    def comment(self):
        return f"<!--\n{self.pick(['# @', '[@](@.md)', '```', '`@'])}\n-->"

    def quotation(self, depth):
        return "\n".join(f"> {line}".rstrip() for line in self.blocks(depth + 1).split("\n"))

    def items(self, depth):
        marker = self.pick(["- ", "* ", "1. ", "12) ", "-   "])
        written = self.some(
            lambda: marker + self.blocks(depth + 1).replace("\n", "\n" + " " * len(marker)), 2
        )
        return self.pick(["\n", "\n\n"]).join(written)

    def block(self, depth):
        if depth < 3 and self.random.random() < 0.3:
            return self.pick([self.quotation, self.items])(depth)
        leaves = [self.paragraph, self.paragraph, self.hashed_heading, self.underlined_heading, self.fence]
        leaves += [
            self.definition,
            self.table,
            self.comment,
            self.indented_code,
            self.unspaced,
            lambda: "___",
        ]
        leaves += [] if depth else [self.fence_left_open]
        return self.pick(leaves)()

    def blocks(self, depth):
        return "\n\n".join(self.some(lambda: self.block(depth), 2 if depth else 4))

    def unspaced(self):
        """Blocks that need no blank line between them."""
        before, between = self.pick([self.paragraph, self.fence]), self.pick([self.fence, lambda: "## @"])
        return f"{before()}\n{between()}\n{self.pick([self.paragraph, self.definition, self.underlined_heading])()}"

    def fence_left_open(self):
        """Its quotation or list item ends it."""
        first, rest = self.pick([("> ", "> "), ("- ", "  "), ("1. @\n   ", "   "), ("> - ", ">   ")])
        after = first.partition("@")[0] if first != "> " else "\n"
        return f"@\n\n{first}~~~~~\n{rest}@ [@](@.md)\n{after}@ {self.line()}"

    def document(self):
        text = re.sub("@", self.word, self.blocks(0)) + self.pick(["\n", ""])
        return text.replace("\n", self.pick(["\n", "\n", "\r\n"]))


def comparable(found):
    destinations, headings, code = found
    return destinations, headings, sorted(re.findall(r"w\d+x", code))


@pytest.mark.parametrize("first", range(0, SEEDS, 100))
def test_the_scanner_agrees_with_markdown_it(first):
    for seed in range(first, first + 100):
        text = Writer(seed).document()
        assert comparable(actual(text)) == comparable(expected(text)), f"seed {seed}:\n{text}"
