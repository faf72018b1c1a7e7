import random

import pytest

from kbcheck.index import stored_listing
from kbcheck.index.stored_listing import StoredListing
from kbcheck.repo.listing import Listing
from kbcheck.system.cache import Cache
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
def test_differences_are_those_of_the_plain_mappings_also_after_storing(seed, monkeypatch):
    monkeypatch.setattr("kbcheck.repo.listing.PART_SIZE", 4)
    monkeypatch.setattr(stored_listing, "PART_SIZE", 4)
    chance, cache = random.Random(seed), Cache(":memory:")
    old, parts = {}, StoredListing(cache, "files")
    for _ in range(8):
        new, parts = edited(old, chance), parts.replaced_by(listing(old))
        assert sorted(key for key, _ in cache.items("files")) == sorted(parts.digests)
        stored = parts.load(like=listing(new))
        assert stored.differences(listing(new)) == {path for path, _ in old.items() ^ new.items()}
        assert stored.differences(listing(dict.fromkeys(old, "other"))) == old.keys()
        assert {path for path in old | new if path in stored} == old.keys()
        old = new


@pytest.mark.parametrize("seed", range(5))
def test_every_folder_is_found_once_among_many_files(seed):
    chance = random.Random(seed)
    folders = ["", "a/", "a/5/", "a/5/5/", "a b/", "a.b/c/d/", "50/"]
    names = (
        f"{folder}{chance.randrange(999)}.md" for folder in folders for _ in range(chance.choice([1, 900]))
    )
    paths = sorted(set(names))
    assert sorted(folders_of(paths)) == sorted({up for path in paths for up in folders_up(folder_of(path))})
