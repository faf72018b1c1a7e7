from kbcheck.topics.workspace import Workspace
from kbcheck.vault.session import in_session


def catalog_of(place):
    workspace = Workspace([str(place.path)])
    try:
        return in_session(workspace, lambda session: session.disk_vault().catalog, use_cache=False)
    finally:
        workspace.close()
