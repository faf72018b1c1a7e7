"""The question that a link asks, and its answer."""

from collections.abc import Callable
from typing import NamedTuple

from kbcheck.links.directory import Directory
from kbcheck.links.namesakes import Namesakes
from kbcheck.topics.catalog import Catalog
from kbcheck.topics.topic import Topic

WRONG_CASE = "wrong-case"
OTHER_FOLDER = "other-folder"
"""The path starts somewhere else than where the tool starts it."""
NO_EXTENSION = "no-extension"
"""It is the URL that a site would give the page."""
OTHER_VAULT = "other-vault"
NOT_SERVED = "not-served"
"""The site serves the page under another name."""


class Cure(NamedTuple):
    spelling: str
    """A value of `link-spelling` that is not set."""
    path: str
    """What the link would soundly reach with it."""


class Resolution(NamedTuple):
    path: str | None = None
    rivals: tuple[str, ...] = ()
    """Other files with as good a claim."""
    is_opaque: bool = False
    """It reaches something that cannot be judged, such as a folder or a site's URL. `path` is then a guess."""
    missing_prefix: tuple[str, str] | None = None
    """The `link-prefixes` entry under which it would reach `path`. Until that is set, the link is dead."""
    leniency: str = ""
    """What a reader must overlook to get to `path`, and the dialect's own tool does not."""
    cure: Cure | None = None
    is_ranked: bool = False
    """Other files fit too, and a tool may rank them otherwise than kbcheck does."""

    @property
    def is_sound(self) -> bool:
        """Whether it is certain that the dialect's tool reaches `path`."""
        return self.path is not None and not (self.is_opaque or self.missing_prefix or self.leniency)

    def is_as_sure_as(self, other: "Resolution", *, trusts_ranking: bool) -> bool:
        """Whether it leaves no more doubt about its file than the other does."""
        if (self.rivals and not other.rivals) or (self.is_ranked and not (other.is_ranked or trusts_ranking)):
            return False
        return self.is_sound or self._doubts == other._doubts

    @property
    def _doubts(self) -> tuple[object, ...]:
        return self.path is None, self.is_opaque, self.missing_prefix, self.leniency

    @property
    def is_far_fetched(self) -> bool:
        """Whether `path` is no more than a file that has the link's ending."""
        return self.leniency == OTHER_FOLDER and not self.cure

    @property
    def meant(self) -> str | None:
        """The file that the link counts for: one misspelt habit is not also a reason to call pages orphans."""
        return self.path or (self.cure.path if self.cure and self.cure.spelling == "hyphens" else None)


DEAD = Resolution()
OPAQUE = Resolution(is_opaque=True)


class Lookup(NamedTuple):
    directory: Directory
    topic: Topic
    folder: str
    """That of the linking page."""
    form: str
    path: str
    """What the link spells."""
    cites_source: bool
    files: Namesakes
    """Those with the link's name."""

    @property
    def catalog(self) -> Catalog:
        return self.directory.catalog

    @property
    def root(self) -> str:
        """The content root around the linking page; where no tool has one, the repository's root."""
        return self.topic.content_root_of(self.folder) or ""


Step = Callable[[Lookup], Resolution | None]
"""One way to read a link. None leaves the link to the next step."""


def first_answer(steps: tuple[Step, ...], lookup: Lookup) -> Resolution | None:
    for step in steps:
        if (found := step(lookup)) is not None:
            return found
    return None


def leniently(leniency: str, *steps: Step) -> Step:
    """Steps that the tool does not take, to learn what the author meant."""

    def step(lookup: Lookup) -> Resolution | None:
        found = first_answer(steps, lookup)
        return found and found._replace(leniency=leniency, rivals=())

    return step


def as_guess(*steps: Step) -> Step:
    """What these steps find may be right, so the link counts for that page and is not judged."""

    def step(lookup: Lookup) -> Resolution | None:
        found = first_answer(steps, lookup)
        return found and Resolution(found.path, is_opaque=True)

    return step


def by_slug(*steps: Step) -> Step:
    """These steps, with a space equal to a hyphen."""
    return lambda lookup: first_answer(steps, lookup._replace(files=lookup.files.by_slug))


def where(applies: Callable[[Lookup], bool], *steps: Step) -> Step:
    return lambda lookup: first_answer(steps, lookup) if applies(lookup) else None
