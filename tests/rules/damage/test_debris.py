"""Each fault is one finding however the file is saved, an example of it is none, and its fix gives the page back."""

import pytest

HIVE = "wiki/Hive.md"
RULES = "tool-residue,garbled-text,stray-frontmatter,empty-page,dead-footnote"
NEIGHBOURS = "invalid-frontmatter,unreadable,unclosed-fence,conflict-marker"
KEYS = "---\ntitle: 蜂箱\ntags: [bees]\n---\n"
BODY = (
    "# Hive\n\nA box, für Bienen — 蜂箱。\n\n| A | B |\n|---|---|\n| 1 | 2 |\n\n```sh\nweigh\n```\n\nDone.\n"
)
PAGE = KEYS + BODY
SAVED = pytest.mark.parametrize(
    "save", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["plain", "bom-crlf"]
)


def numbered(shape, text=PAGE, first=1):
    return "".join(shape.format(number) + line for number, line in enumerate(text.splitlines(True), first))


def misread(text, encoding):
    return text.encode().decode(encoding, "replace")


def found(folder, *arguments):
    return folder.found(None, "--select", f"{RULES},{NEIGHBOURS}", *arguments, fields=("rule", "reason"))


def fixed(folder, path=HIVE):
    folder.json("--fix", "--unsafe-fixes", "--select", RULES)
    return folder.read(path)


