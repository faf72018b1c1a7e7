import random

import pytest

from kbcheck.vault.listing import Listing


def listing(files):
    paths = sorted(files)
    return Listing.of(paths, "".join(f"{path}\0" for path in paths), [files[path] for path in paths])


@pytest.mark.parametrize("seed", range(12))
def test_differences_are_those_of_the_plain_mappings(seed):
    chance = random.Random(seed)
    old = {f"{number}.md": chance.choice(["a" * 40, "b" * 40, "?"]) for number in range(1500)}
    new = dict(old)
    for _ in range(seed):
        one, other = chance.sample(sorted(new), 2)
        new[one], new[other] = new[other], new[one]
    if seed % 4 == 3:
        new["added.md"] = new.pop("7.md")
    stored = Listing(listing(old).joined_paths, listing(old).joined_ids)
    assert listing(new).differences(stored) == {path for path, _ in old.items() ^ new.items()}
