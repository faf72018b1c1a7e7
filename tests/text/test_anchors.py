import pytest

from kbcheck.text.anchors import GENERATED, anchor_keys, anchors_of, has_anchor
from kbcheck.text.markdown import Markdown


def reaches(text, fragment):
    return has_anchor(anchor_keys(anchors_of(Markdown(text))), fragment)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "fragment"),
    [
        ("Deep frames\n  ---\n", "deep-frames"),
        ("Deep\nframes\n=\n", "deep-frames"),
        ("`smoke()` use\n---\n", "smoke-use"),
        ("***Bold***\n---\n", "bold"),
        ("> Quoted\n> ---\n", "quoted"),
        ("- Listed\n  ---\n", "listed"),
        ("- > ## The `tin`\n", "the-tin"),
        ("<h2><code>tin</code> use</h2>\n", "tin-use"),
        ("## Per km² of CO₂\n", "per-km-of-co"),
        ("## ① Start\n\n## ② Start\n", "-start-1"),
        ("## Caf&eacute;\n\n## Caf&#233;\n", "café-1"),
        ('## Season { id="7.2" }\n', "7.2"),
        ("## Season { .wide id=x }\n", "x"),
        ("## Season { .wide id=x }\n", "season"),
        ("## Season { #+a.b }\n", "+a.b"),
        ("Text.\n{: #note }\n", "note"),
        ("## Season {/* #when */}\n", "when"),
        ("## Season <!-- #when -->\n", "when"),
        ("Drone bee\n: A male.\n", "drone-bee"),
        ('=== "In spring"\n\n    Text.\n', "in-spring"),
    ],
)
def test_anchors(text, fragment, newline):
    text = text.replace("\n", newline)
    assert reaches(text, fragment)
    assert not reaches(text, "elsewhere")


@pytest.mark.parametrize(
    "text",
    [
        "- Ghost\n---\n",
        "> Ghost\n---\n",
        "- Item\nGhost\n---\n",
        "```\nGhost\n```\n---\n",
        "    Ghost\n---\n",
        "<!-- Ghost -->\n---\n",
        "<<<<<<< HEAD\n\nGhost\n=======\nOther\n>>>>>>> survey\n",
        "Text <!-- #ghost -->\n",
    ],
)
def test_what_only_looks_like_a_heading(text):
    assert anchors_of(Markdown(text)) == []


@pytest.mark.parametrize(
    "text",
    [
        '--8<-- "a.md"',
        "{! a.md !}",
        "{% include a.md %}",
        '{%\n  include-markdown "a.md"\n%}',
        "{{#include a.md}}",
        "<!--@include: ./a.md-->",
        '{{% term id="a" %}}',
        "{{< glossary >}}",
        "import Feed from './_feed.mdx'\n\n<Feed />",
        "::: bees.hive\n    options: {}",
        "[[include:Feed]]",
        "## {{ page.title }}",
    ],
)
def test_a_page_that_brings_in_content_may_have_any_anchor(text):
    assert reaches(text, "anything")
    assert not reaches(f"```\n{text}\n```", "anything")


@pytest.mark.parametrize(
    "text",
    [
        "::: tip\nA hint.\n:::",
        ":::note\nA hint.\n:::",
        '[a]({{< relref "b" >}})',
        "{{< highlight sh >}}\nls\n{{< /highlight >}}",
        "import Tabs from '@theme/Tabs';\n\n<Tabs />",
        "We import honey from Spain.",
        "![[Other note]]",
    ],
)
def test_other_tags_bring_in_none(text):
    assert GENERATED not in anchors_of(Markdown(text))
