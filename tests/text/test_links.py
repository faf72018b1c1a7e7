"""Each shape of link is read, in each syntax, with the exact place of its target and fragment."""

import json

import pytest

from kbcheck.index.link_excerpts import link_excerpt, may_name, words_of
from kbcheck.pages.frontmatter_links import frontmatter_links
from kbcheck.pages.link_reader import (
    DEFAULT_SYNTAX,
    DEFINITION,
    IN_HTML,
    LABEL_FIRST,
    NO_WIKILINKS,
    ON_CANVAS,
    WHOLE_NAME,
    LinkSyntax,
    body_links,
    canvas_links,
    link_parts,
)
from kbcheck.pages.names import link_name
from kbcheck.pages.record import EMBED
from kbcheck.text.canvas import CanvasError
from kbcheck.text.frontmatter import read_frontmatter
from kbcheck.text.links import destination_path
from kbcheck.text.markdown import Markdown
from kbcheck.text.spans import Locator, line_starts, offsets

DENDRON = LinkSyntax(LABEL_FIRST, embed_ranges=True)
GOLLUM = LinkSyntax(LABEL_FIRST, gollum_tags=True)
LOGSEQ = LinkSyntax(WHOLE_NAME)
FOAM = LinkSyntax(definitions_win=True)
SITE = LinkSyntax(NO_WIKILINKS, mdx=True)


def links_of(text, syntax=DEFAULT_SYNTAX, as_kb=False):
    frontmatter = read_frontmatter(text, like_kb=as_kb)
    return [
        *frontmatter_links(text, frontmatter, Locator(text), as_kb=as_kb, syntax=syntax),
        *body_links(
            Markdown(text, frontmatter.body_start), Locator(text), wikilinks_only=False, syntax=syntax
        ),
    ]


def marked(text, links, syntax=DEFAULT_SYNTAX):
    """The text with each target in «», and each fragment in ‹›."""
    marks = []
    for link in links:
        parts = link_parts(text, *offsets(line_starts(text), link.span), link, syntax)
        assert [text[slice(*part)] for part in parts] == [link.target, link.fragment]
        for (start, end), signs in zip(parts, ("«»", "‹›"), strict=True):
            marks += zip((start, end), signs, strict=True) if start < end else ()
    for at, sign in sorted(marks, reverse=True):
        text = text[:at] + sign + text[at:]
    return text


def unmarked(text):
    return text.translate(dict.fromkeys(map(ord, "«»‹›")))


USUAL = [
    "[[«a»]] ![[ «b» # ‹c› |d]] [[#‹e›]] [[«f»#‹g#h›\\|i]]",
    "[[«Plan [v2] notes»]] [[«[draft] plan»|x]] [[«a»|b [c]]] [[[«a»]]] [see [[«b»]]]",
    "[[«a»|(0, 1] rule]] [[«b»|[0, 1) rule]] [[c|d] and [[«e»]]",
    "[[1, 2], [3, 4]] [[[1], [2]]] x[[a[i]]] [[a, [b], c]] [[a](«b.md»)] [[c](«d.md»), [e](«f.md»)]",
    "[a](«b.md»#‹c›) [a](<«b c.md»> 'T') [a]( «b.md» (T) ) [a](«b c.md» \"T\") ![a](«b.png» =20x30)",
    '[![a](«x.png»)](«x.png») [a](«x.md» "see ](x.md) :)") [x.md](«x.md»)',
    '[a](«b.md»\n"T") [c](\n  «d.md»\n) [e\n*f*](«g.md»)',
    "> [a\n> b](\n> «c.md»#‹d›)",
    "[a\n\nb](c.md) [a\n- b](c.md) [a](\n\nb.md)",
    "[(0, 1\\] rule](«a.md») \\[b](c.md) \\\\[d](«e.md») [f\\](g.md) [h](«i\\).md») [j](«k(l(m)).md»)",
    "[a [b [c]] d](«e.md») [a [b](«c.md») d](e.md) ![a [b](c.md)](«d.png»)",
    "[a](«caf&#233;.md»#‹b›) [a](«caf&eacute;.md»)",
    "[a]: «b.md»#‹c› 'T'\n[d]: <«e f.md»>\n[g]: h\n[Ann]: hello\n[Ann]: again",
    "[a], [x][B  c], [d][]\n\n> [a]: «b»\n\n1. [b c]:\n   «d.md»\n\n- - [d]: «e/»\n\n[Note]:\nNode.js",
    '<img width=3 src="«a b.png»"> <A HREF=\'«b.md»#‹c›\'> <video poster=«d.png»\nsrc=" «e.mp4» "/>',
    '<img alt="src=a.png" data-src="b.png" :src="c" src="{{ d }}"> <Card href="e"> <a href="//f.test">',
    '`<img src="a.png">` <!-- <a href="b.md"> --> \\<a href="c.md">',
    "{% highlight sh %}\n[[a]]\n\n    b\n\n[[c]]\n{% endhighlight %}\n[[«d»]] {%- comment -%}[[e]]{%- endcomment -%}",
    "{{< code-toggle file=x >}}\n[[a]]\n{{< /code-toggle >}} {{< note >}}[[«b»]]{{< /note >}}",
    "`{% highlight sh %}` [[«a»]]\n\n{% highlight sh %}[[b]]{% endhighlight %}",
    "{{< code file=x />}} [[«a»]] {{< code >}}[[b]]{{< /code >}} {% highlight sh %} [[«c»]]",
    "- #+BEGIN_SRC sh\n  [[a]]\n  #+END_SRC\n- [[«b»]]",
    "<!--\n```\n-->\n\n[[«a»]]\n\n<pre>\n```\n</pre>\n\n[[«b»]]",
    "> $x$$\n\n> $$\n> [[a]]\n> $$\n\n[[«b»]]\n\n$$\n\n## Next\n\n[[«c»]]\n\n$$",
    "---\nup: '[[«a [b] c»#‹d›]]'\nsee: '[x](«e.md»)'\nsources: ['«f.md»', '«g.md», «h.md»']\nx: [[«i»]]\n---\n",
    '+++\nup = "[[«a»]]"\nsources = [\n "«b.md»", # why\n \'«c.md»\',\n]\n[[menu.main]]\nx = 1\n+++\n[[«d»]]',
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("syntax", "expected"),
    [
        *((DEFAULT_SYNTAX, text) for text in USUAL),
        (DENDRON, "[[«a»]] [[label #1|«a.b»#‹c›]] [[x\\|«dendron://v/a»]] [[x|#‹^b›]]"),
        (DENDRON, "![[«a»#‹b›,1:#*]] ![[«a»#‹^b›:#^c]] ![[«a»#^begin:#b]] ![[«a»#*]] ![[a.*]]"),
        (DENDRON, "---\nup: '[[x|«a»]]'\n---\n"),
        (
            GOLLUM,
            "[[x|«A b»#‹c›]] [[_TOC_]] [[_TOC_|levels = 2]] [[_]] '[[a]] and '[[«b»]]' [[x|https://a.test]]",
        ),
        (GOLLUM, "[[include:«a»]] [[«pic.png»|alt=x]] [[https://a.test/b.png|alt=x]]"),
        (LOGSEQ, "[[«C# | F#»]] [label]([[«a b»]]) [label]([[«a/b»]]) #[[«two words»]] ![a](«../b.png»)"),
        (FOAM, "[[Tin]] [[tin#a|b]] [[«pot»]] [[x]][tin] [[web]]\n\n[tin]: «a.md»\n[web]: https://a.test"),
        (DEFAULT_SYNTAX, "[[«tin»]]\n\n[tin]: «a.md»"),
        (SITE, "---\nup: '[[a]]'\nx: [[b]]\n---\n[[a]] [[1]](«b») {/* [a](c.md)\n\n*/} [a](«d.md»)"),
    ],
)
def test_targets_and_fragments(syntax, expected, newline):
    expected = expected.replace("\n", newline)
    text = unmarked(expected)
    links = links_of(text, syntax)
    assert marked(text, links, syntax) == expected
    assert all(may_name(link_excerpt(text.encode()), words_of(link_name(link))) for link in links)


