import pytest

PAGES = {
    "wiki/concepts/Fog net.md": "# Fog net\n\n## Next Steps\n\nText. ^b1\n\n<a id='x-y'></a>\n\nSetext\n---\n",
    "wiki/concepts/v1.2.md": "Version.\n",
    "wiki/note.md": "Note.\n",
    "wiki/Q&A.md": "Answers.\n",
    "wiki/Café (old).md": "Coffee.\n",
    "assets/net.png": "png",
    "raw/Fog net.md": "A source with its article's name.\n",
}


def complaints(place, text, path="wiki/page.md"):
    place.write({**PAGES, path: text})
    return place.found(
        None, "--ignore", "empty-page,orphan,unlinked-mention,uningested-source", fields=("rule", "subject")
    )


@pytest.mark.parametrize(
    "text",
    [
        "[[Fog net]] [[fog NET]] [[Fog net.md]] [[concepts/Fog net]] [[wiki/concepts/Fog net|x]] [[v1.2]]",
        "[[./note]] [[../raw/Fog net]] [[Cafe\u0301 (old)]]",
        "![[net.png]] ![[assets/net.png|200]] ![alt](../assets/net.png) [![a](../assets/net.png)](note.md)",
        "[a](concepts/Fog%20net.md) [b](<concepts/Fog net.md>) [d](note.md 'Title')",
        "[a](Caf%C3%A9%20(old).md) [b](Café%20\\(old\\).md) [c](Q&amp;A.md)",
        "[e](note.md?plain=1) [f](concepts/)",
        "[a](https://x.test/a.md) [b](mailto:a@x.test)",
        "[c](/docs/page) [d](../../issues)",
        "[a](b c), [[1]](https://x.test/1), [x]({{ site.url }}/a.md)",
        "[[Fog net#Next Steps]] [[Fog net#next steps]] [[Fog net#^b1]] [a](concepts/Fog%20net.md#next-steps)",
        "[[Fog net#Fog net#Next Steps]] [[Fog net#Setext]] [a](<concepts/Fog net.md#x-y>) [b](note.md#L10) [c](#)",
        "## Intro\n\n## Intro\n\n[x](#intro) [y](#intro-1) [[#Intro]]",
        "| a |\n|---|\n| [[note\\|label]] |",
        "`[[gone]]` ``a ` [[gone]]`` <!-- [[gone]] --> %% [[gone]] %% \\[[gone]] $[[gone]]$",
        "~~~\n[[gone]]\n~~~\n\n- item\n  ```\n  [[gone]]\n  ```\n\n> ```\n> [[gone]]\n> ```\n\nText.\n\n    [[gone]]\n",
        "$$\n[[1, 0], [0, 1]] + [[gone]]\n$$",
        "[ref]: note.md\n[web]: https://x.test\n[^1]: gone.md\n[Note]: this is prose",
        "> [!note]\n> ### In callout\n\n- ## Listed\n\n## R&amp;D\n\n[[#In callout]] [[#Listed]] [x](#rd)",
        "[1]: 张三，《论文》\n[Source]: Wikipedia\n\n[[_TOC_]]",
        "[[note]](蜂蜡/蜂蜜) [[note]](LLM/模型) [[1]](笔记/../note.md)",
        "[[{{title}}]] [[<% tp.file.title %>]] [[${name}]]",
        "<code>[[a]]</code> \\( b[[i]] \\)\n<pre>\n[[c]]\n</pre>\n\n$$\n[[d]]\n\n[[e]]\n$$\n\n\\[\n[[f]]\n\\]",
        "| a |\n|---|\n| b |\n## [[note|c]]\n\n| a |\n|---|\n- [[note|d]]",
        "---\nsources: ['raw/Fog net.md:1-1', raw/Fog%20net.md, 'raw/*.md', web-search, 'note.md, net.png']\n---\n",
        "---\nrelated: [a bare word]\nmatrix: [[1, 2]]\n---\n",
        "## Run\n    if [[ -f x ]]\n\n1. Then:\n\n       if [[ -f y ]]\n\n       if [[ -f z ]]\n",
        "- $$\n  M[[ijk]]\n\n  B\n  $$\n\nSo we get $$\nM[[ijk]]\n\nB\n$$\n\n## End\n\n[[#End]] $$x$$",
        "$$\n\\text{$x$ costs \\$5} M[[ijk]]\n$$\n\n$2 \\times \\text{a big} M[[ijk]]$",
        "## :material-rocket: Launch\n\n## B {.cls #bz}\n\n[b](#launch) [c](#bz)",
        '=== "Tab"\n\n    ## In tab\n\n[a](#in-tab)',
        "XML:\n\n    <d>[[a]]</d>\n",
        "Steps:\n\n    - name: a\n      run: echo [[a]]\n    - run: b[[i]]\n",
        "The change:\n\n    - see [[old]]\n    + see [[new]]\n",
        "> Run:\n>\n>     x[[a]]\n>\n>     y[[b]]\n> Then [[note]].",
        "> Run:\r\n>\r\n>     x[[a]]\r\n\r\n>\t\t[[b]]",
        "> > 1. Run:\n> >\n> >        x[[a]]\n",
        "> ```\n>\n>     [[a]]\n> ```\n>     [[b]]\n",
        "    [[first]]\n\n```\nx\n```\n    [[after]]\n",
        "---\na: 1\n---\n\t[[first]]\n\nTitle\n===\n    [[a]]\n\n---\n    [[b]]\n",
        "- > ```\n  > [[a]]\n  > ```\n\n- - ```\n    [[b]]\n    ```\n",
        "1. Run:\n    ```\n[[sloppy]]\n    ```\n",
        "- x\n  $$\n  [[a]]\n\n  [[b]]\n  $$\n\n\\begin{equation}\n[[c]]\n\\end{equation}",
        "https://x.test/?q=[[a]] <a title='see [[b]]'> <CODE>[[c]]</CODE>",
        "| a |\n|---|\n| b |\n> a [[note|quote]]",
        "## A\n\n## A\n\n## A-1\n\n[x](#a-1) [y](#a-1-1)",
        "矩阵$A=[[a,b]]$。And $ \\max [[c]] $.\n\n$$\n[[d]]\n\n[[e]]$$",
        "[a](/note) [b](/docs/note#gone) [c](/Fog%20net)",
        "## Use [Redis][r]\n\n# Tool [![npm](//a.test/b.svg)](//a.test)\n\n[a](#use-redis) [b](#tool-)",
        "<h2>Fans</h2>\n\n1. ## Install\n\n* ## Star\n\n[c](#fans) [d](#install) [e](#star)",
        "## `Vec<T>` <sup>new</sup>\n\n[f](#vect-new)",
        "---\nsources: ['note.md (p. 12)', 'note.md, p. 12', 'raw/Fog net.md（第3章）']\n---\n",
        "Text.\n\n---\nk: [[note]]\nk: v: w\n---\n",
    ],
)
def test_sound_links_and_things_that_only_look_like_links(folder, text):
    assert complaints(folder, text) == []


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("[[cepts/Fog net]]", "cepts/Fog net"),
        ("[[gone|Fog net]]", "gone"),
        ("| a |\n|---|\n| [[gone\\|x]] |", "gone"),
        ("[a hard\nwrapped label](gone.md)", "gone.md"),
        ("[a](gone)", "gone"),
        ("[a](笔记)", "笔记"),
        ("![[gone.png]]", "gone.png"),
        ("[a](../note.md)", "../note.md"),
        ("[a](gone page.md#x)", "gone page.md"),
        ("[a](gone%20page.md)", "gone%20page.md"),
        ("[ref]: ./gone.md 'Title'", "./gone.md"),
        ("A stray ` tick.\n\n[[gone]]\n\nAnother ` tick.", "gone"),
        ("It costs $5, see [[gone]], or US$.", "gone"),
        ("- item\n\n    [[gone]]\n", "gone"),
        ("花了$5买[[gone]]和US$。", "gone"),
        ("Pay 5 $ for [[gone]] or 6 $ more.", "gone"),
        ("- item\n\n\n    [[gone]]\n", "gone"),
        ("1. a\n   - b\n\n       [[gone]]\n", "gone"),
        ("\t- a\n\n\t\t[[gone]]\n", "gone"),
        ("!!! note\n\n    One.\n\n    [[gone]]\n", "gone"),
        ("## List\n    - [[gone]]\n", "gone"),
        ("## List\n    - Note: [[gone]]\n", "gone"),
        ("- a\n\n    - source: [[gone]]\n", "gone"),
        ("> - item\n>\n>     [[gone]]\n", "gone"),
        ("> [!note]\n>     [[gone]]\n", "gone"),
        (">     code\n> [[gone]]\n", "gone"),
        (">     code\n\n[[gone]]\n", "gone"),
        (">\t[[gone]]\n", "gone"),
        ("$$\n\\text{if $x$}\n$$\n\n[[gone]]\n\nThen $$c$$ holds.", "gone"),
        ("Price: $$\n\n[[gone]]\n\nPrice: $$\n", "gone"),
        ("Price: $$\nSee [[gone]].\n\n## Next\n\n$$\nx\n$$\n", "gone"),
        ("[a](../gone/)", "../gone/"),
        ("Wrapped\n    [[gone]]\n", "gone"),
        ("1. a\n\n       code\n\n   [[gone]]\n", "gone"),
        ("A fence opens with:\n\n    ```python\n\nSee [[gone]].\n\n```\ncode\n```\n", "gone"),
        ("See https://x.test/a,[[gone]] or <b>[[note]]</b>", "gone"),
        ("> ```\n> code\n\n[[gone]]", "gone"),
        ("---\nsee:\n  - page: '[[gone]]'\n---\n", "gone"),
        ("---\nup: '[x](gone.md)'\n---\n", "gone.md"),
        ("---\nsee_also: ['[[gone]]']\n---\n", "gone"),
    ],
)
def test_dead_links(folder, text, subject):
    assert complaints(folder, text) == [("dead-link", subject)]


