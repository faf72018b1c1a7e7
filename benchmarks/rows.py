"""The rows of the table: what each one measures, on which vault, against which target."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks import shapes
from benchmarks.edits import Editor
from benchmarks.measurements import Edit, Measurements, Scaling
from benchmarks.results import MB, Result
from benchmarks.store import Store
from benchmarks.vaults.spec import LAYOUTS, Spec

FULL_SIZE = 20_000
MIN_DOCUMENTS = 1_200

_MANY_TOPICS = 54
_RELEASE_RATIO = 0.65
_INFER_RATIO = 2
_HEALTH_RATIO = 1.5
_HISTORY_RATIO = 4
_WARM_RATIO = 0.2
_EDIT_RATIO = 9
_NEW_TERM_RATIO = 40
_IDLE_RATIO = 4
_AGENT_RATIO = 15
_SEARCH_RATIO = 20
_PULL_REQUEST_RATIO = 0.2
_MOVE_RATIO = 1.0
_SCALING_RATIO = 12
_INSTALL_RATIO = 0.5
_MAX_BYTES = 300 * MB

Rows = dict[str, Callable[[], list[Result]]]


def folder_rows(measure: Measurements, folders: list[Path]) -> Rows:
    rows: Rows = {}
    for folder in folders:
        rows |= {
            f"cold-{folder.name}": partial(measure.cold, folder, _RELEASE_RATIO, _MAX_BYTES),
            f"infer-{folder.name}": partial(measure.infer, folder, _INFER_RATIO),
            f"health-{folder.name}": partial(measure.health, folder, _HEALTH_RATIO, _HISTORY_RATIO),
        }
    return rows


def generated_rows(measure: Measurements, store: Store, documents: int, layout: str) -> Rows:
    full = Spec(documents, layout=layout, git=True)
    # For work that takes a whole run or more, round after round. It has about 17 MB at full size.
    medium = replace(full, documents=documents * 3 // 20)
    many = replace(medium, topics=_MANY_TOPICS)

    def cold(layout: str) -> list[Result]:
        return measure.cold(store.vault(replace(medium, layout=layout)), None, _MAX_BYTES)

    def commits(what: str, edit: Edit, max_ratio: float) -> list[Result]:
        return measure.commits(store.vault(full), full, f"commit hook, {what}", edit, max_ratio)

    return {
        **{f"cold-{layout}": partial(cold, layout) for layout in LAYOUTS},
        "warm": lambda: measure.warm(store.vault(full), _WARM_RATIO, _MAX_BYTES),
        "commit-edit": partial(commits, "an edited page", Editor.edit_page, _EDIT_RATIO),
        "commit-article": partial(commits, "a new article", Editor.add_article, _NEW_TERM_RATIO),
        "commit-alias": partial(commits, "a new alias", Editor.add_alias, _NEW_TERM_RATIO),
        "commit-code": partial(commits, "no page", Editor.edit_code, _IDLE_RATIO),
        "agent": lambda: measure.agent(store.vault(full), full, _AGENT_RATIO, _IDLE_RATIO),
        "search": lambda: measure.search(store.vault(full), full, _SEARCH_RATIO, _MAX_BYTES),
        "pull-request": lambda: measure.pull_request(store.vault(many), many, _PULL_REQUEST_RATIO),
        "move": lambda: measure.move(store.vault(medium), medium.documents // 20, _MOVE_RATIO),
        **_scaling_rows(measure, store, full),
        "install": partial(measure.install, _INSTALL_RATIO),
    }


def _scaling_rows(measure: Measurements, store: Store, full: Spec) -> Rows:
    """Each is given the size of its smaller input."""
    documents, tenth = full.documents, full.documents // 10
    small = replace(full, documents=tenth)

    def labels(label: str, size: int) -> tuple[str, str]:
        return label.format(size), label.format(size * 10)

    def varied(base: Spec, field: str, size: int, label: str) -> list[Result]:
        changes: list[dict[str, Any]] = [{field: size}, {field: size * 10}]
        few, many = (store.vault(replace(base, **change)) for change in changes)
        return measure.scaling(Scaling(few, many, labels(label, size)), _SCALING_RATIO, _MAX_BYTES)

    def shaped(
        write: Callable[[Path, int], None], size: int, label: str, finds: str = "", *arguments: str
    ) -> list[Result]:
        few, many = store.shaped(write, size), store.shaped(write, size * 10)
        inputs = Scaling(few, many, labels(label, size), arguments, finds)
        return measure.scaling(inputs, _SCALING_RATIO, _MAX_BYTES)

    pages = documents // 40
    rows: Rows = {
        "documents": partial(varied, full, "documents", tenth, "{:,} documents"),
        "terms": partial(varied, small, "terms", tenth, "{:,} terms"),
        "log": partial(varied, replace(small, layout="kb"), "log_rows", tenth, "{:,} log rows"),
        "file": partial(
            varied, replace(full, documents=30), "large_page", documents * 50, "a {:,}-byte file"
        ),
        "namesakes": partial(shaped, shapes.overviews, pages, "{:,} overview.md"),
        "renamed": partial(
            shaped, shapes.renamed_indexes, pages, "{:,} renamed folders", "dead-link", "--staged"
        ),
        "quotations": partial(shaped, shapes.quotations, pages, "{:,} quotations", "misquotation"),
        "source": partial(shaped, shapes.long_source, documents * 25, "a {:,}-byte source", "misquotation"),
        "copies": partial(shaped, shapes.near_copies, pages, "{:,} near copies", "duplicate-document"),
        "gutted": partial(
            shaped, shapes.gutted_pages, pages // 2, "{:,} gutted pages", "lost-content", "--staged"
        ),
        "footnotes": partial(shaped, shapes.footnotes, tenth, "{:,} footnotes", "dead-footnote"),
        "debris": partial(shaped, shapes.debris, tenth, "{:,} lines of debris", "tool-residue"),
    }
    return {f"scale-{name}": row for name, row in rows.items()}
