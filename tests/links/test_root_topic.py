"""A kb topic at the repository's root has the clone's folder name, which each clone chooses for itself."""

import pytest

from tests.support import CONTRACT, Repo, article, source

TOPIC = {
    "topic.yaml": CONTRACT,
    "raw/Smoker.md": source("On tins.\n"),
    "wiki/concepts/Smoker.md": article("Smoker", "A tin.\n"),
}


def test_no_fix_or_help_names_the_clone(tmp_path):
    clone = Repo(tmp_path / "my-clone")
    clone.write({**TOPIC, "wiki/concepts/Hive.md": article("Hive", "Light the Smoker first.\n")})
    clone.judge("wiki/concepts/Hive.md")
    (advice,) = clone.found("unlinked-mention", fields="help")
    assert "[[wiki/concepts/Smoker" in advice
    clone.run("--fix")
    assert "[[wiki/concepts/Smoker]]" in clone.read("wiki/concepts/Hive.md")


@pytest.mark.parametrize("name", ["bees", "other", "wiki"])
def test_a_vault_path_is_sound_in_a_clone_of_any_name(tmp_path, name):
    sound = "[[bees/wiki/concepts/Smoker]] [[bees/raw/Smoker]] [[wiki/wiki/concepts/Smoker]]"
    sound += " [[bees/wiki/concepts/Hive]]"
    dead = ["bees/wiki/concepts/Gone", "bees/concepts/Smoker", "bees/Smoker", "a/bees/raw/Smoker"]
    dead += ["raw/wiki/concepts/Hive", "../wiki/concepts/Smoker", "other/Hive"]
    body = sound + "".join(f" [[{target}]]" for target in dead)
    clone = Repo(tmp_path / name).write({**TOPIC, "wiki/concepts/Hive.md": article("Hive", body)})
    assert clone.found("dead-link", fields="subject") == dead