def test_code_on_one_line_does_not_hide_a_link_on_another(folder):
    folder.write({"wiki/a.md": "`[[gone]]`\n\n[[gone]]\n"})
    assert folder.found("dead-link", fields="line") == [3]


def test_columns_count_characters(folder):
    assert folder.write({"wiki/a.md": "日本語 [[gone]]"}).found(
        "dead-link", fields=("column", "end_column")
    ) == [(5, 13)]


def test_a_bare_alias_does_not_resolve_but_is_suggested(folder):
    folder.write({"wiki/Kubernetes.md": "---\naliases: [k8s]\n---\n", "wiki/a.md": "[[k8s]]\n"})
    assert folder.found("dead-link", fields=("help", "fix")) == [
        ("did you mean wiki/Kubernetes.md, which has that alias?", "unsafe")
    ]


@pytest.mark.parametrize(
    ("target", "meant"),
    [
        ("proof of work", "proof-of-work"),
        ("Cistren", "Cistern"),
        ("old/Cistern", "Cistern"),
        ("tlak", "talk"),
        ("tank", None),
        ("Act 13", None),
        ("Zebra", None),
    ],
)
def test_near_spellings(folder, target, meant):
    folder.write(
        {
            f"wiki/{name}.md": f"# A page on {name}\n"
            for name in ("proof-of-work", "Cistern", "talk", "Act 12")
        }
    )
    (advice,) = folder.write({"wiki/a.md": f"[[{target}]]\n"}).found("dead-link", fields="help")
    assert advice.partition(";")[0] == (
        f"did you mean wiki/{meant}.md?" if meant else "create the page, or correct or remove the link"
    )


