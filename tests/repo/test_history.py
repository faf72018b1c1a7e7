from kbcheck.repo.git import Git
from kbcheck.repo.history import History


def history_of(repo):
    return History(Git(str(repo.path)), "HEAD", list)


def test_the_state_changes_as_a_shallow_clone_deepens(repo):
    for text in "abc":
        repo.commit({"a.md": text})
    clone = repo.clone("shallow", "--depth=1")
    states = [history_of(clone).state()]
    for more in ("--deepen=1", "--unshallow"):
        clone.git("fetch", "-q", more)
        states.append(history_of(clone).state())
    assert len(set(states)) == 3
    assert history_of(clone).state() == states[-1]


def test_the_state_changes_as_a_partial_clone_gains_objects(repo):
    for text in "ab":
        repo.commit({"a.md": text})
    clone = repo.clone("partial", "--filter=blob:none")
    before = history_of(clone).state()
    clone.git("show", "HEAD~:a.md")
    assert history_of(clone).state() != before


def test_clean_filters_are_named(repo):
    repo.commit({".gitattributes": "secret/** filter=git-crypt\nsecret/open.md -filter\n"})
    paths = ["a.md", "secret/ä b.md", "secret/open.md"]
    assert history_of(repo).clean_filters(paths) == {"secret/ä b.md": "git-crypt"}
    assert history_of(repo).clean_filters([]) == {}
