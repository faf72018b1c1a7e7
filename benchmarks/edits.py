"""Everyday changes to one topic of a generated vault. No two calls make the same change."""

from itertools import cycle
from pathlib import Path

from benchmarks.vaults.documents import compose, with_aliases
from benchmarks.vaults.plan import ARTICLE_BYTES, Page, article_named, plan_vault
from benchmarks.vaults.prose import Prose
from benchmarks.vaults.references import mention, popular_article, wikilink
from benchmarks.vaults.spec import Spec
from benchmarks.vaults.words import Namer


class Editor:
    """Each edit returns the paths that it wrote, relative to the vault."""

    def __init__(self, root: Path, spec: Spec, purpose: str) -> None:
        """Editors for different purposes make different changes."""
        self._root = root
        self._rng = spec.random(f"edits: {purpose}")
        self._topic = plan_vault(spec)[spec.topics // 2]
        self._typical = cycle(sorted(self._topic.articles, key=lambda page: abs(page.size - ARTICLE_BYTES)))
        self._unwritten = list(self._topic.unwritten)

    def edit_page(self) -> list[str]:
        rng, page = self._rng, next(self._typical)
        prose = Prose(rng)
        inserts = (wikilink(rng, popular_article(rng, self._topic)), mention(rng, self._topic), "")
        return self._write(page, f"{self._read(page)}\n{' '.join(map(prose.sentence, inserts))}\n")

    def add_article(self) -> list[str]:
        page = article_named(self._new_term())
        document = compose(self._rng, self._topic, page, classified=False)
        return self._write(page, document.header + document.body)

    def add_alias(self) -> list[str]:
        page, alias = next(self._typical), self._new_term()
        text = self._read(page)
        if "\naliases: [" in text:
            return self._write(page, text.replace("\naliases: [", f"\naliases: [{alias}, ", 1))
        return self._write(page, with_aliases(text, [alias]))

    def edit_code(self) -> list[str]:
        """Outside every topic."""
        (self._root / "tool.py").write_text(f"SEED = {self._rng.random()}\n", encoding="utf-8")
        return ["tool.py"]

    def pull_request(self) -> list[str]:
        return [*self.edit_page(), *self.edit_page(), *self.edit_page(), *self.add_article()]

    def _new_term(self) -> str:
        """While they last, one that other pages already use, so that the change has findings elsewhere."""
        return self._unwritten.pop() if self._unwritten else Namer().name(self._rng, lengths=(3,))

    def _read(self, page: Page) -> str:
        return (self._root / self._topic.name / page.path).read_bytes().decode()

    def _write(self, page: Page, text: str) -> list[str]:
        path = f"{self._topic.name}/{page.path}"
        (self._root / path).write_bytes(text.encode())
        return [path]