RESIDUE = {
    "bar": (numbered("{}|"), "line-numbers", PAGE),
    "padded bar": (numbered("{:6}|"), "line-numbers", PAGE),
    "arrow": (numbered("{:6}→"), "line-numbers", PAGE),
    "tab": (numbered("{:6}\t"), "line-numbers", PAGE),
    "bare tab": (numbered("{}\t"), "line-numbers", PAGE),
    "zeros": (numbered("{:05}| "), "line-numbers", PAGE),
    "spaced bar": (numbered("{:2} | "), "line-numbers", PAGE),
    "colon": (numbered("{}: "), "line-numbers", PAGE),
    "twice": (numbered("{:6}|", numbered("{:6}|")), "line-numbers", PAGE),
    "body": (KEYS + numbered("{:6}→", BODY, 5), "line-numbers", PAGE),
    "edited since": ("1|A.\n2|B.\n3|C.\nNew.\n4|D.\n", "line-numbers", "A.\nB.\nC.\nNew.\nD.\n"),
    "before a BOM": (numbered("{}\t", f"\ufeff{PAGE}"), "line-numbers", PAGE),
    "in their place": ("# A\n\n3|B.\n4|C.\n5|D.\n", "line-numbers", "# A\n\nB.\nC.\nD.\n"),
    "closing tags": (f"{PAGE}</content>\n</invoke>\n", "tags", PAGE),
    "after the text": ('A box.</content>\n<parameter name="filePath">/a/Hive.md', "tags", "A box.\n"),
    "around the page": (f"<content>\n{PAGE}</content>\n", "tags", PAGE),
    "a whole call": (
        f'{PAGE}<invoke name="ls">\n<parameter name="in">a</parameter>\n</invoke>\n',
        "tags",
        None,
    ),
    "unchanged": (f"{KEYS}File unchanged since last read. Refer to that.\n", "message", None),
    "as JSON": ('{"status": "unchanged", "message": "File unchanged since last read."}\n', "message", None),
    "rest": (f"{PAGE}\n[... rest of the page unchanged ...]\n", "elision", None),
    "comment": (f"{PAGE}\n<!-- Remaining sections stay the same -->\n", "elision", None),
    "existing": (f"// ... existing content ...\n{BODY}", "elision", None),
    "in Chinese": (f"{PAGE}\n（其余内容保持不变）\n", "elision", None),
    "a plain sentence": (f"{PAGE}\nThe rest of the file remains unchanged.\n", "elision", None),
    "in a quote": (f"{PAGE}\n> [... remaining sections unchanged ...]\n", "elision", None),
    "goes on": (f"{PAGE}\n*(Content continues as before...)*\n", "elision", None),
    "not modified": ("File has not been modified since last read.\n", "message", None),
    "a file's tags": (f"<file>\n{PAGE}</file>\n", "tags", PAGE),
    "under a table": (
        "| A |\n|---|\n| 1 |\n7|\n8|## B\n9|C.\n",
        "line-numbers",
        "| A |\n|---|\n| 1 |\n\n## B\nC.\n",
    ),
    "a patch's end": (f"{PAGE}*** End Patch\n", "patch", None),
    "added lines": (numbered("+"), "patch", None),
    "one line": (PAGE.replace("\n", "\\n"), "escapes", None),
    "a body on one line": (PAGE + BODY.replace("\n", "\\n"), "escapes", None),
    "dagger": ("蜂箱【4:0†source】。\n", "citation", "蜂箱。\n"),
    "private use": ("A box. \ue200cite\ue202turn0search0\ue201\n", "citation", "A box.\n"),
    "oaicite": ("A box.:contentReference[oaicite:0]{index=0}\n", "citation", "A box.\n"),
    "cite": ("[cite_start]A box [cite: 3, 4].\n", "citation", "A box.\n"),
}
GARBLED = {
    "cp1252": (
        misread("Ein Kasten für Bienen – ja.\n", "cp1252"),
        "mojibake",
        "Ein Kasten für Bienen – ja.\n",
    ),
    "with its BOM": (
        misread("\ufeff---\ntitle: A\n---\nA — b.\n", "cp1252"),
        "mojibake",
        "---\ntitle: A\n---\nA — b.\n",
    ),
    "Latin-1": (misread("蜂箱是蜜蜂的家。\n", "latin-1"), "mojibake", "蜂箱是蜜蜂的家。\n"),
    "in part": ("§ 8 â€” ausdrÃ¼cklich, not `Ã¼`\n", "mojibake", "§ 8 — ausdrücklich, not `Ã¼`\n"),
    "in a key": ("---\ntitle: CafÃ©\n---\nA box.\n", "mojibake", "---\ntitle: Café\n---\nA box.\n"),
    "cp1251": (misread("Это домик для пчёл.\n", "cp1251"), "mojibake", "Это домик для пчёл.\n"),
    "all of it": (misread("A — b.\n\nC — d.\n\nKäse\n", "cp1251"), "mojibake", "A — b.\n\nC — d.\n\nKäse\n"),
    "twice": (misread(misread("Käse\n\nfür\n", "cp1252"), "cp1252"), "mojibake", "Käse\n\nfür\n"),
    "Mac": (misread("A box — with a lid.\n", "mac-roman"), "mojibake", "A box — with a lid.\n"),
    "DOS": (misread("A box — with a lid.\n", "cp437"), "mojibake", "A box — with a lid.\n"),
    "GBK": (misread("蜂箱是蜜蜂的家，有十个巢框。\n", "gbk"), "mojibake", None),
    "Shift JIS": (misread("これは蜜蜂の巣箱です。\n", "cp932"), "mojibake", None),
    "a byte lost": (misread("A “box” it is.\n", "cp1252"), "mojibake", None),
    "a byte dropped": ("A â€œboxâ€ it is.\n", "mojibake", None),
    "beside a formula": ("Itâ€™s 3×² here.\n", "mojibake", None),
    "replacement": ("蜂\ufffd是家。\n\n又\ufffd。\n", "replacement", None),
    "ASCII": ("Это домик для пчёл.\n".encode("ascii", "replace").decode(), "replacement", None),
    "ASCII, no spaces": (
        "我们平时使用Python称量蜂箱。\n".encode("ascii", "replace").decode(),
        "replacement",
        None,
    ),
    "ASCII, all of it": (f"# ???\n\n{'?' * 30}\n", "replacement", None),
    "a Greek letter": (misread("The λ-calculus is old.\n", "cp1252"), "mojibake", "The λ-calculus is old.\n"),
    "binary": (f"{PAGE}\ufffd\x02B\x15\n\x00Y\n", "control", None),
    "UTF-16": (KEYS + BODY * 3 + "More.\n".encode("utf-16-le").decode(), "control", None),
    "an escape": ("So $\x0crac{1}{2}$.\n", "control", None),
}
MERGED = "---\ntitle: 蜂箱\ntags: [bees]\nsources:\n  - https://bees.test/\n---\n"
SECOND = "---\ntitle: '蜂箱'\nsources:\n  - https://bees.test/\n---\n"
STRAY = {
    "the same": (KEYS + PAGE, "second", PAGE),
    "three": (KEYS + KEYS + SECOND + BODY, "second", MERGED + BODY),
    "more keys": (f"{KEYS}\n\ufeff{SECOND}\n{BODY}", "second", f"{MERGED}\n{BODY}"),
    "further down": (f"{KEYS}# A\n\n{SECOND}\nText.\n", "second", f"{MERGED}# A\n\nText.\n"),
    "one rule between": (KEYS + SECOND[4:] + BODY, "second", MERGED + BODY),
    "joined to the heading": (KEYS + SECOND[:-1] + BODY, "second", MERGED + BODY),
    "after an empty one": (f"---\n---\n{PAGE}", "second", PAGE),
    "an empty value": ("---\ntitle:\ntags: []\n---\n" + PAGE, "second", PAGE),
    "in conflict": ("---\ntitle: Box\n---\n" + PAGE, "second", None),
    "not YAML": (KEYS + "---\ntitle: A: b\n---\nText.\n", "second", None),
    "after a flow mapping": ("---\n{title: 蜂箱, type: a}\n---\n" + PAGE, "second", None),
    "page in a fence": (f"```markdown\n{PAGE}```\n", "fenced", PAGE),
    "never closed": (f"```markdown\n{KEYS}A box.\n", "fenced", f"{KEYS}A box.\n"),
    "block in a fence": (f"```yaml\n{KEYS}```\n{BODY}", "fenced", PAGE),
    "chat and fence": (f"Here is the page:\n\n````md\n{PAGE}````", "fenced", PAGE),
    "chat at both ends": (f"Sure! Here it is:\n```md\n{KEYS}A box.\n```\nAnything else?\n", "fenced", None),
    "chat": (f"以下是更新后的页面：\n\n{PAGE}", "displaced", PAGE),
    "any keys": ("Here is the page:\n---\norder: 3\n---\nA.\n", "displaced", "---\norder: 3\n---\nA.\n"),
    "any keys in a fence": ("```md\n---\norder: 3\n---\nA.\n```\n", "fenced", "---\norder: 3\n---\nA.\n"),
    "a heading first": (f"# Hive\n\n{KEYS}\nA box.\n", "displaced", f"{KEYS}# Hive\n\nA box.\n"),
    "a comment would go": (KEYS + "---\ntitle: 蜂箱 # or skep\n---\nA.\n", "second", None),
    "a sentence first": (
        f"Here is the key fact: bees die at 45 degrees.\n{KEYS}A.\n",
        "displaced",
        f"{KEYS}Here is the key fact: bees die at 45 degrees.\nA.\n",
    ),
    "a Chinese sentence first": (
        f"以下是要点，务必牢记。\n{KEYS}",
        "displaced",
        f"{KEYS}以下是要点，务必牢记。\n",
    ),
    "a reminder first": (
        f"I have to rewrite this page: the dose is 5 ml.\n{KEYS}A.\n",
        "displaced",
        f"{KEYS}I have to rewrite this page: the dose is 5 ml.\nA.\n",
    ),
    "no opening": (PAGE[4:], "displaced", PAGE),
}
EMPTY = {
    "nothing": ("", "empty", None),
    "keys": (KEYS, "empty", None),
    "headings": (f"{KEYS}# 蜂箱\n\n<!-- a\nb -->\nParts\n-----\n\n- \n\n## Upkeep\n\nTODO\n", "empty", None),
    "slots": ("# Hive\n\n{one-line summary}\n\n- [Add the facts here]\n", "empty", None),
    "blank": ("# {{title}}\n\nA box, made on {{date:YYYY}}.\n", "unfilled", None),
}
FOOTNOTES = {
    "twice": ("A.[^1] B.[^1] C.[^b]\n\n[^B]: Here.\n", None, None),
    "CJK": ("蜂箱[^注一]。\n", None, None),
    "defined in code": ("A.[^talk]\n\n```\n[^talk]: Here.\n```\n", None, None),
}
FAULTS = [
    pytest.param(rule, *case, id=f"{rule}: {name}")
    for rule, cases in zip(RULES.split(","), (RESIDUE, GARBLED, STRAY, EMPTY, FOOTNOTES), strict=True)
    for name, case in cases.items()
]


