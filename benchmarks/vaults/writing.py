"""Putting a vault on the disk."""

from collections.abc import Iterable
from pathlib import Path

from benchmarks.vaults.documents import compose
from benchmarks.vaults.plan import Topic, plan_vault
from benchmarks.vaults.repository import Repository
from benchmarks.vaults.spec import Spec
from benchmarks.vaults.state_log import UNCLASSIFIED_SHARE, latest_row, log_lines
from benchmarks.vaults.topic_files import contract_of, topic_files
from kbcheck.kb.log import STATE_LOG


def write_vault(root: Path, spec: Spec) -> None:
    if root.exists() and any(root.iterdir()):
        raise FileExistsError(f"{root} is not empty")
    for number, topic in enumerate(plan_vault(spec)):
        _write_topic(root / topic.name, spec, number, topic)
    if spec.layout == "kb":
        _write(root / "kb.toml", [b'[vault]\nroot = "."\ntopic_globs = ["*"]\n'])
    if spec.git:
        Repository(root).create()


def _write_topic(folder: Path, spec: Spec, number: int, topic: Topic) -> None:
    for path, text in topic_files(spec.random(f"files {number}"), topic).items():
        _write(folder / path, [text.encode()])
    contract_hash = contract_of(topic).hash
    log_rng = spec.random(f"log {number}")
    rows = []
    for page in topic.articles + topic.sources:
        classified = spec.layout == "kb" and log_rng.random() >= UNCLASSIFIED_SHARE
        document = compose(spec.random(page.path), topic, page, classified=classified)
        _write(folder / page.path, [document.encode()])
        if classified:
            rows.append(latest_row(log_rng, document, contract_hash))
    if spec.layout == "kb":
        count = len(rows) * 11 // 10 if spec.log_rows is None else spec.share(spec.log_rows, number)
        _write(folder / STATE_LOG, log_lines(log_rng, rows, count))


def _write(path: Path, pieces: Iterable[bytes]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.writelines(pieces)
