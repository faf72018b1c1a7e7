"""kb's commands, as help texts give them."""

from kbcheck.topics.topic import Topic

NEEDS_KEY = "it needs a model key, and can be left to a maintainer"


def topic_argument(topic: Topic) -> str:
    """kb names a topic by its path from the vault."""
    path = topic.path_in_vault
    if path.translate(str.maketrans("", "", "-_./")).isalnum():
        return path
    from shlex import quote

    return quote(path)