@SAVED
@pytest.mark.parametrize(("rule", "text", "reason", "mended"), FAULTS)
def test_a_fault_is_one_finding_and_its_fix_gives_the_page(folder, save, rule, text, reason, mended):
    folder.write({HIVE: save(text)})
    assert found(folder) == [(rule, reason)]
    assert folder.found(rule, fields="fix") == ["unsafe" if mended else None]
    if mended:
        assert fixed(folder) == save(mended)


SOUND = [
    PAGE,
    f"A read shows:\n\n```\n{numbered('{:6}→', 'a' + chr(10) * 3)}</invoke>\n[rest unchanged]\nÃ© \ufffd\n{KEYS}```\n",
    "It prints:\n\n     1\tone\n     2\ttwo\n     3\tthree\n",
    "No|Part\n-|-\n1|Lid\n2|Floor\n3|Frame\n",
    "Steps\n\n1→2\n2→3\n3→4\n\n1\tLid\t2\n2\tFloor\t1\n3\tFrame\t10\n\n1990|a\n2000|b\n2010|c\n",
    "Calls end in `</invoke>`, or in </tool_call>\n\n<content>\nA prompt.\n</content>\n",
    'It says "File unchanged since last read". The rest is unchanged.\n\n[Previous page](https://a.test/)\n',
    "Marks such as `citeturn0search0` and `【4:0†source】` leak, and Jones† wrote [cite:@key].\n",
    "SÃO PAULO, «été\u00a0», „Fuß“, 3×², đã…\n",
    "Ђорђе, ѕвезда, √2 ‚so‘, 鈥雷射手術很常見 ├── Γ\n\n\x0cThe sign \ufffd is U+FFFD.\n",
    f"{KEYS}A.\n\n---\nNote: a remark\n---\n\n---\n\ntitle: and so on\n\nProse.\n\n---\n",
    f"{KEYS}Note: a heading\n---\nText.\n",
    f"{KEYS}```yaml\n{KEYS}```\n",
    f"Here is an example:\n\n```markdown\n{KEYS}```\n",
    f"Every page starts so:\n\n```markdown\n{KEYS}```\n",
    "```yaml\n---\napiVersion: v1\nkind: Pod\n---\n```\n",
    "---\nlayout: cover\n---\nA.\n\n---\nlayout: center\n---\nB.\n",
    "No | Part\n--- | ---\n1 | # of lids\n2 |\n3 | Frame\n",
    "1→ Open it\n2→ Smoke\n3→ Lift\n\n2020→创立\n2021→增长\n2022→出售\n",
    "---\nout: |\n  1|a\n  2|b\n  3|c\n---\n$$\n1|a\n2|b\n3|c\n$$\n\n<!--\n1|a\n2|b\n3|c\n-->\n",
    'It wraps calls in <tool_call>...</tool_call>\n\n- Format: <tool_call>{"a": 1}</tool_call>\n\nOr \\</invoke>\n',
    '<entry>\n<content type="html">\nHi\n</content>\n</entry>\n',
    "* File unchanged since last read: a message.\n\n**File unchanged since last read** is what it says.\n",
    "## Split at `\\n\\n`, `\\n- ` or `\\n#`\n\nIt sends a\\n\\n# b\\n\\nc.\n\n+ One\n+ Two\n+ Three\n",
    f"{KEYS}A skill starts like this:\n\n{KEYS}\nThen text.\n",
    f"{KEYS}A.\n\n---\ntags: #bees #hives\n---\n",
    "type: concept\ntags: #bees #hives\n\n---\nText.\n",
    "Dizia “ATÉ AMANHÃ”, e a população «IRÃ».\n\nĐánh dấu “ĐÃ” khi xong.\n",
    "”HYVÄ”\n\n“MAÇÃ”\n\n“Ã”\n\nIRMÃ—disse\n\nIRMÃ\xa0DULCE\n",
    "# Codes\n\nCode\tMeaning\n401\tUnauthorized\n402\tPayment\n403\tForbidden\n\n1 | Open\n2 | Smoke\n3 | Lift\n",
    f"{KEYS}\n---\n\nQ: What is a hive?\nA: A box.\n\n---\n\nThanks.\n",
    "Why??? Who?? Born ???, died ???. ????????? `??? ?? ???`\n\n| ??? | ??? | ??? |\n\n??? note\n",
    "## [[Hive]]\n",
    "# Hive\n\n![](https://a.test/a.png)\n",
    "# Hive\n\n```\nweigh\n```\n",
    "---\nstatus: stub\n---\n# Hive\n",
    "Write `{{title}}` there.\n",
    "Match [^a-z], q[^u], [^0-9]+ or `[^1]`; \\[^2], [[^block]], [^3](https://a.test/), $x[^4]$.\n",
    "A.[^a]\n\n> [^a]: Here.\n",
]


