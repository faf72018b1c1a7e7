"""A new rule is right in every kind of run with nothing but its own declarations."""

import pytest

from kbcheck.engine import reach
from kbcheck.index import batches
from kbcheck.pages.record import Flaw
from kbcheck.rules.base import reads
from kbcheck.rules.base.finding import WARNING, Problem
from kbcheck.rules.base.rule import Rule
from kbcheck.rules.registry import RULES
from kbcheck.text.spans import FILE_START
from tests.rules.examples import assert_every_run_sees, assert_no_edit_goes_unseen

PAGE = {"wiki/Hive.md": "---\ntags: [bees]\n---\nA box.\n"}


class Listed(Rule):
    """It does not say what it reads, and the list is a file that no cache hashes."""

    name, severity = "listed", WARNING
    bad = {**PAGE, "pages.csv": "Smoker\n"}
    good = {"pages.csv": "Hive\n"}

    def check_page(self, page):
        if page.record.title.encode() not in page.read("pages.csv"):
            yield Problem(FILE_START, "it is not listed", "list it")


class KnownTags(Rule):
    name, severity = "known-tags", WARNING
    bad = {**PAGE, "tags.csv": "wasps\n", "kbcheck.toml": 'ignore-terms = ["ants"]\n'}
    good = {"tags.csv": "bees\n"}
    reads = (reads.FRONTMATTER,)

    def files(self, topic, read):
        return ["tags.csv"]

    def inspect(self, document):
        known = [
            *document.settings.files["tags.csv"].decode().split(),
            *document.settings.config.ignore_terms,
        ]
        for item in document.items("tags"):
            if item.value not in known:
                yield Flaw(document.span_of(item), "unknown tag", subject=item.value)


@pytest.mark.parametrize("rule", [Listed(), KnownTags()], ids=repr)
def test_a_rule_that_reads_another_file(rule, repo, monkeypatch):
    monkeypatch.setitem(RULES, rule.name, rule)
    assert_every_run_sees(rule, repo)
    assert repo.run("--staged", "--fail-on", "warning").code == 1
    assert repo.write(rule.good).findings(rule.name) == []


class Quoted(Rule):
    """It reads the sources that a page cites, wherever they lie and whatever their kind."""

    name, severity = "quoted", WARNING

    def __init__(self, source, what):
        self.reads = (reads.LINKS, what)
        self.bad = {
            "bees/wiki/Hive.md": f"[From](../../{source})\n",
            "wasps/wiki/a.md": "A.\n",
            source: "Sun.\n",
        }
        self.good = {source: "Shade.\n"}

    def check_page(self, page):
        if any(found.path and b"Shade" not in page.read(found.path) for _, found in page.links):
            yield Problem(FILE_START, "the source does not say so", "correct it")


@pytest.mark.parametrize("what", [reads.SOURCES, reads.TOPIC])
@pytest.mark.parametrize("source", ["bees/raw/talk.md", "bees/raw/talk.srt", "wasps/raw/talk.md"])
def test_a_rule_that_reads_a_cited_source(source, what, repo, monkeypatch):
    rule = Quoted(source, what)
    monkeypatch.setitem(RULES, rule.name, rule)
    assert_every_run_sees(rule, repo)
    assert repo.write(rule.good).findings(None, "--select", rule.name) == []


def test_a_new_question_is_safe_before_anything_follows_it(repo, monkeypatch):
    def size_of(page, path):
        page._context.require("sizes")
        return len(page._vault.tree.read_or_empty(path))

    class Short(Rule):
        name, severity, reads = "short", WARNING, ("sizes",)
        bad, good = {**PAGE, "list.csv": "a"}, {"list.csv": "abc"}

        def check_page(self, page):
            if size_of(page, "list.csv") == 1:
                yield Problem(FILE_START, "the list is short", "add to it")

    monkeypatch.setitem(RULES, Short.name, Short())
    assert_every_run_sees(Short(), repo)
    assert_no_edit_goes_unseen(Short(), repo, monkeypatch)
    monkeypatch.setattr(reach, "_FOLLOWED", {*reach._FOLLOWED, "sizes"})
    with pytest.raises(AssertionError, match=r"list\.csv"):
        assert_no_edit_goes_unseen(Short(), repo, monkeypatch)


def test_any_setting_reaches_a_cached_check(repo, monkeypatch):
    monkeypatch.setitem(RULES, KnownTags.name, KnownTags())
    assert repo.write(KnownTags.bad).found("known-tags") == [("wiki/Hive.md", "bees")]
    assert repo.write({"kbcheck.toml": 'ignore-terms = ["bees"]\n'}).found("known-tags") == []


def test_a_question_that_was_not_declared_is_an_error(repo, monkeypatch):
    rule = Listed()
    rule.reads = (reads.TEXT,)
    monkeypatch.setitem(RULES, rule.name, rule)
    result = repo.write(rule.bad).run()
    assert result.code == 2
    assert "does not say so" in result.err


def test_a_run_computes_only_what_its_rules_need(repo, monkeypatch):
    repo.write({"wiki/Hive.md": "A queen excluder. [[Gone]]\n", "wiki/Queen excluder.md": "A grid.\n"})
    monkeypatch.setattr(batches, "scan_page", None)
    monkeypatch.setattr(type(RULES["invalid-fact"]), "inspect", None)
    assert repo.found(None, "--no-cache", "--select", "dead-link") == [("wiki/Hive.md", "Gone")]
    assert repo.run("--no-cache").code == 2
