"""Help texts name commands that kb accepts."""

import re

from tests.support import CONTRACT, article, source

ITEM = '{"id":"rv-0123456789","queue":"gate","subject":"raw/a.md","status":"pending"}\n'


def test_each_command_names_the_topic_by_its_path_from_the_vault(repo):
    files = {
        "bees/topic.yaml": CONTRACT.replace("contract", "contract_draft"),
        "bees/.decisions/review.jsonl": ITEM,
        "bees/raw/a.md": source("A.\n"),
        "wasps/topic.yaml": CONTRACT,
        "wasps/raw/_quarantine/advert.md": source("Buy.\n"),
        "wasps/wiki/concepts/Nest.md": article("Nest", "[[advert]]\n").replace("criterion", "note"),
    }
    files |= {"bees/CLAUDE.md": "", "wasps/CLAUDE.md": ""}
    repo.write({f"vault/nature/{path}": text for path, text in files.items()})
    repo.write({"kb.toml": '[vault]\nroot = "vault"\ntopic_globs = ["*/*"]\n'})
    assert {
        command for text in repo.found(None, fields="help") for command in re.findall("`(kb .*?)`", text)
    } == {
        "kb classify nature/bees",
        "kb classify nature/wasps",
        "kb classify nature/wasps --only-missing",
        "kb review nature/bees",
        "kb review nature/wasps",
        "kb review accept|reject ID --topic nature/bees",
        "kb topic contract nature/bees --draft",
        "kb topic contract nature/bees --accept",
        "kb topic vocabulary nature/bees --draft",
    }


def test_only_an_article_can_be_a_stub(repo):
    stub = source("Notes.\n").replace("stage: raw", "stage: stub")
    repo.write({"topic.yaml": CONTRACT, "raw/a.md": stub, "raw/b.md": stub})
    assert repo.found("unclassified", fields="path") == ["raw/a.md", "raw/b.md"]
    assert repo.found("duplicate-document") == [("raw/b.md", "raw/a.md")]
