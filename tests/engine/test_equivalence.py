"""Every shortcut against its definition, over seeded random histories.

A warm run, and one in several processes, must equal a cold one. A run over a change must equal two whole runs,
compared.
"""

import json
import os
import random
import shutil
from collections import Counter

import pytest

from kbcheck.config import Config
from kbcheck.engine import change, reach
from kbcheck.index import indexing
from kbcheck.index import topic_index as index
from kbcheck.rules.base import reads
from kbcheck.rules.registry import RULES
from kbcheck.system import workers
from tests.support import BAD_IBAN, CONTRACT, PROJECT, Repo

SEEDS = range(int(os.environ.get("EQUIVALENCE_SEEDS", "8")))
STEPS = 12

NAMES = [
    "Hive",
    "Smoker",
    "Queen cell",
    "Queen",
    "Honey super",
    "Wax",
    "Nuc",
    "Hives",
    "Frame",
    "Größe",
    "Пчела",
    "蜂王浆液",
]
ALIASES = ["bee box", "Puffer", "cell", "Queen cell cup", "Wax", "RH", "C++"]
FOLDERS = {
    "bees/": ["raw/", "raw/", "raw/_quarantine/", "wiki/concepts/", "wiki/concepts/", "wiki/index/"],
    "wasps/": ["raw/", "wiki/concepts/", "wiki/concepts/"],
    "plain/": ["raw/", "wiki-en/", "wiki-en/deep/", "wiki-de/", "wiki-en/sources/"],
}
SETTINGS = [
    'mentions = "all"',
    'ignore-terms = ["Wax", "cell"]',
    'exclude = ["Q*"]',
    'ignore = ["unused-ignore", "unlinked-mention"]',
    'link-prefixes = { "en/" = "wiki-en/" }',
    'roles = { hubs = ["Frame.md"] }',
    'severity = { orphan = "error" }',
    'unwritten-links = "off"',
    "external-sources = true",
    'link-spelling = ["titles", "aliases", "hyphens", "root"]',
    'dialect = "obsidian"',
    'layout = "notes"',
    'index = "plain/wiki-en/index.md"',
    'immutable = ["raw/"]',
    'append-only = ["index.md"]',
    'select = ["dead-link", "orphan", "unindexed-page", "uningested-source"]',
    'per-path-ignores = { "wiki*/" = ["dead-link"] }',
    'safe-fixes = ["dead-link"]',
    'fail-on = "warning"',
    'phone-region = "IE"',
    'bank-versions = { classify = "2030-01-01.1" }',
    'pack = { exclude = ["Wax.md"] }',
    'pages = [{ paths = ["wiki*/"], required = ["title"], min-links = 1, schema = "page.json" }]',
    'log = "plain/wiki-en/index.md"',
]
STORIES = [
    [" ".join(f"{teller}{line}w{word}" for word in range(9)) for line in range(9)] for teller in "abcd"
]
NAMED_INDEX = "plain/wiki-en/index.md"
BLINDING = ("invalid-frontmatter", "invalid-settings", "state-log", "unreadable")


