"""Checks that time grows in step with size on inputs built to make a scanner backtrack.

python -m benchmarks.hostile [BYTES]
"""

import sys
import time
from collections.abc import Iterator

from kbcheck.index.link_excerpts import link_excerpt
from kbcheck.index.postings import keys_of
from kbcheck.pages.document import Document, ParseSettings
from kbcheck.pages.parsing import record_of
from kbcheck.pages.policy import KB
from kbcheck.pages.scanning import scan_page, word_signature
from kbcheck.rules.registry import RULES
from kbcheck.text.anchors import anchor_keys
from kbcheck.text.brackets import malformed_links
from kbcheck.text.links import flatten
from kbcheck.text.terms import Dictionary

UNITS = [
    *"[]`>@7$|*_<#-=:^%\\'\"\n\r\t é水",
    *(
        "[[",
        "[[a]]",
        "[[a|",
        "[a](",
        "[a](b)",
        "](",
        "]:",
        "[a]: ",
        "[![",
        "[a][",
        "[^",
        "![[",
        "((",
        "[a]( ",
    ),
    *(
        "`a",
        "``a`",
        "`\n",
        "\n```",
        "\n~~~a",
        "\n> ```",
        "\n- ```",
        "\n\n    a",
        "\n    a\n\nb\n",
        "\n    ```\n",
        "\n    ```a\nb\n     ```b\nc",
        "\n- - > ```",
        "\n\n- a\n\n      b",
        "\n# a\n    b",
        "\n    - a",
        "\n- $$\na\n",
        "a $$\nb\n\n",
        "{.a ",
        "\n\n    - a: b\nc",
        "\n>\n>     a\n> b",
        "\n> > > > >     a\n",
        "\\begin{a}",
        "://a=[[a]]",
        "<a b='[[a]]",
        "#水fog net",
        "\n<a\nfog net,",
        "\n|a|\n|-|\n>|",
        "\n---\ndraft",
        "$ \\a",
        "<h1>",
        "a/水fog net水",
    ),
    *(
        "<a ",
        "<a>",
        "<!--",
        "%% ",
        "<code>",
        "$a",
        "$$",
        "$1 ",
        "a@",
        "a@b.",
        "://",
        "www.",
        "{#",
        "^a",
        "\\`",
    ),
    *(
        "\n# ",
        "\n#",
        "# #",
        "\n---",
        "\na\n---",
        "\n|-|",
        "|-",
        "\n|a|\n|-|\n",
        "[[a|b]]|",
        "\n\n",
        "\n ",
        " \t",
    ),
    *(
        "fog ",
        "fog net ",
        "Fog net-",
        '"fog net ',
        "*Fog net ",
        "e\u0301",
        "\u0301",
        "+1 ",
        "2026-02-30 ",
        "a.",
        "\0a",
    ),
    *(
        "[a\n",
        "[[a[",
        "[[a|[",
        "[[a|]",
        "[a]]",
        "[[a]",
        "[[a\n",
        "\\\\\\[",
        '[a](b "',
        "[a](b '",
        "[a](<",
        "[a](\n",
    ),
    *(
        "[[a [b] c]] ",
        "[[[a]]]",
        "[a [b](c)](d) ",
        "\n[a]: b",
        "\n> [a]:\n",
        "&#",
        "&a;",
        "<a href=",
        '<a b="',
    ),
    *(
        "<img src=a>",
        "{% highlight %}",
        "{{< code ",
        "#+BEGIN_SRC ",
        "{/*",
        "{!",
        "{ id=",
        "\nimport a from '",
    ),
    *(
        "\n<<<<<<< a",
        "\n>>>>>>> a",
        "\n<<<<<<< a\n=======\n>>>>>>> a",
        "\n<!--\n```",
        "\n<pre>\n</pre>\n```\n```",
    ),
    *("\n- a\n  ```", "\n  ```a", "\n- > >     a", "\n> a\n> =", "\na\n: ", '=== "', "$$a\n\n"),
]
TOML_UNITS = ["a.", "[", '"', '"a", ', "\n[a]", "\n[[b]]", "{a=", "#", "\n", "'" * 3]
YAML_UNITS = [
    "a",
    " ",
    "[",
    "- ",
    "a: ",
    "'",
    "''",
    '"',
    "a, ",
    "[[a]] ",
    "\n- a",
    "\n- '[[a]]'",
    "\n#",
    "\n\n",
    "?",
    ":",
]
_DICTIONARY = Dictionary(["fog net", "fog fog fog fog net", "水 槽"])
_TOO_STEEP = 7
_NOISE_SECONDS = 0.05


def documents(size: int) -> Iterator[tuple[str, str]]:
    for unit in UNITS:
        yield f"body {unit!r}", "x " + unit * (size // len(unit))
    for unit in (" ", "a", "[[a|b]] ", "[", "\\"):
        run = unit * (size // len(unit))
        yield f"in a heading {unit!r}", f"# a{run}b\n"
        yield f"in a link {unit!r}", f"[a](b{run}c) [[d{run}e#f{run}g]]\n"
        yield f"in a table {unit!r}", f"|a|\n|-{run}\n\n|a|\n|-|\n|{run}|\n"
        yield f"in a tag {unit!r}", f'<a {run}href="b{run}c">\n\n[a]: {run}b\n\n[a](b{run}"c"\n'
    for unit in TOML_UNITS:
        for key in ("", "a = ", "a = ["):
            yield f"TOML {key}{unit!r}", f"+++\nb = 1\n{key}{unit * (size // len(unit))}\n+++\n"
    for unit in YAML_UNITS:
        for key in ("title: ", "related: ", "aliases: [", "sources: '"):
            yield f"frontmatter {key}{unit!r}", f"---\n{key}{unit * (size // len(unit))}\n---\n"
    for unit in (" ", "\n", "#\n"):
        yield f"before frontmatter {unit!r}", f"{unit * (size // len(unit))}---\n{unit * (size // len(unit))}"


def seconds(text: str) -> float:
    data = text.encode()
    start = time.process_time()
    document = Document(
        data, "wiki/concepts/a.md", "article", ParseSettings(policy=KB, checks=tuple(RULES.values()))
    )
    record, page = record_of(document), None if document.error else document.markdown
    keys_of(record)
    anchor_keys(record.anchors)
    if page:
        scan_page(page, _DICTIONARY)
        malformed_links(page)
    for read in (word_signature, flatten):
        read(text)
    link_excerpt(data)
    return time.process_time() - start


def main(size: int) -> int:
    """Four times the size must take about four times as long, and sixteen would be quadratic."""
    timings = []
    all_linear = True
    for (name, small), (_, large) in zip(documents(size // 4), documents(size), strict=True):
        before, after = seconds(small), seconds(large)
        timings.append((after, name))
        if after > _NOISE_SECONDS and after > _TOO_STEEP * before and after > _TOO_STEEP * seconds(small):
            print(f"not linear: {name}: {before:.2f} s, then {after:.2f} s", flush=True)
            all_linear = False
    slowest, name = max(timings)
    print(f"{len(timings)} inputs of {size:,} bytes; the slowest, {name}, took {slowest:.2f} s")
    return int(not all_linear)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000))
