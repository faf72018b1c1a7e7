"""A rule's own examples as a test of every kind of run."""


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