class Author:
    def __init__(self, repo, seed):
        self.repo, self.random = repo, random.Random(seed)
        self.pick = self.random.choice
        self.breaks_files = seed % 3 == 0

    def link(self):
        name = self.pick(NAMES)
        forms = [
            f"{name}s",
            name,
            name,
            f"{name}#Part",
            f"wiki/concepts/{name}",
            f"bees/raw/{name}",
            f"en/{name}",
            f"{name}|it",
        ]
        return self.pick(
            [f"[[{self.pick(forms)}]]"] * 4 + [f"[x](<{name}.md>)", "![[map.png]]", "[x](deep/)"]
        )

    def page(self):
        if self.random.random() < 0.1:
            return self.pick(
                ["The same words.\n"] * 3 + ["", "---\ntitle: a: b\n---\n[[Hive]]\n" * self.breaks_files]
            )
        keys = {
            "title": self.pick(NAMES),
            "aliases": f"[{self.pick(ALIASES)}]",
            "tags": f"[{self.pick('ab')}]",
            "related": f'["[[{self.pick(NAMES)}]]"]',
            "sources": f'["[[{self.pick(NAMES)}]]", {self.pick(NAMES)}.md]',
            "affects": f'["[[{self.pick(NAMES)}]]"]',
            "summary": self.pick("xy"),
            "updated": f"2026-0{self.pick('159')}-01",
            "scraped": f"2026-0{self.pick('159')}-01",
            "created": f"2025-0{self.pick('159')}-01",
            "stage": "stub",
            "source_file": f"raw/{self.pick(NAMES)}.md",
            "last_updated": f"1 {self.pick(['March', 'July'])} 2026",
            "ingested": f"2026/{self.pick('48')}/1",
            "url": f"https://bees.test/{self.pick('abc')}",
            "type": self.pick(["concept", "concept", "index"]),
            "kbcheck-ignore": f"[{self.pick(['orphan', 'dead-link', 'unlinked-mention', 'duplicate-title'])}]",
        }
        head = "".join(f"{key}: {value}\n" for key, value in keys.items() if self.random.random() < 0.3)
        lines = [self.line() for _ in range(self.random.randint(1, 4))]
        return f"---\n{head}---\n" + "".join(lines) + (self.story() if self.random.random() < 0.4 else "")

    def story(self):
        """Pages that tell the same one are near copies, until too many do."""
        return "".join(f"{line}.\n" for line in self.pick(STORIES) if self.random.random() < 0.9) + "\n"

    def line(self):
        term = self.pick(NAMES + ALIASES)
        cited = self.pick(["So it is.^[{}.md:9]", "From `raw/{}.md`."]).format(self.pick(NAMES))
        prose = [f"Take the {term} out.", f"Das ist der {term} von uns.", f"See {self.link()} here."]
        said = " ".join(self.pick(STORIES)[:2])
        quoted = f'> "The {said}"' + self.pick(["", " — [[raw/{}]]", " [[bees/raw/{}]]"]).format(
            self.pick(NAMES)
        )
        return self.pick([*prose, *prose, cited, quoted, "## Part", f"IBAN {BAD_IBAN}"]) + "\n\n"

    def new_path(self):
        topic = self.pick(list(FOLDERS))
        return f"{topic}{self.pick(FOLDERS[topic])}{self.pick(NAMES)}.md"

    def pages(self):
        """All but the one that a setting may name."""
        return sorted(path for path in self.repo.files() if path.endswith(".md") and path != NAMED_INDEX)

    def add(self):
        self.repo.write({self.new_path(): self.page()})

    def rewrite(self):
        self.repo.write({self.pick(self.pages()): self.page()})

    def append(self):
        path = self.pick(self.pages())
        self.repo.write({path: self.repo.read(path) + self.line()})

    def delete(self):
        self.repo.write({self.pick(self.pages()): None})

    def rename(self):
        old, new = self.pick(self.pages()), self.new_path()
        if old != new:
            self.repo.write({new: self.repo.read(old), old: None})

    def judge(self):
        pages = [
            path[5:]
            for path in self.pages()
            if path.startswith("bees/") and ": a: b" not in self.repo.read(path)
        ]
        self.repo.judge(*self.random.sample(pages, min(3, len(pages))), topic="bees")

    def forget(self):
        """As a revert or a badly settled merge does."""
        rows = self.repo.read("bees/.decisions/state.jsonl").splitlines(keepends=True)
        self.repo.write(
            {"bees/.decisions/state.jsonl": "".join(row for row in rows if self.random.random() < 0.6)}
        )

    def toggle(self):
        rejection = {
            "subject": f"raw/{self.pick(NAMES)}.md",
            "target": f"wiki/concepts/{self.pick(NAMES)}.md",
        }
        path, text = self.pick(
            [
                ("bees/topic.yaml", CONTRACT.replace("Hives", self.pick("ABC"))),
                ("bees/topic.yaml", f"{CONTRACT}decisions:\n  exclude: [raw/Q*]\n"),
                ("wasps/topic.yaml", self.pick([None, "slug: wasps\n", "a: b: c\n"])),
                ("page.json", json.dumps({"required": [self.pick(["tags", "summary"])]})),
                ("plain/raw/Wax.pdf", self.pick([None, "pdf"])),
                ("plain/map.png", self.pick([None, "png"])),
                (
                    "bees/.decisions/labels.jsonl",
                    json.dumps({**rejection, "purpose": "link", "verdict": "negative"}),
                ),
            ]
        )
        if text is not None or (self.repo / path).exists():
            self.repo.write({path: text})

    def configure(self):
        chosen = self.random.sample(SETTINGS, self.random.randint(0, 5))
        self.repo.write({"kbcheck.toml": "".join(f"{line}\n" for line in chosen)})

    def index(self):
        path = self.pick(
            ["plain/wiki-en/index.md", "plain/wiki-en/deep/index.md", "bees/wiki/index/Index.md"]
        )
        names, share = [*NAMES, "deep/index"], self.pick([0.4, 0.8, 0.8])
        self.repo.write({path: "".join(f"- [[{name}]]\n" for name in names if self.random.random() < share)})

    def split(self):
        path = self.pick(self.pages())
        head, _, tail = self.repo.read(path).rstrip().rpartition("\n\n")
        self.repo.write({path: f"{head}\n\n"}).write({self.new_path(): f"{tail}\n"})

    def step(self):
        moves = [
            self.add,
            self.add,
            self.rewrite,
            self.rewrite,
            self.append,
            self.delete,
            self.rename,
            self.judge,
            self.forget,
            self.toggle,
            self.configure,
            self.index,
            self.split,
        ]
        for _ in range(self.pick([1, 1, 2, 3])):
            self.pick(moves)()


