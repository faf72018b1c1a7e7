"""A rule's own examples as a test of every kind of run."""

from tests.engine.test_equivalence import reach_everything


def assert_every_run_sees(rule, repo):
    def found(*scope):
        return repo.findings(None, "--select", rule.name, *scope)

    def become(files):
        repo.write(dict.fromkeys(repo.files()))
        return repo.stage({path: text for path, text in files.items() if text is not None})

    bad, good = {**rule.committed, **rule.bad}, {**rule.committed, **rule.bad, **rule.good}
    become(rule.committed or good).commit()
    assert found() == []
    if rule.committed:
        become(good)
        assert found("--staged") == []
    become(bad)
    staged = found("--staged", "--no-cache")
    assert found("--staged") == found("--changed") == staged
    whole = staged if rule.committed else found("--no-cache")
    assert whole
    # Both sides of a change are read under its configuration, so a new setting blocks nobody.
    assert staged == ([] if rule.good.keys() == {"kbcheck.toml"} else whole)
    assert found() == ([] if rule.committed else whole)


def assert_no_edit_goes_unseen(rule, repo, monkeypatch):
    """Whichever file of the example is emptied, the cache and the reach of a change give what the long way does."""

    def found(*scope):
        return repo.findings(None, "--select", rule.name, *scope)

    for example in ({**rule.committed, **rule.bad}, {**rule.committed, **rule.bad, **rule.good}):
        files = {path: text for path, text in example.items() if text is not None}
        repo.write(dict.fromkeys(repo.files())).commit(files)
        for path in (path for path in files if not path.endswith((".toml", ".json"))):
            found()
            repo.stage({path: "\n"})
            assert found() == found("--no-cache"), path
            staged = found("--staged")
            with monkeypatch.context() as patch:
                reach_everything(patch)
                assert staged == found("--staged", "--no-cache"), path
            repo.stage({path: files[path]})