def test_a_dead_link_is_a_warning_among_notes(folder):
    assert folder.write({"a.md": "[[gone]]\n"}).found("dead-link", fields="severity") == ["warning"]


def test_markdown_links_may_be_relative_to_the_wiki_folder(folder):
    folder.write({"kbcheck.toml": 'link-spelling = ["root"]\n'})
    assert complaints(folder, "[a](concepts/Fog%20net.md)", "wiki/entities/deep/page.md") == []


def test_kb_topics_follow_kbs_rules(folder):
    folder.write({"topic.yaml": ""})
    found = complaints(
        folder, "[[concepts/Fog net]] [[Fog net]] ![[net.png]] [[../note]]", "wiki/concepts/page.md"
    )
    assert [one for one in found if one[0] != "missing-key"] == [
        ("dead-link", "concepts/Fog net"),
        ("ambiguous-link", "Fog net"),
    ]


def test_each_language_tree_is_a_namespace(folder):
    folder.write(
        {
            f"wiki-{tree}/{name}": text
            for tree in ("en", "ru")
            for name, text in {"x.md": f"## {tree}\nText.\n", "index.md": f"[[x#{tree}]]\n"}.items()
        }
    )
    assert folder.findings() == []


def test_a_missing_link_prefix_is_one_entry_and_one_setting_cures_it(folder):
    for tree in ("en", "ru"):
        folder.write({f"wiki-{tree}/concepts/Fog net.md": f"{tree} [[{tree}/index]]\n"})
        folder.write({f"wiki-{tree}/index.md": f"[[{tree}/concepts/Fog net]]\n"})
    (entry,) = folder.run("--format", "concise", "--quiet").out.splitlines()
    assert "4 links start with `en/` or `ru/`" in entry
    folder.write({"kbcheck.toml": entry.split("`")[-2]})
    assert folder.findings() == []


