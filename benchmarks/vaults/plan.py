"""The names and sizes of a vault's pages, settled before any text so that pages can link to each other."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from benchmarks.vaults.spec import Spec
from benchmarks.vaults.words import Namer

ARTICLE_BYTES = 1800
SOURCE_BYTES = 5900
UNWRITTEN_TERMS = 64

_MAX_SOURCE_BYTES = 600_000
_SOURCE_FOLDERS = ("articles", "articles", "articles", "papers", "notes")


@dataclass
class Page:
    path: str
    """Relative to the topic."""
    title: str
    size: int
    aliases: list[str] = field(default_factory=list)

    @property
    def stem(self) -> str:
        return self.path.rpartition("/")[2].removesuffix(".md")

    @property
    def is_source(self) -> bool:
        return self.path.startswith("raw/")


@dataclass
class Topic:
    name: str
    layout: str
    articles: list[Page]
    sources: list[Page]
    unwritten: list[str]
    """Names that pages use and no article has yet: a new article or alias turns them into mentions."""
    siblings: Sequence["Topic"] = field(default=(), repr=False)


def plan_vault(spec: Spec) -> list[Topic]:
    namer = Namer()
    topics = [_plan_topic(spec, number, namer) for number in range(spec.topics)]
    for number, topic in enumerate(topics):
        topic.siblings = [other for other in topics if other is not topic]
        _add_aliases(spec, number, topic, namer)
    if spec.large_page:
        topics[0].sources[0].size = spec.large_page
    return topics


def article_named(title: str, size: int = ARTICLE_BYTES) -> Page:
    return Page(f"wiki/concepts/{title}.md", title, size)


def _plan_topic(spec: Spec, number: int, namer: Namer) -> Topic:
    rng = spec.random(f"plan {number}")
    documents = spec.share(spec.documents, number)
    articles = min(documents // 3, spec.share(spec.terms or spec.documents, number))
    return Topic(
        f"topic-{number + 1:02}",
        spec.layout,
        [_article(rng, namer) for _ in range(articles)],
        [_source(rng, namer) for _ in range(documents - articles)],
        [namer.name(rng, lengths=(2, 2, 3), foreign=0) for _ in range(UNWRITTEN_TERMS)],
    )


def _article(rng: Random, namer: Namer) -> Page:
    page = article_named(namer.name(rng), round(ARTICLE_BYTES * rng.lognormvariate(0, 0.65)))
    if rng.random() < 0.19:
        page.path = f"wiki/concepts/{_slug(page.title)}.md"
    return page


def _source(rng: Random, namer: Namer) -> Page:
    title = namer.name(rng, lengths=(4, 5, 6))
    size = SOURCE_BYTES * rng.lognormvariate(0, 0.62)
    if rng.random() < 0.004:
        size = min(50_000 * rng.paretovariate(1.2), _MAX_SOURCE_BYTES)
    return Page(f"raw/{rng.choice(_SOURCE_FOLDERS)}/{_slug(title)}.md", title, round(size))


def _slug(title: str) -> str:
    return title.lower().replace(" ", "-")


def _add_aliases(spec: Spec, number: int, topic: Topic, namer: Namer) -> None:
    rng = spec.random(f"aliases {number}")
    titles = len(topic.articles)
    count = titles // 8 if spec.terms is None else spec.share(spec.terms, number) - titles
    for article in rng.choices(topic.articles, k=count):
        article.aliases.append(namer.name(rng))
