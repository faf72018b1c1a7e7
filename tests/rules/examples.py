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
    assert staged
    assert found("--staged") == found("--changed") == staged
    if not rule.committed:
        assert found() == found("--no-cache") == [{**finding, "new": True} for finding in staged]
