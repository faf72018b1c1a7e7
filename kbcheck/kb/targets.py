"""Link targets as kb normalises them."""

from kbcheck.text.chars import SPACES, fold

QUARANTINE = "raw/_quarantine/"


def normalize_target(target: str) -> str:
    target = target.strip(SPACES).removeprefix("!").removeprefix("[[").removesuffix("]]")
    target = target.partition("|")[0].partition("#")[0].strip(SPACES).replace("\\", "/")
    while target.startswith("./"):
        target = target[2:]
    return without_md(target.strip("/")).strip(SPACES)


def without_md(path: str) -> str:
    return path[:-3] if path[-3:].lower() == ".md" else path


def target_key(target: str) -> str:
    """Equal for two spellings of one target."""
    return fold(normalize_target(target))


def former_path(path: str) -> str:
    """Where a quarantined file used to be; any other path is returned as it is."""
    return path.replace(QUARANTINE, "raw/", 1)
