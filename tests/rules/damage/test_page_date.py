"""A change's dates are held against the change's own, so that no clone and no later day gives other findings."""

from datetime import date, timedelta

import pytest

HIVE = "wiki/Hive.md"
WORDS = " ".join(f"word{number}" for number in range(30))
FIELDS = ("reason", "severity", "new")


def page(updated, body="A box.", created="2020-01-01"):
    return {HIVE: f"---\ncreated: {created}\nupdated: {updated}\n---\n{body}\n"}


@pytest.fixture
def replayed(repo, monkeypatch):
    """The findings of a commit that was made on 10 May 2021."""

    def run(old, new, amended="2021-05-10"):
        monkeypatch.setenv("GIT_AUTHOR_DATE", "2021-05-10T23:30:00-0700")
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"{amended}T23:30:00-0700")
        base = repo.commit({"wiki/Smoker.md": "A tin.\n", **old})
        repo.commit(new)
        return repo.found("page-date", "--from-ref", base, "--to-ref", "HEAD", fields=FIELDS)

    return run


@pytest.mark.parametrize(
    ("created", "updated", "count"),
    [
        ("2020-05-22", "2020-04-22", 1),
        ("'2020-05-22'", "2020年5月21日", 1),
        ("2020-05-22", "2020-05-22", 0),
        ("2020-05-22T01:00:00+09:00", "2020-05-21T20:00:00Z", 0),
        ("2020-05-22", "04/05/2020", 0),
        ("2020-05-22", "2999-01-01", 0),
    ],
)
def test_a_whole_run_knows_only_the_order(folder, created, updated, count):
    assert (
        folder.write(page(updated, created=created)).found("page-date", fields="reason") == ["order"] * count
    )


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ({}, page("2021-05-11"), []),
        ({}, page("2021-05-12"), [("future", "warning", True)]),
        ({}, page("2021-05-10", created="2022-05-10"), [("future", "warning", True)]),
        (page("2022-01-01"), page("2022-01-01", WORDS), []),
        (page("2021-05-08"), page("2021-05-08", WORDS), [("not-updated", "notice", True)]),
        (page("2021-05-08"), page("2021-05-08", "蜂箱" * 30), [("not-updated", "notice", True)]),
        (page("2021-05-09"), page("2021-05-09", WORDS), []),
        (page("2021-05-01"), page("2021-05-10", WORDS), []),
        (page("2021-05-01"), page("2021-05-01", "A wooden box."), []),
        (page("2021-05-01"), page("2021-05-01", "- [[Smoker]]\n" * 40), []),
        (page("2021-05-01", WORDS), page("2021-05-01", WORDS.replace(" ", "\r\n")), []),
        (page("2019-01-01"), page("2019-01-01", WORDS), [("order", "warning", False)]),
    ],
)
def test_a_commit_is_held_against_its_own_date(replayed, old, new, expected):
    assert replayed(old, new) == expected


def test_amending_or_rebasing_a_commit_later_brings_no_finding(replayed):
    later = {"wiki/Nuc.md": page("2021-06-01")[HIVE]}
    assert replayed(page("2021-05-10"), page("2021-05-10", WORDS) | later, amended="2021-06-01") == []


@pytest.mark.parametrize(
    "new", [page("'2020-02-02'", WORDS), page("'2999-01-01'", WORDS)], ids=["left", "future"]
)
def test_the_fix_sets_todays_date_and_keeps_the_rest(repo, new):
    def saved(files):
        return {HIVE: "\ufeff" + files[HIVE].replace("\n", "\r\n")}

    repo.commit(saved(page("'2020-02-02'")))
    repo.write(saved(new)).json("--changed", "--fix", "--unsafe-fixes")
    # The run may straddle midnight.
    days = (date.today(), date.today() - timedelta(1))
    assert repo.read(HIVE) in [saved(page(f"'{day}'", WORDS))[HIVE] for day in days]


def test_an_entry_that_silences_a_change_is_not_idle_in_a_whole_run(folder):
    folder.write({HIVE: "---\nupdated: 2020-01-01\nkbcheck-ignore: [page-date]\n---\nA box.\n"})
    assert folder.findings("unused-ignore") == []
