"""The rows of the table: what each one measures, on which vault, against which target."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks import shapes
from benchmarks.edits import Editor
from benchmarks.measurements import Edit, Measurements, markdown_sizes
from benchmarks.results import MB, Result
from benchmarks.store import Store
from benchmarks.vaults.spec import Spec

FULL_SIZE = 20_000
MANY_TOPICS = 54

_LARGE_VAULT_BYTES = 5 * MB
_COLD_RATIO = 1.5
_SELECT_RATIO = 0.7
_WARM_RATIO = 0.2
_EDIT_RATIO = 10
_UNSTAGED_RATIO = 15
_NEW_TERM_RATIO = 40
_SEARCH_RATIO = 20
_PULL_REQUEST_RATIO = 0.2
_MOVE_RATIO = 1.0
_SCALING_RATIO = 12
_INSTALL_RATIO = 0.5
_MAX_BYTES = 300 * MB

Rows = dict[str, Callable[[], list[Result]]]


def folder_rows(measure: Measurements, folder: Path) -> Rows:
    sizes = markdown_sizes(folder)
    cold_ratio = _COLD_RATIO if sum(sizes) >= _LARGE_VAULT_BYTES else None
    return {
        "cold": partial(measure.cold, folder, cold_ratio, generated=False),
        "warm": partial(measure.warm, folder, _WARM_RATIO if len(sizes) >= FULL_SIZE else None),
        "memory": partial(measure.memory, folder, _MAX_BYTES),
    }


def generated_rows(measure: Measurements, store: Store, documents: int, layout: str) -> Rows:
    one = Spec(documents, layout=layout, git=True)
    many = replace(one, topics=MANY_TOPICS)
    tenth = documents // 10

    def cold(layout: str) -> list[Result]:
        # About 17 MB at full size: markdownlint-cli2 would need minutes for a round on the whole vault.
        spec = replace(one, documents=documents * 3 // 20, layout=layout)
        return measure.cold(store.vault(spec), _COLD_RATIO, generated=True)

    def staged(spec: Spec, what: str, edit: Edit, max_ratio: float) -> list[Result]:
        return measure.staged(store.vault(spec), spec, f"--staged, {what}{_topics(spec)}", edit, max_ratio)

    def scaling(base: Spec, field: str, size: int, label: str) -> list[Result]:
        changes: list[dict[str, Any]] = [{field: size}, {field: size * 10}]
        small, large = (store.vault(replace(base, **change)) for change in changes)
        return measure.scaling(small, large, (label.format(size), label.format(size * 10)), _SCALING_RATIO)

    def namesakes(write: Callable[[Path, int], None], label: str, *arguments: str) -> list[Result]:
        few = max(1, documents // 40)
        small, large = store.shaped(write, few), store.shaped(write, few * 10)
        labels = f"{few:,} {label}", f"{few * 10:,} {label}"
        return measure.scaling(small, large, labels, _SCALING_RATIO, *arguments)

    def memory() -> list[Result]:
        return [
            result
            for spec in (one, many)
            for result in measure.memory(store.vault(spec), _MAX_BYTES, _topics(spec))
        ]

    rows: Rows = {
        "cold-kb": partial(cold, "kb"),
        "cold-wiki": partial(cold, "wiki"),
        "select": lambda: measure.selected(
            store.shaped(shapes.long_pages, documents // 40), "dead-link,dead-anchor", _SELECT_RATIO
        ),
        "warm": lambda: measure.warm(store.vault(one), _WARM_RATIO),
    }
    for name, what, edit, max_ratio in (
        ("edit", "an edited page", Editor.edit_page, _EDIT_RATIO),
        ("article", "a new article", Editor.add_article, _NEW_TERM_RATIO),
        ("alias", "a new alias", Editor.add_alias, _NEW_TERM_RATIO),
    ):
        rows |= {
            f"{name}-{spec.topics}": partial(staged, spec, what, edit, max_ratio) for spec in (one, many)
        }
    small = replace(one, documents=tenth)
    return rows | {
        "schema": lambda: measure.staged_with_schema(store.vault(one), one, _EDIT_RATIO),
        "changed": lambda: measure.unstaged(store.vault(one), one, _UNSTAGED_RATIO),
        "pull-request": lambda: measure.pull_request(store.vault(many), many, _PULL_REQUEST_RATIO),
        "search": lambda: measure.search(store.vault(one), one, _SEARCH_RATIO, _MAX_BYTES),
        "move": lambda: measure.move(store.vault(one), documents // 20, _MOVE_RATIO),
        "scale-documents": partial(scaling, one, "documents", tenth, "{:,} documents"),
        "scale-terms": partial(scaling, small, "terms", tenth, "{:,} terms"),
        "scale-log": partial(scaling, replace(small, layout="kb"), "log_rows", tenth, "{:,} log rows"),
        "scale-file": partial(
            scaling, replace(one, documents=30), "large_page", documents * 50, "a {:,}-byte file"
        ),
        "scale-namesakes": partial(namesakes, shapes.overviews, "overview.md"),
        "scale-renamed": partial(namesakes, shapes.renamed_indexes, "index.md in renamed folders"),
        "scale-renamed-staged": partial(
            namesakes, shapes.renamed_indexes, "index.md in renamed folders", "--staged"
        ),
        "memory": memory,
        "install": partial(measure.install, _INSTALL_RATIO),
    }


def _topics(spec: Spec) -> str:
    return f", {spec.topics} topic{'s' * (spec.topics > 1)}"