def test_a_link_into_an_ignored_folder_is_not_dead(repo):
    page = "---\nsources: [raw/a.md, b.md, '[[c]]']\n---\n[[raw/a]] [x](../raw/a.md) [[c]] "
    page += "![[scan.png]] [[wiki/gone]] [[gone]]\n"
    repo.stage({".gitignore": "/raw/\n", "wiki/page.md": page})
    for scope in ([], ["--staged"]):
        found = repo.found(None, *scope, "--ignore", "orphan", fields=("subject", "severity"))
        assert found == [("scan.png", "warning"), ("wiki/gone", "error"), ("gone", "warning")]
    repo.write({"raw/b.md": "", "raw/deep/c.md": "", "raw/scan.png": ""})
    assert repo.found(None, "--ignore", "orphan", fields=("subject", "severity")) == [
        ("wiki/gone", "error"),
        ("gone", "error"),
    ]


def test_sources_in_a_folder_that_was_never_committed_are_one_entry(repo):
    repo.write({f"wiki/{name}.md": f"---\nsources: [raw/{name}.md]\n---\n" for name in "abc"})
    entry = repo.run("--select", "missing-source", "--quiet").out
    assert "3 references name sources that the repository does not hold" in entry
    assert "`external-sources = true`" in entry


def test_a_kb_articles_sources_must_lie_under_raw(folder):
    sources = "['[[a]]', raw/paper.pdf, https://x.test, '[[Other]]', A chat]"
    folder.write(
        {
            "topic.yaml": "",
            "raw/a.md": "",
            "raw/paper.pdf": "",
            "wiki/concepts/Other.md": "",
            "wiki/concepts/X.md": f"---\nsources: {sources}\n---\n",
        }
    )
    assert folder.found("missing-source", fields=("subject", "severity")) == [
        ("Other", "error"),
        ("A chat", "error"),
    ]


def test_a_link_does_not_fall_through_to_another_language(folder):
    folder.write(
        {
            "wiki-en/a.md": "[[concepts/b]] [[wiki-ru/concepts/b]] [[c]]\n",
            "wiki-ru/concepts/b.md": "",
            "wiki-old/c.md": "",
        }
    )
    assert folder.found("dead-link", fields="subject") == ["concepts/b"]