def test_the_author_varies_every_setting():
    varied = {line.partition(" ")[0].replace("-", "_") for line in SETTINGS}
    assert varied == {field.removesuffix("_page") for field in Config._fields} - {"folder", "name", "text"}


def topic_of(path):
    return path.partition("/")[0] + "/"


def identity(finding, renames):
    path, subject = renames.get(finding["path"], finding["path"]), finding["subject"]
    if RULES[finding["rule"]].subject_is_path:
        other = subject if topic_of(subject) in FOLDERS else topic_of(finding["path"]) + subject
        subject = renames.get(other, other).removeprefix(topic_of(path))
    # A link stays the same fault when a page comes to resemble it.
    return finding["rule"], path, subject, None if finding["reason"] == "unwritten" else finding["reason"]


def staged_paths(repo):
    fields = iter(repo.git("diff", "--cached", "--name-status", "-M", "-z").split("\0")[:-1])
    changed, renames = set(), {}
    for status in fields:
        paths = [next(fields) for _ in range(2 if status[0] == "R" else 1)]
        changed.update(paths)
        renames.update([paths] if status[0] == "R" else [])
    return changed, renames


def assert_is_two_runs_compared(repo, reported, before, after):
    """A finding is new if the first run lacks it, unless it has moved or that run could not see it."""
    changed, renames = staged_paths(repo)
    old = Counter(identity(finding, renames) for finding in before["findings"])
    head = Counter(identity(finding, {}) for finding in after["findings"])
    comparable = [finding for finding in reported if reads.CHANGE not in RULES[finding["rule"]].reads]
    if 'unwritten-links = "off"' in repo.read("kbcheck.toml"):
        # Only a change can know that the page was once there.
        comparable = [one for one in comparable if one["rule"] != "dead-link" or identity(one, {}) in head]
    new = Counter(identity(finding, {}) for finding in comparable if finding["new"])
    in_changed = Counter({key: count for key, count in head.items() if key[1] in changed})
    assert Counter(identity(finding, {}) for finding in comparable) == new | in_changed
    assert new <= head - old
    kinds = [
        [(topic["layout"], topic["dialect"]) for topic in run["summary"]["topics"]] for run in (before, after)
    ]
    if kinds[0] != kinds[1] or any(finding["rule"] in BLINDING for finding in before["findings"]):
        return
    left = Counter((rule, subject) for rule, path, subject, _ in (old - head).elements() if path in changed)
    has_other_role = {now for was, now in renames.items() if os.path.dirname(was) != os.path.dirname(now)}
    excused = [key for key in (head - old - new).elements() if key[1] not in has_other_role]
    assert {path for _, path, _, _ in excused} <= changed
    assert Counter((rule, subject) for rule, _, subject, _ in excused) <= left


def assert_only_pairs_are_turned(reported, unturned):
    """A finding on two pages moves to the one that the change adds, and no rule falls silent for that."""
    on_pairs = {name for name, rule in RULES.items() if rule.has_own("turned")}
    others = [[one for one in run if one["rule"] not in on_pairs] for run in (reported, unturned)]
    assert others[0] == others[1]
    new = [Counter(one["rule"] for one in run if one["new"]) for run in (reported, unturned)]
    assert new[0].keys() == new[1].keys()
    assert new[0] <= new[1]


