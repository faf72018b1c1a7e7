"""The `text` digest, the flags that narrow a report, and the next steps, which are run."""

import json
import re
import shlex

import pytest

from kbcheck.report.text import MAX_LINES
from tests.support import BAD_IBAN

PROSE = "# Hive\n\nThe colony keeps its brood warm through the winter by clustering around the queen.\n"
MILD_FACTS = {"kbcheck.toml": '[severity]\ninvalid-fact = "warning"\n'}
ENTRY = re.compile(r"^(\S.*?):\d+:\d+: (error|warning|notice) (\S+) ", re.MULTILINE)


def debt(count, topic=""):
    """Each page has a warning and then an error."""
    return MILD_FACTS | {
        f"{topic}wiki/p{n:02}.md": f"IBAN {BAD_IBAN}\n\n[[old/Gone {n}]] [[p00]]\n" for n in range(count)
    }


def steps(out):
    return [shlex.split(command)[1:] for command in re.findall(r"^  \d\. `([^`]+)`", out, re.MULTILINE)]


def test_errors_come_first_and_rules_and_files_take_turns(folder):
    folder.write(
        {
            **MILD_FACTS,
            "wiki/a.md": f"IBAN {BAD_IBAN}\n[[One]] [[Two]] [[z]]\n",
            "wiki/b.md": "[[old/Three]] [[a]]\n",
            "wiki/z.md": "---\ntitle: a: b\n---\n[[b]]\n",
        }
    )
    assert ENTRY.findall(folder.run("--select", "invalid-fact,dead-link,invalid-frontmatter").out) == [
        ("wiki/a.md", "error", "dead-link"),
        ("wiki/z.md", "error", "invalid-frontmatter"),
        ("wiki/b.md", "error", "dead-link"),
        ("wiki/a.md", "error", "dead-link"),
        ("wiki/a.md", "warning", "invalid-fact"),
    ]


@pytest.mark.parametrize("topics", [1, 7, 60])
def test_a_first_run_fits_and_counts_what_it_leaves_out(repo, topics):
    for number in range(topics):
        repo.write(debt(30 if topics == 1 else 4, f"t{number}/"))
    out, total = repo.run().out, len(repo.findings())
    assert len(out.splitlines()) <= MAX_LINES
    folded = sum(map(int, re.findall(r"\(\+(\d+) more like it\)", out)))
    assert f"(+{total - folded - len(ENTRY.findall(out))} more)" in out
    assert "`--max-findings 0` shows all" in out
    assert 1 <= len(steps(out)) <= 3
    everything = repo.run("--max-findings", "0").out
    assert everything.count("wiki topic") == topics
    assert len(ENTRY.findall(everything)) == len(ENTRY.findall(repo.run("--format", "concise").out))


def listed(out, name):
    if name in ("text", "concise", "github"):
        return len(ENTRY.findall(out))
    data = json.loads(out)
    return len(
        data if name == "gitlab" else data["findings"] if name == "json" else data["runs"][0]["results"]
    )


@pytest.mark.parametrize("name", ["text", "concise", "json", "sarif", "gitlab", "github"])
def test_the_flags_narrow_every_format_and_never_the_exit_code(repo, name):
    repo.commit(debt(15))
    repo.write({path: f"{text}# More\n" for path, text in debt(15).items()})
    repo.write({"wiki/new.md": f"Pay to IBAN {BAD_IBAN}\n"})
    for flags, expected in (
        ([], 17 if name == "text" else 31),
        (["--max-findings", "0"], 31),
        (["--max-findings", "12"], 12),
        (["--new-only"], 1),
        (["--min-severity", "error"], 15),
        (["--min-severity", "error", "--new-only"], 0),
    ):
        scope = ["--changed", "--select", "dead-link,invalid-fact", "--fail-on", "warning"]
        result = repo.run(*scope, "--format", name, *flags)
        assert (listed(result.out, name), result.code) == (expected, 1), flags


def test_what_a_flag_hides_is_counted(repo):
    out = repo.write(debt(2)).run("--select", "dead-link,invalid-fact", "--min-severity", "error").out
    assert "2 findings; 2 errors\nNot shown, below --min-severity: 2 warnings\n" in out


