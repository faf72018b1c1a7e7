import json

from kbcheck.topics.workspace import Workspace
from kbcheck.vault.session import in_session


def catalog_of(place):
    workspace = Workspace([str(place.path)])
    try:
        return in_session(workspace, lambda session: session.disk_vault().catalog, use_cache=False)
    finally:
        workspace.close()


def shown(place, *arguments, cwd="."):
    result = place.run("--show-files", "--format", "json", *arguments, cwd=cwd)
    assert result.code == 0, result.err
    return json.loads(result.out)


def roles(place):
    return {file["path"]: file["role"] for topic in shown(place)["topics"] for file in topic["files"]}