def test_a_markdown_link_by_name_alone_works_only_in_obsidian(repo):
    repo.commit({"wiki/a.md": "[x](b.md)\n", "wiki/b.md": "Some words.\n"})
    repo.stage({"wiki/b.md": None, "wiki/sub/b.md": "Some words.\n"})
    assert repo.found("dead-link", "--staged", fields=("severity", "fix")) == [("error", "unsafe")]
    repo.commit()
    assert repo.found("dead-link", fields="severity") == ["warning"]
    assert repo.write({".gitignore": ".obsidian/\n"}).findings("dead-link") == []


@pytest.mark.parametrize("ignored", ["/*\n!/wiki/\n", "site/\n", "raw/\n", "archive/\n"])
def test_ignore_rules_do_not_hide_a_deletion(repo, ignored):
    repo.commit(
        {
            "wiki/a.md": "[[Hive]] [x](Hive.md) [[wiki/Hive]]\n",
            "wiki/Hive.md": "A box.\n",
            ".gitignore": ignored,
        }
    )
    repo.stage({"wiki/Hive.md": None, **({"site/Hive.md": "Built.\n"} if "site" in ignored else {})})
    assert repo.found("dead-link", "--staged", fields="severity") == ["error"] * 3


def test_a_page_is_not_its_own_source(folder):
    folder.write({"wiki/sources/talk.md": "---\nsources: [talk.md]\n---\n"})
    assert folder.found("missing-source", fields="message") == [
        "the source `talk.md` reaches only this page itself"
    ]
    assert folder.write({"raw/talk.md": ""}).findings("missing-source") == []


def test_a_move_is_not_taken_for_a_missing_prefix(repo):
    repo.commit({"wiki/a.md": "[[ml/concepts/B]]\n", "wiki/ml/concepts/B.md": "Some words.\n"})
    repo.stage({"wiki/ml/concepts/B.md": None, "wiki/concepts/B.md": "Some words.\n"})
    assert repo.found("dead-link", "--staged", fields="help") == ["it was renamed to wiki/concepts/B.md"]


def test_outside_obsidian_such_a_link_has_one_finding(folder):
    folder.write({"wiki/index.md": "[x](b.md#part)\n", "wiki/x/b.md": "X.\n", "wiki/y/b.md": "Y.\n"})
    assert folder.found(None, "wiki/index.md", fields="rule") == ["dead-link"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("---\nsources: [raw/old.md]\n---\n", "---\nsources: [raw/new.md]\n---\n"),
        ("---\nsources: raw/old.md, raw/other.md\n---\n", None),
        ("---\nsources: ['raw/old.md:10-20', 'raw/old.md#Part']\n---\n", None),
        ("---\nup: '[x](../raw/old.md)'\n---\n", None),
        ("---\nsee:\n  page: '[[old]]' # why\n---\n", "---\nsee:\n  page: '[[new]]' # why\n---\n"),
        ("A [wrapped\nlabel](../raw/old.md).\n", "A [wrapped\nlabel](../raw/new.md).\n"),
    ],
)
def test_following_a_rename_loses_nothing_beside_the_name(repo, before, after):
    repo.commit({"wiki/a.md": before, "raw/old.md": "# Old\nSome words.\n", "raw/other.md": "Other.\n"})
    repo.git("mv", "raw/old.md", "raw/new.md")
    assert "renamed to raw/new.md" in repo.run().out
    repo.run("--fix", "--unsafe-fixes")
    assert repo.read("wiki/a.md") == (after or before)


def test_among_notes_a_bare_markdown_link_does_not_fall_through_to_the_root(repo):
    repo.commit({"README.md": "# Top\n", "docs/README.md": "# Docs\n", "docs/x.md": "[up](README.md)\n"})
    assert repo.stage({"docs/README.md": None}).found("dead-link", "--staged") == [("docs/x.md", "README.md")]
