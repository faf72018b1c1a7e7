from pathlib import Path

import pytest

from benchmarks import generate
from kbcheck.kb.documents import parse
from kbcheck.kb.hashes import body_hash
from kbcheck.kb.log import STATE_LOG, latest_rows, read_rows
from kbcheck.kb.schema import schema_breaches, shape_breaches
from kbcheck.kb.settings import read_settings
from kbcheck.kb.verdicts import BANK_VERSIONS, BODY_CHANGED, NO_RECORD, conflicts, owned_hashes, verdict


def generated(folder: Path, arguments: str) -> dict[str, bytes]:
    generate.main([str(folder), *arguments.split()])
    files = (path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture(scope="module")
def topic(tmp_path_factory: pytest.TempPathFactory) -> dict[str, bytes]:
    files = generated(tmp_path_factory.mktemp("vault"), "--documents 300 --terms 150 --log-rows 400")
    return {path.removeprefix("topic-01/"): data for path, data in files.items()}


def documents_of(topic: dict[str, bytes]) -> dict[str, bytes]:
    return {path: data for path, data in topic.items() if path.startswith(("raw/", "wiki/concepts/"))}


@pytest.mark.parametrize("layout", ["kb", "wiki"])
def test_the_arguments_decide_the_bytes(tmp_path: Path, layout: str) -> None:
    arguments = f"--documents 30 --topics 2 --layout {layout}"
    first = generated(tmp_path / "first", arguments)
    assert generated(tmp_path / "again", arguments) == first
    assert generated(tmp_path / "other", f"{arguments} --seed 2") != first


def test_a_folder_in_use_is_left_alone(tmp_path: Path) -> None:
    (tmp_path / "mine.md").write_text("Mine")
    with pytest.raises(SystemExit):
        generate.main([str(tmp_path)])
    assert [path.name for path in tmp_path.iterdir()] == ["mine.md"]


def test_the_counts_are_those_asked_for(topic: dict[str, bytes]) -> None:
    articles = [parse(data).values for path, data in topic.items() if path.startswith("wiki/concepts/")]
    assert len(documents_of(topic)) == 300
    assert sum(1 + len(values.get("aliases", [])) for values in articles) == 150
    assert len(list(read_rows(topic[STATE_LOG]))) == 400


def test_the_frontmatter_meets_the_schemas(topic: dict[str, bytes]) -> None:
    for path, data in topic.items():
        values = parse(data).values
        assert [*schema_breaches(path, values), *shape_breaches(values)] == [], path


def test_the_log_agrees_with_the_documents(topic: dict[str, bytes]) -> None:
    contract_hash = read_settings(topic["topic.yaml"]).contract_hash
    rows = latest_rows(topic[STATE_LOG])
    verdicts, conflicting = [], []
    for path, data in documents_of(topic).items():
        document, row, is_source = parse(data), rows.get(path), path.startswith("raw/")
        verdicts.append(verdict(row, is_source, body_hash(document.body), contract_hash, BANK_VERSIONS))
        conflicting += conflicts(owned_hashes(document.values), row) if row else []
    assert contract_hash
    assert set(rows) <= set(topic)
    assert set(verdicts) == {None, NO_RECORD, BODY_CHANGED}
    assert verdicts.count(None) / len(verdicts) == pytest.approx(0.97, abs=0.025)
    assert len(conflicting) <= 3