def test_flags_tell_the_shape():
    text = '[a](b.md) <img src="c.png"> <a href="d.md">\n\n[e]: f.md'
    assert [link.flags for link in links_of(text)] == [0, IN_HTML | EMBED, IN_HTML, DEFINITION]
    assert [link.flags for link in links_of("[[include:a]]", GOLLUM)] == [EMBED]


def test_a_link_that_quoting_disguises_has_no_parts():
    text = "---\nup: '[[It''s]]'\n---\n"
    (link,) = links_of(text)
    assert link.target == "It's"
    assert link_parts(text, *offsets(line_starts(text), link.span), link) is None


def test_kb_sees_no_name_with_brackets_in_frontmatter():
    assert links_of("---\nup: '[[a [b] c]]'\n---\n", as_kb=True) == []
    assert links_of("[[a [b] c]]", LinkSyntax(brackets_in_names=False)) == []


@pytest.mark.parametrize(
    ("written", "path"),
    [("caf&eacute;&#33;&#x21;.md", "café!!.md"), ("a&copy=b&nope;", "a&copy=b&nope;"), ("a\\(%20b", "a( b")],
)
def test_destinations_are_decoded(written, path):
    assert destination_path(written) == path


def test_a_canvas_has_files_and_links_in_its_cards():
    expected = r"""{"nodes": [
        {"type": "file", "file": "«notes/C# tips.md»"},
        {"text": "\"Hi\" \ud83d\udc1d\n\n[[«a»#‹b›]] `[[c]]` \\[[d]] [e](«f.md»)", "type": "text"},
        {"type": "group", "background": "«sky.png»"}, {"type": "link", "url": "https://a.test"},
        {"type": "file", "file": "«notes/C# tips.md»"}, {"type": "file", "file": 3}, 4
    ], "edges": [{"label": "[[g]]"}]}"""
    text = unmarked(expected)
    links = list(canvas_links(text, Locator(text)))
    assert marked(text, links) == expected
    assert all(may_name(link_excerpt(text.encode()), words_of(link_name(link))) for link in links)


def test_a_file_on_a_canvas_may_name_a_heading():
    text = json.dumps({"nodes": [{"type": "file", "file": "Café.md", "subpath": "#Menu"}]})
    (link,) = canvas_links(text, Locator(text))
    assert (link.target, link.fragment, link.flags) == ("Café.md", "Menu", EMBED | ON_CANVAS)


@pytest.mark.parametrize("text", ["", "{}", "[]", '{"nodes": null}'])
def test_an_empty_canvas_has_no_links(text):
    assert list(canvas_links(text, Locator(text))) == []


def test_a_broken_canvas_says_where():
    with pytest.raises(CanvasError, match="not JSON") as error:
        list(canvas_links('{"nodes": [,]}', Locator("")))
    assert error.value.offset == 11
