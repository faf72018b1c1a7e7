import sys

import pytest

from tests.support import Repo


def calls_to_check(place, *arguments):
    count = 0

    def note(frame, event, argument):
        nonlocal count
        count += 1

    sys.setprofile(note)
    try:
        place.run("--no-cache", "--format", "json", *arguments)
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize(
    "links",
    [
        "[[p{next}/overview]] [a](../p{next}/overview.md) [[overview]]",
        "[[gone{next}/overview]] [b](x/overview.md)",
    ],
)
def test_work_grows_in_step_with_the_files_that_share_a_name(folder, monkeypatch, links):
    monkeypatch.setenv("KBCHECK_JOBS", "1")
    counts = []
    for size in (5, 30, 300):
        for number in range(size):
            text = f"Part {number}: {links.format(next=(number + 1) % size)}\n"
            folder.write(
                {f"wiki/p{number}/overview.md": text, f"wiki/q{number}/n{number}.md": f"More. {text}"}
            )
        counts.append(calls_to_check(folder))
    assert counts[2] <= 12 * counts[1]


def test_work_grows_in_step_with_the_renamed_folders_of_such_files(tmp_path, monkeypatch):
    monkeypatch.setenv("KBCHECK_JOBS", "1")
    counts = []
    for size in (5, 20, 200):
        repo = Repo(tmp_path / str(size))
        repo.git("init", "-q")
        texts = [
            f"Part {number} of the tour. See [[p{(number + 1) % size}/index]].\n" for number in range(size)
        ]
        repo.commit({f"wiki/p{number}/index.md": text for number, text in enumerate(texts)})
        for number in range(size):
            (repo / f"wiki/p{number}").rename(repo / f"wiki/q{number}")
        counts.append(calls_to_check(repo.stage(), "--staged"))
    assert counts[2] <= 12 * counts[1]
