"""Random histories of a wiki, with the truth about which page each link has reached."""

import random
from dataclasses import dataclass, field, replace

from tests.edit.fix.vaults import prose
from tests.support import CONTRACT, article, source

NAMES = [f"{first}{second}" for first in ("Al", "Bo", "Cy", "Du") for second in ("ma", "rk", "th")]
FEW_WORDS = "TODO: write this article.\n"
TEMPLATE = prose("template")


@dataclass(frozen=True)
class Page:
    identity: int
    title: str
    body: str


@dataclass
class Citation:
    """A file with one link."""

    name: str
    last: set[int] = field(default_factory=set)
    """The page that it last reached; after a merge, on either side."""


class Wiki:
    def __init__(self, repo, seed, is_kb):
        self.repo, self.is_kb = repo, is_kb
        self.chance = random.Random(seed)
        self.pages = {}
        self.citations = {}
        self._written = set()
        self._count = 0
        self.folder = "wiki/concepts/" if is_kb else "wiki/"
        repo.write({"topic.yaml": CONTRACT} if is_kb else {"raw/paper.md": "A paper.\n"})
        repo.write({f"{self.folder}Form.md": self._text(Page(0, "Form", TEMPLATE))})
        for _ in range(6):
            self.add()
        for name in self.pages:
            self.cite(name)
        self.commit()

    def grow(self, steps):
        for _ in range(steps):
            if self.chance.random() < 0.25:
                self.merge()
            else:
                self.change()
                self.commit()
        if self.chance.random() < 0.3:
            self.change()
            self.write()

    def change(self):
        moves = [self.rename] * 4 + [self.delete] * 2 + [self.add, self.swap, self.copy, self.edit, self.cite]
        self.chance.choice(
            moves if 2 < len(self.pages) < 10 else [self.add if len(self.pages) < 3 else self.delete]
        )()

    def add(self, body=None):
        name, identity = self._free_name(), self._next()
        body = body or self.chance.choice([prose(identity)] * 4 + [FEW_WORDS, TEMPLATE])
        self.pages[name] = Page(identity, name, body)

    def delete(self):
        del self.pages[self._some_name()]

    def swap(self):
        """One page goes, and a stranger comes that looks like it where it can."""
        old = self._some_name()
        body = self.pages[old].body
        self.add(body if body in (FEW_WORDS, TEMPLATE) else None)
        del self.pages[old]

    def rename(self):
        new, page = self._free_name(), self.pages.pop(self._some_name())
        body = self.chance.choice([page.body, page.body, f"{page.body}More.\n", prose(self._next())])
        self.pages[new] = Page(page.identity, self.chance.choice([page.title, new]), body)

    def copy(self):
        """A rename in two commits, in either order."""
        new, old = self._free_name(), self._some_name()
        page = self.pages[old]
        if self.chance.random() < 0.5:
            self.pages[new] = replace(page, title=new)
        else:
            del self.pages[old]
        self.commit()
        self.pages.pop(old, None)
        self.pages[new] = replace(page, title=new)

    def edit(self):
        name = self._some_name()
        self.pages[name] = replace(self.pages[name], body=prose(self._next()))

    def cite(self, name=None):
        """kb writes only items that reach an article. People write any link."""
        name = name or (self._some_name() if self.is_kb else self.chance.choice(NAMES))
        number = self._next()
        path = f"raw/s{number}.md" if self.is_kb else f"wiki/notes/n{number}.md"
        self.citations[path] = Citation(name)
        if self.is_kb:
            self.repo.write({path: source(prose(number), f"concepts:\n    - '[[{name}]]'\n")}).judge(path)
        else:
            self.repo.write({path: f"{prose(number)}See [[{name}]].\n"})

    def merge(self):
        """The side changes pages, the main line cites them as they were, and the merge itself may change more."""
        branch, forked, cited = f"side{self._next()}", dict(self.pages), set(self.citations)
        self.repo.git("branch", branch)
        self.cite()
        self.commit()
        ours = {path: citation for path, citation in self.citations.items() if path not in cited}
        at_fork = {path: set(citation.last) for path, citation in self.citations.items()}
        self.citations = {path: self.citations[path] for path in cited}
        self.repo.git("checkout", "-q", branch)
        for _ in range(self.chance.randint(1, 2)):
            self.chance.choice(
                [self.rename, self.rename, self.delete, self.swap, self.edit]
                if len(self.pages) > 2
                else [self.add]
            )()
            self.commit()
        self.repo.git("checkout", "-q", "main")
        self.repo.git("merge", "-q", "--no-ff", "--no-commit", branch)
        self.citations |= ours
        if self.chance.random() < 0.4:
            self.rename()
        self.commit()
        for path, citation in self.citations.items():
            if citation.name in forked and citation.name not in self.pages:
                citation.last |= at_fork[path]

    def write(self):
        files = {f"{self.folder}{name}.md": self._text(page) for name, page in self.pages.items()}
        self.repo.write({**dict.fromkeys(self._written - files.keys()), **files})
        self._written = set(files)
        for citation in self.citations.values():
            if page := self.pages.get(citation.name):
                citation.last = {page.identity}

    def commit(self):
        self.write()
        if (
            self.is_kb
            and not self.repo.git("branch", "--show-current").startswith("side")
            and self.chance.random() < 0.5
        ):
            self.repo.judge(*sorted(self._written))
        self.repo.commit()

    def _text(self, page):
        return article(page.title, page.body) if self.is_kb else f"# {page.title}\n\n{page.body}"

    def _next(self):
        self._count += 1
        return self._count

    def _some_name(self):
        return self.chance.choice(sorted(self.pages))

    def _free_name(self):
        return self.chance.choice([name for name in NAMES if name not in self.pages])