def test_a_hook_prints_new_findings_and_counts_old_ones(repo):
    repo.commit(debt(30))
    repo.stage({path: f"{text}# More\n" for path, text in debt(30).items()})
    hook = ["hook", "pre-commit", "--select", "dead-link"]
    count = "30 old findings in the changed files (see `kbcheck --staged --select dead-link`)\n"
    assert repo.run(*hook) == (0, f"No new findings; {count}", "")
    result = repo.stage({"wiki/p29.md": "[[old/Gone 29]] [[Fresh]]\n"}).run(*hook)
    assert (result.code, len(ENTRY.findall(result.out))) == (1, 1)
    assert f"Also {count}" in result.out
    assert listed(repo.run(*hook, "--format", "json").out, "json") == 31


@pytest.mark.parametrize("linking", [2, 12])
@pytest.mark.parametrize("scope", [["--changed"], ["--staged"], ["--from-ref", "HEAD~"], []])
def test_after_a_rename_the_first_step_mends_its_links_and_nothing_else(repo, scope, linking):
    pages = {f"wiki/-it's {n}.md": f"Page {n} is about the [[Hive]].\n" for n in range(linking)}
    bystander = {
        "wiki/Table.md": "---\nup: [[Table]]\n---\nA honey super.\n",
        "wiki/Honey super.md": "A box.\n",
    }
    repo.commit({**pages, **bystander, "wiki/Hive.md": PROSE})
    repo.write({"wiki/Hive.md": None, "wiki/Beehive.md": PROSE})
    if scope != ["--changed"]:
        repo.stage() if scope == ["--staged"] else repo.commit()
    before, out = repo.files(), repo.run(*scope, cwd="wiki").out
    assert f"fixes {linking} findings in {linking} files" in out
    assert repo.run(*steps(out)[0], cwd="wiki").code == 0
    assert {path for path, data in repo.files().items() if data != before[path]} == set(pages)
    assert repo.findings("dead-link") == []


def test_steps_come_in_order_of_worth_and_list_what_they_promise(repo):
    worst = " ".join(f"[[old/Lost {n}]]" for n in range(9))
    repo.write({**debt(30), "wiki/worst.md": worst, "wiki/t.md": "---\ntitle: a: b\n---\n"})
    out = repo.run().out
    fix, file, rule = steps(out)
    assert fix == ["--fix", "--unsafe-fixes", "--select", "invalid-frontmatter", "wiki/t.md"]
    assert "which has 9 errors" in out
    assert ENTRY.findall(repo.run(*file).out) == [("wiki/worst.md", "error", "dead-link")] * 9
    assert "lists that rule's 39 findings" in out
    assert [name for *_, name in ENTRY.findall(repo.run(*rule).out)] == ["dead-link"] * 39


def test_edits_for_mere_notices_are_only_shown(repo):
    repo.write({"wiki/a.md": "Add a honey super.\n", "wiki/Honey super.md": "A box. [[a]]\n"})
    before, result = repo.files(), repo.run(*steps(repo.run("--select", "unlinked-mention").out)[0])
    assert ("+Add a [[" in result.out, repo.files()) == (True, before)


def test_a_name_that_cannot_be_typed_is_in_no_command(repo):
    repo.write({"wiki/a`\x1b.md": "---\ntitle: a: b\n---\n"})
    assert steps(repo.run().out)[0] == ["--fix", "--unsafe-fixes", "--select", "invalid-frontmatter"]


def test_the_help_is_one_screen(folder):
    assert len(folder.run("--help").out.splitlines()) <= 50


@pytest.mark.parametrize("scope", [["--staged"], ["--from-ref", "HEAD~"]])
def test_what_only_a_change_shows_is_fixed_in_a_run_over_it(repo, scope):
    repo.commit({"wiki/Hive.md": PROSE, "raw/Hive.md": "A letter.\n", "wiki/Yard.md": "A [[Hive]].\n"})
    repo.git("mv", "wiki/Hive.md", "wiki/Beehive.md")
    if scope != ["--staged"]:
        repo.commit()
    repo.run(*steps(repo.run(*scope).out)[0])
    assert repo.read("wiki/Yard.md") == "A [[Beehive|Hive]].\n"


