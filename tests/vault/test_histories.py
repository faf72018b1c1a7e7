"""Over random histories, no fix loses or misdirects a link, and every clone has the same findings."""

import os
import re
from collections import Counter

import pytest

from tests.edit.fix.vaults import UNSAFE
from tests.support import Repo
from tests.vault.histories import Wiki

SEEDS = range(int(os.environ.get("HISTORY_SEEDS", "10")))
_TARGET = re.compile(r"\[\[(?:[^\]|]*/)?([^\]|]*)")


def findings(repo):
    fields = ("rule", "severity", "path", "line", "column", "subject", "reason", "message")
    return [[found[field] for field in fields] for found in repo.findings()]


def outcomes(wiki, repo, flags, seed):
    """Fixes, and counts what became of the dead links."""
    repo.json("--fix", "--select", "dead-link", *flags)
    alive = {page.identity for page in wiki.pages.values()}
    counts = Counter()
    for path, citation in wiki.citations.items():
        (now,) = _TARGET.findall(repo.read(path))
        if now != citation.name:
            assert citation.name not in wiki.pages, (seed, path)
            assert wiki.pages[now].identity in citation.last, (seed, path)
            counts["followed"] += 1
        elif now not in wiki.pages:
            counts["left" if alive.isdisjoint(citation.last) else "not followed"] += 1
    return counts


@pytest.mark.parametrize("is_kb", [True, False], ids=["kb", "plain"])
def test_random_histories(tmp_path, is_kb):
    total = Counter()
    for seed in SEEDS:
        repo = Repo(tmp_path / f"{seed}/vault")
        repo.git("init", "-q")
        wiki = Wiki(repo, seed, is_kb)
        wiki.grow(2 + seed % 5)
        pending = repo.files()
        shallow = repo.clone("another name", f"--depth={1 + seed % 3}")
        shallow.write({**dict.fromkeys(shallow.files().keys() - pending.keys()), **pending})
        assert findings(shallow) == findings(repo), seed
        flags = () if is_kb else UNSAFE
        outcomes(wiki, shallow, flags, seed)
        total += outcomes(wiki, repo, flags, seed)
    assert total["followed"] >= len(SEEDS) / 2
