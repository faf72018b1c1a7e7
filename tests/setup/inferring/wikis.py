import re
import tomllib

AHEAD = ("Apiary", "Brood", "Comb", "Drone", "Forager", "Nectar", "Propolis", "Queen", "Swarm", "Varroa")


def infer(repo, name="kbcheck.toml"):
    """The settings that `init --infer` leaves, aside from those of any new file. A second run must change nothing."""
    result = repo.run("init", "--infer")
    assert result.code == 0, result.err
    after = repo.files()
    assert "nothing was changed" in repo.run("init", "--infer").out.lower()
    assert repo.files() == after
    settings = tomllib.loads((repo / name).read_text("utf-8-sig")) if (repo / name).exists() else {}
    return {key: value for key, value in settings.items() if key not in ("safe-fixes", "severity")}


def comments(repo, name="kbcheck.toml"):
    return " ".join(re.findall(r"(?m)^# (.*)", repo.read(name)))


def hyphenated(root=""):
    return {
        f"{root}wiki/index.md": "[[bee hive]] [[queen bee]] [[wax moth]]\n",
        **{f"{root}wiki/{name}.md": "Text.\n" for name in ("bee-hive", "queen-bee", "wax-moth")},
    }


def linking_ahead(root="", folder="wiki/"):
    return {f"{root}{folder}p{number}.md": f"See [[{name}]].\n" for number, name in enumerate(AHEAD)}


def concept(**changes):
    keys = {"title": "A", "type": "concept", "updated": "2026-05-04", **changes}
    return "---\n{}---\nText.\n".format(
        "".join(f"{key}: {value}\n" for key, value in keys.items() if value is not None)
    )


def concepts(count=20, folder="wiki/concepts/", **changes):
    return {f"{folder}page-{number}.md": concept(**changes) for number in range(count)}


def committed(repo, files=None):
    repo.commit(files)
    return repo
