"""A linter for Markdown knowledge bases kept in git."""

from typing import TYPE_CHECKING

from kbcheck.errors import KbcheckError

if TYPE_CHECKING:
    from kbcheck.api import Finding, check

__version__ = "0.2.0"
__all__ = ["Finding", "KbcheckError", "__version__", "check"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that the command line does not pay for it.
    if name not in __all__:
        raise AttributeError(f"module 'kbcheck' has no attribute {name!r}")
    from kbcheck import api

    return getattr(api, name)
