import random

import pytest

from kbcheck.repo import listing as listings
from kbcheck.repo.listing import Listing, StoredListing, nothing_stored
from kbcheck.system.paths import folder_of, folders_of, folders_up


def listing(files):
    paths = sorted(files)
    return Listing(paths, [files[path] for path in paths])


def edited(files, chance):
    new = {path: blob for path, blob in files.items() if chance.random() > chance.choice([0, 0.02, 0.5])}
    for _ in range(chance.choice([0, 1, 3, 60])):
        new[chance.choice(["", "é", "\udcff"]) + f"{chance.randrange(200)}.md"] = chance.choice("ab?")
    return new


@pytest.mark.parametrize("seed", range(20))
def test_differences_are_those_of_the_plain_mappings_through_a_series_of_saves(seed, monkeypatch):
    monkeypatch.setattr(listings, "STRETCH", 4)
    chance = random.Random(seed)
    old, stored, texts = {}, nothing_stored(), {}
    for _ in range(8):
        new = edited(old, chance)
        expected = {path for path, _ in old.items() ^ new.items()}
        assert listing(old).differences(listing(new)) == stored.differences(listing(new)) == expected
        assert stored.differences(listing(old)) == set()
        assert {path for path in old | new if path in stored} == old.keys()
        digests, written = stored.updated(listing(new))
        texts |= written
        old, stored = new, StoredListing(digests, dict(texts).__getitem__)


def test_one_edit_reads_and_writes_one_stretch():
    files = {f"{number}.md": "a" for number in range(3000)}
    digests, texts = nothing_stored().updated(listing(files))
    read = []
    stored = StoredListing(digests, lambda first: read.append(first) or texts[first])
    new = listing(files | {"1500.md": "b"})
    assert stored.differences(new) == {"1500.md"}
    assert (len(digests), len(read), len(stored.updated(new)[1])) == (12, 1, 1)


@pytest.mark.parametrize("seed", range(5))
def test_every_folder_is_found_once_among_many_files(seed):
    chance = random.Random(seed)
    folders = ["", "a/", "a/5/", "a/5/5/", "a b/", "a.b/c/d/", "50/"]
    names = (
        f"{folder}{chance.randrange(999)}.md" for folder in folders for _ in range(chance.choice([1, 900]))
    )
    paths = sorted(set(names))
    assert sorted(folders_of(paths)) == sorted({up for path in paths for up in folders_up(folder_of(path))})
