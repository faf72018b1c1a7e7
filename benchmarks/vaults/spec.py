"""Everything that a generated vault's bytes depend on."""

from dataclasses import dataclass
from random import Random

LAYOUTS = ("kb", "wiki")
MIN_TOPIC_DOCUMENTS = 3


@dataclass(frozen=True)
class Spec:
    documents: int = 2000
    topics: int = 1
    layout: str = "kb"
    terms: int | None = None
    log_rows: int | None = None
    large_page: int = 0
    seed: int = 1
    git: bool = False

    def __post_init__(self) -> None:
        if self.topics < 1 or self.documents < MIN_TOPIC_DOCUMENTS * self.topics:
            raise ValueError(f"a vault needs a topic, and {MIN_TOPIC_DOCUMENTS} documents for each topic")
        if self.terms is not None and self.terms < self.topics:
            raise ValueError("each topic needs at least one term")
        if self.log_rows is not None and self.layout != "kb":
            raise ValueError("only the kb layout has a state log")
        if min(self.log_rows or 0, self.large_page) < 0:
            raise ValueError("a size cannot be negative")

    def random(self, purpose: str) -> Random:
        """A stream for each purpose, so that scaling one dimension leaves the others as they were."""
        return Random(f"{self.seed} {purpose}")

    def share(self, total: int, topic_number: int) -> int:
        return total // self.topics + (topic_number < total % self.topics)