@SAVED
def test_sound_pages_give_none(folder, save):
    folder.write({f"wiki/{number}.md": save(text) for number, text in enumerate(SOUND)})
    assert folder.found(None, "--select", RULES, fields=("path", "rule")) == []


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("---\ntitle: A: b\n---\n" + KEYS, "invalid-frontmatter"),
        (PAGE.encode("utf-16"), "unreadable"),
        ("A.[^1]\n\n```\n[^1]: Here.\n", "unclosed-fence"),
    ],
)
def test_another_rules_fault_is_left_to_it(folder, text, rule):
    assert [name for name, _ in found(folder.write({HIVE: text}))] == [rule]


def test_frontmatter_that_only_kb_misses_is_not_stray(folder):
    folder.write({"topic.yaml": "slug: bees\n", "wiki/concepts/Hive.md": f"\n{PAGE}"})
    assert folder.found(None, "--select", f"{RULES},hidden-frontmatter", fields="rule") == [
        "hidden-frontmatter"
    ]


@pytest.mark.parametrize("marker", [{}, {"topic.yaml": "slug: bees\n"}], ids=["wiki", "kb"])
def test_logs_and_hubs_are_read_and_mended_but_not_sources_or_templates(folder, marker):
    read = ["AGENTS.md", "log.md", "wiki/index.md"]
    left = ["raw/talk.md", "templates/concept.md", "wiki/_template.md"]
    text = f"{KEYS}{KEYS}CafÃ©.\n</content>\n"
    folder.write({**marker, HIVE: PAGE, **dict.fromkeys(read + left, text)})
    assert folder.found(None, "--select", RULES, fields="path") == [path for path in read for _ in range(3)]
    assert "log.md is not checked" not in folder.run("log.md").out
    assert fixed(folder, "log.md") == f"{KEYS}Café.\n"
    assert {folder.read(path) for path in left} == {text}