def reach_everything(monkeypatch):
    original = reach.Reach.__init__

    def widened(self, base, head, changed, options):
        original(self, base, head, changed, options)
        self.paths |= {*base.tree.files, *head.tree.files}

    monkeypatch.setattr(reach.Reach, "__init__", widened)


def verdicts(report):
    return Counter(
        (identity(finding, {}), finding["new"], finding["severity"]) for finding in report["findings"]
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_every_kind_of_run_agrees(seed, repo, monkeypatch):
    # Thresholds that a real vault crosses only with hundreds of pages.
    monkeypatch.setattr(index, "_COMMON_TERM_FLOOR", 1)
    monkeypatch.setattr(indexing, "BATCH_SIZE", 4)
    author = Author(repo, seed)
    repo.write({"bees/topic.yaml": CONTRACT, "wasps/topic.yaml": "slug: wasps\n", "kbcheck.toml": ""})
    repo.write({"page.json": "{}", NAMED_INDEX: "# Index\n"})
    for _ in range(36):
        author.add()
    for _ in range(3):
        author.index()
    author.judge()
    repo.write({"kbcheck.toml": "".join(f"{line}\n" for line in SETTINGS[seed % 8 :: 8])}).commit()
    for _ in range(STEPS):
        author.step()
        on_disk = repo.json("--changed")
        repo.stage()
        cold_change = repo.json("--staged", "--no-cache")
        assert repo.json("--staged") == cold_change
        cold = repo.json("--no-cache")
        if author.random.random() < 0.5:
            assert repo.json() == cold
            assert repo.json() == cold
        with monkeypatch.context() as patch:
            reach_everything(patch)
            assert repo.json("--staged", "--no-cache")["findings"] == cold_change["findings"]
        assert_disk_agrees(repo, on_disk, cold_change)
        with monkeypatch.context() as patch:
            patch.setattr(change, "_on_added_pages", lambda head, findings, new: (findings, new))
            unturned = repo.json("--staged")["findings"]
        assert_only_pairs_are_turned(cold_change["findings"], unturned)
        assert_is_two_runs_compared(repo, unturned, base_run(repo), cold)
        repo.commit()
        assert verdicts(repo.json("--from-ref", "HEAD~1")) == verdicts(cold_change)


def assert_disk_agrees(repo, on_disk, staged):
    """git pairs staged files by their bytes, and kbcheck those on the disk by their words, so a rewrite may differ."""
    statuses = {
        line.split()[0] for line in repo.git("diff", "--cached", "--name-status", "-M100%").splitlines()
    }
    if statuses >= {"A", "D"}:
        changed, _ = staged_paths(repo)
        own = [
            [identity(one, {}) for one in run["findings"] if one["path"] in changed]
            for run in (on_disk, staged)
        ]
        assert own[0] == own[1]
    else:
        assert verdicts(on_disk) == verdicts(staged)


def base_run(repo):
    """Both sides of a change are read under the new configuration."""
    folder = repo.path.parent / "base"
    shutil.rmtree(folder, ignore_errors=True)
    repo.git("clone", "-q", ".", str(folder))
    return Repo(folder).write({"kbcheck.toml": repo.read("kbcheck.toml")}).json("--no-cache")


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_several_processes_give_the_same_report(method, repo, monkeypatch):
    author = Author(repo, 99)
    repo.commit({"bees/topic.yaml": CONTRACT, "wasps/topic.yaml": "slug: wasps\n"})
    for _ in range(250):
        author.add()
    repo.stage()
    scopes = ([], ["--staged"])
    monkeypatch.setenv(workers.JOBS_VARIABLE, "1")
    alone = [repo.json("--no-cache", *scope) for scope in scopes]
    # macOS and Windows cannot fork.
    (repo.path.parent / "sitecustomize.py").write_text(
        "import kbcheck.system.workers as f\nf.can_fork = lambda: False\n" if method == "spawn" else ""
    )
    environment = {
        workers.JOBS_VARIABLE: "3",
        "PYTHONPATH": os.pathsep.join([str(PROJECT), str(repo.path.parent)]),
    }
    for scope, expected in zip(scopes, alone, strict=True):
        out, err = repo.spawn("--no-cache", "--format", "json", *scope, env=environment).communicate()
        assert (json.loads(out), err) == (expected, b"")
    assert len(alone[0]["findings"]) > 200
