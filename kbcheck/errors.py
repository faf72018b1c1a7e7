"""The errors that end a run with a sentence, and the wording of "did you mean"."""

from collections.abc import Iterable


class KbcheckError(Exception):
    """Bad usage, bad configuration or nothing to check: the message is for the user, the exit code is 2."""


class NothingToCheckError(KbcheckError):
    """To a hook this is no error: most commits have nothing to do with a knowledge base."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A question to append to a message, or nothing if no choice is close."""
    from difflib import get_close_matches

    close = get_close_matches(word.replace("_", "-").lower(), list(choices), n=1, cutoff=0.5)
    return f"; did you mean `{close[0]}`?" if close else ""