def test_old_debris_in_a_log_blocks_no_commit_and_new_debris_does(repo):
    repo.commit({HIVE: PAGE, "wiki/log.md": "CafÃ©.\n"})
    repo.stage({"wiki/log.md": "CafÃ©.\nMore.\n</content>\n"})
    assert repo.found(None, "--staged", fields=("rule", "new")) == [
        ("garbled-text", False),
        ("tool-residue", True),
    ]


def test_a_sites_layout_fills_a_page_and_its_blanks(folder):
    pages = {
        "docs/a.md": "---\nlayout: home\n---\n",
        "docs/b.md": "# {{ title }}\n\nA.\n",
        "docs/c.md": "# C\n",
    }
    assert folder.write({"mkdocs.yml": "site_name: A\n", **pages}).found("empty-page", fields="path") == [
        "docs/c.md"
    ]


def test_control_bytes_beside_the_wiki_may_have_come_with_a_pdf(folder):
    folder.write({HIVE: "A\x03box.\n", "extracts/paper.md": "A\x03box.\n", "extracts/talk.md": "CafÃ©.\n"})
    assert folder.found("garbled-text", fields="severity") == ["notice", "warning", "warning"]


def test_a_plan_is_read_and_what_may_be_a_template_is_not(folder):
    plan, text = "wiki/plans/2026-07-01-hives.md", "CafÃ©.[^1]\n"
    folder.write({HIVE: PAGE, plan: text, "wiki/catalog-template.md": text})
    assert folder.found(None, "--select", RULES, fields="path") == [plan, plan]


def test_an_old_elision_does_not_hide_a_new_one(repo):
    gap = "\n[... rest unchanged ...]\n"
    repo.commit({HIVE: PAGE + gap})
    repo.stage({HIVE: f"{PAGE}{gap}\n## Upkeep\n{gap}"})
    assert repo.found("tool-residue", "--staged", fields="new") == [False, True]
