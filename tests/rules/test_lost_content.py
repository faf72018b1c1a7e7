import re
import subprocess
import sys
from random import Random

import pytest

from kbcheck.text.word_counts import count_words

RULE = "lost-content"


def prose(seed, words=200):
    random = Random(seed)
    return " ".join("".join(random.choices("abcdeklmno", k=5)) for _ in range(words)) + ".\n"


def chinese(seed, characters):
    return (
        "".join(chr(0x4E00 + number) for number in Random(seed).choices(range(2000), k=characters)) + "。\n"
    )


TEXT = prose(1)
FILES = {"raw/talk.md": prose(2), "wiki/Hive.md": TEXT, "wiki/Smoker.md": prose(3)}


def reported(repo, change, committed=None):
    repo.commit({**FILES, **(committed or {})})
    found = repo.write(change).found(RULE, "--changed", fields=("path", "severity"))
    assert repo.stage().found(RULE, "--staged", fields=("path", "severity")) == found
    return found


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("- A [[hive|box]], **well** made.\n\n---\n| |\n", 4),
        ("蜜蜂住在蜂箱里。", 4),
        ("ミツバチは巣箱に住む", 5),
        ("用 Python 写的", 3),
        ("मधुमक्खी छत्ते में रहती है", 5),
        ("꿀벌은 벌통에 산다", 3),
        ("ผึ้งอาศัยอยู่ในรัง", 4),
    ],
)
def test_words_are_counted_in_any_script(text, words):
    assert count_words(text) == words


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("wiki/Hive.md", TEXT, ""),
        ("wiki/Hive.md", TEXT, TEXT[:400]),
        ("wiki/Hive.md", TEXT.replace(" ", "\r\n", 5), "File unchanged since last read.\r\n"),
        ("wiki/Hive.md", chinese(1, 200), chinese(2, 10)),
        ("wiki/Hive.md", f'[{{"id": "{TEXT.strip()}"}}]\n', "A dump.\n"),
        ("wiki/Hive.md", TEXT, TEXT[:930]),
        ("wiki/Hive.md", chinese(1, 400), chinese(1, 300)[:-2]),
        ("wiki/Hive.md", f"{TEXT}- **Lid**: [[flat]]\n{prose(4, 80)}", f"{TEXT}- **Lid**:"),
        ("wiki/index.md", TEXT, "# Index\n"),
        ("wiki/log.md", TEXT, "- Added Hive.\n"),
        ("wiki/todo.md", TEXT, "Done.\n"),
        ("CLAUDE.md", TEXT, "Be brief.\n"),
    ],
    ids=range(12),
)
def test_a_loss(path, old, new, repo):
    assert reported(repo, {path: new}, {"wiki/Hive.md": "A box.\n", path: old}) == [(path, "notice")]


@pytest.mark.parametrize(
    ("change", "committed"),
    [
        ({"wiki/Hive.md": None}, {}),
        ({"wiki/Hive.md": TEXT[:700] + ".\n"}, {}),
        ({"wiki/Hive.md": prose(9)}, {}),
        ({"wiki/Hive.md": TEXT}, {"wiki/Hive.md": f"{TEXT.strip()} {prose(4, 80)}"}),
        ({"wiki/Hive.md": f"{TEXT}- Last"}, {"wiki/Hive.md": f"{TEXT}- Last\n\n{prose(4, 80)}"}),
        ({"wiki/Hive.md": "Moved.\n", "wiki/Smoker.md": prose(3) + TEXT.upper().replace(" ", "\n- ")}, {}),
        ({"wiki/Hive.md": "Split.\n", "wiki/a.md": TEXT[:600], "wiki/b.md": TEXT[600:]}, {}),
        ({"wiki/Hive.md": "Kept aside.\n", "raw/hive.txt": TEXT}, {}),
        ({"wiki/蜂.md": "见下。\n", "wiki/箱.md": "前言" + chinese(1, 300)}, {"wiki/蜂.md": chinese(1, 300)}),
        ({"wiki/Hive.md": TEXT}, {"wiki/Hive.md": TEXT * 9}),
        ({"wiki/Hive.md": ""}, {"wiki/Hive.md": prose(1, 30)}),
        ({"wiki/Hive.md": "---\nkbcheck-ignore: [lost-content]\n---\n"}, {}),
        ({"raw/talk.md": ""}, {}),
        ({"wiki/templates/page.md": ""}, {"wiki/templates/page.md": prose(4)}),
        ({"wiki/hot.md": ""}, {"wiki/hot.md": prose(4)}),
    ],
)
def test_what_is_no_loss(change, committed, repo):
    assert reported(repo, change, committed) == []


