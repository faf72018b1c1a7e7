"""Small vaults with something to fix, and the checks that every fix must pass."""

import random
from collections import Counter

from kbcheck.kb import documents
from kbcheck.kb.hashes import body_hash
from kbcheck.kb.log import STATE_LOG
from tests.support import CONTRACT, article, source

LOCK = f"{STATE_LOG}.lock"
JOURNAL = ".kbcheck-move"
NOTES = "raw/notes.md"
EXCLUDER = "wiki/concepts/Queen excluder.md"
SMOKER = "wiki/concepts/Smoker.md"
MENTION = "Lay a queen excluder on top.\n"
LINKED = "Lay a [[Queen excluder|queen excluder]] on top.\n"
KB_RELATED = "related:\n    - '[[Queen excluder]]'\n"
UNSAFE = ("--unsafe-fixes",)


def prose(seed):
    """Three lines that no other seed gives, with enough words to prove a rename."""
    chance = random.Random(str(seed))
    words = ["".join(chance.choices("bdfgklmnprstaeiou", k=6)) for _ in range(24)]
    return "".join(" ".join(words[first : first + 8]) + ".\n" for first in (0, 8, 16))


def with_deleted_article(repo, name="Gone"):
    """Commits what there is, with an article that the next commit deletes."""
    repo.commit({f"wiki/concepts/{name}.md": article(name, prose(name))})
    repo.commit({f"wiki/concepts/{name}.md": None})
    return repo


def kb_topic(folder, body=MENTION, extra="", *, judged=True, **row):
    """Two articles, and one source whose owned keys are kb's unless `written` says otherwise."""
    folder.write(
        {
            "topic.yaml": CONTRACT,
            EXCLUDER: article("Queen excluder", "A grid.\n"),
            SMOKER: article("Smoker", "A tin.\n"),
            NOTES: source(body, extra),
        }
    )
    folder.judge(EXCLUDER, SMOKER)
    return folder.judge(NOTES, **row) if judged else folder


def wiki(folder, page, **more):
    """Two articles, and `page` as wiki/Hive.md."""
    pages = {"wiki/Queen excluder.md": "# Queen excluder\n", "wiki/Smoker.md": "# Smoker\n"}
    return folder.write({**pages, "wiki/Hive.md": page, **more})


def contents(folder):
    return {path: data for path, data in folder.files().items() if not path.endswith(LOCK)}


def hash_of_body(folder, path=NOTES):
    return body_hash(documents.body_of((folder / path).read_bytes()))


def identities(report):
    return Counter((f["rule"], f["path"], f["subject"], f["reason"]) for f in report["findings"])


def writes(report):
    return {status: count for status, count in report["summary"]["writes"].items() if count}


def fix(folder, *arguments, reveals=False):
    """Fixes, and gives the statuses. No finding may appear, and a second run must change nothing."""
    before = identities(folder.json())
    report = folder.json("--fix", *arguments)
    fixed = contents(folder)
    assert reveals or not identities(folder.json()) - before
    folder.json("--fix", *arguments)
    assert contents(folder) == fixed
    return writes(report)


def changed_by_fix(folder, *arguments):
    before = contents(folder)
    fix(folder, *arguments)
    after = contents(folder)
    return sorted(path for path in before.keys() | after.keys() if before.get(path) != after.get(path))