def test_the_most_wanted_pages(folder):
    links = "[[Queen]] [[queen]] [[Drone]] [[Queen]] [[Drone]] [[Wax]] [[Pollen]] [[Nectar]] [[Propolis]] ![[a.png]]"
    assert (
        "Most wanted pages: `Queen` (3 links), `Drone` (2 links), `Nectar` (1 link), `Pollen` (1 link), "
        "`Propolis` (1 link) (+1 more)\n"
    ) in folder.write({"wiki/a.md": links}).run().out


def test_a_setting_that_cures_a_cause_comes_first(repo):
    repo.write({"wiki-en/a.md": "[[en/b]] [[Gone]]\n", "wiki-en/b.md": "[[a]]\n", "wiki-ru/a.md": "[[a]]\n"})
    assert ["init", "--infer"] not in steps(repo.run().out)
    out = repo.write({"wiki-en/b.md": "[[en/a]]\n", "wiki-en/c.md": "[[en/a]]\n"}).run().out
    assert "  1. `kbcheck init --infer` sets `link-prefixes`, for 3 findings\n" in out
    assert repo.run(*steps(out)[0]).code == 0
    assert repo.found("dead-link", fields="subject") == ["Gone"]


def test_a_hook_names_what_it_skipped_and_is_otherwise_silent(repo):
    repo.git("config", "filter.secret.clean", "gzip -n")
    repo.commit({"wiki/a.md": "A.\n", ".gitattributes": "hidden.md filter=secret\n"})
    assert repo.write({"wiki/hidden.md": PROSE}).run("hook", "pre-commit") == (0, "", "")
    note, total = repo.stage().run("hook", "pre-commit").out.splitlines()
    assert (note.startswith("wiki/hidden.md"), "`secret`" in note, total) == (True, True, "No findings")


def test_a_summary_in_full_does_not_crowd_out_the_findings(repo):
    for number in range(50):
        repo.write(debt(2, f"t{number}/"))
    out = repo.run("--max-paths", "0").out
    assert (len(ENTRY.findall(out)), out.count("wiki topic")) == (20, 50)


def test_one_cause_is_one_entry_whatever_its_rule(folder):
    table = "| Part | Use |\n|---|---|\n| [[p0|box]] | Shelter |\n"
    folder.write({f"wiki/p{n}.md": table for n in range(16)} | {"wiki/z.md": "[[old/Gone]]\n"})
    select = ["--select", "table-pipe,dead-link"]
    assert [rule for *_, rule in ENTRY.findall(folder.run(*select).out)] == ["dead-link", "table-pipe"]
    assert len(ENTRY.findall(folder.run(*select, "--max-findings", "0").out)) == 17
    *pipes, dead = folder.found(None, *select, fields="group")
    assert (len(pipes), len(set(pipes)), pipes[0] is None, dead) == (16, 1, False, None)


def test_a_short_entry_gives_each_line_and_a_named_page_each_finding(folder):
    folder.write({"wiki/a.md": "[[One]]\n\n[[Two]]\n\n[[Three]]\n"})
    assert "  in: wiki/a.md:1, wiki/a.md:3, wiki/a.md:5\n" in folder.run().out
    assert len(ENTRY.findall(folder.run("wiki/a.md", "--select", "dead-link").out)) == 3


def test_a_plain_wiki_is_not_told_to_be_a_kb_topic(folder):
    folder.write({"raw/talk.md": "A talk.\n", "wiki/concepts/Hive.md": "A box.\n"})
    assert "--layout" not in folder.run().out


def test_a_digest_shows_three_notices_of_a_rule_until_more_are_asked_for(folder):
    names = ("Brood box", "Drone comb", "Hive tool", "Queen cell", "Wax moth")
    folder.write({f"wiki/{name}.md": f"About no. {len(name)} of {name}.\n" for name in names})
    folder.write({"wiki/a.md": "".join(f"Look at the {name.lower()} today.\n\n" for name in names)})
    said = folder.run("--ignore", "orphan").out
    assert (said.count("notice unlinked-mention"), "(+2 more) 2 notices" in said) == (3, True)
    assert folder.run("--select", "unlinked-mention").out.count("notice unlinked-mention") == 5


def test_absent_attachments_are_one_entry(folder):
    folder.write({f"wiki/{name}.md": f"![[{name}-figure.png]]\n" for name in "abc"})
    (entry,) = (line for line in folder.run().out.splitlines() if "error dead-link" in line)
    assert "3 links name attachments that are not here" in entry
