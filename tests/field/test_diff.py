import shutil
from collections import Counter

import pytest

from benchmarks.field.diff import compare
from benchmarks.field.repositories import KINDS, read_set
from tests.support import PROJECT, Repo

SOUND = {"wiki/index.md": "- [[Hive]]\n", "wiki/Hive.md": "A box.\n"}
UNCLOSED = SOUND | {"wiki/Hive.md": "A box.\n\n```sh\nweigh\n"}


@pytest.fixture
def project(tmp_path):
    """kbcheck, with an uncommitted edit that makes `unclosed-fence` an error."""
    project = Repo(tmp_path / "project")
    shutil.copytree(PROJECT / "kbcheck", project / "kbcheck", ignore=shutil.ignore_patterns("__pycache__"))
    project.git("init", "-q")
    project.commit()
    edit = "from kbcheck.rules.registry import RULES\ntype(RULES['unclosed-fence']).severity = 'error'\n"
    return project.write({"kbcheck/__main__.py": edit + project.read("kbcheck/__main__.py")})


def diff(field, project, *arguments, code=0):
    return field.run("diff", "--against", "HEAD", *arguments, project=project.path, code=code)


def test_a_raised_severity_is_counted_everywhere_and_shown_only_where_unsealed(field, project):
    field.add("bees/open", UNCLOSED)
    field.add("bees/shut", SOUND | {"wiki/Secret.md": "```sh\nweigh\n"}, sealed="yes", kind="vault")
    report = diff(field, project)
    assert "| unclosed-fence | 0 | 0 | 2 | 0 |" in report
    assert "newly fail\n\n- bees/open\n- bees/shut (sealed)\n" in report
    assert "- bees/open wiki/Hive.md:3: error unclosed-fence" in report
    assert "Secret" not in report + diff(field, project, field.folder / "clones/bees+shut")
    assert "bees/open" not in diff(field, project, "--sealed") + diff(field, project, "--kind", "vault")
    assert "bees/shut" not in diff(field, project, "--unsealed")
    assert "Findings that differ: 0." in diff(field, project, "--select", "orphan", "bees/open")
    assert "no rule `orfan`" in diff(field, project, "--select", "orfan", code=2)


def test_results_are_kept_by_the_content_of_the_source(field, project):
    field.add("bees/open", UNCLOSED)
    report = diff(field, project)
    shutil.rmtree(field.cache / "checkouts")
    assert diff(field, project) == report
    assert not (field.cache / "checkouts").exists()
    project.write({"kbcheck/__main__.py": "raise ValueError('Broken')\n"})
    assert "- bees/open, new side: ValueError: Broken" in diff(field, project)


def test_a_clone_is_not_changed_or_run_and_its_missing_files_are_stood_in_for(field, project, tmp_path):
    alarm = tmp_path / "alarm"
    script = f"#!/bin/sh\ntouch {alarm}\n"
    files = {
        "wiki/Hive.md": "![A box](hive.png)\n",
        "wiki/hive.png": "A large picture.",
        ".gitattributes": "* filter=own\n",
        "kbcheck.py": f"open({str(alarm)!r}, 'w')\n",
    }
    clone = field.add("bees/open", SOUND | files, place="clones/bees+open")
    blob = clone.git("rev-parse", "HEAD:wiki/hive.png")
    clone.write({f".git/objects/{blob[:2]}/{blob[2:]}": None, "wiki/hive.png": None})
    hook = clone.write({".git/hooks/post-checkout": script}) / ".git/hooks/post-checkout"
    hook.chmod(0o755)
    for key in ("core.fsmonitor", "filter.own.smudge", "filter.own.clean"):
        clone.git("config", key, str(hook))

    def stamps():
        return {file: file.stat().st_mtime_ns for file in clone.path.rglob("*")}

    before = stamps()
    assert "| new | 0 | 0 |" in diff(field, project)
    assert stamps() == before
    assert not alarm.exists()


def test_a_named_folder_need_not_be_a_repository(field, project, folder):
    folder.write(UNCLOSED)
    assert "newly fail\n\n- vault\n" in diff(field, project, folder.path)
    assert "newly fail" not in diff(field, project, folder.write(SOUND).path)
    assert "neither a folder" in diff(field, project, folder / "absent", code=2)


def test_findings_are_paired_whatever_their_wording():
    def finding(subject, severity="error", message="dead"):
        place = {"rule": "dead-link", "path": "a.md", "line": 1}
        return place | {"subject": subject, "severity": severity, "message": message}

    old = [finding("same"), finding("twice"), finding("twice"), finding("milder")]
    new = [finding("same", message="gone"), finding("twice"), finding("milder", "notice"), finding("fresh")]
    ways = [(way, one["subject"]) for way, one in compare(old, new)]
    assert ways == [("removed", "twice"), ("lowered", "milder"), ("added", "fresh")]


def test_the_set_pins_each_repository_once(tmp_path):
    members = read_set(PROJECT / "benchmarks/field/repositories.tsv", tmp_path)
    assert set(Counter(member.name for member in members).values()) == {1}
    assert {len(member.commit) for member in members} == {40}
    assert {member.kind for member in members} == set(KINDS)