def test_a_merge_in_other_words_is_a_loss(repo):
    change = {"wiki/Hive.md": "Merged into [[Smoker]].\n", "wiki/Smoker.md": prose(3) + prose(4, 80)}
    assert reported(repo, change) == [("wiki/Hive.md", "notice")]


def test_the_words_that_moved_are_not_counted(repo):
    repo.commit(FILES)
    repo.stage({"wiki/Hive.md": ""})
    assert "takes 200 of this page's 200 words" in repo.run("--staged").out
    repo.stage({"wiki/Frame.md": " ".join(TEXT.split()[:53])})
    assert "takes 149 of this page's 200 words" in repo.run("--staged").out


@pytest.mark.skipif(sys.platform == "win32", reason="the command is for a POSIX shell")
@pytest.mark.parametrize("scope", [["--changed"], ["--staged"], ["--from-ref", "HEAD~2"]], ids=str)
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("wiki/Bee's $HOME 蜂.md", "wiki/Bee's $HOME 蜂.md"),
        ("wiki/S*.md", "wiki/S*.md"),
        ("wiki/old box.md", "wiki/gear/old box.md"),
        ("wiki/old box.md", "wiki/new's box.md"),
    ],
)
def test_the_command_brings_the_text_back_even_after_the_commit(old, new, scope, repo):
    stub = "---\ntitle: The box\n---\n"
    text = stub + prose(5)
    repo.commit({**FILES, old: text})
    repo.stage({old: None}).stage({new: stub, "wiki/Smoker.md": prose(3) + "More.\n"})
    if "--from-ref" in scope:
        repo.commit()
        repo.commit({"wiki/Frame.md": "A frame.\n"})
    [advice] = repo.found(RULE, *scope, fields="help")
    repo.commit({"wiki/Veil.md": "A net.\n"})
    command = re.search("`(.*)`", advice)[1]
    subprocess.run(command, shell=True, check=True, cwd=repo / ("raw" if old == new else "."))
    assert repo.read(new) == text
    assert repo.read("wiki/Smoker.md").endswith("More.\n")


def test_fifty_gutted_pages_are_one_entry_and_block_no_commit(repo):
    pages = {f"wiki/page-{number}.md": prose(number) for number in range(50)}
    repo.commit(pages)
    result = repo.stage(dict.fromkeys(pages, "To do.\n")).run("--staged", "--select", RULE)
    assert result.code == 0
    assert result.out.count(f"notice {RULE}") == 1
    assert "of 50 pages" in result.out


def test_a_merge_is_not_blamed_for_what_a_parent_did(repo):
    repo.commit(FILES)
    repo.git("switch", "-qc", "side")
    repo.commit({"wiki/Hive.md": ""})
    repo.git("switch", "-q", "main")
    repo.commit({"wiki/Frame.md": "A frame.\n"})
    repo.git("merge", "--no-commit", "side")
    assert repo.found(RULE, "--staged") == []


@pytest.mark.parametrize(
    ("after", "reasons"),
    [
        (TEXT, ["frontmatter"]),
        (f"---\ntitle: Hive\n---\n{TEXT}", []),
        (f"Here is the page:\n---\ntitle: Hive\nsources: [raw/talk.md]\n---\n{TEXT}", []),
        (f"title:: Hive\n{TEXT}", ["frontmatter"]),
    ],
    ids=["gone", "trimmed", "pushed down", "partly respelled"],
)
def test_frontmatter_that_goes_whole_is_a_notice(repo, after, reasons):
    repo.commit({**FILES, "wiki/Hive.md": f"---\ntitle: Hive\nsources: [raw/talk.md]\n---\n{TEXT}"})
    assert repo.stage({"wiki/Hive.md": after}).found(RULE, "--staged", fields="reason") == reasons


def test_letters_that_were_saved_as_question_marks_are_lost(repo):
    text = chinese(1, 400)
    change = {"wiki/Hive.md": text.encode("ascii", "replace")}
    assert reported(repo, change, {"wiki/Hive.md": text}) == [("wiki/Hive.md", "notice")]


@pytest.mark.parametrize(
    ("page", "is_lost"),
    [(f"# Mites\n\n{prose(9)}", True), (f"# Beehive\n\n{TEXT}", False), (f"# Hive\n\n{prose(9)}", False)],
    ids=["another page", "retitled", "rewritten"],
)
def test_a_page_of_another_title_written_over_it_is_a_loss(repo, page, is_lost):
    found = reported(repo, {"wiki/Hive.md": page}, {"wiki/Hive.md": f"# Hive\n\n{TEXT}"})
    assert found == [("wiki/Hive.md", "notice")] * is_lost
